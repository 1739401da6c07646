//! Runs a command on one input, within limits.
//!
//! Its input is a temporary file, so nothing blocks on a program that never reads. One loop watches the clock, the
//! memory and the length of the output.

mod family;
mod outputs;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod system;

use std::ffi::OsString;
use std::io::{self, Seek, Write};
use std::ops::ControlFlow;
use std::process::Command;
use std::time::{Duration, Instant};

use sysinfo::{MemoryRefreshKind, RefreshKind, System};

use family::ProcessFamily;
use outputs::{CapturedOutput, Keep};

use super::Verdict;
use crate::Error;

const LONGEST_NAP: Duration = Duration::from_millis(5);
/// A turn of the loop that lasts longer than this was suspended, and the rest of it is not the program's time.
const LONGEST_TURN: Duration = Duration::from_millis(100);
/// Measuring memory lists every process, so it is done less often than the other checks.
const MEMORY_PERIOD: Duration = Duration::from_millis(40);
/// Bytes kept of the end of standard error, and of the start of the output of a program that was stopped.
const EXCERPT: usize = 4096;
/// What a program may write beyond the length of the right answer, to each of its two outputs.
pub(super) const SPARE_OUTPUT: u64 = 64 << 20;

/// Is called while a program runs, and may ask to stop it.
pub(super) type Wait<'a> = &'a mut dyn FnMut() -> ControlFlow<()>;

#[derive(Debug, Clone, Copy)]
pub(super) struct RunLimits {
    pub(super) time: Duration,
    pub(super) memory: u64,
    pub(super) output: u64,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Termination {
    Status(i32),
    #[cfg_attr(windows, expect(dead_code, reason = "Windows has no signals"))]
    Signal(i32),
    /// It went over this limit.
    Stopped(Verdict),
}

impl Termination {
    /// What happened, in a sentence about "it".
    pub(super) fn reason(self, limits: RunLimits) -> String {
        match self {
            Self::Status(status) => format!("it ended with status {status}"),
            Self::Signal(signal) => format!("it was ended by {}", system::signal_name(signal)),
            Self::Stopped(Verdict::TimeLimit) => format!("it ran for more than {} s", limits.time.as_secs_f64()),
            Self::Stopped(Verdict::MemoryLimit) => {
                let size = bytesize::ByteSize(limits.memory).display();
                let size = if limits.memory.is_multiple_of(1 << 20) { size.iec() } else { size.si() };
                format!("it held more than {size}, the stack included")
            }
            Self::Stopped(_) => format!("it wrote over {} MiB more than was due", SPARE_OUTPUT >> 20),
        }
    }
}

/// What the system says of a program that has ended.
struct Usage {
    end: Termination,
    peak_memory: Option<u64>,
    processor_time: Duration,
}

#[derive(Debug)]
pub(super) struct Run {
    pub(super) end: Termination,
    pub(super) time: Duration,
    pub(super) memory: Option<u64>,
    pub(super) stdout: String,
    pub(super) stderr: String,
}

/// Runs commands one at a time, and leaves nothing of each running.
pub(super) struct CommandRunner {
    family: ProcessFamily,
    /// Each thread reserves a whole stack, and the system refuses one that is larger than its memory.
    most_stack: u64,
}

impl CommandRunner {
    pub(super) fn new(adopt_orphans: bool) -> Self {
        let machine =
            System::new_with_specifics(RefreshKind::nothing().with_memory(MemoryRefreshKind::nothing().with_ram()));
        let most_stack = Some(machine.total_memory() / 2).filter(|&half| half > 0).unwrap_or(u64::MAX);
        Self { family: ProcessFamily::new(adopt_orphans), most_stack }
    }

    /// `words` are a program and its arguments. `role` says what it is, should it not start.
    pub(super) fn run(
        &self,
        role: &str,
        words: &[OsString],
        input: &[u8],
        limits: RunLimits,
        wait: Wait,
    ) -> Result<Run, Error> {
        let mut command = Command::new(&words[0]);
        command.args(&words[1..]);
        let [stdout, stderr] = connect(&mut command, input, limits).map_err(Error::cannot("use a temporary file"))?;
        let mut child = system::Child::spawn(command, limits.memory.min(self.most_stack))
            .map_err(|cause| not_started(role, &words[0], cause))?;
        let over = |time: Duration, memory: Option<u64>| match () {
            () if memory > Some(limits.memory) => Some(Verdict::MemoryLimit),
            () if stdout.length().max(stderr.length()) > limits.output => Some(Verdict::OutputLimit),
            () => (time > limits.time).then_some(Verdict::TimeLimit),
        };
        let (start, mut time, mut measured, mut memory) = (Instant::now(), Duration::ZERO, Duration::ZERO, None);
        let (mut turn, mut stopped) = (start, false);
        while !stopped && !child.has_ended() && over(time, memory).is_none() {
            std::thread::sleep((time / 8).clamp(LONGEST_NAP / 20, LONGEST_NAP));
            if time > measured + MEMORY_PERIOD {
                (memory, measured) = (memory.max(self.family.memory(child.id())), time);
            }
            stopped = wait().is_break();
            let began = std::mem::replace(&mut turn, Instant::now());
            time += (turn - began).min(LONGEST_TURN);
        }
        let usage = child.finish(&self.family).map_err(Error::cannot("wait for the program"))?;
        if stopped || wait().is_break() {
            return Err(Error::Stopped);
        }
        stdout.finish();
        stderr.finish();
        // The program may have worked on while we were suspended, and that time is its own.
        let (time, memory) = (time.max(usage.processor_time.min(turn - start)), memory.max(usage.peak_memory));
        let end = over(time, memory).map_or(usage.end, Termination::Stopped);
        let mut stdout = stdout.into_bytes();
        if matches!(end, Termination::Stopped(_)) {
            stdout.truncate(EXCERPT);
        }
        Ok(Run { end, time, memory, stdout: decoded(&stdout), stderr: decoded(&stderr.into_bytes()) })
    }
}

/// Gives the command its input and its two outputs. The input has no name, so it vanishes however the judge ends.
fn connect(command: &mut Command, input: &[u8], limits: RunLimits) -> io::Result<[CapturedOutput; 2]> {
    let mut stdin = tempfile::tempfile()?;
    stdin.write_all(input)?;
    stdin.rewind()?;
    let (stdout, to_stdout) = CapturedOutput::open(Keep::First(limits.output as usize))?;
    let (stderr, to_stderr) = CapturedOutput::open(Keep::Last(EXCERPT))?;
    command.stdin(stdin).stdout(to_stdout).stderr(to_stderr);
    Ok([stdout, stderr])
}

fn not_started(role: &str, program: &OsString, cause: io::Error) -> Error {
    let name = program.to_string_lossy();
    let advice = match cause.kind() {
        _ if std::path::Path::new(program).is_file() => {
            "; give a path to an executable, such as ./a.out, or name its interpreter first"
        }
        io::ErrorKind::NotFound if name.contains(' ') => "; there is no shell, so give each word as its own argument",
        _ => "",
    };
    Error::System(format!("cannot start `{}`, {role}: {cause}{advice}", name.escape_debug()))
}

pub(super) fn decoded(bytes: &[u8]) -> String {
    encoding_rs::UTF_8.decode(bytes).0.into_owned()
}
