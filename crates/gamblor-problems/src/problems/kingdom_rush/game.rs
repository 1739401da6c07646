//! A game in progress.

use std::ops::Range;

use super::case::Level;
use super::{Answer, Case, Play};

/// Each level's rating so far, and how it got there.
pub(super) struct Game<'a> {
    pub(super) levels: &'a [Level],
    pub(super) ratings: Vec<u8>,
    pub(super) stars: u64,
    pub(super) plays: Vec<Play>,
}

impl<'a> Game<'a> {
    pub(super) fn new(case: &'a Case) -> Self {
        Self { levels: &case.levels, ratings: vec![0; case.levels.len()], stars: 0, plays: Vec::new() }
    }

    /// The rating that playing this level now would raise it to, if any.
    pub(super) fn offer(&self, level: usize) -> Option<u8> {
        Some(self.levels[level].rating(self.stars)).filter(|&rating| rating > self.ratings[level])
    }

    pub(super) fn play(&mut self, level: usize, rating: u8) {
        self.stars += u64::from(rating - self.ratings[level]);
        self.ratings[level] = rating;
        self.plays.push(Play { level, rating });
    }

    /// Plays a level if that gains anything, looks at the game, and takes the play back.
    pub(super) fn after<T>(&mut self, level: usize, look: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let rating_before = self.ratings[level];
        let stars_before = self.stars;
        self.play(level, self.offer(level)?);
        let seen = look(self);
        self.plays.pop();
        self.ratings[level] = rating_before;
        self.stars = stars_before;
        seen
    }

    /// A level that can be finished for two stars, or else all of them.
    pub(super) fn worth_trying(&self) -> Range<usize> {
        let finish = (0..self.levels.len()).find(|&level| self.offer(level) == Some(2));
        finish.map_or(0..self.levels.len(), |level| level..level + 1)
    }

    /// The ratings as the digits of a number in base 3.
    pub(super) fn state(&self) -> usize {
        self.ratings.iter().fold(0, |state, &rating| 3 * state + usize::from(rating))
    }

    pub(super) fn won(&self) -> bool {
        self.stars == 2 * self.levels.len() as u64
    }

    pub(super) fn answer(self) -> Answer {
        Answer { plays: self.won().then_some(self.plays) }
    }
}
