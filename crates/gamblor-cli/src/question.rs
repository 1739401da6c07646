//! Everything that states a problem: the files, the rules and the resources.

use std::path::{Path, PathBuf};

use gamblor::write::Origin;
use gamblor::{Problem, Rules, Shell};

use crate::input::InputFlags;
use crate::machine::Machine;
use crate::rules::RuleFlags;
use crate::settings::TypedSettings;
use crate::{Outcome, terminal};

#[derive(clap::Args)]
pub(crate) struct ProblemFlags {
    #[command(flatten)]
    rules: RuleFlags,
    #[command(flatten)]
    settings: TypedSettings,
    #[command(flatten, next_help_heading = None::<&str>)]
    pub(crate) input: InputFlags,
    #[command(flatten)]
    pub(crate) machine: Machine,
}

impl ProblemFlags {
    /// Every file that is read.
    pub(crate) fn paths(&self) -> impl Iterator<Item = &Path> {
        self.input.paths().chain(self.rules.paths().iter().map(PathBuf::as_path))
    }

    pub(crate) fn origin(&self) -> Origin {
        let names = self.paths().map(|path| if path == "-" { "standard input".into() } else { path.to_string_lossy() });
        let origin = names.fold(Origin::new(Shell::CommandLine), Origin::file);
        self.settings.0.iter().fold(origin, Origin::setting)
    }

    /// Reads the files and prints the notes on them. `finish` adds any rules of the command's own.
    pub(crate) fn problem(&self, finish: impl FnOnce(Rules) -> Rules) -> Outcome<Problem> {
        let resources = self.machine.resources();
        let (table, edges) = self.input.load(&resources)?;
        terminal::notes(table.notes());
        let problem = Problem::new(&table, &edges, &finish(self.rules.rules(&table)))?;
        terminal::notes(problem.notes());
        Ok(problem.with_resources(resources))
    }
}
