//! The output options, which `plan` and `check` share.

use std::io::Write;
use std::path::{Path, PathBuf};

use gamblor::Plan;
use gamblor::write::{self, Origin};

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

impl OutputFlags {
    /// Prints the plan that `find` gives, with its notes, and writes the files. Those are checked first, so that no
    /// long run ends in a typo.
    pub(crate) fn write(&self, inputs: &[&Path], origin: &Origin, find: impl FnOnce() -> Outcome<Plan>) -> Outcome {
        if self.table && self.format != PlanFormat::Text {
            return Err(CommandFailure::bad_input("--table adds to the text, so it cannot go with another --format"));
        }
        let report = self.report.as_deref().map(|path| REPORT.open(path, inputs, self.force)).transpose()?;
        let regret = self.regret.as_deref().map(|path| REGRET.open(path, inputs, self.force)).transpose()?;

        let plan = &find()?;
        terminal::notes(plan.notes());
        // A closed pipe ends the printing, but the files are still wanted.
        let printed = terminal::print(|out| self.print(plan, out));
        save(report, |out| write::report(plan, origin, out))?;
        let is_npy = self.regret.as_deref().is_some_and(|path| ends_in(path, "npy"));
        save(regret, |out| {
            if is_npy { write::regret_npy(plan.problem(), out) } else { write::regret_csv(plan.problem(), out) }
        })?;
        printed
    }

    fn print(&self, plan: &Plan, out: &mut dyn Write) -> gamblor::Result<()> {
        match self.format {
            PlanFormat::Text if self.table => {
                write::text(plan, terminal::style(), &mut *out)?;
                writeln!(out)?;
                write::table(plan, terminal::style(), out)
            }
            PlanFormat::Text => write::text(plan, terminal::style(), out),
            PlanFormat::Synopsis => write::synopsis(plan, out),
            PlanFormat::Summary => write::summary(plan, plan.at_once()?.as_ref(), out),
            PlanFormat::Json => write::json(plan, out),
            PlanFormat::Csv => write::csv(plan, out),
        }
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
