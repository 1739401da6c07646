//! The numbers of a program, by reference. Most of the compiler is then the same code for every type of number.

use crate::simd::Value;

/// Stands for one lane of a constant vector.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Constant {
    Unreachable,
    Zero,
    One,
    Top,
    /// What makes a permutation bring this lane, or else zero.
    Pick(Option<u8>),
    /// An entry of the pool.
    Pooled(u32),
}

pub(super) struct ConstantPool<T> {
    values: Vec<T>,
}

impl<T: Value> ConstantPool<T> {
    pub(super) fn new() -> Self {
        Self { values: Vec::new() }
    }

    #[inline(never)]
    pub(super) fn add(&mut self, value: T) -> Constant {
        if value == T::ZERO {
            Constant::Zero
        } else if value == T::ONE {
            Constant::One
        } else if !value.is_reachable() {
            Constant::Unreachable
        } else {
            self.values.push(value);
            Constant::Pooled(self.values.len() as u32 - 1)
        }
    }

    pub(super) fn value(&self, constant: Constant) -> T {
        match constant {
            Constant::Unreachable => T::NONE,
            Constant::Zero => T::ZERO,
            Constant::One => T::ONE,
            Constant::Top => T::TOP,
            Constant::Pick(lane) => pick(lane),
            Constant::Pooled(index) => self.values[index as usize],
        }
    }
}

/// The lane of a byte shuffle that brings this lane, or else zero.
fn pick<T: Value>(lane: Option<u8>) -> T {
    let mut pick = T::ZERO;
    for (index, byte) in bytemuck::bytes_of_mut(&mut pick).iter_mut().enumerate() {
        *byte = lane.map_or(0x80, |lane| lane * size_of::<T>() as u8 + index as u8);
    }
    pick
}
