//! Reading a program's loads and constants in turn, with no checks on bounds.

#![allow(unsafe_code)]

use std::marker::PhantomData;

use fearless_simd::Simd;

use super::cover::Load;
use super::program::{LaterLoads, Program, Recipe};
use crate::simd::{Value, Vector};

/// A program's loads and constants, from some point on. `V` may be the first half of the program's own vectors.
#[derive(Clone, Copy)]
pub(super) struct Tape<S, T, V> {
    simd: S,
    loads: *const (Load, T),
    constants: *const T,
    vector: PhantomData<V>,
}

impl<S: Simd, T: Value, V: Vector<S, T>> Tape<S, T, V> {
    const PERMUTES: bool = V::LANES < T::LANES;
    /// How many lanes the program's own vectors have.
    pub(super) const LANES: usize = if Self::PERMUTES { T::FEW_LANES } else { T::LANES };

    /// At the start of a program's.
    #[inline(always)]
    pub(super) fn new(simd: S, program: &Program<T>) -> Self {
        Self { simd, loads: program.loads.as_ptr(), constants: program.constants.as_ptr(), vector: PhantomData }
    }

    /// # Safety
    /// A vector must be readable there.
    #[inline(always)]
    pub(super) unsafe fn read(&self, first: *const T) -> V {
        // SAFETY: the caller's promise.
        unsafe {
            std::hint::assert_unchecked(!first.is_null());
            V::read(self.simd, std::slice::from_raw_parts(first, V::LANES), 0)
        }
    }

    /// # Safety
    /// There must be one left.
    #[inline(always)]
    pub(super) unsafe fn constant(&mut self) -> V {
        // SAFETY: the caller's promise.
        unsafe {
            self.constants = self.constants.add(Self::LANES);
            self.read(self.constants.sub(Self::LANES))
        }
    }

    /// Makes the next load, from `held` if that is given and else from memory.
    ///
    /// # Safety
    /// There must be one left, and the lanes that it names, counted from `origin`, must be readable.
    #[inline(always)]
    unsafe fn load(&mut self, origin: *const T, held: Option<V>) -> V {
        // SAFETY: the caller's promise; and a program's loads are permuted if its vectors are short, and only then.
        unsafe {
            self.loads = self.loads.add(1);
            match (held, (*self.loads.sub(1)).0) {
                (Some(held), _) => held.permuted(self.constant()),
                (_, Load::Permuted(at)) if Self::PERMUTES => {
                    self.read(origin.offset(at as isize)).permuted(self.constant())
                }
                (_, Load::Shifted(at)) if !Self::PERMUTES => self.read(origin.offset(at as isize)),
                (_, Load::Broadcast(at)) if !Self::PERMUTES => V::splat(self.simd, *origin.offset(at as isize)),
                (_, Load::Zero) if !Self::PERMUTES => V::splat(self.simd, T::ZERO),
                _ => std::hint::unreachable_unchecked(),
            }
        }
    }

    /// What a vector of cells earn.
    ///
    /// # Safety
    /// The tape must be at the start of this recipe, and its loads readable from `rewards`.
    #[inline(always)]
    pub(super) unsafe fn earned(&mut self, recipe: &Recipe, rewards: *const T) -> V {
        // SAFETY: the caller's promise.
        unsafe {
            if recipe.is_bare {
                return self.load(rewards, None);
            }
            if recipe.reward_loads == 0 {
                return V::splat(self.simd, T::ZERO);
            }
            let (mut earned, none) = (self.constant(), V::splat(self.simd, T::NONE));
            for _ in 0..recipe.reward_loads {
                earned = earned.max(self.load(rewards, None).min(self.constant()));
            }
            if recipe.is_scaled {
                earned = earned.if_above(none, earned.times(self.constant()).plus(self.constant()), none);
            }
            earned
        }
    }

    /// The best of their ways in, and its pointer.
    ///
    /// # Safety
    /// The tape must be just past this recipe's rewards, and its loads readable from `frame`.
    #[inline(always)]
    pub(super) unsafe fn arrived(&mut self, recipe: &Recipe, frame: *const T, held: Option<V>) -> (V, V) {
        let (mut best, mut pointer) = (V::splat(self.simd, T::NONE), V::splat(self.simd, T::ZERO));
        macro_rules! take {
            ($loads:expr, $kind:pat, $has_weights:expr, $has_offsets:expr, $is_first:expr) => {
                for _ in $loads {
                    // SAFETY: the caller's promise, and the recipe's that its loads are of this kind.
                    let (number, total) = unsafe {
                        let (load, number) = *self.loads;
                        std::hint::assert_unchecked(matches!(load, $kind));
                        let (total, weights) = (self.load(frame, held), self.constant());
                        let total = if $has_weights { total.plus(weights) } else { total };
                        (number, if T::ROUNDS && $has_offsets { total.plus(self.constant()) } else { total })
                    };
                    if $is_first {
                        best = total;
                    } else {
                        pointer = total.if_above(best, V::splat(self.simd, number), pointer);
                        best = best.max(total);
                    }
                }
            };
        }
        // The first load has nothing to be compared with, which shortens the chain from one step to the next.
        take!(0..recipe.total_loads.min(1), _, true, recipe.has_offsets, true);
        let later = 1..recipe.total_loads;
        if const { T::ROUNDS && !Self::PERMUTES } && recipe.later_loads == LaterLoads::Broadcast {
            take!(later, Load::Broadcast(_), true, false, false);
        } else if const { !T::ROUNDS && !Self::PERMUTES } && recipe.later_loads == LaterLoads::Free {
            take!(later, Load::Shifted(_), false, false, false);
        } else if const { !Self::PERMUTES } && recipe.later_loads == LaterLoads::Shifted {
            take!(later, Load::Shifted(_), true, false, false);
        } else {
            take!(later, _, true, recipe.has_offsets, false);
        }
        (best, pointer)
    }
}
