//! The lower envelope of two piecewise-linear functions.

use super::piecewise::{Segment, Tolerance, greater, lesser, push};

/// Lowers `function` to `other` wherever that is lower. On a tie, `function` keeps its segment.
///
/// The time is linear in the segments from the start of `other` onward. `spare` is only working space.
pub fn lower<T: Copy + PartialEq>(
    function: &mut Vec<Segment<T>>,
    other: &[Segment<T>],
    spare: &mut Vec<Segment<T>>,
    tolerance: &Tolerance,
) {
    let Some(first) = other.first() else { return };
    let touched = function.iter().rev().take_while(|segment| segment.end >= first.start - tolerance.energy).count();
    let untouched = function.len() - touched;
    spare.clear();
    spare.extend_from_slice(&function[untouched..]);
    function.truncate(untouched);
    sweep(spare, other, function, tolerance);
}

/// Walks both functions from left to right, and appends the lower one to `envelope`.
fn sweep<T: Copy + PartialEq>(
    mut ours: &[Segment<T>],
    mut theirs: &[Segment<T>],
    envelope: &mut Vec<Segment<T>>,
    tolerance: &Tolerance,
) {
    // Everything to the left of this level is written.
    let mut done = f64::NEG_INFINITY;
    while let [our, our_rest @ ..] = ours
        && let [their, their_rest @ ..] = theirs
    {
        let our_start = our.nearest(done);
        let their_start = their.nearest(done);
        let is_ours_alone = our_start < their_start - tolerance.energy;
        let is_theirs_alone = their_start < our_start - tolerance.energy;
        if is_ours_alone {
            done = lesser(our.end, their_start);
            push(envelope, our.between(our_start, done), tolerance);
        } else if is_theirs_alone {
            done = lesser(their.end, our_start);
            push(envelope, their.between(their_start, done), tolerance);
        } else {
            let start = lesser(our_start, their_start);
            done = greater(start, lesser(our.end, their.end));
            push_lower(our.between(start, done), their.between(start, done), envelope, tolerance);
        }
        if !is_theirs_alone && our.end <= done + tolerance.energy {
            ours = our_rest;
        }
        if !is_ours_alone && their.end <= done + tolerance.energy {
            theirs = their_rest;
        }
    }
    let rest = if ours.is_empty() { theirs } else { ours };
    let at_seam = rest.iter().take_while(|segment| segment.start <= done + tolerance.energy).count();
    let (seam, beyond) = rest.split_at(at_seam);
    for segment in seam {
        push(envelope, segment.between(segment.nearest(done), segment.end), tolerance);
    }
    envelope.extend_from_slice(beyond);
}

/// Appends the lower of two segments that cover the same levels.
#[inline]
fn push_lower<T: Copy + PartialEq>(
    our: Segment<T>,
    their: Segment<T>,
    envelope: &mut Vec<Segment<T>>,
    tolerance: &Tolerance,
) {
    let noise = tolerance.around(our.value);
    let excess_at_start = our.value - their.value;
    let excess_at_end = our.end_value() - their.end_value();
    if greater(excess_at_start, excess_at_end) <= noise {
        push(envelope, our, tolerance);
    } else if lesser(excess_at_start, excess_at_end) >= -noise {
        push(envelope, their, tolerance);
    } else {
        let crossing = our.nearest(our.start + excess_at_start / (their.slope - our.slope));
        let [left, right] = if excess_at_start < 0.0 { [our, their] } else { [their, our] };
        push(envelope, left.between(left.start, crossing), tolerance);
        push(envelope, right.between(crossing, right.end), tolerance);
    }
}
