//! Runs a command on one input, within limits.
//!
//! Its input is a temporary file, so nothing blocks on a program that never reads. One loop watches the clock, the
//! memory and the length of the output.

mod family;
mod outputs;
mod run;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

use std::ffi::{OsStr, OsString};
use std::io::{self, Seek, Write};
use std::process::Command;
use std::time::{Duration, Instant};

use sysinfo::{MemoryRefreshKind, RefreshKind, System};

use family::ProcessFamily;
use outputs::{CapturedOutput, Keep};
pub(super) use run::{Run, RunLimits, SPARE_OUTPUT, Termination, shown_bytes};
#[cfg(unix)]
use unix::Child;
#[cfg(windows)]
use windows::Child;

use super::report::Verdict;
use super::watcher::{Event, Watcher};
use crate::Error;

const LONGEST_NAP: Duration = Duration::from_millis(5);
/// A turn of the loop that lasts longer than this was suspended, and the rest of it is not the program's time.
const LONGEST_TURN: Duration = Duration::from_millis(100);
/// Measuring memory lists every process, so it is done less often than the other checks.
const MEMORY_PERIOD: Duration = Duration::from_millis(40);
/// Bytes kept of the end of standard error, and of the start of the output of a program that was stopped.
const EXCERPT: usize = 4096;

/// Runs commands one at a time, and leaves nothing of each running.
pub(super) struct CommandRunner<'a> {
    /// It is told while a program runs, and may ask to stop it.
    watcher: &'a Watcher<'a>,
    family: ProcessFamily,
    /// Each thread reserves a whole stack, and the system refuses one that is larger than its memory.
    most_stack: u64,
}

impl<'a> CommandRunner<'a> {
    pub(super) fn new(watcher: &'a Watcher<'a>, adopt_orphans: bool) -> Self {
        let machine =
            System::new_with_specifics(RefreshKind::nothing().with_memory(MemoryRefreshKind::nothing().with_ram()));
        let most_stack = Some(machine.total_memory() / 2).filter(|&half| half > 0).unwrap_or(u64::MAX);
        Self { watcher, family: ProcessFamily::new(adopt_orphans), most_stack }
    }

    /// `role` is what messages call the command.
    pub(super) fn run(&self, role: &str, mut command: Command, input: &[u8], limits: RunLimits) -> Result<Run, Error> {
        let program = command.get_program().to_owned();
        let [stdout, stderr] = connect(&mut command, input, limits).map_err(Error::cannot("use a temporary file"))?;
        let stack = limits.memory.min(self.most_stack);
        let mut child = Child::spawn(command, stack).map_err(|cause| not_started(role, &program, cause))?;
        let mut meter = Meter { limits, stdout, stderr, time: Duration::ZERO, memory: None };
        let start = Instant::now();
        let watched = self.watch(&mut child, &mut meter);
        let elapsed = start.elapsed();
        let usage = child.finish(&self.family).map_err(Error::cannot("wait for the program"))?;
        watched?;
        self.watcher.tell(Event::Waiting)?;
        // The program may have worked on while we were suspended, and that time is its own.
        meter.time = meter.time.max(usage.processor_time.min(elapsed));
        meter.memory = meter.memory.max(usage.peak_memory);
        Ok(meter.into_run(usage.end))
    }

    /// Waits until the program ends or passes a limit. It fails if the caller asks to stop.
    fn watch(&self, child: &mut Child, meter: &mut Meter) -> Result<(), Error> {
        let mut memory_measured_at = Duration::ZERO;
        let mut turn_began = Instant::now();
        while !child.has_ended() && meter.limit_passed().is_none() {
            std::thread::sleep((meter.time / 8).clamp(LONGEST_NAP / 20, LONGEST_NAP));
            if meter.time > memory_measured_at + MEMORY_PERIOD {
                meter.memory = meter.memory.max(self.family.memory(child.id()));
                memory_measured_at = meter.time;
            }
            self.watcher.tell(Event::Waiting)?;
            let now = Instant::now();
            meter.time += (now - turn_began).min(LONGEST_TURN);
            turn_began = now;
        }
        Ok(())
    }
}

/// What a running program has used and written so far.
struct Meter {
    limits: RunLimits,
    stdout: CapturedOutput,
    stderr: CapturedOutput,
    time: Duration,
    memory: Option<u64>,
}

impl Meter {
    fn limit_passed(&self) -> Option<Verdict> {
        if self.memory > Some(self.limits.memory) {
            Some(Verdict::MemoryLimit)
        } else if self.stdout.length().max(self.stderr.length()) > self.limits.output {
            Some(Verdict::OutputLimit)
        } else {
            (self.time > self.limits.time).then_some(Verdict::TimeLimit)
        }
    }

    fn into_run(self, end: Termination) -> Run {
        self.stdout.finish();
        self.stderr.finish();
        let end = self.limit_passed().map_or(end, Termination::Stopped);
        let mut stdout = self.stdout.into_bytes();
        if matches!(end, Termination::Stopped(_)) {
            stdout.truncate(EXCERPT);
        }
        let stdout = decoded(&stdout);
        let stderr = decoded(&self.stderr.into_bytes());
        Run { end, time: self.time, memory: self.memory, stdout, stderr, file_written: None }
    }
}

/// A program and its arguments. Interpreted programs look for `ONLINE_JUDGE` in their environment.
pub(super) fn command(words: &[OsString]) -> Command {
    let mut command = Command::new(&words[0]);
    command.args(&words[1..]).env("ONLINE_JUDGE", "true");
    command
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

fn not_started(role: &str, program: &OsStr, cause: io::Error) -> Error {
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
