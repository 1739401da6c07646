use super::Case;
use super::case::Level;
use crate::definition::Corner;
use crate::random::Random;
use crate::{Size, shrink};

/// Most random games are lost at once. So this deals out the 2N stars in an order that works, and then loosens it.
pub(super) fn random(size: Size, random: &mut Random) -> Case {
    let count = size.pick(random.up_to(10), random.up_to(1000), 1_000_000);
    let mut needs: Vec<u64> = (0..2 * count).collect();
    random.shuffle(&mut needs);
    let slack = random.magnitude(count.min(1000)) - 1;
    let mut loosen = |need: u64| need.saturating_sub(random.number(0..=slack));
    let level = |pair: &[u64]| (loosen(pair[0]), loosen(pair[1]));
    let mut levels: Vec<_> = needs.chunks(2).map(level).map(|(x, y)| Level { a: x.min(y), b: x.max(y) }).collect();
    if size != Size::Huge && random.one_in(4) {
        levels[0].b = random.number(levels[0].b..=2 * count + 1);
    }
    Case { levels }
}

/// Levels open for one star about as fast as stars are earned, so there is nearly always a choice to get wrong.
pub(super) fn tricky(size: Size, random: &mut Random) -> Case {
    let count = if size == Size::Small { random.number(2..=10) } else { random.number(11..=60) };
    let mut level = |at: u64| {
        let a = random.number(at / 2..=at + at / 2);
        Level { a, b: random.number(a..=count + at) }
    };
    let mut levels: Vec<Level> = (0..count).map(&mut level).collect();
    random.shuffle(&mut levels);
    Case { levels }
}

pub(super) fn corners() -> Vec<Corner<Case>> {
    let case = |levels: &[(u64, u64)]| Case { levels: levels.iter().map(|&(a, b)| Level { a, b }).collect() };
    let ladder: Vec<_> = (0..1000).rev().map(|level| (level, 1000 + level)).collect();
    vec![
        Corner::small("two stars at once", case(&[(0, 0)])),
        Corner::small("one star short", case(&[(0, 2)])),
        Corner::small("no level is open", case(&[(1, 1)])),
        Corner::small("a choice of one-star levels", case(&[(0, 1), (0, 3)])),
        Corner::small("the level to choose opens late", case(&[(0, 2), (0, 4), (1, 5)])),
        Corner::small("the level to choose has the smaller gap", case(&[(0, 0), (0, 0), (0, 5), (4, 7)])),
        Corner::small("a replay earns only one more star", case(&[(0, 1), (3, 3)])),
        Corner::large("every level is played twice", case(&ladder)),
        Corner::large("the largest b", case(&[&[(0, 0); 999][..], &[(0, 2001)]].concat())),
    ]
}

pub(super) fn smaller(case: &Case) -> impl Iterator<Item = Case> {
    let levels = &case.levels;
    // Dropping a level takes its two stars out of the game, so the levels that counted on them must need fewer.
    let without = move |dropped: usize| {
        let Level { a, b } = levels[dropped];
        let lower = |need: u64| need.saturating_sub(u64::from(need > a) + u64::from(need > b));
        let kept = levels.iter().enumerate().filter(|&(at, _)| at != dropped);
        kept.map(|(_, level)| Level { a: lower(level.a).min(lower(level.b)), b: lower(level.b) }).collect()
    };
    let droppable = if levels.len() > 1 { levels.len().min(16) } else { 0 };
    let easier = |Level { a, b }| {
        shrink::numbers(a, 0).map(move |a| Level { a, b }).chain(shrink::numbers(b, a).map(move |b| Level { a, b }))
    };
    let lists = shrink::sublists(levels).chain((0..droppable).map(without)).chain(shrink::items(levels, easier));
    lists.map(|levels| Case { levels })
}
