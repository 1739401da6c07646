//! A site once its series are read and its keys are checked: what the solver is asked.

use super::horizon::Horizon;
use crate::dispatch::{Load, Model, Request};
use crate::{Message, Problem, Resources};

#[derive(Clone, Debug)]
pub(crate) struct Question {
    pub(crate) horizon: Horizon,
    pub(crate) model: Model,
    /// The names of the site's loads.
    pub(crate) names: Vec<String>,
    /// In the order of the loads, and for each load in order of time.
    pub(crate) parts: Vec<LoadPart>,
    /// Whether the battery's efficiency is the default, which the output must then say.
    pub(crate) assumes_efficiency: bool,
    pub(crate) exact: bool,
    pub(crate) resources: Resources,
    pub(crate) notes: Vec<Message>,
}

/// A load on some of the steps. A load has one part, unless its first period needs less than the later ones.
#[derive(Clone, Debug)]
pub(crate) struct LoadPart {
    /// Which of the site's loads it is.
    pub(crate) load: usize,
    /// The step of the site that is step 0 of `problem`.
    pub(crate) first_step: usize,
    pub(crate) problem: Problem,
}

impl Question {
    /// Lends `answer` the solver's form of this question, in which each part is a load.
    pub(crate) fn ask<T>(&self, answer: impl FnOnce(&Request) -> T) -> T {
        let loads: Vec<_> = self
            .parts
            .iter()
            .map(|part| Load { name: &self.names[part.load], first_step: part.first_step, problem: &part.problem })
            .collect();
        answer(&Request {
            model: &self.model,
            loads: &loads,
            exact: self.exact,
            resources: &self.resources,
            step_name: &|shell, step| self.horizon.step_name(shell, step),
        })
    }
}
