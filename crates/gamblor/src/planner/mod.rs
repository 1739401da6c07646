//! From a problem to the kernel's terms, and back.

mod fares;

use std::ops::Range;

pub(crate) use fares::Fares;

use crate::{Error, Number, Plan, Problem, Result, Step};

pub(crate) enum Demand {
    Nothing,
    NeverMove,
    BeginAtOnce,
}

type Rows<'a> = &'a mut dyn FnMut(Step, &[Option<Number>]) -> Result<()>;

pub(crate) fn unfinished<T>() -> Result<T> {
    Err(Error::input("the planner is not built yet"))
}

pub(crate) fn plan(_: &Problem) -> Result<Plan> {
    unfinished()
}

pub(crate) fn regret(_: &Problem, _: Rows) -> Result<()> {
    unfinished()
}

pub(crate) fn totals(_: &Problem, _: Range<usize>, _: Rows) -> Result<()> {
    unfinished()
}

pub(crate) fn best_total(_: &Problem, _: Demand) -> Result<Option<Number>> {
    unfinished()
}
