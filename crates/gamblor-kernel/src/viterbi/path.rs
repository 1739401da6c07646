//! A path as its legs and windows, and how a traceback writes it.

use std::ops::RangeInclusive;

use crate::model::ArcLabel;

/// A run of steps at one place. Steps between two legs are in transit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Leg {
    /// The place.
    pub place: u32,
    /// The first step there.
    pub first: u32,
    /// The last step there.
    pub last: u32,
}

/// The best path through a model.
#[derive(Clone, Debug, PartialEq)]
pub struct Path<T> {
    /// Its total.
    pub total: T,
    /// Where it goes, from the first step to the last.
    pub legs: Vec<Leg>,
    /// The windows that the [labels](ArcLabel) of its arcs describe, in order.
    pub windows: Vec<RangeInclusive<usize>>,
}

/// How a path reaches a step.
#[derive(Clone, Copy, Debug)]
pub struct Arrival {
    /// Where it then is.
    pub place: u32,
    /// How many steps ago it was last at a place.
    pub duration: u32,
    /// Whether it has moved or begun, and not stayed.
    pub is_new: bool,
    /// The label of the arc.
    pub label: ArcLabel,
}

/// Takes a path from a traceback: first its finish, and then each arrival back to step 0.
pub(crate) trait PathWriter {
    fn finish(&mut self, step: usize, place: u32);
    fn arrive(&mut self, step: usize, arrival: Arrival);
}

/// Builds a [`Path`] from its last step to its first.
pub struct Legs {
    /// The first `count` are real.
    legs: Vec<Leg>,
    count: usize,
    /// The last step of the leg that is being written.
    leg_last: u32,
    windows: Vec<(u32, u32)>,
    /// The last step of the window that is being written.
    window_last: u32,
}

impl Legs {
    /// For a path that finishes on step `finish` of `steps`.
    pub fn new(steps: usize, finish: usize) -> Self {
        Self { legs: Vec::new(), count: 0, leg_last: steps as u32 - 1, windows: Vec::new(), window_last: finish as u32 }
    }

    /// Takes the path's arrivals, from its finish back to step 0. Whether one is a move cannot be predicted, so there
    /// is no branch on that.
    #[inline(always)]
    pub fn take(&mut self, step: usize, Arrival { place, duration, is_new, label }: Arrival) {
        let step = step as u32;
        let before = step - duration;
        let count = self.count;
        if count >= self.legs.len() {
            self.make_room();
        }
        self.legs[count] = Leg { place, first: step, last: self.leg_last };
        self.count = count + usize::from(is_new);
        self.leg_last = std::hint::select_unpredictable(is_new, before, self.leg_last);
        if label == ArcLabel::Opens {
            self.windows.push((step, self.window_last));
        }
        self.window_last = std::hint::select_unpredictable(label == ArcLabel::Continues, self.window_last, before);
    }

    #[cold]
    fn make_room(&mut self) {
        self.legs.resize(self.count + self.count.clamp(1, 1 << 10), Leg { place: 0, first: 0, last: 0 });
    }

    /// The path, once step 0 has been taken.
    pub fn into_path<T>(mut self, total: T) -> Path<T> {
        self.legs.truncate(self.count);
        self.legs.reverse();
        let windows = self.windows.into_iter().rev().map(|(first, last)| first as usize..=last as usize).collect();
        Path { total, legs: self.legs, windows }
    }
}

impl PathWriter for Legs {
    fn finish(&mut self, step: usize, _: u32) {
        self.window_last = step as u32;
    }

    #[inline(always)]
    fn arrive(&mut self, step: usize, arrival: Arrival) {
        self.take(step, arrival);
    }
}
