//! `gamblor explain`.

use gamblor_problems::{GUIDE, Problem};

use crate::catalogue::ProblemName;
use crate::{Outcome, terminal};

const EXAMPLES: &str = "\
Examples:
  gamblor explain                  the guide to choosing an approach
  gamblor explain osmos --hint 0   the statement alone
  gamblor explain osmos --hint 2   the statement and two hints
  gamblor explain osmos            everything, the solutions included";

/// Print a problem's page, or the guide to choosing an approach
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Explain {
    /// The problem [default: the guide]
    #[arg(value_parser = ProblemName)]
    problem: Option<&'static Problem>,

    /// Give away only the statement and the first N hints
    #[arg(long, value_name = "N", requires = "problem")]
    hint: Option<usize>,
}

impl Explain {
    pub(crate) fn run(self) -> Outcome {
        let (text, next) = match (self.problem, self.hint) {
            (None, _) => (GUIDE, None),
            (Some(problem), None) => (problem.page(), None),
            (Some(problem), Some(hints)) => (problem.statement(hints), Some(next_step(problem, hints))),
        };
        terminal::print(|out| Ok(out.write_all(text.as_bytes())?))?;
        terminal::notes(&next.map(Into::into));
        Ok(())
    }
}

fn next_step(problem: &Problem, hints: usize) -> String {
    let (name, count) = (problem.name(), problem.hint_count());
    if hints < count {
        format!("test your program with `gamblor judge {name} -- COMMAND`, or go on to --hint {} of {count}", hints + 1)
    } else {
        format!("those are all {count} hints; `gamblor explain {name}` gives the approaches in full")
    }
}
