//! `gamblor inspect`.

use gamblor::{Problem, Shell, write};

use crate::input::InputFlags;
use crate::machine::Machine;
use crate::{Outcome, terminal};

const EXAMPLES: &str = "\
Examples:
  gamblor inspect prices.csv --tz Europe/Berlin --edges borders.csv
  gamblor inspect riders.csv.zip --time Date+Hour --place Station --value Ridership";

/// Show how the files were understood, without planning
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct InspectCommand {
    #[command(flatten)]
    input: InputFlags,

    #[command(flatten)]
    machine: Machine,
}

impl InspectCommand {
    pub(crate) fn run(self) -> Outcome {
        let resources = self.machine.resources();
        let (table, edges) = self.input.load(&resources)?;
        let problem = Problem::for_inspection(&table, &edges)?.with_resources(resources);
        terminal::print(|out| write::inspection(&problem, Shell::CommandLine, out))
    }
}
