//! A model with the layouts that have been made for it, and the inputs of one search.

use std::fmt;
use std::sync::OnceLock;

use super::compile::{Compiler, LaneUse, busiest_list};
use super::layout::{Layout, choose_layout};
use crate::model::{Model, Timetable};
use crate::settings::Settings;
use crate::simd::Value;
use crate::source::RewardRows;

/// A checked model. Its layouts are made when they are first needed, and then serve every table and every thread.
pub struct Prepared<T: Value> {
    model: Model<T>,
    /// The most arcs between cells that one step has.
    pub(crate) most_arcs: usize,
    layout: OnceLock<Layout<T>>,
    /// One for each [`LaneUse`].
    compilers: [OnceLock<Option<Compiler<T>>>; 2],
}

impl<T: Value> Prepared<T> {
    /// # Panics
    /// If the model is not what its fields promise.
    pub fn new(model: Model<T>) -> Self {
        model.assert_well_formed();
        let most_arcs = busiest_list(&model).map_or(0, |(_, arcs)| arcs);
        Self { model, most_arcs, layout: OnceLock::new(), compilers: Default::default() }
    }

    /// The model.
    pub fn model(&self) -> &Model<T> {
        &self.model
    }

    /// `None` if a frame is far from small.
    pub(crate) fn compiler(&self, lane_use: LaneUse) -> Option<&Compiler<T>> {
        self.compilers[lane_use as usize].get_or_init(|| Compiler::new(&self.model, lane_use)).as_ref()
    }
}

impl<T: Value> fmt::Debug for Prepared<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.model.fmt(f)
    }
}

/// All that one search needs.
#[derive(Clone, Copy)]
pub struct Search<'a, T: Value> {
    /// The states, graphs and arcs.
    pub prepared: &'a Prepared<T>,
    /// Which of them each step has. Every entry point panics if it names what the model lacks.
    pub timetable: &'a Timetable,
    /// The rewards.
    pub source: &'a dyn RewardRows<T>,
    /// How the work is done.
    pub settings: Settings<'a>,
}

impl<'a, T: Value> Search<'a, T> {
    /// Panics unless the timetable fits the model.
    pub(crate) fn checked(self) -> Self {
        self.timetable.assert_fits(self.model());
        self
    }

    #[inline]
    pub(crate) fn model(&self) -> &'a Model<T> {
        &self.prepared.model
    }

    #[inline]
    pub(crate) fn steps(&self) -> usize {
        self.timetable.steps()
    }

    /// The layout of a large frame.
    pub(crate) fn layout(&self) -> &'a Layout<T> {
        self.prepared.layout.get_or_init(|| choose_layout(self.model(), self.settings.forced))
    }
}
