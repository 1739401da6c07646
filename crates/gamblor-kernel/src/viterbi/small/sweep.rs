//! The recurrence for a small frame, over a run of steps.
//!
//! A step may be only a dozen instructions, so the bounds are checked once for the run and not on every load.

#![allow(unsafe_code)]

use std::ops::Range;

use fearless_simd::{Level, Simd};

use super::finish::BestFinishes;
use super::program::{Program, Recipe};
use super::tape::Tape;
use crate::simd::{Value, Vector, with_vectors};

/// Room for some steps. Each slice has a vector more at its end, and the first two at their start.
pub(super) struct Room<'a, T> {
    pub(super) steps: Range<usize>,
    /// The program's `depth` frames that came before, and then those to be computed.
    pub(super) frames: &'a mut [T],
    pub(super) rewards: &'a [T],
    pub(super) pointers: &'a mut [u8],
    pub(super) records: &'a mut BestFinishes<T>,
}

pub(super) fn sweep<T: Value>(level: Level, program: &Program<T>, room: Room<T>) {
    let (order, recipes) = (&program.order, &program.recipes[..]);
    with_vectors!(T, level, simd => if const { T::FEW_LANES == T::LANES } || !order.permutes::<T>() {
        sweep_with::<_, T, T::Vector<_>, false>(simd, program, recipes, room)
    } else if let (true, &[recipe]) = (program.is_held, recipes) {
        // Saying what is known of the recipe lets the compiler drop its branches, and unroll the shortest loops.
        let recipe = Recipe { is_bare: true, has_offsets: false, ..recipe };
        let unrolled = |total_loads| [Recipe { total_loads, may_sink: false, is_late: false, ..recipe }];
        match (2 * order.other_cells() <= T::FEW_LANES && !recipe.may_sink && !recipe.is_late, recipe.total_loads) {
            (true, 2) => sweep_with::<_, T, T::Fewest<_>, true>(simd, program, &unrolled(2), room),
            (true, 3) => sweep_with::<_, T, T::Fewest<_>, true>(simd, program, &unrolled(3), room),
            _ => sweep_with::<_, T, T::FewLanes<_>, true>(simd, program, &[recipe], room),
        }
    } else {
        sweep_with::<_, T, T::FewLanes<_>, false>(simd, program, recipes, room)
    })
}

/// `recipes` are the program's. If it is `HELD`, it must be [one that may be](Program::is_held).
#[inline(always)]
fn sweep_with<S: Simd, T: Value, V: Vector<S, T>, const HELD: bool>(
    simd: S,
    program: &Program<T>,
    recipes: &[Recipe],
    room: Room<T>,
) {
    let (frame_len, row_len, lanes) = (program.order.frame_len(), program.order.row_len(), Tape::<S, T, V>::LANES);
    assert_eq!(program.order.lanes(), lanes);
    assert!(room.frames.len() >= (program.depth + room.steps.len()) * frame_len + 2 * T::LANES);
    assert!(room.rewards.len() >= room.steps.len() * row_len + 2 * T::LANES);
    assert!(room.pointers.len() >= room.steps.len() * program.pointers + T::LANES);
    let (none, first) = (V::splat(simd, T::NONE), program.first * program.order.copies);
    let start = Tape::<S, T, V>::new(simd, program);
    let (best_totals, best_steps) = (&mut room.records.totals[..frame_len], &mut room.records.steps[..frame_len]);
    let (mut step, one) = (V::splat(simd, T::from_count(room.steps.start)), V::splat(simd, T::ONE));
    // What is held from one step to the next.
    let mut totals = V::read(simd, room.frames, T::LANES + first);
    let mut record = (V::read(simd, best_totals, first), V::read(simd, best_steps, first));

    // SAFETY: `Program` promises that its recipes take up exactly its loads and constants, of the kinds that they say;
    // that they compute cells of one frame and leave `pointers` pointers; and that no load overhangs its frames or its
    // row by a vector. The assertions above find that much room for every step. Nothing else refers to the frames,
    // pointers or records, which are borrowed mutably.
    unsafe {
        let mut frame = room.frames.as_mut_ptr().add(T::LANES + program.depth * frame_len);
        let (mut rewards, mut pointers) = (room.rewards.as_ptr().add(T::LANES), room.pointers.as_mut_ptr());
        let (best_totals, best_steps) = (best_totals.as_mut_ptr(), best_steps.as_mut_ptr());
        let write = |to: *mut T, vector: V| to.copy_from_nonoverlapping(vector.lanes().as_ptr(), V::LANES);
        for _ in room.steps {
            let (mut tape, mut at) = (start, first);
            for recipe in recipes {
                let earned = tape.earned(recipe, rewards);
                let (best, pointer) = tape.arrived(recipe, frame, HELD.then_some(totals));
                totals = best.plus(earned);
                if !T::ROUNDS && recipe.may_sink {
                    totals = totals.max(none);
                }
                write(frame.add(at), totals);
                pointer.write_bytes(std::slice::from_raw_parts_mut(pointers, V::LANES));
                if recipe.finishes {
                    let (best, when) =
                        if HELD { record } else { (tape.read(best_totals.add(at)), tape.read(best_steps.add(at))) };
                    let total = totals.plus(tape.constant());
                    let when = if recipe.is_late {
                        best.if_above(total, when, step)
                    } else {
                        total.if_above(best, step, when)
                    };
                    record = (best.max(total), when);
                    write(best_totals.add(at), record.0);
                    write(best_steps.add(at), record.1);
                }
                (at, pointers) = (at + lanes, pointers.add(recipe.pointers.into()));
            }
            (frame, rewards, step) = (frame.add(frame_len), rewards.add(row_len), step.plus(one));
        }
    }
}
