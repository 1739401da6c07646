use std::cmp::Reverse;

use super::approaches::scan;
use super::case::Level;
use super::{Case, HEAP};
use crate::approach::Work;
use crate::definition::Mistake;

pub(super) const ALL: &[Mistake<Case>] = &[
    Mistake {
        hint: "When you must play for one star, it matters which level you pick. Which one will be slowest to give two?",
        answer: |case| Some(scan(case, &mut Work::default(), |level| Reverse(level.a)).to_string()),
    },
    Mistake {
        hint: "A level with a small b is about to give two stars in one play. Spend the one-star play on another.",
        answer: |case| Some(scan(case, &mut Work::default(), |level| Reverse(level.b)).to_string()),
    },
    Mistake {
        hint: "Holding exactly b stars is enough for two. Check for > where >= is meant.",
        answer: |case| {
            let levels = case.levels.iter().map(|&Level { a, b }| Level { a, b: b.saturating_add(1) }).collect();
            Some(HEAP.answer(&Case { levels }).to_string())
        },
    },
    Mistake {
        hint: "A level yields two stars in all. Replaying one that has one star earns one more, not two.",
        answer: |case| Some(replays_earn_two(case)),
    },
    Mistake {
        hint: "Once a level is open, its a no longer matters. Choose the one-star play by b alone.",
        answer: |case| Some(scan(case, &mut Work::default(), |level| level.a).to_string()),
    },
    Mistake {
        hint: "The gap from a to b does not say how long a level must wait for its two stars. b alone does.",
        answer: |case| Some(scan(case, &mut Work::default(), |level| level.b - level.a).to_string()),
    },
];

fn replays_earn_two(Case { levels }: &Case) -> String {
    let mut ratings = vec![0; levels.len()];
    let mut stars = 0;
    let mut plays = 0;
    while let Some((rating, _, level)) = (0..levels.len())
        .map(|level| (levels[level].rating(stars), levels[level].b, level))
        .filter(|&(rating, _, level)| rating > ratings[level])
        .max()
    {
        ratings[level] = rating;
        stars += u64::from(rating);
        plays += 1;
    }
    if ratings.iter().all(|&rating| rating == 2) { plays.to_string() } else { "Too Bad".to_owned() }
}
