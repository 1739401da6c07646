//! The loads as the solver's graphs, and its paths as plans again.

use super::request::Load;
use super::solver::graph::{Graph, Path};
use super::solver::model::Model;
use super::solver::solution::Solution;
use crate::{Error, Plan, Result};

/// Every load's automaton, unrolled over the site's steps.
pub(super) struct Unrolled<'a> {
    loads: &'a [Load<'a>],
    pub(super) graphs: Vec<Graph>,
}

impl<'a> Unrolled<'a> {
    pub(super) fn in_full(_: &Model, loads: &'a [Load<'a>]) -> Result<Self> {
        if !loads.is_empty() {
            return Err(Error::input("the planner cannot unroll a load yet"));
        }
        Ok(Self { loads, graphs: Vec::new() })
    }

    pub(super) fn as_full_as_possible(model: &Model, loads: &'a [Load<'a>]) -> Result<Self> {
        Self::in_full(model, loads)
    }

    pub(super) fn may_fall_short(&self) -> bool {
        !self.loads.is_empty()
    }

    pub(super) fn charge(&self, _: &[Path], _: &mut Solution) {}

    pub(super) fn plans(&self, _: &[Path]) -> Result<Vec<Plan>> {
        Ok(Vec::new())
    }
}
