//! Saving a few frames, so that any segment of steps can be computed again.

use std::ops::Range;

use crate::buffer::Buffer;
use crate::layout::Layout;
use crate::pass::Pass;
use crate::{Model, Settings, Stop, Value};

/// The steps in a segment where only a cone is recomputed. A cone grows with the cube of its height on a grid.
const CONE_SEGMENT: usize = 32;

/// With fewer places than this, a cone soon covers them all.
const CONE_PLACES: usize = 4_096;

/// Frames are all kept if they take no more than this many bytes, since they then stay in cache.
const SMALL: u64 = 256 << 10;

/// Or if they take no more than `LARGE` and each vector costs this many operations, more than writing it to memory.
const DEAR: usize = 24;
const LARGE: u64 = 512 << 20;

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
    // Two frames more allow for settled layers and working space.
    (frames as u64 + 2).saturating_mul((layout.frame_len * size_of::<T>()) as u64)
}

pub(crate) fn afford<T: Value>(layout: &Layout<T>, frames: usize, settings: Settings) -> Result<(), Stop> {
    let bytes = bytes(layout, frames);
    if (settings.afford)(bytes) { Ok(()) } else { Err(Stop::Memory(bytes)) }
}

/// The frames that each segment begins from.
pub(crate) struct Checkpoints<T> {
    /// The steps between checkpoints, or `None` if the pass keeps every frame and none are needed.
    segment: Option<usize>,
    pub(crate) uses_cones: bool,
    depth: usize,
    cells: Buffer<T>,
    /// For each checkpoint, where its frames begin in `cells`, newest first; and then where the next would.
    starts: Vec<usize>,
}

impl<T: Value> Checkpoints<T> {
    /// Chooses how many frames to keep. `for_a_path` says that a segment will be wanted only near one cell.
    pub(crate) fn new(
        model: &Model<T>,
        layout: &Layout<T>,
        for_a_path: bool,
        settings: Settings,
    ) -> Result<Self, Stop> {
        let (steps, depth) = (model.steps, model.depth());
        let uses_cones = for_a_path && layout.is_local && (model.places >= CONE_PLACES || settings.forced.as_if_large);
        let (all, balanced) = (bytes(layout, steps), balanced(steps, depth));
        let is_dear = !uses_cones && all <= LARGE && layout.cost >= DEAR * layout.frame_len / T::LANES;
        let fits = |segment| afford(layout, frames_needed(steps, depth, segment), settings).is_ok();
        let segment = match settings.forced.segment {
            Some(segment) => Some(segment),
            None if steps <= frames_needed(steps, depth, balanced) => None,
            None if (all <= SMALL || is_dear) && (settings.afford)(all) => None,
            None if uses_cones && CONE_SEGMENT * depth < balanced && fits(CONE_SEGMENT * depth) => {
                Some(CONE_SEGMENT * depth)
            }
            None => Some(balanced),
        };
        afford(layout, segment.map_or(steps, |segment| frames_needed(steps, depth, segment)), settings)?;
        let cells = Buffer::zeroed(segment.map_or(0, |segment| steps.div_ceil(segment) * depth * layout.frame_len))?;
        Ok(Self { segment, uses_cones, depth, cells, starts: vec![0] })
    }

    /// How many frames the forward pass needs.
    pub(crate) fn frames_for(&self, steps: usize) -> usize {
        if self.segment.is_some() { self.depth + 1 } else { steps }
    }

    /// Whether whole steps will be computed twice.
    pub(crate) fn repeats_steps(&self) -> bool {
        self.segment.is_some() && !self.uses_cones
    }

    /// The last checkpoint on or before `step`.
    pub(crate) fn before(&self, step: usize) -> usize {
        self.segment.map_or(0, |segment| step / segment * segment)
    }

    /// The steps whose frames a checkpoint holds.
    fn steps_of(&self, checkpoint: usize) -> Range<usize> {
        (checkpoint + 1).saturating_sub(self.depth)..checkpoint + 1
    }

    /// Saves the step that was just computed, if its turn has come.
    #[inline]
    pub(crate) fn offer(&mut self, pass: &Pass<T>, step: usize) {
        if self.segment.is_some_and(|segment| step == (self.starts.len() - 1) * segment) {
            let mut end = self.starts[self.starts.len() - 1];
            for step in self.steps_of(step).rev() {
                let cells = &pass.frames.frame(step)[pass.frames.settled_len(step)..];
                self.cells[end..][..cells.len()].copy_from_slice(cells);
                end += cells.len();
            }
            self.starts.push(end);
        }
    }

    /// The saved cells of a checkpoint, newest frame first.
    fn saved(&self, checkpoint: usize) -> &[T] {
        &self.cells[self.starts[checkpoint / self.segment.unwrap_or(1)]..]
    }

    /// One total on the step of a checkpoint.
    pub(crate) fn total(&self, pass: &Pass<T>, checkpoint: usize, layer: usize, place: usize) -> T {
        let index = pass.layout.index(layer, place);
        match index.checked_sub(pass.frames.settled_len(checkpoint)) {
            Some(index) => self.saved(checkpoint)[index],
            None => pass.frames.from(checkpoint, index)[0],
        }
    }

    /// Computes the steps from the last checkpoint up to and including `last` again, and returns the first step whose
    /// frame the pass then holds. `vectors` gives the places that are needed on each step, or `None` for all.
    pub(crate) fn replay<'v>(
        &self,
        pass: &mut Pass<T>,
        last: usize,
        vectors: impl Fn(usize) -> Option<&'v [u32]>,
    ) -> Result<usize, Stop> {
        let Some(segment) = self.segment else { return Ok(0) };
        let (checkpoint, layout, layers) = (self.before(last), pass.layout, pass.model.layers.len());
        pass.reserve(segment + self.depth)?;
        let mut saved = self.saved(checkpoint);
        for step in self.steps_of(checkpoint).rev() {
            let settled = pass.frames.settled_len(step);
            let frame = &mut pass.frame_for(step)[settled..];
            if let Some(vectors) = vectors(checkpoint) {
                for row in (0..layers).filter_map(|layer| layout.start_of(layer).checked_sub(settled)) {
                    for at in vectors.iter().map(|&vector| row + vector as usize * T::LANES) {
                        frame[at..][..T::LANES].copy_from_slice(&saved[at..][..T::LANES]);
                    }
                }
            } else {
                frame.copy_from_slice(&saved[..frame.len()]);
            }
            saved = &saved[frame.len()..];
        }
        for step in checkpoint + 1..=last {
            pass.advance(step, last + 1, vectors(step))?;
        }
        Ok(self.steps_of(checkpoint).start)
    }
}
