//! The tests, in the order that they are run.

use super::Judge;
use super::data::{self, Pair};
use crate::definition::Layout;
use crate::{Error, Input, Problem, Size};

pub(super) struct Test {
    pub(super) name: String,
    pub(super) size: Option<Size>,
    pub(super) source: Source,
}

pub(super) enum Source {
    /// Made when its turn comes, as a program that fails early never needs the large ones.
    Ours(Box<dyn Fn() -> Result<Input, Error>>),
    Files(Pair),
}

pub(super) fn tests(judge: &Judge) -> Result<Vec<Test>, Error> {
    let mut tests = judge.problem.map(|problem| ours(problem, judge.size, judge.seed)).unwrap_or_default();
    if let Some(folder) = &judge.data {
        let test =
            |pair: Pair| Test { name: pair.input.display().to_string(), size: None, source: Source::Files(pair) };
        tests.extend(data::pairs(folder)?.into_iter().map(test));
    }
    if tests.is_empty() {
        return Err(Error::Invalid("there is nothing to judge it on: give a problem or a folder of tests".to_owned()));
    }
    Ok(tests)
}

fn ours(problem: &'static Problem, largest: Size, seed: u64) -> Vec<Test> {
    let test = |name: String, size, make| Test { name, size: Some(size), source: Source::Ours(make) };
    let example = move || problem.read(problem.example().next().unwrap_or_default());
    let mut tests = vec![test("the example".to_owned(), Size::Small, Box::new(example))];
    let corners = (problem.corners)();
    for size in Size::ALL.into_iter().filter(|&size| size <= largest) {
        for corner in corners.iter().filter(|corner| corner.size == size) {
            let input = Input { problem, cases: vec![corner.case.clone()] };
            tests.push(test(corner.name.to_owned(), size, Box::new(move || Ok(input.clone()))));
        }
        let count = if problem.about.layout == Layout::Single { size.pick(8, 3, 1) } else { size.pick(2, 1, 1) };
        for seed in (0..count).map(|offset| seed.wrapping_add(offset)) {
            tests.push(test(
                format!("generated, seed {seed}"),
                size,
                Box::new(move || Ok(problem.generate(size, seed))),
            ));
        }
    }
    tests
}
