//! `gamblor judge`.

use std::ffi::OsString;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::time::Duration;

use bytesize::ByteSize;
use gamblor_problems::judge::{self, Event, Verdict};
use gamblor_problems::{Problem, Size};

use crate::catalogue::{self, ProblemName};
use crate::{Failure, Outcome, interrupt, terminal};

const EXAMPLES: &str = "\
Examples:
  gamblor judge osmos -- python3 osmos.py
  gamblor judge hex --size huge --time-limit 2 -- ./hex
  gamblor judge --data tests --keep-going --format json -- java Main

The command is run directly, with no shell, and with all your rights: this is not a sandbox.";

/// Test a program on a problem, and show the smallest input that breaks it
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Judge {
    /// The problem. It can be left out with --data
    #[arg(value_parser = ProblemName, required_unless_present = "data")]
    problem: Option<&'static Problem>,

    /// The program and its arguments. It reads standard input and writes standard output
    #[arg(last = true, required = true)]
    command: Vec<OsString>,

    /// Try the problem's inputs up to this size
    #[arg(long, default_value = "large", value_parser = catalogue::size(), help_heading = "Tests")]
    size: Size,

    /// The seed of the generated inputs
    #[arg(long, value_name = "N", default_value_t = 0, help_heading = "Tests")]
    seed: u64,

    /// Also try the .in files in this folder, against their .ans or .out files
    #[arg(long, value_name = "DIR", help_heading = "Tests")]
    data: Option<PathBuf>,

    /// Run the remaining tests after one fails
    #[arg(long, help_heading = "Tests")]
    keep_going: bool,

    /// Seconds by the clock for each input
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds, help_heading = "Limits")]
    time_limit: Duration,

    /// Memory for the program and its children, the stack included, such as 256M
    #[arg(long, value_name = "SIZE", default_value = "1GiB", value_parser = memory, help_heading = "Limits")]
    memory_limit: u64,

    /// Text for people, or JSON for scripts
    #[arg(long, value_enum, default_value_t = Format::Text, help_heading = "Output")]
    format: Format,

    /// Save the failing input and its right answer in this folder
    #[arg(long, value_name = "DIR", default_value = "gamblor-failures", help_heading = "Output")]
    save: PathBuf,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    Text,
    Json,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.strip_suffix('s').unwrap_or(text).parse().ok();
    let time = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.filter(|time| !time.is_zero()).ok_or("give a number of seconds above 0, such as 2 or 0.5")
}

/// Contests state limits in megabytes, so a bare 256 is a slip that would fail every program.
fn memory(text: &str) -> Result<u64, &'static str> {
    let bytes = text.parse::<ByteSize>().ok().map(|size| size.as_u64());
    bytes.filter(|&bytes| bytes >= 1_000_000).ok_or("give a size of at least 1M, with its unit, such as 256M or 2GiB")
}

impl Judge {
    pub(crate) fn run(self) -> Outcome {
        let mut judge = judge::Judge::new(&self.command[0], &self.command[1..])
            .size(self.size)
            .seed(self.seed)
            .keep_going(self.keep_going)
            .time_limit(self.time_limit)
            .memory_limit(self.memory_limit)
            .save_in(&self.save)
            .adopt_orphans(true);
        judge = self.problem.into_iter().fold(judge, judge::Judge::problem);
        judge = self.data.iter().fold(judge, judge::Judge::data);
        let report = interrupt::deferred_with_termination(|| judge.run(|event| self.watch(event)))?;
        let text = if self.format == Format::Json { report.to_json() } else { format!("\n{report}") };
        let printed = terminal::print(|out| Ok(writeln!(out, "{text}")?));
        if report.verdict() == Verdict::Accepted { printed } else { Err(Failure::SILENT_NO) }
    }

    fn watch(&self, event: Event) -> ControlFlow<()> {
        match event {
            _ if interrupt::is_pending() => return ControlFlow::Break(()),
            // An output that has been closed must not change the verdict.
            Event::Tried(trial) if self.format == Format::Text => {
                drop(terminal::print(|out| Ok(writeln!(out, "{trial}")?)))
            }
            Event::Shrinking if self.format == Format::Text => {
                terminal::notes([&"looking for a smaller input that fails".into()])
            }
            _ => {}
        }
        ControlFlow::Continue(())
    }
}
