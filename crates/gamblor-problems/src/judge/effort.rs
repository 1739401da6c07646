//! How many generated inputs to try, how large to ask for each, and how long to wait for its answer.

use std::time::Duration;

use super::Judge;
use crate::definition::CaseFormat;

const USUAL_TIME: Duration = Duration::from_secs(3);
const USUAL_MOST: u64 = 2000;
/// Most rounds ask for a size up to this, since most bugs already show on such an input.
const SMALL_SIZES: f64 = 10.0;

/// Rounds go on until their time is spent, but within these bounds on their number.
#[derive(Debug, Clone, Copy)]
pub(super) struct Effort {
    pub(super) least: u64,
    most: u64,
    time: Duration,
}

impl Effort {
    pub(super) const ONCE: Self = Self { least: 1, most: 1, time: Duration::MAX };

    pub(super) fn of(judge: &Judge) -> Self {
        let has_many_cases = judge.problem.is_some_and(|problem| problem.facts.format != CaseFormat::Single);
        let usual_least = if has_many_cases { 10 } else { 20 };
        match (judge.rounds, judge.spend) {
            (None, None) => Self { least: usual_least, most: USUAL_MOST, time: USUAL_TIME },
            (Some(rounds), None) => Self { least: rounds, most: rounds, time: Duration::MAX },
            (rounds, Some(time)) => Self { least: rounds.unwrap_or(2).min(2), most: rounds.unwrap_or(u64::MAX), time },
        }
    }

    /// Four fifths for small inputs, and the rest for large ones.
    pub(super) fn split(self) -> [Self; 2] {
        let fifth = |rounds: u64| rounds.div_ceil(5).min(rounds.saturating_sub(1));
        let large = Self { least: fifth(self.least), most: fifth(self.most), time: self.time / 5 };
        [Self { least: self.least - large.least, most: self.most - large.most, time: self.time - large.time }, large]
    }

    /// The share that is done, from 0 up to 1, or `None` once it all is.
    pub(super) fn progress(self, rounds: u64, spent: Duration) -> Option<f64> {
        let share = |of: u64| rounds as f64 / of.saturating_sub(1).max(1) as f64;
        let by_time = spent.as_secs_f64() / self.time.as_secs_f64();
        let more = rounds < self.least || (rounds < self.most && spent < self.time);
        more.then(|| by_time.max(share(self.most)).min(share(self.least)).min(1.0))
    }
}

/// How long to wait for a reference. It is often a brute force, so it may be slow on a large input without any fault.
#[derive(Debug, Default)]
pub(super) struct Pace {
    quickest: Option<Duration>,
}

impl Pace {
    /// Up to this size even a brute force is quick, so one that runs out of time is broken.
    const TINY: u64 = 4;

    pub(super) fn answered(&mut self, time: Duration) {
        self.quickest = Some(self.quickest.unwrap_or(time).min(time));
    }

    pub(super) fn patience(&self, size: u64) -> Duration {
        let usual = self.quickest.filter(|_| size > Self::TINY);
        usual.map_or(Duration::MAX, |usual| Duration::from_secs(2) + 3 * usual)
    }
}

/// The size to ask of a generator. It climbs from 1 through each small size, and then ever faster to `largest`.
pub(super) fn size(progress: f64, largest: u64) -> u64 {
    let small = SMALL_SIZES.min(largest as f64);
    let size = small * progress * (largest as f64 / small).powf(progress.powi(3));
    (size as u64).saturating_add(1).min(largest)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The progress at each round, where each takes this long.
    fn rounds(effort: Effort, millis: u64) -> Vec<f64> {
        (0..).map_while(|round| effort.progress(round, Duration::from_millis(round * millis))).collect()
    }

    #[test]
    fn rounds_end_with_their_time_or_their_count() {
        let judge = || Judge::new("", [""; 0]);
        let count = |judge: Judge, millis| rounds(Effort::of(&judge), millis).len();
        assert_eq!([1, 10, 1000].map(|millis| count(judge(), millis)), [2000, 300, 20]);
        assert_eq!([0, 1000].map(|millis| count(judge().rounds(50), millis)), [50, 50]);
        let minute = || judge().spend(Duration::from_secs(60));
        assert_eq!([count(minute(), 10), count(minute().rounds(70), 10)], [6000, 70]);
        for total in 0..12 {
            let [small, large] = Effort::of(&judge().rounds(total)).split().map(|part| rounds(part, 1).len() as u64);
            assert!(small + large == total && small >= large && (large > 0) == (total > 1));
        }
    }

    #[test]
    fn sizes_grow_from_one_to_the_largest_and_are_mostly_small() {
        let progress = rounds(Effort::of(&Judge::new("", [""; 0]).rounds(100)), 0);
        for largest in [1, 4, 100, u64::MAX] {
            let sizes: Vec<u64> = progress.iter().map(|&progress| size(progress, largest)).collect();
            assert!(sizes.is_sorted() && (sizes[0], sizes[99]) == (1, largest), "{sizes:?}");
            assert!(largest > 100 || sizes[55] <= 10, "{sizes:?}");
        }
    }
}
