//! `gamblor generate`.

use gamblor_problems::{Problem, Size};

use crate::catalogue::{self, ProblemName};
use crate::{Outcome, terminal};

const EXAMPLES: &str = "\
Examples:
  gamblor generate hex --seed 7 > hex.in
  gamblor generate kingdom-rush --size huge | gamblor solve kingdom-rush --approach all";

/// Print a valid input for a problem, the same for the same seed on every machine
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct GenerateCommand {
    /// The problem
    #[arg(value_parser = ProblemName)]
    problem: &'static Problem,

    /// Which of the limits on the problem's page to keep to
    #[arg(long, default_value = "small", value_parser = catalogue::size())]
    size: Size,

    /// Another number gives another input
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
}

impl GenerateCommand {
    pub(crate) fn run(self) -> Outcome {
        terminal::print_text(self.problem.generate(self.size, self.seed))
    }
}
