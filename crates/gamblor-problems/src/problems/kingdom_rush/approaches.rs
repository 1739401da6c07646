//! Every level needs one play for its two stars, so the task is to make as few one-star plays as possible.

use std::collections::BinaryHeap;

use super::{Answer, Case, Level, Play};
use crate::Approach;
use crate::approach::Work;
use crate::estimate::Estimate;

/// Each level's rating so far, and how it got there.
struct Game<'a> {
    levels: &'a [Level],
    ratings: Vec<u8>,
    stars: u64,
    plays: Vec<Play>,
}

impl<'a> Game<'a> {
    fn new(case: &'a Case) -> Self {
        Self { levels: &case.levels, ratings: vec![0; case.levels.len()], stars: 0, plays: Vec::new() }
    }

    /// The rating that playing this level now would raise it to, if any.
    fn offer(&self, level: usize) -> Option<u8> {
        Some(self.levels[level].rating(self.stars)).filter(|&rating| rating > self.ratings[level])
    }

    fn play(&mut self, level: usize, rating: u8) {
        self.stars += u64::from(rating - self.ratings[level]);
        self.ratings[level] = rating;
        self.plays.push(Play { level, rating });
    }

    /// Plays a level if that gains anything, looks at the game, and takes the play back.
    fn after<T>(&mut self, level: usize, look: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let before = (self.ratings[level], self.stars);
        self.play(level, self.offer(level)?);
        let seen = look(self);
        self.plays.pop();
        (self.ratings[level], self.stars) = before;
        seen
    }

    fn won(&self) -> bool {
        self.stars == 2 * self.levels.len() as u64
    }

    fn answer(self) -> Answer {
        Answer { plays: self.won().then_some(self.plays) }
    }
}

/// Tries every order of play.
pub const SEARCH: Approach<Case, Answer> = Approach {
    name: "search",
    cost: "O((2N)! / 2^N)",
    unit: "calls",
    estimate: |case| Estimate::steps((1..=case.levels.len()).map(|n| n as f64 * (2 * n - 1) as f64).product()),
    run: |case, work| Answer { plays: search(&mut Game::new(case), work) },
};

fn search(game: &mut Game, work: &mut Work) -> Option<Vec<Play>> {
    work.tick();
    if game.won() {
        return Some(game.plays.clone());
    }
    (0..game.levels.len()).filter_map(|level| game.after(level, |game| search(game, work))).min_by_key(Vec::len)
}

/// The same search, which remembers its result for each of the 3ᴺ sets of ratings.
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
    game.answer()
}

/// The fewest plays that win from here and the level to play first, or `None` for a lost game.
type Best = Option<(u8, u8)>;

fn best_play(game: &mut Game, memo: &mut [Option<Best>], work: &mut Work) -> Best {
    if game.won() {
        return Some((0, 0));
    }
    let state = game.ratings.iter().fold(0, |state, &rating| 3 * state + usize::from(rating));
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
