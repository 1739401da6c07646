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
        if self.topic.is_empty() {
            return terminal::page(GUIDE);
        }
        let name = self.topic.join(" ");
        match (Problem::named(&name), Technique::named(&name)) {
            (Ok(problem), _) => self.explain(problem),
            (_, Ok(technique)) if self.hint.is_none() => terminal::page(technique.page()),
            (_, Ok(technique)) => {
                Err(CommandFailure::bad_input(format!("only a problem has hints, and {technique} is in the guide")))
            }
            (Err(problem), Err(Error::Unknown { advice, .. })) => {
                Err(CommandFailure::bad_input(format!("{problem}. Nor is it a family of the guide; {advice}")))
            }
            (Err(error), _) => Err(error.into()),
        }
    }

    fn explain(&self, problem: &Problem) -> Outcome {
        let Some(hints) = self.hint else { return terminal::page(problem.page()) };
        terminal::page(problem.statement(hints))?;
        terminal::note(next_step(problem, hints));
        Ok(())
    }
}

fn next_step(problem: &Problem, hints: usize) -> String {
    let name = problem.name();
    let count = problem.hint_count();
    if hints < count {
        format!("test your program with `gamblor judge {name} -- COMMAND`, or go on to --hint {} of {count}", hints + 1)
    } else {
        format!("those are all {count} hints; `gamblor explain {name}` gives the approaches in full")
    }
}
