//! Why no plan is legal: a minimal conflict set of the stated rules, and the words for it.

mod conflict;
mod distance;
mod wording;

pub(super) use wording::no_legal_plan;
