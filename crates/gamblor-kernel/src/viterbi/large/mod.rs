//! Large frames, which keep totals and no pointers.

pub(super) mod checkpoints;
pub(super) mod cone;
pub(super) mod forward;
pub(super) mod frames;
pub(super) mod frontier;
pub(super) mod pass;
pub(super) mod recover;
pub(super) mod schedule;
pub(super) mod team;
