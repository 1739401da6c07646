//! How many frames to keep: a trade of memory against computing steps twice.

use crate::settings::Settings;
use crate::simd::Value;
use crate::stop::Stop;
use crate::viterbi::large::cone::Cone;
use crate::viterbi::layouts::Layout;
use crate::viterbi::search::Search;

/// Where cones are used, a segment is as long as it takes one to cover this fraction of the places, within limits.
/// Longer ones cost more to recompute, and shorter ones more to save. So where a vector costs more operations than
/// this, the fraction is one in that many.
const CONE_FRACTION: usize = 16;
const CONE_SEGMENTS: (usize, usize) = (8, 128);

/// Frames are all kept if they take no more than this many bytes, since they then stay in cache.
const SMALL: u64 = 256 << 10;

/// Or if they take no more than `LARGE` and each vector costs this many operations, more than writing it to memory.
const DEAR: usize = 48;
const LARGE: u64 = 512 << 20;

#[derive(Clone, Copy)]
pub(crate) struct Schedule {
    /// The steps between checkpoints, or `None` if the pass keeps every frame and needs none.
    pub(crate) segment: Option<usize>,
    /// How many frames the pass holds.
    pub(crate) frames: usize,
    pub(crate) uses_cones: bool,
}

impl Schedule {
    /// `for_a_path` says that a segment will be wanted only near one cell.
    pub(crate) fn new<T: Value>(search: &Search<T>, for_a_path: bool) -> Result<Self, Stop> {
        let (model, layout, settings) = (search.model(), search.layout(), search.settings);
        let (steps, depth) = (search.steps(), model.depth());
        let uses_cones = for_a_path && layout.is_spacious(model, settings);
        let (all, balanced) = (bytes(layout, steps), balanced(steps, depth));
        let is_dear = !uses_cones && all <= LARGE && layout.cost >= DEAR * layout.frame_len / T::LANES;
        let for_cones = || {
            let mut cone = Cone::default();
            // Along a line, a step of a cone costs about its height, and a checkpoint's share about places / height.
            let highest = CONE_SEGMENTS.1.max(2 * model.places.isqrt());
            let fraction = CONE_FRACTION.max(layout.cost / (layout.frame_len / T::LANES));
            let height = cone.grow(model, layout, (steps, model.places / 3), highest, model.places / fraction);
            let segment = height.max(CONE_SEGMENTS.0) * depth;
            (segment < balanced && afford(layout, frames_needed(steps, depth, segment), settings).is_ok())
                .then_some(segment)
        };
        let segment = match settings.forced.segment {
            Some(segment) => Some(segment),
            None if steps <= frames_needed(steps, depth, balanced) => None,
            None if (all <= SMALL || is_dear) && (settings.afford)(all) => None,
            None => uses_cones.then(for_cones).flatten().or(Some(balanced)),
        };
        afford(layout, segment.map_or(steps, |segment| frames_needed(steps, depth, segment)), settings)?;
        Ok(Self { segment, frames: if segment.is_some() { depth + 1 } else { steps }, uses_cones })
    }

    /// How many times over, about, each step is computed.
    pub(crate) fn passes(self) -> usize {
        1 + usize::from(self.segment.is_some() && !self.uses_cones)
    }
}

/// The bytes that a path takes at the least, given the bytes of one frame and the longest duration.
pub fn least_memory(steps: usize, depth: usize, frame_bytes: u64) -> u64 {
    (frames_needed(steps, depth, balanced(steps, depth)).min(steps) as u64 + 2).saturating_mul(frame_bytes)
}

/// The segment for which checkpoints and one segment's frames take least room together.
fn balanced(steps: usize, depth: usize) -> usize {
    steps.saturating_mul(depth).isqrt().max(1)
}

fn frames_needed(steps: usize, depth: usize, segment: usize) -> usize {
    (steps.div_ceil(segment) + 2).saturating_mul(depth).saturating_add(segment)
}

fn bytes<T: Value>(layout: &Layout<T>, frames: usize) -> u64 {
    // Two frames more allow for settled states and working space.
    (frames as u64 + 2).saturating_mul((layout.frame_len * size_of::<T>()) as u64)
}

/// Refuses if this many frames do not fit.
pub(crate) fn afford<T: Value>(layout: &Layout<T>, frames: usize, settings: Settings) -> Result<(), Stop> {
    let bytes = bytes(layout, frames);
    if (settings.afford)(bytes) { Ok(()) } else { Err(Stop::Memory(bytes)) }
}
