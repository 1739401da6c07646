//! Tells the caller what the judge is doing, and lets the caller stop it.

use std::cell::RefCell;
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

/// The caller's function.
type Watch<'a> = &'a mut dyn FnMut(Event) -> ControlFlow<()>;

/// The session and the runner of commands share it.
pub(super) struct Watcher<'a> {
    watch: RefCell<Watch<'a>>,
    /// The notes so far, for the report.
    pub(super) notes: RefCell<Vec<String>>,
}

impl<'a> Watcher<'a> {
    pub(super) fn new(watch: Watch<'a>) -> Self {
        Self { watch: RefCell::new(watch), notes: RefCell::default() }
    }

    /// It fails if the caller asks to stop.
    pub(super) fn tell(&self, event: Event) -> Result<(), Error> {
        if self.watch.borrow_mut()(event).is_break() { Err(Error::Stopped) } else { Ok(()) }
    }

    pub(super) fn note(&self, note: String) -> Result<(), Error> {
        self.tell(Event::Note(&note))?;
        self.notes.borrow_mut().push(note);
        Ok(())
    }
}
