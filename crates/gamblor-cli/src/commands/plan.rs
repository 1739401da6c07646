//! `gamblor plan`.

use gamblor::Plan;

use crate::output::{OutputFlags, PlanFormat};
use crate::question::ProblemFlags;
use crate::{Outcome, terminal};

const EXAMPLES: &str = "\
Examples:
  A car that needs 30 kWh every night:
    gamblor plan prices.csv --minimize --hours 18:00..07:00 --per day --energy 30kWh --power 7kW
  A dishwasher, from now on, for a script:
    gamblor plan prices.csv --minimize --profile 2kW:20m,200W:1h --at now --format summary
  The puzzle, with the planner's own table:
    gamblor plan examples/gamblor.txt --table
  The cheapest 72 hours in a row, at 20 for each move:
    gamblor plan prices.csv --minimize --length 72h --move-cost 20 --report plan.html
  Five shifts that begin and end at the depot, as a row for each step:
    gamblor plan riders.csv --edges tracks.csv --windows 5 --length 4..8 --rest 12 --start Depot --end Depot --format csv";

/// Find the best route, and the steps to play along it
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, allow_negative_numbers = true)]
pub(crate) struct PlanCommand {
    #[command(flatten)]
    output: OutputFlags,

    /// Also find up to this many more plans, each playing only steps that the earlier ones left
    #[arg(long, value_name = "N", help_heading = "Output")]
    alternatives: Option<usize>,

    #[command(flatten)]
    question: ProblemFlags,
}

impl PlanCommand {
    pub(crate) fn run(self) -> Outcome {
        self.output.write(&Vec::from_iter(self.question.paths()), &self.question.origin(), || self.plan())
    }

    fn plan(&self) -> Outcome<Plan> {
        let plan = self.question.problem(|rules| rules.alternatives(self.alternatives.unwrap_or(0)))?.plan()?;
        let shows_alternatives = matches!(self.output.format, PlanFormat::Text | PlanFormat::Json);
        if !plan.alternatives().is_empty() && !shows_alternatives {
            terminal::note("this format holds only the best plan; --format json has the alternatives");
        }
        Ok(plan)
    }
}
