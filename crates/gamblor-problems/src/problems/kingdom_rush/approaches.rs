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

fn memoised(case: &Case, work: &mut Work) -> Answer {
    let mut game = Game::new(case);
    let mut memo = vec![None; 3_usize.pow(case.levels.len() as u32)];
    while let Some((_, level)) = best_play(&mut game, &mut memo, work)
        && let Some(rating) = game.offer(level.into())
    {
        game.play(level.into(), rating);
    }
    draw(case, &memo, work);
    game.answer()
}

fn draw(case: &Case, memo: &[Option<Fewest>], work: &mut Work) {
    let met = || memo.iter().enumerate().filter_map(|(state, best)| Some((state, (*best)?)));
    if work.workings.is_some() && work.draws(met().count()) {
        let digit = |state: usize, place: u32| state / 3_usize.pow(place) % 3;
        let ratings =
            |(state, _)| joined((0..case.levels.len() as u32).rev().map(|place| digit(state, place)), "").to_string();
        let grid = NumberedTable::new(
            "the fewest plays that win, from each set of ratings that was met:",
            "ratings",
            met().map(ratings),
        );
        work.draw(&grid.row("plays", met().map(|(_, best)| Some(best?.0))));
    }
}

/// The fewest plays that win from here and the level to play first, or `None` for a lost game.
type Fewest = Option<(u8, u8)>;

fn best_play(game: &mut Game, memo: &mut [Option<Fewest>], work: &mut Work) -> Fewest {
    if game.won() {
        return Some((0, 0));
    }
    let state = game.state();
    if let Some(known) = memo[state] {
        return known;
    }
    work.tick();
    let best = (0..game.levels.len())
        .filter_map(|level| Some((1 + game.after(level, |game| best_play(game, memo, work))?.0, level as u8)))
        .min();
    *memo[state].insert(best)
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
