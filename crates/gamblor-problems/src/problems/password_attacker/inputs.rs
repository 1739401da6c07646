use super::Case;
use crate::definition::Corner;
use crate::random::Random;
use crate::{Size, shrink};

fn case(symbols: u64, length: u64) -> Case {
    Case { symbols, length, exact: false }
}

pub(super) fn random(size: Size, random: &mut Random) -> Case {
    if size == Size::Huge {
        return case(1_000_000, 10_u64.pow(18));
    }
    let length = random.up_to(if size == Size::Small { 7 } else { 100 });
    case(random.number(1..=length), length)
}

/// Few symbols or few repeats, at lengths where the counts begin to outgrow each type.
pub(super) fn tricky(size: Size, random: &mut Random) -> Case {
    let length = if size == Size::Small { random.number(1..=7) } else { 7 + random.magnitude(93) };
    let few = random.magnitude(length);
    case(if random.one_in(2) { few } else { length + 1 - few }, length)
}

pub(super) fn corners() -> Vec<Corner<Case>> {
    vec![
        Corner::small("the shortest password", case(1, 1)),
        Corner::small("one symbol", case(1, 7)),
        Corner::small("no repeats", case(4, 4)),
        Corner::small("two repeats", case(2, 4)),
        Corner::large("a count above the modulus", case(13, 13)),
        Corner::large("a count past 64 bits", case(21, 21)),
        Corner::large("terms that cancel", case(20, 40)),
        Corner::large("the most symbols", case(100, 100)),
        Corner::large("the most subproblems", case(50, 100)),
    ]
}

pub(super) fn smaller(&Case { symbols, length, .. }: &Case) -> impl Iterator<Item = Case> {
    let shorter = shrink::numbers(length, 1).map(move |length| case(symbols.min(length), length));
    shorter.chain(shrink::numbers(symbols, 1).map(move |symbols| case(symbols, length)))
}
