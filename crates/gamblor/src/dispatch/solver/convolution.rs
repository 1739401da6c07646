//! The infimal convolution of piecewise-linear functions: `h(x) = min over d of f(x - d) + kernel(d)`.
//!
//! Two convex functions convolve by merging their segments in order of slope. The kernel is short, and is split into
//! convex runs. The function is split only where it jumps, or where its slope falls past a slope of the kernel: any
//! other bend leaves the order of the merge as it is. The result is the lower envelope of all the merges.

use std::mem;

use super::envelope::lower;
use super::piecewise::{Segment, Tolerance, push};

/// Convolves functions, and keeps its working space from one call to the next.
pub struct Convolver<T> {
    tolerance: Tolerance,
    merged: Vec<Segment<T>>,
    partial: Vec<Segment<T>>,
    spare: Vec<Segment<T>>,
}

impl<T: Copy + PartialEq> Convolver<T> {
    pub fn new(tolerance: Tolerance) -> Self {
        Self { tolerance, merged: Vec::new(), partial: Vec::new(), spare: Vec::new() }
    }

    /// Replaces `result` with the convolution. Each segment has the tag of the part of `function` that it comes from.
    pub fn convolve(&mut self, function: &[Segment<T>], kernel: &[Segment], result: &mut Vec<Segment<T>>) {
        let tolerance = self.tolerance;
        result.clear();
        for convex in kernel.chunk_by(|left, right| left.slope <= right.slope && tolerance.joins(left, right)) {
            if result.is_empty() {
                self.convolve_convex(function, convex, result);
            } else {
                let mut partial = mem::take(&mut self.partial);
                partial.clear();
                self.convolve_convex(function, convex, &mut partial);
                lower(result, &partial, &mut self.spare, &tolerance);
                self.partial = partial;
            }
        }
    }

    fn convolve_convex(&mut self, function: &[Segment<T>], kernel: &[Segment], result: &mut Vec<Segment<T>>) {
        let mut merge = Merge { rest: function, kernel, used: 0, tolerance: &self.tolerance };
        merge.next_run(result);
        while !merge.rest.is_empty() {
            self.merged.clear();
            merge.next_run(&mut self.merged);
            lower(result, &self.merged, &mut self.spare, &self.tolerance);
        }
    }
}

/// A merge by slope of a function and a convex kernel, one run of the function at a time.
struct Merge<'a, T> {
    /// The segments of the function that are not merged yet.
    rest: &'a [Segment<T>],
    kernel: &'a [Segment],
    /// How many segments of the kernel lie before `rest` in the merge.
    used: usize,
    tolerance: &'a Tolerance,
}

impl<T: Copy + PartialEq> Merge<'_, T> {
    fn next_run(&mut self, merged: &mut Vec<Segment<T>>) {
        while let Some(first) = self.rest.first() {
            while self.slope_ahead() < first.slope {
                self.use_kernel_segment(first.start, first.value, first.tag, merged);
            }
            let last = self.copy_stretch(merged);
            let Some(next) = self.rest.first().filter(|next| self.tolerance.joins(&last, next)) else {
                while self.used < self.kernel.len() {
                    self.use_kernel_segment(last.end, last.end_value(), last.tag, merged);
                }
                self.used = 0;
                return;
            };
            if next.slope < self.slope_behind() {
                // No best sum stays at a concave bend, so the kernel is not laid out there: the merge only turns back.
                self.used = self.kernel.partition_point(|segment| segment.slope < next.slope);
                return;
            }
        }
    }

    fn slope_ahead(&self) -> f64 {
        self.kernel.get(self.used).map_or(f64::INFINITY, |segment| segment.slope)
    }

    fn slope_behind(&self) -> f64 {
        self.kernel[..self.used].last().map_or(f64::NEG_INFINITY, |segment| segment.slope)
    }

    /// Lays the kernel's next segment at a point of the function.
    fn use_kernel_segment(&mut self, level: f64, value: f64, tag: T, merged: &mut Vec<Segment<T>>) {
        push(merged, self.kernel[self.used].shifted(level, value).tagged(tag), self.tolerance);
        self.used += 1;
    }

    /// Copies the joined segments whose slopes lie between the same two of the kernel. Returns the last of them.
    fn copy_stretch(&mut self, merged: &mut Vec<Segment<T>>) -> Segment<T> {
        let slopes = self.slope_behind()..=self.slope_ahead();
        let goes_on =
            |pair: &&[Segment<T>]| slopes.contains(&pair[1].slope) && self.tolerance.joins(&pair[0], &pair[1]);
        let length = 1 + self.rest.windows(2).take_while(goes_on).count();
        let (stretch, rest) = self.rest.split_at(length);
        let piece = &self.kernel[self.used.min(self.kernel.len() - 1)];
        let right = if self.used < self.kernel.len() { piece.start } else { piece.end };
        let up = piece.at(right);
        push(merged, stretch[0].shifted(right, up), self.tolerance);
        merged.extend(stretch[1..].iter().map(|segment| segment.shifted(right, up)));
        self.rest = rest;
        stretch[length - 1]
    }
}
