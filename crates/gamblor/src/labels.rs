//! What a table's steps are called, and when they are.

use std::time::Duration;

use crate::{Error, Result, Step};

/// The labels of a table's steps. Cheap to clone.
#[derive(Clone, Debug)]
pub struct Labels {
    count: usize,
}

impl Labels {
    /// Steps with no labels.
    pub fn numbered(count: usize) -> Self {
        Self { count }
    }

    /// How many steps there are.
    pub fn count(&self) -> usize {
        self.count
    }

    /// The label of a step, if steps have labels. A time is when the step begins, in ISO 8601.
    pub fn label(&self, _step: Step) -> Option<String> {
        None
    }

    /// When a step ends, in ISO 8601, if the steps are times.
    pub fn until(&self, _step: Step) -> Option<String> {
        None
    }

    /// The step that has this label, or begins at this time.
    ///
    /// # Errors
    /// If there is none.
    pub fn find(&self, label: &str) -> Result<Step> {
        Err(Error::input(format!("no step is labelled \"{label}\"")))
    }

    /// How many steps make up a duration. If it is no whole number of them, the error offers the nearest two.
    pub(crate) fn steps_in(&self, _duration: Duration) -> Result<usize> {
        Err(Error::input("the steps are not times, so give a number of steps"))
    }
}
