//! Runs a program on one input, within limits.
//!
//! Its input and outputs are temporary files, not pipes. So nothing blocks on a program that never reads, or on a child
//! that keeps an output open, and one loop can watch the clock, the memory and the length of the output.

mod family;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod system;

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::ops::ControlFlow;
use std::process::Command;
use std::time::{Duration, Instant};

use sysinfo::{MemoryRefreshKind, RefreshKind, System};

use family::Family;
pub(super) use system::signal_name;

use super::{Judge, Verdict};
use crate::Error;

const LONGEST_NAP: Duration = Duration::from_millis(5);
/// Measuring memory lists every process, so it is done less often than the other checks.
const MEMORY_PERIOD: Duration = Duration::from_millis(40);
/// Bytes kept of the end of standard error, and of the start of the output of a program that was stopped.
const EXCERPT: u64 = 4096;

#[derive(Debug, Clone, Copy)]
pub(super) struct Limits {
    pub(super) time: Duration,
    pub(super) memory: u64,
    pub(super) output: u64,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum End {
    Status(i32),
    #[cfg_attr(windows, expect(dead_code, reason = "Windows has no signals"))]
    Signal(i32),
    /// It went over this limit.
    Stopped(Verdict),
}

#[derive(Debug)]
pub(super) struct Run {
    pub(super) end: End,
    pub(super) time: Duration,
    pub(super) memory: Option<u64>,
    pub(super) stdout: String,
    pub(super) stderr: String,
}

/// What the judge tests: a [`Process`], or in the judge's own tests a function.
pub(super) trait Program {
    fn run(&mut self, input: &[u8], limits: Limits, wait: &mut dyn FnMut() -> ControlFlow<()>) -> Result<Run, Error>;
}

pub(super) struct Process<'a> {
    judge: &'a Judge,
    family: Family,
    /// Each thread reserves a whole stack, and the system refuses one that is larger than its memory.
    most_stack: u64,
}

impl<'a> Process<'a> {
    pub(super) fn new(judge: &'a Judge) -> Self {
        let machine =
            System::new_with_specifics(RefreshKind::nothing().with_memory(MemoryRefreshKind::nothing().with_ram()));
        let most_stack = Some(machine.total_memory() / 2).filter(|&half| half > 0).unwrap_or(u64::MAX);
        Self { judge, family: Family::new(judge.adopt_orphans), most_stack }
    }
}

impl Program for Process<'_> {
    fn run(&mut self, input: &[u8], limits: Limits, wait: &mut dyn FnMut() -> ControlFlow<()>) -> Result<Run, Error> {
        let mut command = Command::new(&self.judge.program);
        command.args(&self.judge.arguments);
        let outputs = Outputs::of(&mut command, input).map_err(Error::cannot("use a temporary file"))?;
        let mut child = system::Child::spawn(command, limits.memory.min(self.most_stack))
            .map_err(|cause| self.not_started(cause))?;
        let (start, mut measured, mut memory) = (Instant::now(), Duration::ZERO, None);
        let over = |time: Duration, memory: Option<u64>| match () {
            () if memory > Some(limits.memory) => Some(Verdict::MemoryLimit),
            () if outputs.longest() > limits.output => Some(Verdict::OutputLimit),
            () => (time > limits.time).then_some(Verdict::TimeLimit),
        };
        let mut stopped = false;
        while !stopped && !child.has_ended() && over(start.elapsed(), memory).is_none() {
            std::thread::sleep((start.elapsed() / 8).clamp(LONGEST_NAP / 20, LONGEST_NAP));
            if start.elapsed() > measured + MEMORY_PERIOD {
                memory = memory.max(self.family.memory(child.id()));
                measured = start.elapsed();
            }
            stopped = wait().is_break();
        }
        let time = start.elapsed();
        let (end, peak) = child.finish(&self.family).map_err(Error::cannot("wait for the program"))?;
        if stopped || wait().is_break() {
            return Err(Error::Stopped);
        }
        let memory = memory.max(peak);
        let end = over(time, memory).map_or(end, End::Stopped);
        let wanted = if matches!(end, End::Stopped(_)) { EXCERPT } else { limits.output };
        let (stdout, stderr) = outputs.read(wanted).map_err(Error::cannot("read the program's output"))?;
        Ok(Run { end, time, memory, stdout, stderr })
    }
}

impl Process<'_> {
    fn not_started(&self, cause: io::Error) -> Error {
        let name = self.judge.program.to_string_lossy();
        let is_file = std::path::Path::new(&self.judge.program).is_file();
        let advice = match cause.kind() {
            _ if is_file => "; give a path to an executable, such as ./a.out, or name its interpreter first",
            io::ErrorKind::NotFound if name.contains(' ') => {
                "; there is no shell, so give each word as its own argument"
            }
            _ => "",
        };
        Error::System(format!("cannot start `{}`: {cause}{advice}", name.escape_debug()))
    }
}

struct Outputs {
    stdout: File,
    stderr: File,
}

impl Outputs {
    /// Gives the command its three files. They have no names, so they vanish however the judge ends.
    fn of(command: &mut Command, input: &[u8]) -> io::Result<Self> {
        let (mut stdin, stdout, stderr) = (tempfile::tempfile()?, tempfile::tempfile()?, tempfile::tempfile()?);
        stdin.write_all(input)?;
        stdin.rewind()?;
        command.stdin(stdin).stdout(stdout.try_clone()?).stderr(stderr.try_clone()?);
        Ok(Self { stdout, stderr })
    }

    fn longest(&self) -> u64 {
        length(&self.stdout).max(length(&self.stderr))
    }

    /// The start of standard output, and the end of standard error.
    fn read(&self, most: u64) -> io::Result<(String, String)> {
        let part = |mut file: &File, start: u64, most: u64| {
            let mut bytes = Vec::new();
            file.seek(SeekFrom::Start(start))?;
            file.take(most).read_to_end(&mut bytes).map(|_| decoded(&bytes))
        };
        Ok((part(&self.stdout, 0, most)?, part(&self.stderr, length(&self.stderr).saturating_sub(EXCERPT), EXCERPT)?))
    }
}

fn length(file: &File) -> u64 {
    file.metadata().map_or(0, |metadata| metadata.len())
}

pub(super) fn decoded(bytes: &[u8]) -> String {
    encoding_rs::UTF_8.decode(bytes).0.into_owned()
}
