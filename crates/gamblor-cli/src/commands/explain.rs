//! `gamblor explain`.

use gamblor_problems::{Error, GUIDE, Problem, Technique};

use crate::catalogue::TopicWord;
use crate::{CommandFailure, Outcome, terminal};

const EXAMPLES: &str = "\
Examples:
  gamblor explain                  the guide to choosing an approach
  gamblor explain greedy           one family's part of the guide
  gamblor explain osmos --hint 0   the statement alone
  gamblor explain osmos --hint 2   the statement and two hints
  gamblor explain osmos            everything, the solutions included";

/// Print a problem's page, or the guide to choosing an approach
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct ExplainCommand {
    /// A problem, or a family of the guide [default: the whole guide]
    #[arg(value_name = "PROBLEM", value_parser = TopicWord)]
    topic: Vec<String>,

    /// Give away only the statement and the first N hints
    #[arg(long, value_name = "N", requires = "topic")]
    hint: Option<usize>,
}

impl ExplainCommand {
    pub(crate) fn run(self) -> Outcome {
        let name = self.topic.join(" ");
        let (text, next) = match (Problem::named(&name), Technique::named(&name), self.hint) {
            _ if self.topic.is_empty() => (GUIDE, None),
            (Ok(problem), _, None) => (problem.page(), None),
            (Ok(problem), _, Some(hints)) => (problem.statement(hints), Some(next_step(problem, hints))),
            (_, Ok(technique), None) => (technique.page(), None),
            (_, Ok(technique), Some(_)) => {
                return Err(CommandFailure::bad_input(format!(
                    "only a problem has hints, and {technique} is in the guide"
                )));
            }
            (Err(problem), Err(Error::Unknown { advice, .. }), _) => {
                return Err(CommandFailure::bad_input(format!("{problem}. Nor is it a family of the guide; {advice}")));
            }
            (Err(error), ..) => return Err(error.into()),
        };
        terminal::page(text)?;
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
