//! The pointers that a small frame's steps have left, and which program left them.

use std::cell::Cell;

use super::programs::Programs;
use crate::simd::{Buffer, Value};
use crate::stop::Stop;
use crate::viterbi::traceback::PointerTable;

/// Consecutive steps that ran one program. They last until the next stretch begins.
#[derive(Clone, Copy)]
struct Stretch {
    first_step: u32,
    program: u32,
    /// Where its pointers begin.
    start: usize,
}

/// The pointers of consecutive steps.
pub(super) struct PointerLog {
    bytes: Buffer<u8>,
    /// How many of `bytes` are pointers.
    len: usize,
    stretches: Vec<Stretch>,
    /// The index of the stretch that was last looked up.
    last_found: Cell<usize>,
}

impl PointerLog {
    pub(super) fn with_capacity(bytes: usize) -> Result<Self, Stop> {
        Ok(Self { bytes: Buffer::zeroed(bytes)?, len: 0, stretches: Vec::new(), last_found: Cell::new(0) })
    }

    pub(super) fn clear(&mut self) {
        self.len = 0;
        self.stretches.clear();
    }

    /// The first step whose pointers it has, if any.
    #[inline]
    pub(super) fn first_step(&self) -> Option<usize> {
        Some(self.stretches.first()?.first_step as usize)
    }

    /// Adds `count` pointers, which a program is about to write for the steps from `first_step` on. Returns them,
    /// followed by all the unused room.
    #[inline]
    pub(super) fn extend(&mut self, first_step: usize, program: u32, count: usize) -> &mut [u8] {
        let start = self.len;
        if self.stretches.last().is_none_or(|last| last.program != program) {
            self.stretches.push(Stretch { first_step: first_step as u32, program, start });
        }
        self.len += count;
        &mut self.bytes[start..]
    }

    /// The table of the stretch that holds a step.
    #[inline]
    pub(super) fn table<'a, T: Value>(&'a self, programs: &'a Programs<T>, step: usize) -> PointerTable<'a> {
        let stretch = self.stretch_on(step);
        let program = programs.get(stretch.program);
        PointerTable {
            first_step: stretch.first_step as usize,
            first_cell: program.first_cell,
            stride: program.pointers,
            pointers: &self.bytes[stretch.start..],
            first_link: &program.first_link,
            links: &program.links,
        }
    }

    /// The stretch that holds a step. A traceback mostly wants the one before the last that it was given.
    #[inline]
    fn stretch_on(&self, step: usize) -> Stretch {
        let has_begun = |stretch: &Stretch| stretch.first_step as usize <= step;
        let last = self.last_found.get();
        let index = match self.stretches.get(last.wrapping_sub(1)..last + 1) {
            Some([before, last_one]) if has_begun(before) && !has_begun(last_one) => last - 1,
            _ => self.stretches.partition_point(has_begun) - 1,
        };
        self.last_found.set(index);
        self.stretches[index]
    }
}
