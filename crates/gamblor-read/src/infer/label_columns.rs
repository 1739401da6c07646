//! Which columns label the steps.

use gamblor_table::labels::Extent;

use super::head::Head;
use super::time_column::{self, TimeColumn};
use super::words::{self, TimePart};
use crate::cell::Kind;
use crate::file_info::RowKind;
use crate::selection;
use crate::wording::*;

/// The columns that the option `time` names: one, or several joined by `+`.
pub(super) fn named(time: &str, head: &Head) -> Result<Vec<usize>> {
    let column = |name: &str| selection::column("time", name.trim(), &head.names);
    let mut parts = match column(time) {
        Err(_) if time.contains('+') => time.split('+').map(column).collect::<Result<Vec<_>>>()?,
        only => vec![only?],
    };
    let is_date = |column| TimeColumn::of(head, column).is_some_and(|times| times.extent != Extent::Clock);
    if parts.len() == 2 && is_date(parts[1]) {
        parts.reverse();
    }
    Ok(parts)
}

/// The columns that label the steps, among those that are `free`. There are none if the steps have no labels.
pub(super) fn guess(head: &Head, free: &[usize], place: Option<usize>) -> Vec<usize> {
    let search = Search::new(head, free, place);
    let (clocks, dates): (Vec<_>, Vec<_>) =
        search.time_columns().into_iter().partition(|times| times.extent == Extent::Clock);
    let clock = search.clock(&clocks, dates.first());
    let time_of_day = clock.map_or_else(|| search.hour_and_minute(), |clock| vec![clock]);
    search
        .date(&dates, clock, &time_of_day)
        .or_else(|| search.count_of_time())
        .or_else(|| search.year_month_day(&time_of_day))
        .or_else(|| search.index_levels())
        .or_else(|| search.headed_as_steps(clock))
        .unwrap_or_else(|| Vec::from_iter(search.unheaded()))
}

struct Search<'a> {
    head: &'a Head<'a>,
    candidates: Vec<usize>,
    /// The columns that may name the places. Rows with one label may differ in these.
    places: Vec<usize>,
}

impl<'a> Search<'a> {
    fn new(head: &'a Head, free: &[usize], place: Option<usize>) -> Self {
        let is_kept_as_place = |column: usize| {
            let meaning = head.meanings[column];
            let may_be_place = meaning.ambiguous || !(head.is_nameless(column) || meaning.step);
            head.is_number(column) && head.is_kept(column) && may_be_place
        };
        // In a table of many places, labels that are numbers stand at one edge.
        let is_at_edge = |at: usize| at < 32 || at + 8 > free.len();
        let may_label = |&at: &usize| is_at_edge(at) || !matches!(head.kinds[free[at]], Kind::Number | Kind::Empty);
        let candidates = (0..free.len()).filter(may_label).map(|at| free[at]);
        let candidates: Vec<usize> = candidates.filter(|&column| !is_kept_as_place(column)).collect();
        // A row's number or its hour would tell any rows apart, and is no place.
        let may_name_places = |&column: &usize| {
            let is_named = head.is_text(column) || head.meanings[column].place || head.meanings[column].code;
            is_named && !head.is_remark(column) && !head.holds_hours(column) && head.repeats(&[column]) > 0
        };
        let places = match place {
            Some(place) => vec![place],
            None => candidates.iter().copied().filter(may_name_places).take(4).collect(),
        };
        Self { head, candidates, places }
    }

    fn find(&self, test: impl Fn(usize) -> bool) -> Option<usize> {
        self.candidates.iter().copied().find(|&column| test(column))
    }

    fn part(&self, part: TimePart) -> Option<usize> {
        self.find(|column| self.head.meanings[column].part == Some(part) && self.head.kinds[column] != Kind::Empty)
    }

    fn is_from_0_to(&self, column: usize, most: i64) -> bool {
        self.head.integers(column).is_some_and(|all| all.iter().all(|number| (0..=most).contains(number)))
    }

    /// How many rows would share both their label and their place.
    fn repeats(&self, label: &[usize]) -> usize {
        self.head.repeats(&[label, &self.places].concat())
    }

    /// Those in words come before those in numbers.
    fn time_columns(&self) -> Vec<TimeColumn> {
        let found = self.candidates.iter().filter_map(|&column| TimeColumn::of(self.head, column));
        let mut found: Vec<TimeColumn> = found.take(12).collect();
        found.sort_by_key(|times| self.head.kinds[times.column] != Kind::Time);
        found
    }

    /// The column of times of day, such as `17:00` or `Hour17`.
    fn clock(&self, clocks: &[TimeColumn], date: Option<&TimeColumn>) -> Option<usize> {
        let repeats = |clock: &TimeColumn| {
            self.repeats(&Vec::from_iter(date.into_iter().chain([clock]).map(|times| times.column)))
        };
        let chosen = time_column::choose(self.head, clocks, repeats).map(|clock| clock.column);
        chosen.or_else(|| self.find(|column| self.head.is_text(column) && self.head.holds_hours(column)))
    }

    /// The columns that give the time of day in numbers, if any do.
    fn hour_and_minute(&self) -> Vec<usize> {
        let meanings = &self.head.meanings;
        let is_hour = |column: usize| (meanings[column].hour || meanings[column].date) && self.is_from_0_to(column, 25);
        let Some(hour) = self.find(is_hour) else { return Vec::new() };
        let minute = self.part(TimePart::Minute).filter(|&minute| self.is_from_0_to(minute, 59));
        [hour].into_iter().chain(minute).collect()
    }

    /// A column of dates, with the time of day if it needs one.
    fn date(&self, dates: &[TimeColumn], clock: Option<usize>, time_of_day: &[usize]) -> Option<Vec<usize>> {
        let label = |date: &TimeColumn| {
            let needs_time = || self.head.repeats(&[date.column]) > 0 || clock == Some(date.column + 1);
            let mut label = vec![date.column];
            if date.extent == Extent::Days(1) && needs_time() {
                label.extend(time_of_day);
            }
            label
        };
        time_column::choose(self.head, dates, |date| self.repeats(&label(date))).map(label)
    }

    /// Large whole numbers under a heading such as `timestamp`.
    fn count_of_time(&self) -> Option<Vec<usize>> {
        let head = self.head;
        let is_large = |column: usize| head.integers(column).is_some() && !self.is_from_0_to(column, 9999);
        self.find(|column| head.meanings[column].date && is_large(column)).map(|column| vec![column])
    }

    fn year_month_day(&self, time_of_day: &[usize]) -> Option<Vec<usize>> {
        let head = self.head;
        let year = self.part(TimePart::Year)?;
        let month = self.part(TimePart::Month)?;
        if head.meanings[month].ambiguous && !head.is_text(month) {
            // Beside a year, `MO` may be Missouri.
            let is_state = head.is_among_initials(month) && head.repeats(&[year]) == 0 && head.rows.len() > 1;
            if is_state || !self.is_from_0_to(month, 12) {
                return None;
            }
        }
        let mut label = vec![year, month];
        if let Some(day) = self.part(TimePart::Day) {
            label.push(day);
            label.extend(time_of_day);
        }
        Some(label)
    }

    /// The levels of an index, less those that name places.
    fn levels(&self) -> Vec<usize> {
        let head = self.head;
        let keys: Vec<usize> = head.info.keys.iter().copied().filter(|key| self.candidates.contains(key)).collect();
        keys.iter().copied().filter(|&key| keys.len() == 1 || !head.is_text(key) || head.meanings[key].step).collect()
    }

    /// An index that is sure to label the steps: one of several levels, or a frame's.
    fn index_levels(&self) -> Option<Vec<usize>> {
        let least = if self.head.info.rows == RowKind::Frame { 1 } else { 2 };
        Some(self.levels()).filter(|levels| levels.len() >= least)
    }

    /// Whether some column of text may name places, so that the table may be a long one.
    fn has_names(&self) -> bool {
        self.find(|column| self.head.is_text(column) && !self.head.is_remark(column)).is_some()
    }

    fn first_named(&self) -> Option<usize> {
        self.find(|column| !self.head.is_nameless(column))
    }

    /// Whether a heading such as `Day` names a place in a wide table.
    fn is_place(&self, column: usize) -> bool {
        !self.has_names() && self.head.only_sounds_like_steps(column)
    }

    /// A column headed `step`, `day` or the like, or else the time of day.
    fn headed_as_steps(&self, clock: Option<usize>) -> Option<Vec<usize>> {
        let head = self.head;
        let is_believable = |column: usize| {
            Some(column) == self.first_named() || head.is_text(column) || self.has_names() || head.is_orderly(column)
        };
        let headed = self.find(|column| {
            let is_filled = head.kinds[column] != Kind::Empty;
            head.meanings[column].step && is_filled && is_believable(column) && !self.is_place(column)
        });
        let is_another_clock = |column: usize| clock.is_some() && head.kinds[column] == Kind::Time;
        let coarse = headed.filter(|&column| !is_another_clock(column)).or(clock)?;
        // In `day,hour`, the first alone does not tell the rows apart.
        let fine = self.find(|column| column > coarse && (head.meanings[column].step || Some(column) == clock));
        let fine = fine.filter(|&fine| head.repeats(&[coarse, fine]) < head.repeats(&[coarse]));
        Some([coarse].into_iter().chain(fine).collect())
    }

    /// A column that labels the steps by its values or its position, though its heading does not say so.
    fn unheaded(&self) -> Option<usize> {
        let head = self.head;
        let text_after_index = || match self.candidates[..] {
            [index, text, ..] if head.is_text(text) && head.is_index(index) && head.is_nameless(index) => Some(text),
            _ => None,
        };
        self.find(|column| head.is_text(column) && head.mostly(column, words::is_like_a_step))
            .or_else(|| self.counter())
            .or_else(text_after_index)
            .or_else(|| self.levels().first().copied().filter(|&level| !head.is_text(level)))
            .or_else(|| self.candidates.first().copied().filter(|&column| self.labels_by_position(column)))
    }

    /// A first column headed `id` or `t` whose numbers count, or any `t` in a long table.
    fn counter(&self) -> Option<usize> {
        let head = self.head;
        let has_names = self.has_names();
        let first = self.first_named();
        let counts = |column: usize| {
            let meaning = head.meanings[column];
            let is_numbering = head.is_index(column) || (head.is_orderly(column) && head.rows.len() > 5);
            let is_clock = meaning.clock && head.is_number(column) && (has_names || head.rises(column));
            is_clock || (meaning.counter && !self.is_place(column) && is_numbering)
        };
        self.find(|column| (Some(column) == first && counts(column)) || (has_names && head.name(column) == "t"))
    }

    /// Whether the first column labels the steps. One headed `name` does only if an option says where the places are.
    fn labels_by_position(&self, column: usize) -> bool {
        let head = self.head;
        let may_name_places = head.meanings[column].place && head.options.places_in.is_none();
        words::is_unnamed(head.name(column)) || (head.is_text(column) && !may_name_places)
    }
}
