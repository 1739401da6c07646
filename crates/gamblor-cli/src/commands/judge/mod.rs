//! `gamblor judge`.

mod commentary;
mod values;

use std::ffi::OsString;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::time::Duration;

use gamblor_problems::judge::{self, Event, Verdict};
use gamblor_problems::{Error, Problem, Size};

use commentary::Commentary;
use values::{Words, memory, time, words};

use crate::catalogue::{self, ProblemName};
use crate::{CommandFailure, Outcome, interrupt, terminal};

const EXAMPLES: &str = "\
Examples:
  gamblor judge osmos -- osmos.cpp
  gamblor judge --generator gen.py --reference brute.py --for 30s -- python3 mine.py
  gamblor judge hex --size huge --time-limit 2 -- ./hex
  gamblor judge --data tests --keep-going --format json -- java Main

Any command may be a source file (.py, .c, .cpp, .java, .rs), which is interpreted, or compiled once with
ONLINE_JUDGE defined.
Each is run directly, with no shell, and with all your rights: this is not a sandbox.";

const OWN: &str = "Your own problem";

/// Test a program on a problem, and show a small input that breaks it
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct JudgeCommand {
    /// The problem. It can be left out with --generator or --data
    #[arg(value_parser = ProblemName, required_unless_present_any = ["data", "generator"])]
    problem: Option<&'static Problem>,

    /// The program or its source file, and its arguments. It reads standard input and writes standard output
    #[arg(last = true, required = true)]
    command: Vec<OsString>,

    /// Run the program and the reference in the current folder, and not in an empty scratch folder
    #[arg(long)]
    here: bool,

    /// Try the problem's inputs up to this size
    #[arg(long, default_value = "large", value_parser = catalogue::size(), help_heading = "Tests")]
    size: Size,

    /// The seed of the generated inputs
    #[arg(long, value_name = "N", default_value_t = 0, help_heading = "Tests")]
    seed: u64,

    /// Try this many generated inputs [default: as many as 3 seconds allow]
    #[arg(long, value_name = "N", help_heading = "Tests")]
    rounds: Option<u64>,

    /// Go on trying generated inputs for this long, such as 30s or 5m
    #[arg(long = "for", value_name = "TIME", value_parser = time, help_heading = "Tests")]
    spend: Option<Duration>,

    /// Also try the tests in this folder, such as 1.in with 1.ans, or those of a Kattis or Polygon package
    #[arg(long, value_name = "DIR", help_heading = "Tests")]
    data: Option<PathBuf>,

    /// Run the remaining tests after one fails
    #[arg(long, help_heading = "Tests")]
    keep_going: bool,

    /// Prints an input when run as CMD SEED SIZE, with sizes that grow from 1
    #[arg(long, value_name = "CMD", value_parser = words, help_heading = OWN)]
    generator: Option<Words>,

    /// The largest size to ask of the generator
    #[arg(long, value_name = "N", default_value_t = 100, requires = "generator", help_heading = OWN)]
    max_size: u64,

    /// A right solution, however slow. It answers the generator's inputs, and files that have no answer
    #[arg(long, value_name = "CMD", value_parser = words, help_heading = OWN)]
    reference: Option<Words>,

    /// Decides what is right when run as CMD INPUT OUTPUT ANSWER, with testlib's exit statuses
    #[arg(long, value_name = "CMD", value_parser = words, help_heading = OWN)]
    checker: Option<Words>,

    /// Let numbers be off by this much, absolutely or relatively, such as 1e-6
    #[arg(long, value_name = "E", allow_negative_numbers = true, help_heading = OWN)]
    tolerance: Option<f64>,

    /// Seconds by the clock for each input [default: the package's, or 10]
    #[arg(long, value_name = "SECONDS", value_parser = time, help_heading = "Limits")]
    time_limit: Option<Duration>,

    /// Memory for the program and its children, the stack included, such as 256M [default: the package's, or 1GiB]
    #[arg(long, value_name = "SIZE", value_parser = memory, help_heading = "Limits")]
    memory_limit: Option<u64>,

    /// Text for people, or JSON for scripts
    #[arg(long, value_enum, default_value_t = ReportFormat::Text, help_heading = "Output")]
    format: ReportFormat,

    /// Save the failing input and its right answer in this folder
    #[arg(long, value_name = "DIR", default_value = "gamblor-failures", help_heading = "Output")]
    save: PathBuf,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum ReportFormat {
    Text,
    Json,
}

impl JudgeCommand {
    pub(crate) fn run(self) -> Outcome {
        let judge = self.judge();
        let mut commentary = Commentary::default();
        let report = interrupt::deferred_with_termination(|| judge.run(|event| self.watch(event, &mut commentary)));
        commentary.end_series();
        if let Err(Error::Failed { details, .. }) = &report
            && !details.is_empty()
        {
            terminal::aside(details);
        }
        let report = report?;
        let text = if self.format == ReportFormat::Json { report.to_json() } else { format!("\n{report}") };
        let printed = terminal::print_text(text + "\n");
        if report.verdict() == Verdict::Accepted { printed } else { Err(CommandFailure::SILENT_NO) }
    }

    fn judge(&self) -> judge::Judge {
        let mut judge = judge::Judge::new(&self.command[0], &self.command[1..])
            .size(self.size)
            .seed(self.seed)
            .max_size(self.max_size)
            .keep_going(self.keep_going)
            .here(self.here)
            .save_in(&self.save)
            .adopt_orphans(true);
        if let Some(problem) = self.problem {
            judge = judge.problem(problem);
        }
        if let Some(rounds) = self.rounds {
            judge = judge.rounds(rounds);
        }
        if let Some(spend) = self.spend {
            judge = judge.spend(spend);
        }
        if let Some(data) = &self.data {
            judge = judge.data(data);
        }
        if let Some(Words(generator)) = &self.generator {
            judge = judge.generator(generator);
        }
        if let Some(Words(reference)) = &self.reference {
            judge = judge.reference(reference);
        }
        if let Some(Words(checker)) = &self.checker {
            judge = judge.checker(checker);
        }
        if let Some(tolerance) = self.tolerance {
            judge = judge.tolerance(tolerance);
        }
        if let Some(time_limit) = self.time_limit {
            judge = judge.time_limit(time_limit);
        }
        if let Some(memory_limit) = self.memory_limit {
            judge = judge.memory_limit(memory_limit);
        }
        judge
    }

    fn watch(&self, event: Event, commentary: &mut Commentary) -> ControlFlow<()> {
        match event {
            _ if interrupt::is_pending() => return ControlFlow::Break(()),
            Event::Tried(trial) if self.format == ReportFormat::Text => commentary.tried(trial),
            Event::Shrinking if self.format == ReportFormat::Text => {
                commentary.end_series();
                terminal::note("looking for a smaller input that fails");
            }
            Event::Note(note) => {
                commentary.end_series();
                terminal::note(note);
            }
            _ => {}
        }
        ControlFlow::Continue(())
    }
}
