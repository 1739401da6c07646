//! The output options, which `plan` and `check` share.

use std::io::Write;
use std::path::{Path, PathBuf};

use gamblor::Plan;
use gamblor::write::{self, File, Origin};

use crate::dispatch_output::{DispatchFormat, DispatchOutputFlags};
use crate::failure::{CommandFailure, Outcome};
use crate::output_file::{REGRET, REPORT, ends_in, save};
use crate::terminal;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub(crate) enum PlanFormat {
    Text,
    Synopsis,
    Summary,
    Json,
    Csv,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Output")]
pub(crate) struct OutputFlags {
    /// What to print: text for people, a synopsis in one line, a summary in JSON for scripts, or every step as JSON or CSV
    #[arg(long, value_enum, default_value = "text", ignore_case = true)]
    pub(crate) format: PlanFormat,

    /// Add the planner's own table to the text: each cell's reward, and the best total so far there
    #[arg(long)]
    table: bool,

    /// Write a report: one page with maps of the rewards and the regret, which works offline
    #[arg(long, value_name = "FILE.html")]
    report: Option<PathBuf>,

    /// Write how much worse the best total gets if the route is pinned to each cell, as .csv or .npy
    #[arg(long, value_name = "FILE")]
    regret: Option<PathBuf>,

    /// Let --report and --regret replace any file but an input. Without it, only an earlier report or plan is replaced
    #[arg(long)]
    force: bool,
}

/// Output whose files are known to be writable, so that no long run ends in a typo.
pub(crate) struct Ready<'a> {
    output: &'a OutputFlags,
    report: Option<File>,
    regret: Option<File>,
}

impl OutputFlags {
    pub(crate) fn prepare<'a>(&self, inputs: impl IntoIterator<Item = &'a Path>) -> Outcome<Ready<'_>> {
        if self.table && self.format != PlanFormat::Text {
            return Err(CommandFailure::bad_input("--table adds to the text, so it cannot go with another --format"));
        }
        let inputs = Vec::from_iter(inputs);
        let report = self.report.as_deref().map(|path| REPORT.open(path, &inputs, self.force)).transpose()?;
        let regret = self.regret.as_deref().map(|path| REGRET.open(path, &inputs, self.force)).transpose()?;
        Ok(Ready { output: self, report, regret })
    }

    /// The same options, for a saved dispatch that is being checked.
    pub(crate) fn for_dispatch(&self) -> Outcome<DispatchOutputFlags> {
        let format = match self.format {
            PlanFormat::Text => DispatchFormat::Text,
            PlanFormat::Summary => DispatchFormat::Summary,
            PlanFormat::Json => DispatchFormat::Json,
            PlanFormat::Csv => DispatchFormat::Csv,
            PlanFormat::Synopsis => return Err(CommandFailure::bad_input("a dispatch has no synopsis")),
        };
        if self.table || self.regret.is_some() {
            return Err(CommandFailure::bad_input("a dispatch has no --table and no --regret"));
        }
        Ok(DispatchOutputFlags { format, report: self.report.clone(), force: self.force })
    }
}

impl Ready<'_> {
    pub(crate) fn write(self, plan: &Plan, origin: &Origin) -> Outcome {
        terminal::notes(plan.notes());
        let at_once = if self.output.format == PlanFormat::Summary { plan.at_once()? } else { None };
        // A closed pipe ends the printing, but the files are still wanted.
        let printed = terminal::print(|out| Ok(self.print(plan, at_once.as_ref(), out)?));
        save(self.report, |out| write::report(plan, origin, out))?;
        let is_npy = self.output.regret.as_deref().is_some_and(|path| ends_in(path, "npy"));
        save(self.regret, |out| {
            if is_npy { write::regret_npy(plan.problem(), out) } else { write::regret_csv(plan.problem(), out) }
        })?;
        printed
    }

    fn print(&self, plan: &Plan, at_once: Option<&Plan>, out: &mut dyn Write) -> gamblor::Result<()> {
        match self.output.format {
            PlanFormat::Text => write::text(plan, terminal::style(), &mut *out)?,
            PlanFormat::Synopsis => write::synopsis(plan, &mut *out)?,
            PlanFormat::Summary => write::summary(plan, at_once, &mut *out)?,
            PlanFormat::Json => write::json(plan, &mut *out)?,
            PlanFormat::Csv => write::csv(plan, &mut *out)?,
        }
        if self.output.table {
            writeln!(out)?;
            write::table(plan, terminal::style(), out)?;
        }
        Ok(())
    }
}
