//! Every level needs one play for its two stars, so the task is to make as few one-star plays as possible.

use std::collections::{BinaryHeap, HashMap};

use super::case::Level;
use super::game::Game;
use super::{Answer, Case, Play};
use crate::Approach;
use crate::approach::Work;
use crate::estimate::Estimate;
use crate::reader::joined;
use crate::workings::NumberedTable;

/// Tries every order of play. It skips those that put off a two-star finish, since waiting can't help.
pub const SEARCH: Approach<Case, Answer> = Approach {
    name: "search",
    cost: "O(N!)",
    unit: "calls",
    estimate: |case| {
        let levels = case.levels.len();
        let at_most = || (1..=levels).map(|level| level as f64).product();
        let calls = if levels <= 12 { calls(&mut Game::new(case), &mut HashMap::new()) } else { at_most() };
        Estimate::steps(calls * 4.0 * levels as f64)
    },
    run: |case, work| Answer { plays: search(&mut Game::new(case), work) },
};

fn search(game: &mut Game, work: &mut Work) -> Option<Vec<Play>> {
    work.call((game.stars, game.state() as u64), || format!("ratings {}", joined(&game.ratings, "")));
    if game.won() {
        return Some(game.plays.clone());
    }
    game.worth_trying().filter_map(|level| game.after(level, |game| search(game, work))).min_by_key(Vec::len)
}

/// The calls that the search would make. Few games come near N!, so they are counted.
fn calls(game: &mut Game, memo: &mut HashMap<usize, f64>) -> f64 {
    if let Some(&known) = memo.get(&game.state()) {
        return known;
    }
    let later: f64 = game.worth_trying().filter_map(|level| game.after(level, |game| Some(calls(game, memo)))).sum();
    *memo.entry(game.state()).or_insert(1.0 + later)
}

/// Tries every play, and remembers its result for each of the 3ᴺ sets of ratings.
pub const MEMOISED: Approach<Case, Answer> = Approach {
    name: "memoised",
    cost: "O(N 3^N)",
    unit: "states",
    estimate: |case| Estimate::steps(10.0 * case.levels.len() as f64 * 3_f64.powf(case.levels.len() as f64)),
    run: memoised,
};

/// The best play from one set of ratings.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct BestPlay {
    /// The fewest plays that win, this one included.
    plays: u8,
    level: u8,
}

#[derive(Clone, Copy)]
enum Memo {
    NotMet,
    /// `None` is a lost game.
    Known(Option<BestPlay>),
}

fn memoised(case: &Case, work: &mut Work) -> Answer {
    let mut game = Game::new(case);
    let mut memo = vec![Memo::NotMet; 3_usize.pow(case.levels.len() as u32)];
    while let Some(best) = best_play(&mut game, &mut memo, work)
        && let Some(rating) = game.offer(best.level.into())
    {
        game.play(best.level.into(), rating);
    }
    if work.workings.is_some() {
        draw(case, &memo, work);
    }
    game.answer()
}

fn best_play(game: &mut Game, memo: &mut [Memo], work: &mut Work) -> Option<BestPlay> {
    if game.won() {
        return Some(BestPlay { plays: 0, level: 0 });
    }
    let state = game.state();
    if let Memo::Known(best) = memo[state] {
        return best;
    }
    work.tick();
    let levels = 0..game.levels.len();
    let starting_with = |level| {
        let next = game.after(level, |game| best_play(game, memo, work))?;
        Some(BestPlay { plays: 1 + next.plays, level: level as u8 })
    };
    let best = levels.filter_map(starting_with).min();
    memo[state] = Memo::Known(best);
    best
}

fn draw(case: &Case, memo: &[Memo], work: &mut Work) {
    let mut states = Vec::new();
    let mut plays = Vec::new();
    for (state, entry) in memo.iter().enumerate() {
        if let Memo::Known(best) = entry {
            states.push(state);
            plays.push(best.map(|best| best.plays));
        }
    }
    if work.draws(states.len()) {
        let title = "the fewest plays that win, from each set of ratings that was met:";
        let ratings = states.into_iter().map(|state| in_base_three(state, case.levels.len()));
        work.draw(&NumberedTable::new(title, "ratings", ratings).row("plays", plays.into_iter()));
    }
}

fn in_base_three(number: usize, digits: usize) -> String {
    (0..digits as u32).rev().map(|place| (number / 3_usize.pow(place) % 3).to_string()).collect()
}

/// The greedy rule, looking through all the levels before each play.
pub const SCAN: Approach<Case, Answer> = Approach {
    name: "scan",
    cost: "O(N^2)",
    unit: "looks at a level",
    estimate: |case| Estimate::steps(2.0 * (case.levels.len() as f64).powi(2)),
    run: |case, work| scan(case, work, |level| level.b),
};

/// Takes any two-star finish, or else the one-star finish that ranks highest.
pub(super) fn scan<Rank: Ord>(case: &Case, work: &mut Work, rank: fn(Level) -> Rank) -> Answer {
    let mut game = Game::new(case);
    loop {
        work.add(case.levels.len());
        let offers = (0..case.levels.len()).filter_map(|level| Some((level, game.offer(level)?)));
        match offers.rev().max_by_key(|&(level, rating)| (rating, rank(case.levels[level]))) {
            Some((level, rating)) => game.play(level, rating),
            None => return game.answer(),
        }
    }
}

/// The greedy rule, with the levels sorted by `b` and a heap of those that are open for one star.
pub const HEAP: Approach<Case, Answer> = Approach {
    name: "heap",
    cost: "O(N log N)",
    unit: "looks at a level",
    estimate: |case| Estimate::steps(60.0 * case.levels.len() as f64),
    run: heap,
};

fn heap(case: &Case, work: &mut Work) -> Answer {
    let sorted_by = |need: fn(&Level) -> u64| {
        let mut order: Vec<(u64, usize)> = case.levels.iter().map(need).zip(0..).collect();
        order.sort_unstable();
        order.into_iter()
    };
    let mut game = Game::new(case);
    let mut locked = sorted_by(|level| level.a).peekable();
    let mut open = BinaryHeap::new();
    for (needed, next) in sorted_by(|level| level.b) {
        while game.stars < needed {
            while let Some((_, level)) = locked.next_if(|&(a, _)| a <= game.stars) {
                work.tick();
                open.push((case.levels[level].b, level));
            }
            work.tick();
            match open.pop() {
                Some((_, level)) if game.ratings[level] == 0 => game.play(level, 1),
                // The largest b belongs to a finished level, so all the others in the heap are finished too.
                _ => return game.answer(),
            }
        }
        work.tick();
        game.play(next, 2);
    }
    game.answer()
}
