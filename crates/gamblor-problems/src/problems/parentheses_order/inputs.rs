use dashu_int::UBig;

use super::Case;
use super::approaches::by_formula;
use crate::definition::Corner;
use crate::random::Random;
use crate::{Size, shrink};

const LARGEST_RANK: u64 = 10_u64.pow(18);

fn case(pairs: u64, rank: impl Into<UBig>) -> Case {
    Case { pairs: pairs as usize, rank: rank.into() }
}

fn catalan(pairs: u64) -> u64 {
    by_formula()(pairs as usize, pairs as usize).try_into().unwrap_or(u64::MAX)
}

pub(super) fn random(size: Size, random: &mut Random) -> Case {
    if size == Size::Huge {
        // 576 digits, where the count of strings has 598.
        let blocks = random.numbers(32, LARGEST_RANK / 10..=LARGEST_RANK - 1);
        return case(1000, blocks.into_iter().fold(UBig::ZERO, |rank, block| rank * LARGEST_RANK + block));
    }
    let (pairs, most) =
        if size == Size::Small { (random.up_to(10), 100_000) } else { (random.up_to(100), LARGEST_RANK) };
    case(pairs, if random.one_in(6) { random.magnitude(most) } else { random.number(1..=catalan(pairs).min(most)) })
}

/// A position at the edge of a block of strings that begin alike.
pub(super) fn tricky(size: Size, random: &mut Random) -> Case {
    let pairs = if size == Size::Small { random.number(1..=10) } else { 10 + random.magnitude(90) };
    let closes = random.number(1..=pairs);
    let block = by_formula()(random.number(0..=closes) as usize, closes as usize).try_into().unwrap_or(u64::MAX);
    case(pairs, (block.min(LARGEST_RANK) + random.number(0..=2) - 1).clamp(1, LARGEST_RANK))
}

pub(super) fn corners() -> Vec<Corner<Case>> {
    vec![
        Corner::small("the only string", case(1, 1_u64)),
        Corner::small("the first string", case(4, 1_u64)),
        Corner::small("the last string", case(4, catalan(4))),
        Corner::small("one past the last string", case(4, catalan(4) + 1)),
        Corner::large("a position past 32 bits", case(21, catalan(21))),
        Corner::large("a position that a double rounds", case(33, catalan(33) - 1)),
        Corner::large("counts past 64 bits", case(38, LARGEST_RANK)),
        Corner::large("the most pairs, and the first string", case(100, 1_u64)),
        Corner::large("the most pairs, and the largest k", case(100, LARGEST_RANK)),
    ]
}

pub(super) fn smaller(Case { pairs, rank }: &Case) -> impl Iterator<Item = Case> {
    let pairs = *pairs as u64;
    let fewer_pairs = shrink::numbers(pairs, 1).flat_map(move |fewer| {
        // Also as far from the end of the shorter list as it is from the end of this one.
        let from_the_end = || u64::try_from(rank + catalan(fewer)).ok()?.checked_sub(catalan(pairs)).filter(|&k| k > 0);
        [Some(case(fewer, rank.clone())), from_the_end().map(|rank| case(fewer, rank))].into_iter().flatten()
    });
    let word = u64::try_from(rank).unwrap_or(u64::MAX);
    let ranks = shrink::BEYOND_A_TYPE.into_iter().filter(move |&low| low < word).chain(shrink::numbers(word, 1));
    fewer_pairs.chain(ranks.map(move |rank| case(pairs, rank)))
}
