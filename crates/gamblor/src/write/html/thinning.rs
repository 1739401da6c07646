//! How many steps and places share a cell of the page's map.

use crate::Problem;
use crate::problem::Links;

/// A table within these limits is drawn whole. A year of quarter-hours has 35,136 steps.
const WHOLE_CELLS: usize = 250_000;
pub(super) const WHOLE_STEPS: usize = 40_000;
const WHOLE_PLACES: usize = 20_000;

/// A larger one is brought within these.
const CELLS: usize = 160_000;
const COLUMNS: usize = 8_000;
const ROWS: usize = 256;

/// The map has a column for each run of `steps_each` steps, and a row for each run of `places_each` places.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Thinning {
    pub(super) steps_each: usize,
    pub(super) places_each: usize,
    pub(super) columns: usize,
    pub(super) rows: usize,
}

impl Thinning {
    pub(super) fn new(problem: &Problem) -> Self {
        let grid_width = match problem.network.links {
            Links::Grid { rows, columns, .. } if rows >= 16 => columns,
            _ => 1,
        };
        Self::of(problem.table.steps(), problem.table.places.count(), grid_width)
    }

    /// Places are merged in whole rows of a grid, which are neighbours.
    fn of(steps: usize, places: usize, grid_width: usize) -> Self {
        if steps <= WHOLE_STEPS && places <= WHOLE_PLACES && steps * places <= WHOLE_CELLS {
            return Self { steps_each: 1, places_each: 1, columns: steps, rows: places };
        }
        let places_each = if places <= ROWS { 1 } else { places.div_ceil(ROWS).next_multiple_of(grid_width) };
        let rows = places.div_ceil(places_each);
        // One place has no regret to hold, which leaves room for a finer line.
        let steps_each = steps.div_ceil(if places == 1 { WHOLE_STEPS } else { COLUMNS.min(CELLS / rows) });
        Self { steps_each, places_each, columns: steps.div_ceil(steps_each), rows }
    }

    pub(super) fn is_whole(self) -> bool {
        self.steps_each == 1 && self.places_each == 1
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_shape_fits_and_is_covered() {
        let sides = [1, 2, 255, 257, 8_784, 20_001, 40_001, 10_000_000, 2_000_000_000];
        for (steps, places) in sides.into_iter().flat_map(|steps| sides.map(|places| (steps, places))) {
            let thinning = Thinning::of(steps, places, 1);
            assert!(thinning.columns * thinning.rows <= WHOLE_CELLS, "{thinning:?}");
            assert_eq!((steps - 1) / thinning.steps_each, thinning.columns - 1);
            assert_eq!((places - 1) / thinning.places_each, thinning.rows - 1);
        }
    }

    #[test]
    fn a_year_of_hours_is_whole_and_a_grid_keeps_its_rows() {
        assert!(Thinning::of(8_784, 28, 1).is_whole());
        assert_eq!(Thinning::of(2_048, 100 * 300, 300).places_each, 300);
    }
}
