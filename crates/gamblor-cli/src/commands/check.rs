//! `gamblor check`.

use std::path::PathBuf;

use gamblor::{ErrorKind, GivenPlan, Number, Plan, Shell};

use crate::output::{OutputFlags, PlanFormat};
use crate::question::ProblemFlags;
use crate::site_flags::{SiteFlags, is_site_file};
use crate::{CommandFailure, Outcome, terminal};

const EXAMPLES: &str = "\
Examples:
  Save the best plan, edit it, and see what the edit costs. Give the same files and rules both times:
    gamblor plan riders.csv --edges tracks.csv --length ..8 --format csv > mine.csv
    gamblor check riders.csv --edges tracks.csv --length ..8 --plan mine.csv
  The same for a dispatch, with the site file and any flags of `gamblor dispatch`:
    gamblor dispatch home.toml --format json > saved.json
    gamblor check home.toml --plan saved.json

Exit status: 0 if the plan is legal, 1 if it is not, 2 for bad usage or input.";

/// Score a saved or hand-made plan, name the first rule it breaks, and say how far it is from the best
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, allow_negative_numbers = true)]
pub(crate) struct CheckCommand {
    /// The JSON or CSV that `plan` writes, or any with `place` and `playing` for each step; - is standard input
    #[arg(long, value_name = "PLAN")]
    plan: PathBuf,

    #[command(flatten)]
    site: SiteFlags<true>,

    #[command(flatten)]
    output: OutputFlags,

    #[command(flatten)]
    question: ProblemFlags,
}

impl CheckCommand {
    pub(crate) fn run(self) -> Outcome {
        if self.plan == *"-" && self.question.paths().any(|path| path == "-") {
            return Err(CommandFailure::bad_input("standard input can hold the plan or another file, but not both"));
        }
        if self.site.states_a_site() || self.question.paths().next().is_some_and(is_site_file) {
            return self.check_dispatch();
        }
        let inputs = Vec::from_iter(self.question.paths().chain([self.plan.as_path()]));
        let origin = self.question.origin().file(self.plan.display().to_string());
        self.output.write(&inputs, &origin, || self.check_plan())
    }

    fn check_plan(&self) -> Outcome<Plan> {
        let given = GivenPlan::read(&self.plan)?;
        let plan = self.question.problem(|rules| rules)?.check(&given)?;
        // The text says this itself.
        if self.output.format != PlanFormat::Text {
            terminal::note(format!("the plan is legal, and {}", distance_from_best(&plan)?));
        }
        Ok(plan)
    }

    fn check_dispatch(&self) -> Outcome {
        let output = self.output.for_dispatch()?;
        let [file] = self.question.input.files.as_slice() else {
            return Err(CommandFailure::bad_input("a dispatch has one FILE: its site file, or its prices"));
        };
        let site = self.site.site(Some(file))?.resources(self.question.machine.resources());
        output.write(&site, Some(&self.plan), || Ok(site.check(&gamblor::read::text(&self.plan)?)?))
    }
}

fn distance_from_best(plan: &Plan) -> Outcome<String> {
    match plan.shortfall() {
        Ok(shortfall) if shortfall == Number::ZERO => Ok("no plan is better".to_owned()),
        Ok(shortfall) => Ok(format!("it is {shortfall} worse than the best")),
        Err(error) if error.kind() == ErrorKind::TooLarge => {
            Ok(format!("the best is out of reach: {}", error.message().text(Shell::CommandLine)))
        }
        Err(error) => Err(error.into()),
    }
}
