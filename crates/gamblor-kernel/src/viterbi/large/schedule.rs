//! How many frames to keep: a trade of memory against computing steps twice.

use super::cone::{Cone, ConeLimits};
use crate::simd::Value;
use crate::stop::Stop;
use crate::viterbi::layout::Layout;
use crate::viterbi::search::Search;

/// Where cones are used, a segment lasts until a cone covers one in this many places. A longer segment costs more to
/// compute again, and a shorter one more to save. If a vector costs more operations than this, that cost is used instead.
const CONE_FRACTION: usize = 16;

/// The limits on the height of such a cone. The upper one grows with the square root of the places.
const LOWEST_CONE: usize = 8;
const HIGHEST_CONE: usize = 128;

/// All frames are kept if they take no more than this many bytes, since they then stay in cache.
const CACHED_BYTES: u64 = 256 << 10;

/// They are also kept if a vector costs this many operations, which is more than writing it to memory, and they take
/// no more than `MOST_KEPT_BYTES`.
const EXPENSIVE_VECTOR: usize = 48;
const MOST_KEPT_BYTES: u64 = 512 << 20;

/// Room for the settled states and for working space, in frames.
const SPARE_FRAMES: u64 = 2;

/// Which frames a pass keeps.
#[derive(Clone, Copy)]
pub(crate) struct Schedule {
    /// The steps between checkpoints, or `None` if no frame will be computed again.
    pub(crate) segment: Option<usize>,
    /// How many frames the pass holds.
    pub(crate) frames: usize,
    pub(crate) uses_cones: bool,
}

impl Schedule {
    /// For going only forward, with just the frames that the next step reads.
    pub(crate) fn forward_only<T: Value>(search: &Search<T>) -> Result<Self, Stop> {
        let frames = search.model().depth() + 1;
        search.settings.require_memory(bytes_of_frames(search.layout(), frames))?;
        Ok(Self { segment: None, frames, uses_cones: false })
    }

    /// For a traceback, which wants each segment only near one cell.
    pub(crate) fn for_a_path<T: Value>(search: &Search<T>) -> Result<Self, Stop> {
        Self::new(search, search.layout().has_large_diameter(search.model(), search.settings.forced))
    }

    /// For having every cell again.
    pub(crate) fn for_all_cells<T: Value>(search: &Search<T>) -> Result<Self, Stop> {
        Self::new(search, false)
    }

    fn new<T: Value>(search: &Search<T>, uses_cones: bool) -> Result<Self, Stop> {
        let steps = search.steps();
        let depth = search.model().depth();
        let segment = match search.settings.forced.segment {
            Some(segment) => Some(segment),
            None if keeps_all_frames(search, uses_cones) => None,
            None if uses_cones => Some(segment_for_cones(search)),
            None => Some(balanced_segment(steps, depth)),
        };
        let frames = if segment.is_some() { depth + 1 } else { steps };
        let all_frames = segment.map_or(steps, |segment| frames_needed(steps, depth, segment));
        search.settings.require_memory(bytes_of_frames(search.layout(), all_frames))?;
        Ok(Self { segment, frames, uses_cones })
    }

    /// About how many times each step is computed.
    pub(crate) fn passes(self) -> usize {
        1 + usize::from(self.segment.is_some() && !self.uses_cones)
    }
}

fn keeps_all_frames<T: Value>(search: &Search<T>, uses_cones: bool) -> bool {
    let steps = search.steps();
    let depth = search.model().depth();
    if steps <= frames_needed(steps, depth, balanced_segment(steps, depth)) {
        return true;
    }
    let layout = search.layout();
    let bytes = bytes_of_frames(layout, steps);
    let is_expensive = !uses_cones && layout.cost >= EXPENSIVE_VECTOR * layout.frame_len / T::LANES;
    let most_bytes = if is_expensive { MOST_KEPT_BYTES } else { CACHED_BYTES };
    bytes <= most_bytes && (search.settings.afford)(bytes)
}

/// A segment that suits the cone of a typical place, if that is shorter than the balanced one and fits in memory.
fn segment_for_cones<T: Value>(search: &Search<T>) -> usize {
    let model = search.model();
    let layout = search.layout();
    let steps = search.steps();
    let vector_cost = layout.cost / (layout.frame_len / T::LANES);
    let limits = ConeLimits {
        // Along a line, a step of a cone costs about its height, and a checkpoint costs places / height for each step.
        height: HIGHEST_CONE.max(2 * model.places.isqrt()),
        places: model.places / CONE_FRACTION.max(vector_cost),
    };
    let height = Cone::default().grow(model, layout, steps, model.places / 3, limits);
    let segment = height.max(LOWEST_CONE) * model.depth();
    let balanced = balanced_segment(steps, model.depth());
    let frames = frames_needed(steps, model.depth(), segment);
    if segment < balanced && (search.settings.afford)(bytes_of_frames(layout, frames)) { segment } else { balanced }
}

/// The bytes that a path takes at the least, given the bytes of one frame and the longest duration.
pub fn least_memory(steps: usize, depth: usize, frame_bytes: u64) -> u64 {
    let frames = frames_needed(steps, depth, balanced_segment(steps, depth)).min(steps);
    (frames as u64 + SPARE_FRAMES).saturating_mul(frame_bytes)
}

/// The segment for which the checkpoints and one segment's frames together take least room.
#[inline(never)]
fn balanced_segment(steps: usize, depth: usize) -> usize {
    steps.saturating_mul(depth).isqrt().max(1)
}

fn frames_needed(steps: usize, depth: usize, segment: usize) -> usize {
    (steps.div_ceil(segment) + 2).saturating_mul(depth).saturating_add(segment)
}

fn bytes_of_frames<T: Value>(layout: &Layout<T>, frames: usize) -> u64 {
    (frames as u64 + SPARE_FRAMES).saturating_mul((layout.frame_len * size_of::<T>()) as u64)
}
