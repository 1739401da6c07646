//! The report: one page that works offline.
//!
//! This side gathers the figures, thinned to a size that can be mailed, and words the answer. The files in `page/` draw
//! them. Figures cross as text, because a JavaScript number would round an exact total.

mod answer;
mod calendar;
mod days;
mod dispatch;
mod flows;
mod lists;
mod map;
mod mean;
mod names;
mod origin;
mod periods;
mod picture;
mod plan;
mod power;
mod sketch;
mod slots;
mod template;
mod thinning;
mod timeline;
mod track;

pub use dispatch::{dispatch_report, dispatch_sketch};
pub use origin::Origin;
pub use plan::report;
pub use sketch::sketch;
