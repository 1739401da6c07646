//! The tests, in the order that they are run.

use super::Judge;
use super::data::{self, Pair};
use super::effort::Effort;
use crate::{Error, Input, Problem, Size};

pub(super) enum SuiteStage {
    /// An input of the problem that was chosen for what it catches.
    Chosen(&'static str, Size, Input),
    /// The problem's generated inputs of this size.
    Rounds(&'static Problem, Size, Effort),
    File(Pair),
    /// The inputs of the caller's generator.
    Generator(Effort),
}

impl SuiteStage {
    pub(super) fn size(&self) -> Option<Size> {
        if let Self::Chosen(_, size, _) | Self::Rounds(_, size, _) = self { Some(*size) } else { None }
    }

    /// The fewest tests that it has.
    pub(super) fn least(&self) -> u64 {
        if let Self::Rounds(.., effort) | Self::Generator(effort) = self { effort.least } else { 1 }
    }
}

pub(super) fn stages(judge: &Judge) -> Result<Vec<SuiteStage>, Error> {
    let mut stages = judge.problem.map(|problem| ours(problem, judge)).transpose()?.unwrap_or_default();
    if let Some(folder) = &judge.data {
        stages.extend(data::pairs(folder)?.into_iter().map(SuiteStage::File));
    }
    stages.extend(judge.generator.is_some().then(|| SuiteStage::Generator(Effort::of(judge))));
    Ok(stages)
}

fn ours(problem: &'static Problem, judge: &Judge) -> Result<Vec<SuiteStage>, Error> {
    let example = problem.read(problem.example().next().unwrap_or_default())?;
    let mut stages = vec![SuiteStage::Chosen("the example", Size::Small, example)];
    let (corners, effort) = ((problem.corners)(), Effort::of(judge));
    let [small, large] = if judge.size == Size::Small { [effort; 2] } else { effort.split() };
    for size in Size::ALL.into_iter().filter(|&size| size <= judge.size) {
        for corner in corners.iter().filter(|corner| corner.size == size) {
            stages.push(SuiteStage::Chosen(corner.name, size, Input { problem, cases: vec![corner.case.clone()] }));
        }
        if judge.generator.is_none() {
            stages.push(SuiteStage::Rounds(problem, size, size.pick(small, large, Effort::ONCE)));
        }
    }
    Ok(stages)
}
