//! The output options of `dispatch`, which `check` follows for a saved dispatch.

use std::path::{Path, PathBuf};

use gamblor::Shell;
use gamblor::site::{Dispatch, Site};
use gamblor::write::{self, Origin};

use crate::failure::Outcome;
use crate::output_file::{REPORT, save};
use crate::terminal;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub(crate) enum DispatchFormat {
    Text,
    Summary,
    Json,
    Csv,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Output")]
pub(crate) struct DispatchOutputFlags {
    /// What to print: text for people, a summary in JSON for scripts, or every step as JSON or CSV
    #[arg(long, value_enum, default_value = "text", ignore_case = true)]
    pub(crate) format: DispatchFormat,

    /// Write a report: one page with the prices, the flows and the battery's level, which works offline
    #[arg(long, value_name = "FILE.html")]
    pub(crate) report: Option<PathBuf>,

    /// Let --report replace any file but an input. Without it, only an earlier report or plan is replaced
    #[arg(long)]
    pub(crate) force: bool,
}

impl DispatchOutputFlags {
    /// Prints the dispatch that `find` gives, with its notes, and writes the report. That file is checked first, so that
    /// no long run ends in a typo. `saved` is the file of a dispatch that is being checked.
    pub(crate) fn write(&self, site: &Site, saved: Option<&Path>, find: impl FnOnce() -> Outcome<Dispatch>) -> Outcome {
        let paths = site.paths();
        let inputs = Vec::from_iter(paths.iter().map(PathBuf::as_path).chain(saved));
        let report = self.report.as_deref().map(|path| REPORT.open(path, &inputs, self.force)).transpose()?;
        let origin = Origin::of_site(site, Shell::CommandLine);
        let origin = saved.map(Path::to_string_lossy).into_iter().fold(origin, Origin::file);

        let dispatch = &find()?;
        terminal::notes(dispatch.notes());
        // A closed pipe ends the printing, but the report is still wanted.
        let printed = terminal::print(|out| match self.format {
            DispatchFormat::Text => write::dispatch_text(dispatch, terminal::style(), out),
            DispatchFormat::Summary => write::dispatch_summary(dispatch, out),
            DispatchFormat::Json => write::dispatch_json(dispatch, out),
            DispatchFormat::Csv => write::dispatch_csv(dispatch, out),
        });
        save(report, |out| write::dispatch_report(dispatch, &origin, out))?;
        printed
    }
}
