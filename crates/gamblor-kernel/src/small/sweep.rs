//! The recurrence for a small frame, over a run of steps.
//!
//! A step may be only a dozen instructions, so the bounds are checked once for the run and not on every load.

#![allow(unsafe_code)]

use fearless_simd::{Level, Simd};

use super::cover::Load;
use super::program::Program;
use crate::Value;
use crate::dispatch::with_vectors;
use crate::vector::Vector;

/// Room for `steps` steps. Each slice has a vector more at its end, and the first two at their start.
pub(super) struct Room<'a, T> {
    pub(super) steps: usize,
    /// The program's `depth` frames that came before, and then those to be computed.
    pub(super) frames: &'a mut [T],
    pub(super) rewards: &'a [T],
    pub(super) pointers: &'a mut [u8],
}

pub(super) fn sweep<T: Value>(level: Level, program: &Program<T>, room: Room<T>) {
    with_vectors!(T, level, simd => if program.order.lanes() == T::LANES {
        sweep_with::<_, T, T::Vector<_>>(simd, program, room)
    } else {
        sweep_with::<_, T, T::FewLanes<_>>(simd, program, room)
    })
}

/// # Safety
/// The lanes that the load names, counted from `origin`, must be readable.
#[inline(always)]
unsafe fn load<S: Simd, T: Value, V: Vector<S, T>>(simd: S, origin: *const T, load: Load) -> V {
    // SAFETY: the caller's promise.
    unsafe {
        match load {
            Load::Shifted(at) => {
                let first = origin.offset(at as isize);
                std::hint::assert_unchecked(!first.is_null());
                V::read(simd, std::slice::from_raw_parts(first, V::LANES), 0)
            }
            Load::Broadcast(at) => V::splat(simd, *origin.offset(at as isize)),
            Load::Zero => V::splat(simd, T::ZERO),
        }
    }
}

/// Reads a vector, and moves past it.
///
/// # Safety
/// There must be one to read.
#[inline(always)]
unsafe fn next<S: Simd, T: Value, V: Vector<S, T>>(simd: S, constants: &mut *const T) -> V {
    // SAFETY: the caller's promise.
    unsafe { load(simd, std::mem::replace(constants, constants.add(V::LANES)), Load::Shifted(0)) }
}

#[inline(always)]
fn sweep_with<S: Simd, T: Value, V: Vector<S, T>>(simd: S, program: &Program<T>, room: Room<T>) {
    let (frame_len, row_len) = (program.order.frame_len(), program.order.row_len());
    assert_eq!(program.order.lanes(), V::LANES);
    assert!(room.frames.len() >= (program.depth + room.steps) * frame_len + 2 * T::LANES);
    assert!(room.rewards.len() >= room.steps * row_len + 2 * T::LANES);
    assert!(room.pointers.len() >= room.steps * program.pointers + T::LANES);
    let (none, first) = (V::splat(simd, T::NONE), program.first * program.order.copies);
    let (recipes, all_loads, all_constants) =
        (&program.recipes[..], program.loads.as_ptr(), program.constants.as_ptr());

    // SAFETY: `Program` promises that its recipes take up exactly its loads and constants, of the kinds that they say;
    // that they compute cells of one frame and leave `pointers` pointers; and that no load overhangs its frames or its
    // row by a vector. The assertions above find that much room for every step. Nothing else refers to the frames or
    // pointers, which are borrowed mutably.
    unsafe {
        let mut frame = room.frames.as_mut_ptr().add(T::LANES + program.depth * frame_len);
        let (mut rewards, mut pointers) = (room.rewards.as_ptr().add(T::LANES), room.pointers.as_mut_ptr());
        for _ in 0..room.steps {
            let (mut loads, mut constants, mut out) = (all_loads, all_constants, frame.add(first));
            for recipe in recipes {
                let mut earned = V::splat(simd, T::ZERO);
                if recipe.is_bare {
                    earned = load::<S, T, V>(simd, rewards, (*loads).0);
                    loads = loads.add(1);
                } else if recipe.reward_loads > 0 {
                    earned = next(simd, &mut constants);
                    let end = loads.add(recipe.reward_loads.into());
                    while loads != end {
                        earned = earned.max(load::<S, T, V>(simd, rewards, (*loads).0).min(next(simd, &mut constants)));
                        loads = loads.add(1);
                    }
                    if recipe.is_scaled {
                        let (scale, bonus) = (next(simd, &mut constants), next(simd, &mut constants));
                        earned = earned.if_above(none, earned.times(scale).plus(bonus), none);
                    }
                }

                let (mut best, mut pointer) = (none, V::splat(simd, T::ZERO));
                let end = loads.add(recipe.total_loads.into());
                // The first load has nothing to be compared with, which shortens the chain from one step to the next.
                if loads != end {
                    best = load::<S, T, V>(simd, frame, (*loads).0).plus(next(simd, &mut constants));
                    if T::ROUNDS && recipe.has_offsets {
                        best = best.plus(next(simd, &mut constants));
                    }
                    loads = loads.add(1);
                }
                macro_rules! take_each {
                    ($load:pat => $brought:expr, $has_offsets:expr) => {
                        while loads != end {
                            #[allow(irrefutable_let_patterns)]
                            let $load = (*loads).0 else { std::hint::unreachable_unchecked() };
                            let mut total = load::<S, T, V>(simd, frame, $brought).plus(next(simd, &mut constants));
                            if $has_offsets {
                                total = total.plus(next(simd, &mut constants));
                            }
                            pointer = total.if_above(best, V::splat(simd, (*loads).1), pointer);
                            best = best.max(total);
                            loads = loads.add(1);
                        }
                    };
                }
                if const { T::ROUNDS } && recipe.are_broadcast {
                    take_each!(Load::Broadcast(at) => Load::Broadcast(at), false)
                } else if recipe.are_shifted {
                    take_each!(Load::Shifted(at) => Load::Shifted(at), false)
                } else {
                    take_each!(any => any, T::ROUNDS && recipe.has_offsets)
                }

                let totals = if T::ROUNDS { best.plus(earned) } else { best.plus(earned).max(none) };
                out.copy_from_nonoverlapping(totals.lanes().as_ptr(), V::LANES);
                pointer.write_bytes(std::slice::from_raw_parts_mut(pointers, V::LANES));
                (out, pointers) = (out.add(V::LANES), pointers.add(recipe.pointers.into()));
            }
            (frame, rewards) = (frame.add(frame_len), rewards.add(row_len));
        }
    }
}
