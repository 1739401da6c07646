//! Reading a program's loads and constants in turn, with no checks on bounds.

#![allow(unsafe_code)]

use std::hint::{assert_unchecked, unreachable_unchecked};
use std::marker::PhantomData;

use fearless_simd::Simd;

use crate::simd::{Value, Vector, is_fallback};
use crate::viterbi::compile::{LaterLoads, Load, Recipe};

/// A program's loads and constants, from some point on. `V` may be the first half of the program's own vectors.
#[derive(Clone, Copy)]
pub(super) struct OperandCursor<S, T, V> {
    simd: S,
    loads: *const (Load, T),
    constants: *const T,
    vector: PhantomData<V>,
}

/// The best total that some arcs bring to each lane, and the pointer of the load that brought it.
#[derive(Clone, Copy)]
pub(super) struct BestArcs<V> {
    pub(super) totals: V,
    pub(super) pointers: V,
}

impl<S: Simd, T: Value, V: Vector<S, T>> OperandCursor<S, T, V> {
    const PERMUTES: bool = V::LANES < T::LANES;
    /// How many lanes the program's own vectors have.
    pub(super) const LANES: usize = if Self::PERMUTES { T::SHORT_LANES } else { T::LANES };
    /// Whether it has a loop of its own for each common kind of [`LaterLoads`].
    const SPECIALISES: bool = !Self::PERMUTES && !is_fallback::<S>();

    /// At the start of a program's loads and constants, which must outlive it.
    #[inline(always)]
    pub(super) fn new(simd: S, loads: &[(Load, T)], constants: &[T]) -> Self {
        Self { simd, loads: loads.as_ptr(), constants: constants.as_ptr(), vector: PhantomData }
    }

    /// # Safety
    /// A vector must be readable there.
    #[inline(always)]
    pub(super) unsafe fn read(&self, first: *const T) -> V {
        // SAFETY: the caller's promise.
        unsafe {
            assert_unchecked(!first.is_null());
            V::read(self.simd, std::slice::from_raw_parts(first, V::LANES), 0)
        }
    }

    /// # Safety
    /// There must be one left.
    #[inline(always)]
    pub(super) unsafe fn next_constant(&mut self) -> V {
        // SAFETY: the caller's promise.
        unsafe {
            let constant = self.read(self.constants);
            self.constants = self.constants.add(Self::LANES);
            constant
        }
    }

    /// Makes the next load, from `register` if that is given, and else from memory.
    ///
    /// # Safety
    /// There must be one left. The lanes that it names, counted from `origin`, must be readable.
    #[inline(always)]
    unsafe fn next_load(&mut self, origin: *const T, register: Option<V>) -> V {
        // SAFETY: the caller's promise. A program's loads are permuted if its vectors are short, and only then.
        unsafe {
            let (load, _) = *self.loads;
            self.loads = self.loads.add(1);
            if const { Self::PERMUTES } {
                let vector = match (register, load) {
                    (Some(register), _) => register,
                    (None, Load::Permuted(at)) => self.read(origin.offset(at as isize)),
                    _ => unreachable_unchecked(),
                };
                return vector.permuted(self.next_constant());
            }
            match load {
                Load::Shifted(at) => self.read(origin.offset(at as isize)),
                Load::Broadcast(at) => V::splat(self.simd, *origin.offset(at as isize)),
                Load::Zero => V::splat(self.simd, T::ZERO),
                Load::Permuted(_) => unreachable_unchecked(),
            }
        }
    }

    /// What a vector of cells earn.
    ///
    /// # Safety
    /// The cursor must be at the start of this recipe, and its loads must be readable from `rewards`.
    #[inline(always)]
    pub(super) unsafe fn earnings(&mut self, recipe: &Recipe, rewards: *const T) -> V {
        // SAFETY: the caller's promise.
        unsafe {
            if recipe.is_bare {
                return self.next_load(rewards, None);
            }
            if recipe.reward_loads == 0 {
                return V::splat(self.simd, T::ZERO);
            }
            let mut earned = self.next_constant();
            for _ in 0..recipe.reward_loads {
                let loaded = self.next_load(rewards, None);
                let mask = self.next_constant();
                earned = earned.max(loaded.min(mask));
            }
            if recipe.is_scaled {
                let none = V::splat(self.simd, T::NONE);
                let scale = self.next_constant();
                let bonus = self.next_constant();
                earned = earned.if_above(none, earned * scale + bonus, none);
            }
            earned
        }
    }

    /// The best of the arcs into a vector of cells.
    ///
    /// # Safety
    /// The cursor must be just past this recipe's rewards, and its loads must be readable from `frame`.
    #[inline(always)]
    pub(super) unsafe fn best_arcs(&mut self, recipe: &Recipe, frame: *const T, register: Option<V>) -> BestArcs<V> {
        let mut best = BestArcs { totals: V::splat(self.simd, T::NONE), pointers: V::splat(self.simd, T::ZERO) };
        if recipe.total_loads == 0 {
            return best;
        }
        // SAFETY: the caller's promise, and the recipe's promise that its later loads are all of one kind.
        unsafe {
            // The first load has nothing to be compared with, which shortens the chain from one step to the next.
            best.totals = self.next_arcs(frame, register, recipe.has_offsets);
            let later = 1..recipe.total_loads;
            if const { Self::SPECIALISES && T::ROUNDS } && recipe.later_loads == LaterLoads::Broadcast {
                for _ in later {
                    let (load, pointer) = *self.loads;
                    assert_unchecked(matches!(load, Load::Broadcast(_)));
                    best.take(self.simd, self.next_arcs(frame, None, false), pointer);
                }
            } else if const { Self::SPECIALISES && !T::ROUNDS } && recipe.later_loads == LaterLoads::Free {
                for _ in later {
                    let (load, pointer) = *self.loads;
                    assert_unchecked(matches!(load, Load::Shifted(_)));
                    best.take(self.simd, self.next_load(frame, None), pointer);
                    self.constants = self.constants.add(Self::LANES);
                }
            } else if const { Self::SPECIALISES } && recipe.later_loads == LaterLoads::Shifted {
                for _ in later {
                    let (load, pointer) = *self.loads;
                    assert_unchecked(matches!(load, Load::Shifted(_)));
                    best.take(self.simd, self.next_arcs(frame, None, false), pointer);
                }
            } else {
                for _ in later {
                    let (_, pointer) = *self.loads;
                    best.take(self.simd, self.next_arcs(frame, register, recipe.has_offsets), pointer);
                }
            }
        }
        best
    }

    /// What the next load brings, with its weights and any offsets.
    ///
    /// # Safety
    /// As for [`next_load`](Self::next_load).
    #[inline(always)]
    unsafe fn next_arcs(&mut self, frame: *const T, register: Option<V>, has_offsets: bool) -> V {
        // SAFETY: the caller's promise. The load's weights follow it, and then its offsets.
        unsafe {
            let totals = self.next_load(frame, register) + self.next_constant();
            if const { T::ROUNDS } && has_offsets { totals + self.next_constant() } else { totals }
        }
    }
}

impl<V> BestArcs<V> {
    /// Takes a later load's totals, and its pointer, in the lanes where they are better.
    #[inline(always)]
    fn take<S: Simd, T: Value>(&mut self, simd: S, totals: V, pointer: T)
    where
        V: Vector<S, T>,
    {
        self.pointers = totals.if_above(self.totals, V::splat(simd, pointer), self.pointers);
        self.totals = self.totals.max(totals);
    }
}
