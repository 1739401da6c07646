//! Tells the caller what the judge is doing, and lets the caller stop it.

use std::ops::ControlFlow;

use super::report::Trial;
use crate::Error;

/// What the judge is doing, for the watcher of [`Judge::run`](super::Judge::run).
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub enum Event<'a> {
    /// The program is running. This comes every few milliseconds.
    Waiting,
    /// A test has its verdict.
    Tried(&'a Trial),
    /// The search for a smaller failing input begins.
    Shrinking,
    /// Something was assumed, passed over or cut short, such as an input with no answer.
    Note(&'a str),
}

pub(super) struct Watcher<'a> {
    watch: &'a mut dyn FnMut(Event) -> ControlFlow<()>,
    /// The notes so far, for the report.
    pub(super) notes: Vec<String>,
}

impl<'a> Watcher<'a> {
    pub(super) fn new(watch: &'a mut dyn FnMut(Event) -> ControlFlow<()>) -> Self {
        Self { watch, notes: Vec::new() }
    }

    pub(super) fn waiting(&mut self) -> ControlFlow<()> {
        (self.watch)(Event::Waiting)
    }

    pub(super) fn tell(&mut self, event: Event) -> Result<(), Error> {
        if (self.watch)(event).is_break() { Err(Error::Stopped) } else { Ok(()) }
    }

    pub(super) fn note(&mut self, note: String) -> Result<(), Error> {
        self.tell(Event::Note(&note))?;
        self.notes.push(note);
        Ok(())
    }
}
