//! The recurrence for a small frame, over a run of steps.
//!
//! A step may be only a dozen instructions. So the bounds are checked once for the run, and not on every load.

#![allow(unsafe_code)]

use std::ops::Range;

use fearless_simd::{Level, Simd};

use super::cursor::OperandCursor;
use super::finish::BestFinishes;
use crate::simd::{MOST_LANES, Value, Vector, is_fallback, with_vectors};
use crate::viterbi::compile::{Load, Program, Recipe};

/// The most loads of a tiny program: one of rewards and three of totals. It has at most two constant vectors for each.
const TINY_LOADS: usize = 4;

/// What some steps read and write. Each slice has a vector of padding at its end, and the first two also at their start.
pub(super) struct SweepBuffers<'a, T> {
    pub(super) steps: Range<usize>,
    /// The program's `depth` frames that came before, and then those to be computed.
    pub(super) frames: &'a mut [T],
    pub(super) rewards: &'a [T],
    pub(super) pointers: &'a mut [u8],
    pub(super) finishes: &'a mut BestFinishes<T>,
}

pub(super) fn sweep<T: Value>(level: Level, program: &Program<T>, buffers: SweepBuffers<T>) {
    let order = &program.order;
    let steps = buffers.steps.len();
    assert!(buffers.frames.len() >= (program.depth + steps) * order.frame_len() + 2 * T::LANES);
    assert!(buffers.rewards.len() >= steps * order.row_len() + 2 * T::LANES);
    assert!(buffers.pointers.len() >= steps * program.pointers + T::LANES);
    assert!(buffers.finishes.totals.len().min(buffers.finishes.steps.len()) >= order.frame_len());
    assert!(order.lanes() == if order.permutes { T::SHORT_LANES } else { T::LANES });
    // SAFETY: the assertions find room for every step.
    with_vectors!(T, level, simd => unsafe { choose_loop(simd, program, buffers) })
}

/// Runs the loop that suits the program's vectors.
///
/// # Safety
/// The buffers must have room for the steps of this program.
#[inline(always)]
unsafe fn choose_loop<S: Simd, T: Value>(simd: S, program: &Program<T>, buffers: SweepBuffers<T>) {
    let operands = Operands { recipes: &program.recipes, loads: &program.loads, constants: &program.constants };
    // SAFETY: the caller's promise. Each loop is given the program's operands, and vectors that are long enough.
    unsafe {
        if const { T::SHORT_LANES == T::LANES } || !program.order.permutes {
            return run::<S, T, T::Vector<S>, false>(simd, program, operands, buffers);
        }
        if const { !is_fallback::<S>() }
            && let Some(recipe) = program.register_recipe()
        {
            // Saying what is known of the recipe lets the compiler drop its branches.
            let recipe = Recipe { is_bare: true, has_offsets: false, ..recipe };
            let fills_half = 2 * program.order.other_cells() <= T::SHORT_LANES;
            let is_tiny = fills_half && !recipe.needs_clamp && !recipe.is_late;
            return match recipe.total_loads {
                2 if is_tiny => run_tiny(simd, program, Recipe { total_loads: 2, ..recipe }, buffers),
                3 if is_tiny => run_tiny(simd, program, Recipe { total_loads: 3, ..recipe }, buffers),
                _ => run::<S, T, T::ShortVector<S>, true>(
                    simd,
                    program,
                    Operands { recipes: &[recipe], ..operands },
                    buffers,
                ),
            };
        }
        run::<S, T, T::ShortVector<S>, false>(simd, program, operands, buffers);
    }
}

/// Runs a frame that fills half of a short vector, and has at most three loads of totals.
///
/// The compiler can see that no store changes a local copy of the operands. So it keeps them in registers too.
///
/// # Safety
/// As for [`run`], with the frame in a register. The recipe must need no clamp, and not be late.
#[inline(always)]
unsafe fn run_tiny<S: Simd, T: Value>(simd: S, program: &Program<T>, recipe: Recipe, buffers: SweepBuffers<T>) {
    let mut loads = [(Load::Zero, T::ZERO); TINY_LOADS];
    let mut constants = [T::ZERO; 2 * TINY_LOADS * MOST_LANES / 2];
    loads[..program.loads.len()].copy_from_slice(&program.loads);
    constants[..program.constants.len()].copy_from_slice(&program.constants);
    let recipes = &[Recipe { needs_clamp: false, is_late: false, ..recipe }];
    let operands = Operands { recipes, loads: &loads, constants: &constants };
    // SAFETY: the caller's promise.
    unsafe { run::<S, T, T::HalfShortVector<S>, true>(simd, program, operands, buffers) }
}

/// A program's recipes, loads and constants, or copies of them.
#[derive(Clone, Copy)]
struct Operands<'a, T> {
    recipes: &'a [Recipe],
    loads: &'a [(Load, T)],
    constants: &'a [T],
}

/// The best finish so far in each cell of a vector.
#[derive(Clone, Copy)]
struct Finishes<V> {
    totals: V,
    steps: V,
}

impl<V> Finishes<V> {
    /// The same, after paths have finished with these totals on this step.
    #[inline(always)]
    fn raised<S: Simd, T: Value>(self, totals: V, step: V, prefers_late: bool) -> Self
    where
        V: Vector<S, T>,
    {
        let steps = if prefers_late {
            self.totals.if_above(totals, self.steps, step)
        } else {
            totals.if_above(self.totals, step, self.steps)
        };
        Self { totals: self.totals.max(totals), steps }
    }
}

/// Computes the steps in vectors of type `V`.
///
/// # Safety
/// The buffers must have room for the steps, and `operands` must be the program's. If the frame stays `IN_REGISTER`, the
/// program must have a [`register_recipe`](Program::register_recipe).
#[inline(always)]
unsafe fn run<S: Simd, T: Value, V: Vector<S, T>, const IN_REGISTER: bool>(
    simd: S,
    program: &Program<T>,
    operands: Operands<T>,
    buffers: SweepBuffers<T>,
) {
    let order = &program.order;
    let frame_len = order.frame_len();
    let row_len = order.row_len();
    let first = program.first_cell * order.cell_lanes;
    let start = OperandCursor::<S, T, V>::new(simd, operands.loads, operands.constants);
    let finish_totals = buffers.finishes.totals.as_mut_ptr();
    let finish_steps = buffers.finishes.steps.as_mut_ptr();
    let mut step = V::splat(simd, T::from_count(buffers.steps.start));

    // SAFETY: `Program` promises that its recipes take exactly its loads and constants, of the kinds that they say; that
    // they compute cells of one frame and leave `pointers` pointers; and that no load overhangs its frames or its row by
    // a vector. The caller promises that much room for every step. What is written here is borrowed mutably.
    unsafe {
        let mut frame = buffers.frames.as_mut_ptr().add(T::LANES + program.depth * frame_len);
        let mut rewards = buffers.rewards.as_ptr().add(T::LANES);
        let mut pointers = buffers.pointers.as_mut_ptr();
        // These two pass from step to step if the frame is in a register.
        let mut totals = start.read(frame.sub(frame_len).add(first));
        let mut finishes =
            Finishes { totals: start.read(finish_totals.add(first)), steps: start.read(finish_steps.add(first)) };
        for _ in buffers.steps {
            let mut cursor = start;
            let mut at = first;
            for recipe in operands.recipes {
                let earned = cursor.earnings(recipe, rewards);
                let best = cursor.best_arcs(recipe, frame, IN_REGISTER.then_some(totals));
                totals = best.totals + earned;
                if const { !T::ROUNDS } && recipe.needs_clamp {
                    totals = totals.max(V::splat(simd, T::NONE));
                }
                write(frame.add(at), totals);
                best.pointers.write_bytes(std::slice::from_raw_parts_mut(pointers, V::LANES));
                if recipe.finishes {
                    if const { !IN_REGISTER } {
                        finishes = Finishes {
                            totals: cursor.read(finish_totals.add(at)),
                            steps: cursor.read(finish_steps.add(at)),
                        };
                    }
                    finishes = finishes.raised(totals + cursor.next_constant(), step, recipe.is_late);
                    if const { !IN_REGISTER } {
                        write(finish_totals.add(at), finishes.totals);
                        write(finish_steps.add(at), finishes.steps);
                    }
                }
                at += OperandCursor::<S, T, V>::LANES;
                pointers = pointers.add(recipe.pointers.into());
            }
            frame = frame.add(frame_len);
            rewards = rewards.add(row_len);
            step = step + V::splat(simd, T::ONE);
        }
        if const { IN_REGISTER } {
            write(finish_totals.add(first), finishes.totals);
            write(finish_steps.add(first), finishes.steps);
        }
    }
}

/// # Safety
/// There must be room for the vector at `to`.
#[inline(always)]
unsafe fn write<S: Simd, T: Value, V: Vector<S, T>>(to: *mut T, vector: V) {
    // SAFETY: the caller's promise. `vector` is a local, so the two cannot overlap.
    unsafe { to.copy_from_nonoverlapping(vector.lanes().as_ptr(), V::LANES) }
}
