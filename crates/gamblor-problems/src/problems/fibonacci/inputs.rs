use super::Case;
use crate::definition::Corner;
use crate::random::Random;
use crate::{Size, shrink};

const LARGEST: u64 = 10_u64.pow(18);

pub(super) fn random(size: Size, random: &mut Random) -> Case {
    Case::new(size.pick(random.number(0..=25), random.number(LARGEST / 1000..=LARGEST), 1_000_000))
}

/// Of any number of digits, and often beside a power of two, where a count of bits goes wrong.
pub(super) fn tricky(size: Size, random: &mut Random) -> Case {
    let most = if size == Size::Small { 25 } else { LARGEST };
    let n = random.magnitude(most);
    Case::new(if random.one_in(2) { n } else { (1 << n.ilog2()) + random.number(0..=2) - 1 })
}

pub(super) fn corners() -> Vec<Corner<Case>> {
    vec![
        Corner::small("the first number", Case::new(0)),
        Corner::small("the second number", Case::new(1)),
        Corner::small("the first sum", Case::new(2)),
        Corner::large("the first number above the modulus", Case::new(45)),
        Corner::large("a number past 64 bits", Case::new(100)),
        Corner::large("a thousand numbers in", Case::new(1000)),
        Corner::large("an n past 32 bits", Case::new(1 << 32)),
        Corner::large("an n that a double rounds", Case::new(LARGEST - 1)),
        Corner::large("the largest n", Case::new(LARGEST)),
    ]
}

/// A wrong remainder shows at some n and not at the next, so halving alone would stop at a huge n.
pub(super) fn smaller(case: &Case) -> impl Iterator<Item = Case> {
    let n = case.n;
    let landmarks = (0..8).chain([50, 100, 1000]).chain(shrink::BEYOND_A_TYPE);
    // Doubling passes through these on its way to n, so a fault of doubling first shows at one of them.
    let leading_digits = (1..u64::BITS).rev().map(move |dropped| n >> dropped);
    let one_by_one = 8..=200;
    let guesses = landmarks.chain(leading_digits).chain(one_by_one).filter(move |&guess| guess < n);
    guesses.chain(shrink::numbers(n, 8)).map(Case::new)
}
