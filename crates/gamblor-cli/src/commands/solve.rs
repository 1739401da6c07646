//! `gamblor solve`.

use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};

use gamblor_problems::{Error, Input, Problem, Solution};

use crate::catalogue::{self, ProblemName};
use crate::{CommandFailure, Outcome, terminal};

const EXAMPLES: &str = "\
Examples:
  gamblor solve osmos examples/catalogue/osmos.in --explain
  gamblor solve gamblor examples/gamblor.txt --approach all
  echo 100 | gamblor solve fibonacci --exact";

/// Answer a problem's input as its judge expects, by any of its approaches
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct SolveCommand {
    /// The problem
    #[arg(value_parser = ProblemName)]
    problem: &'static Problem,

    /// The judge's input, or - for standard input
    #[arg(default_value = "-")]
    file: PathBuf,

    /// One of those that `gamblor problems` lists, or `all` to compare them on standard error [default: the fastest]
    #[arg(long, value_name = "A")]
    approach: Option<String>,

    /// Add the witness for each answer, and on a small case the approach's table or its calls
    #[arg(long)]
    explain: bool,

    /// Print the whole number, not its remainder (fibonacci and password-attacker)
    #[arg(long)]
    exact: bool,
}

impl SolveCommand {
    pub(crate) fn run(self) -> Outcome {
        let input = self.read()?;
        input.notes().into_iter().for_each(terminal::note);
        let input = if self.exact { input.exact()? } else { input };
        let compare = self.approach.as_deref() == Some("all");
        let approach = self.approach.as_deref().filter(|_| !compare).unwrap_or(self.problem.fastest());
        let solution = if self.explain { input.explain(approach) } else { input.solve(approach) }?;
        terminal::print_text(solution.output())?;
        if compare { self.compare(&input, &solution) } else { Ok(()) }
    }

    fn read(&self) -> Outcome<Input> {
        let (name, bytes) = if self.file == Path::new("-") {
            if io::stdin().is_terminal() {
                terminal::note("reading the input from the keyboard; end it with Ctrl-D, or Ctrl-Z on Windows");
            }
            let mut bytes = Vec::new();
            ("standard input".to_owned(), io::stdin().read_to_end(&mut bytes).map(|_| bytes))
        } else {
            (self.file.display().to_string(), std::fs::read(&self.file))
        };
        let bytes = bytes.map_err(|cause| CommandFailure::bad_input(format!("cannot read {name}: {cause}")))?;
        self.problem.read(bytes).map_err(|error| match error {
            Error::Input { .. } => CommandFailure::bad_input(format!("{name}, {error}")),
            Error::Puzzle(_) => CommandFailure::bad_input(format!("{name}: {error}")),
            _ => error.into(),
        })
    }

    /// The table goes to standard error, as it holds times, and so that the output is still the judge's.
    fn compare(&self, input: &Input, fastest: &Solution) -> Outcome {
        let mut rows = vec![["approach", "answers", "time", "cost", "work"].map(str::to_owned).to_vec()];
        let mut differing = Vec::new();
        for name in self.problem.approaches() {
            rows.push(match input.solve(name) {
                Ok(solution) => {
                    let agrees = fastest.agrees_with(&solution);
                    differing.extend((!agrees).then_some(name));
                    row(name, agrees, &solution)
                }
                Err(Error::Refused { estimate, .. }) => vec![name.to_owned(), "refused".to_owned(), estimate],
                Err(error) => return Err(error.into()),
            });
        }
        terminal::aside(catalogue::columns(&rows).trim_end());
        match differing.join(", ") {
            names if names.is_empty() => Ok(()),
            names => Err(CommandFailure::no(format!(
                "the answers of {names} differ from those of {}",
                self.problem.fastest()
            ))),
        }
    }
}

fn row(name: &str, agrees: bool, solution: &Solution) -> Vec<String> {
    let (count, unit) = solution.work();
    let remark = solution.remark().map(|remark| format!("; {remark}")).unwrap_or_default();
    vec![
        name.to_owned(),
        if agrees { "agree" } else { "DIFFER" }.to_owned(),
        format!("{:.3} ms", solution.time().as_secs_f64() * 1000.0),
        solution.cost().to_owned(),
        format!("{} {unit}{remark}", indicatif::HumanCount(count)),
    ]
}
