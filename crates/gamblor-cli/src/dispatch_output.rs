//! How `dispatch` and `check` print a dispatch.

use gamblor::site::Dispatch;
use gamblor::write;

use crate::failure::Outcome;
use crate::terminal;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub(crate) enum DispatchFormat {
    Text,
    Summary,
    Json,
    Csv,
}

/// Prints the notes on standard error, and the dispatch on standard output.
pub(crate) fn print(dispatch: &Dispatch, format: DispatchFormat) -> Outcome {
    terminal::notes(dispatch.notes());
    terminal::print(|out| {
        Ok(match format {
            DispatchFormat::Text => write::dispatch_text(dispatch, terminal::style(), out),
            DispatchFormat::Summary => write::dispatch_summary(dispatch, out),
            DispatchFormat::Json => write::dispatch_json(dispatch, out),
            DispatchFormat::Csv => write::dispatch_csv(dispatch, out),
        }?)
    })
}
