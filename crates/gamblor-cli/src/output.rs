//! The output options, which `plan` and `check` share.

use std::io::Write;
use std::path::{Path, PathBuf};

use gamblor::Plan;
use gamblor::write::{self, File, Origin, Replace};

use crate::{CommandFailure, Outcome, interrupt, terminal};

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
}

/// An option that names a file to write.
pub(crate) struct FileOption {
    name: &'static str,
    endings: [&'static str; 2],
    /// What it may replace without `--force`.
    replace: Replace,
}

pub(crate) const REPORT: FileOption =
    FileOption { name: "--report", endings: ["html", "htm"], replace: Replace::OwnOutput };
const REGRET: FileOption = FileOption { name: "--regret", endings: ["csv", "npy"], replace: Replace::Nothing };

impl FileOption {
    pub(crate) fn open(&self, path: &Path, inputs: &[&Path], force: bool) -> Outcome<File> {
        // Standard input may be redirected from the very file that is to be written.
        let inputs = inputs.iter().map(|&input| if input == "-" { Path::new("/dev/stdin") } else { input });
        // The system names such things as pipes, so any name will do for those.
        let is_special = path.exists() && !path.is_file();
        let has_right_ending = is_special || self.endings.iter().any(|ending| ends_in(path, ending));
        // `--force` would not help a wrong ending, so it is not suggested for one.
        let replace = if force || !has_right_ending { Replace::Anything } else { self.replace };
        let file = File::replacing(path, inputs, replace)?;
        if !has_right_ending {
            let [usual, other] = self.endings;
            let cause = format!("{} {}: the file's name must end in .{usual} or .{other}", self.name, path.display());
            return Err(CommandFailure::bad_input(cause));
        }
        Ok(file)
    }
}

fn ends_in(path: &Path, ending: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(ending))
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

/// Ctrl-C waits until the temporary file is gone, which takes one block of work.
pub(crate) fn save(file: Option<File>, contents: impl FnOnce(&mut dyn Write) -> gamblor::Result<()>) -> Outcome {
    let saved = file.map_or(Ok(()), |file| interrupt::deferred(|| file.write(contents)));
    terminal::hide_progress();
    Ok(saved?)
}
