//! The table: what each place pays on each step.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use super::scaled::Scaled;
use super::source::{CellType, Cells, Format, Source, Stored};
use crate::number::MOST_DECIMALS;
use crate::{Edges, Error, ErrorKind, Horizon, Labels, Message, Number, Place, Places, Result, Step};

/// The most steps, and the most places, that a table may have.
pub const LONGEST_SIDE: usize = 2_000_000_000;

/// Cells are fetched about this many at a time: few enough to stay in cache when they need converting.
const BLOCK_CELLS: usize = 1 << 15;

/// What each place pays on each step. Cheap to clone.
///
/// Its fields are for gamblor's own crates, and may change in any release.
#[derive(Clone)]
pub struct Table {
    pub source: Arc<dyn Source>,
    pub format: Format,
    pub places: Places,
    pub labels: Labels,
    /// The edges that came with the rewards: a puzzle's `adj`, or the grid of an array with three axes.
    pub implied_edges: Option<Edges>,
    /// Puzzle text starts at place 1 unless told otherwise, and its answer is given as N, M and K.
    pub is_puzzle: bool,
    /// What kind of file it came from, and what was taken for what, a line each.
    pub form: Vec<String>,
    /// Whether the columns may be different quantities, such as a price and a temperature. Any that have names may
    /// be, unless the user named the column that the names came from. Planning then needs to be told that they are places.
    pub may_be_quantities: bool,
    /// Why some place may have been made from the others, as an average is. It is an error to plan with it.
    pub doubt: Option<Message>,
    /// Where a file first holds −∞, and +∞. Such cells are closed, so that the others can stay exact.
    pub infinities: [Option<String>; 2],
    pub notes: Vec<Message>,
    /// The time that the user has asked to plan.
    pub horizon: Horizon,
    /// The cells before the steps that lie only partly within the horizon were closed or dropped, if any were.
    pub uncut: Option<Arc<Table>>,
    /// The reading options, by name, that may also settle a doubt about the file of a series that goes with this table.
    pub shared_options: Vec<(&'static str, String)>,
    /// The headings of the columns of rewards, where those are not the names of the places: one for all places, or
    /// one for each.
    pub headings: Vec<String>,
    /// The intervals, in ticks, of the values that are repeated because they last longer than a step. There is one
    /// sorted list for all places, or one for each. An amount belongs to its whole interval, not to each step of it.
    pub long_intervals: Vec<Vec<Range<i64>>>,
    /// Whether the user said that a missing value is 0. A series of demand or generation is then 0 in its gaps too.
    pub missing_is_zero: bool,
    /// Whether the file said when each step ends. A meter's reading is then the one at the end of its step.
    pub has_ends: bool,
    /// Whether the times are taken for starts only because nothing shows that they are ends.
    pub may_have_ends: bool,
    /// Whether the user chose these places with `only`. As a series of demand or generation, they are then added up.
    pub are_places_chosen: bool,
}

impl Table {
    /// A table with one row a step, and places named `1`, `2`, …
    ///
    /// Numbers are kept as written, so `0.1` is exactly a tenth, and NaN is closed. For large arrays,
    /// [`from_cells`](Self::from_cells) is much faster.
    ///
    /// # Errors
    /// If there are no cells, or the rows differ in length.
    pub fn from_rows<N: Into<Number>>(rows: impl IntoIterator<Item = impl IntoIterator<Item = N>>) -> Result<Self> {
        let rows: Vec<Vec<Number>> = rows.into_iter().map(|row| row.into_iter().map(N::into).collect()).collect();
        let places = rows.first().map_or(0, Vec::len);
        if let Some(step) = rows.iter().position(|row| row.len() != places) {
            let found = rows[step].len();
            return Err(Error::input(format!("row {step} has {found} rewards, but row 0 has {places}")));
        }
        let numbers = rows.concat();
        let decimals = numbers.iter().filter_map(|number| Some(number.as_exact()?.1)).max().unwrap_or(0);
        let decimals = decimals.min(MOST_DECIMALS);
        let units = numbers.iter().map(|n| if n.to_f64().is_nan() { Some(i128::MIN) } else { n.units(decimals) });
        let (cells, format) = match units.collect::<Option<Vec<i128>>>() {
            Some(units) => (units.into(), Format::new(CellType::I128).decimals(decimals).least_is_closed()),
            None => (numbers.iter().map(|n| n.to_f64()).collect::<Vec<_>>().into(), Format::new(CellType::F64)),
        };
        Self::from_source(Stored { cells, format, places }, rows.len(), places)
    }

    /// A table that takes over a vector of cells, step by step, with places named `1`, `2`, …
    ///
    /// Doubles are summed as doubles, and NaN is closed.
    ///
    /// # Errors
    /// If there are no cells, or they do not fill whole steps.
    pub fn from_cells(cells: impl Into<Cells<'static>>, places: usize) -> Result<Self> {
        let cells = cells.into();
        if !cells.len().is_multiple_of(places) {
            return Err(Error::input(format!("{} cells do not make whole steps of {places} places", cells.len())));
        }
        let steps = cells.len() / places.max(1);
        let format = Format::new(cells.cell_type());
        Self::from_source(Stored { cells, format, places }, steps, places)
    }

    /// A table that reads its cells from `source` as they are needed, with places named `1`, `2`, …
    ///
    /// # Errors
    /// If there are no steps or no places, more than two billion of either, or more than nine decimals.
    pub fn from_source(source: impl Source + 'static, steps: usize, places: usize) -> Result<Self> {
        let format = source.format();
        if steps == 0 || places == 0 {
            return Err(Error::input(format!("the table is empty: it has {steps} steps and {places} places")));
        }
        if steps.max(places) > LONGEST_SIDE {
            let size = format!("the table has {steps} steps and {places} places");
            return Err(Error::new(ErrorKind::TooLarge, format!("{size}; the limit is {LONGEST_SIDE} of each")));
        }
        if format.decimals > MOST_DECIMALS {
            return Err(Error::input(format!("cells have at most {MOST_DECIMALS} decimals, not {}", format.decimals)));
        }
        let places = Places::numbered(places, 1);
        let labels = Labels::numbered(steps);
        Ok(Self {
            source: Arc::new(source),
            format,
            places,
            labels,
            implied_edges: None,
            is_puzzle: false,
            form: vec![],
            may_be_quantities: false,
            doubt: None,
            infinities: [None, None],
            notes: vec![],
            horizon: Horizon::default(),
            uncut: None,
            shared_options: vec![],
            headings: vec![],
            long_intervals: vec![],
            missing_is_zero: false,
            has_ends: false,
            may_have_ends: false,
            are_places_chosen: false,
        })
    }

    /// Names the places. To plan a route between named places, say how they adjoin or give a rule about moving.
    ///
    /// # Errors
    /// If there is not one name for each place.
    pub fn with_places(self, places: Places) -> Result<Self> {
        if places.count() != self.places.count() {
            return Err(Error::input(format!(
                "{} names were given for {} places",
                places.count(),
                self.places.count()
            )));
        }
        Ok(Self { may_be_quantities: places.is_named(), places, ..self })
    }

    /// Labels the steps.
    ///
    /// # Errors
    /// If there is not one label for each step.
    pub fn with_labels(self, labels: Labels) -> Result<Self> {
        if labels.count() != self.steps() {
            return Err(Error::input(format!("{} labels were given for {} steps", labels.count(), self.steps())));
        }
        Ok(Self { labels, uncut: None, long_intervals: Vec::new(), ..self })
    }

    /// How many steps there are.
    pub fn steps(&self) -> usize {
        self.labels.count()
    }

    /// The places.
    pub fn places(&self) -> &Places {
        &self.places
    }

    /// The labels of the steps.
    pub fn labels(&self) -> &Labels {
        &self.labels
    }

    /// What was guessed or left out while reading.
    pub fn notes(&self) -> &[Message] {
        &self.notes
    }

    /// The reward of one cell, or `None` if it is closed. It reads that whole step from the source.
    ///
    /// # Errors
    /// If the cell is outside the table, or the source fails.
    pub fn reward(&self, step: Step, place: Place) -> Result<Option<Number>> {
        if step.0 >= self.steps() || place.0 >= self.places.count() {
            return Err(Error::input(format!("the table has no cell at step {}, place {}", step.0, place.0)));
        }
        Ok(self.read(step.0..step.0 + 1)?.reward(place.0, self.format))
    }

    /// The reward of every place on one step, with `None` where it is closed.
    ///
    /// # Errors
    /// If the step is outside the table, or the source fails.
    pub fn rewards(&self, step: Step) -> Result<Vec<Option<Number>>> {
        if step.0 >= self.steps() {
            return Err(Error::input(format!("the table has no step {}", step.0)));
        }
        let cells = self.read(step.0..step.0 + 1)?;
        Ok((0..cells.len()).map(|place| cells.reward(place, self.format)).collect())
    }

    /// This table with each place's rewards multiplied by 10 to the power that is given for it.
    pub fn scaled(&self, exponents: &[i32]) -> Self {
        let source = Scaled::new(self.source.clone(), exponents);
        let uncut = self.uncut.as_ref().map(|uncut| Arc::new(uncut.scaled(exponents)));
        Self { format: source.format(), source: Arc::new(source), uncut, ..self.clone() }
    }
}

/// For gamblor's own crates. These may change in any release.
impl Table {
    /// The headings that the rewards came from, which may show their unit: those of the columns of values, or else
    /// the names of the places. There are none if the places have no names.
    pub fn headings(&self) -> Vec<String> {
        match self.headings.is_empty() && self.places.is_named() {
            true => self.places.names().map(String::from).collect(),
            false => self.headings.clone(),
        }
    }

    /// The cells of some steps, checked to be what the source promised.
    pub fn read(&self, steps: Range<usize>) -> Result<Cells<'_>> {
        let expected = (steps.len() * self.places.count(), self.format.cell_type);
        let cells = self.source.read(steps)?;
        let found = (cells.len(), cells.cell_type());
        if found != expected {
            return Err(Error::input(format!("the source gave {found:?} cells where {expected:?} were due")));
        }
        Ok(cells)
    }

    /// The place that has all the rewards, as a forecast has beside an empty column for what came to pass. It is the
    /// first if no cell is open.
    pub fn only_open_place(&self) -> Option<Place> {
        let mut open = None;
        for step in (0..self.steps()).map(Step) {
            let rewards = self.rewards(step).ok()?;
            if (0..rewards.len()).any(|place| rewards[place].is_some() && *open.get_or_insert(place) != place) {
                return None;
            }
        }
        Some(Place(open.unwrap_or(0)))
    }

    /// The interval of the place's value at this tick, if that value lasts longer than a step.
    pub fn long_interval(&self, place: Place, tick: i64) -> Option<Range<i64>> {
        let intervals = self.long_intervals.get(if self.long_intervals.len() == 1 { 0 } else { place.0 })?;
        let next = intervals.get(intervals.partition_point(|interval| interval.end <= tick))?;
        next.contains(&tick).then(|| next.clone())
    }

    /// How many steps to read at a time.
    pub fn block_steps(&self) -> usize {
        BLOCK_CELLS.div_ceil(self.places.count())
    }
}

impl fmt::Debug for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Table")
            .field("steps", &self.steps())
            .field("places", &self.places.count())
            .finish_non_exhaustive()
    }
}
