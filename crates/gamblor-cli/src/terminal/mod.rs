//! What the command shows on a terminal.

mod page;
mod progress;
mod streams;

pub(crate) use page::page;
pub(crate) use progress::{hide as hide_progress, show, start_clock};
pub(crate) use streams::{announce, aside, note, notes, print, print_text, style};
