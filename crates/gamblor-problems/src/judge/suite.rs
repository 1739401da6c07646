//! The tests, in the order that they are run.

use super::data::FileTest;
use super::effort::Effort;
use super::settings::Judge;
use crate::{Error, Input, Problem, Size};

/// One test, or a series of generated tests.
pub(super) enum Stage {
    /// A named input of the problem, chosen for what it catches.
    Chosen(&'static str, Size, Input),
    /// The problem's generated inputs of this size.
    Rounds(&'static Problem, Size, Effort),
    File(FileTest),
    /// The inputs of the caller's generator.
    Generator(Effort),
}

impl Stage {
    pub(super) fn size(&self) -> Option<Size> {
        match self {
            Self::Chosen(_, size, _) | Self::Rounds(_, size, _) => Some(*size),
            Self::File(_) | Self::Generator(_) => None,
        }
    }

    pub(super) fn fewest_tests(&self) -> u64 {
        match self {
            Self::Rounds(.., effort) | Self::Generator(effort) => effort.least,
            Self::Chosen(..) | Self::File(_) => 1,
        }
    }
}

pub(super) fn stages(judge: &Judge, files: Vec<FileTest>) -> Result<Vec<Stage>, Error> {
    let mut stages = Vec::new();
    if let Some(problem) = judge.problem {
        stages = catalogue_stages(problem, judge)?;
    }
    stages.extend(files.into_iter().map(Stage::File));
    if judge.generator.is_some() {
        stages.push(Stage::Generator(Effort::of(judge)));
    }
    Ok(stages)
}

fn catalogue_stages(problem: &'static Problem, judge: &Judge) -> Result<Vec<Stage>, Error> {
    let example = problem.read(problem.example().next().unwrap_or_default())?;
    let mut stages = vec![Stage::Chosen("the example", Size::Small, example)];
    let corners = (problem.corners)();
    let effort = Effort::of(judge);
    let [small, large] = if judge.size == Size::Small { [effort; 2] } else { effort.split() };
    for size in Size::ALL.into_iter().filter(|&size| size <= judge.size) {
        for corner in corners.iter().filter(|corner| corner.size == size) {
            stages.push(Stage::Chosen(corner.name, size, Input { problem, cases: vec![corner.case.clone()] }));
        }
        if judge.generator.is_none() {
            stages.push(Stage::Rounds(problem, size, size.pick(small, large, Effort::ONCE)));
        }
    }
    Ok(stages)
}
