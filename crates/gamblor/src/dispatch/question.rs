//! A site once its series are read and its keys are checked: what the solver is asked.

use super::horizon::Horizon;
use super::solver::model::Model;
use crate::{Error, Message, Problem, Resources};

#[derive(Clone, Debug)]
pub(crate) struct Question {
    pub(crate) horizon: Horizon,
    pub(crate) model: Model,
    /// The names of the site's loads.
    pub(crate) names: Vec<String>,
    /// In the order of the loads, and for each load in order of time. To the solver, each part is a load.
    pub(crate) parts: Vec<LoadPart>,
    /// Whether the battery's efficiency is the default, which the output must then say.
    pub(crate) assumes_efficiency: bool,
    /// Whether the search goes on until its plan is proven the best, however long that takes.
    pub(crate) exact: bool,
    pub(crate) resources: Resources,
    pub(crate) notes: Vec<Message>,
}

/// A load on some of the steps. A load has one part, unless its first period needs less than the later ones.
#[derive(Clone, Debug)]
pub(crate) struct LoadPart {
    /// Which of the site's loads it is.
    pub(crate) load: usize,
    /// The step of the site that is step 0 of `problem`. The part is off before that step, and after the problem's last.
    pub(crate) first_step: usize,
    /// It has one place and a power. Its table holds the prices of buying, and is closed where the load may not run.
    pub(crate) problem: Problem,
}

impl Question {
    pub(crate) fn name_of(&self, part: &LoadPart) -> &str {
        &self.names[part.load]
    }

    /// Says in an error which load it is about.
    pub(crate) fn blame(&self, part: &LoadPart, error: Error) -> Error {
        error.at(format_args!("load \"{}\"", self.name_of(part)))
    }
}
