//! The wide table that is transposed: one row a place.

use super::head::Head;
use super::roles::{Form, Roles};
use super::time_spelling::holds_times_as_numbers;
use super::totals::is_total;
use super::value_columns::{at_least_one, is_numeric};
use super::words;
use crate::PlacesIn;
use crate::cell::Kind;
use crate::wording::*;

/// The roles, if the table has this form. `place` is the column that an option says the names are in.
pub(super) fn roles(head: &Head, place: Option<usize>, notes: &mut Vec<Message>) -> Result<Option<Roles>> {
    let header = Header::new(head, place.or_else(|| column_of_names(head)));
    let is_transposed = match head.options.places_in {
        Some(stated) => stated == PlacesIn::Rows,
        None => header.labels_steps()?,
    };
    if !is_transposed {
        return Ok(None);
    }
    if head.options.places_in.is_none() && header.times == 0 {
        let remedy = setting("places-in", PlacesIn::Columns);
        notes.push(say!("going by the header, each row is taken for a place; if it is a step, give {}", remedy));
    }
    let place = header.names.or_else(|| header.column_of_codes());
    let values = header.values.iter().copied().filter(|&column| Some(column) != place && header.is_step(column));
    Ok(Some(Roles { form: Form::ByPlace, label: Vec::new(), place, values: at_least_one(head, values.collect())? }))
}

/// The header, looked at as a row of labels.
struct Header<'a> {
    head: &'a Head<'a>,
    /// The column that would name the places.
    names: Option<usize>,
    /// The first column, not counting an index.
    first: Option<usize>,
    /// The columns that would be steps.
    values: Vec<usize>,
    /// How many of those are headed by a time.
    times: usize,
    /// How many are headed by a label of any kind, such as `3` or `Mon`.
    labels: usize,
}

impl<'a> Header<'a> {
    fn new(head: &'a Head, names: Option<usize>) -> Self {
        let is_value = |&column: &usize| is_numeric(head, column) || head.meanings[column].is_time;
        let values: Vec<usize> = head.used().filter(|&column| Some(column) != names).filter(is_value).collect();
        Self {
            head,
            names,
            first: head.used().find(|&column| !(head.is_nameless(column) && head.is_index(column))),
            times: values.iter().filter(|&&column| head.meanings[column].is_time).count(),
            labels: values.iter().filter(|&&column| head.meanings[column].is_label).count(),
            values,
        }
    }

    fn labels_steps(&self) -> Result<bool> {
        let head = self.head;
        if self.times > 0 && self.times * 3 >= self.values.len() {
            if self.first.is_some_and(|first| head.kinds[first] == Kind::Time) {
                let choices = [PlacesIn::Rows, PlacesIn::Columns, PlacesIn::Neither];
                let [rows, columns, none] = choices.map(|places| setting("places-in", places));
                let remedy = say!("say which are the places, with {}, {} or {}", rows, columns, none);
                return Err(fault!("its rows and its columns are both times; {}", remedy));
            }
            return Ok(true);
        }
        if head.used().any(|column| self.labels_rows(column)) {
            return Ok(false);
        }
        Ok(match self.names {
            Some(names) if head.meanings[names].place && head.repeats(&[names]) == 0 => true,
            Some(_) => self.labels > 1 && self.labels * 2 >= self.values.len(),
            // All headings are labels but the first, which stands over the places' codes.
            None => {
                let has_codes = self.first.is_some_and(|first| head.meanings[first].place);
                has_codes && self.labels > 1 && self.labels + 1 == self.values.len()
            }
        })
    }

    /// Whether a column labels the rows as steps.
    fn labels_rows(&self, column: usize) -> bool {
        let head = self.head;
        let is_headed_so = head.meanings[column].step || head.names[column] == "t";
        match head.kinds[column] {
            Kind::Time => true,
            Kind::Text if Some(column) == self.names => {
                // Over the names, `day` may head the row of days beside it, if those are 1, 2, 3.
                let heads_the_row = head.names.get(column + 1).is_some_and(|name| name == "0" || name == "1");
                let has_figures = || head.mostly(column, |cell| Kind::of(cell) == Kind::Malformed);
                head.mostly(column, words::is_like_a_step) || (is_headed_so && (!heads_the_row || has_figures()))
            }
            _ => is_headed_so || holds_times_as_numbers(head, column),
        }
    }

    /// With no names in words, the places are known by their codes, or else by an index.
    fn column_of_codes(&self) -> Option<usize> {
        let head = self.head;
        let holds_codes = |&column: &usize| {
            let meaning = head.meanings[column];
            head.kinds[column] == Kind::Time || meaning.place || (self.labels > 0 && !meaning.is_label)
        };
        self.first.filter(holds_codes).or(head.used().next().filter(|&index| head.is_nameless(index)))
    }

    /// A total counts as a step here, so that it is later left out with a note.
    fn is_step(&self, column: usize) -> bool {
        let name = &self.head.names[column];
        let meaning = self.head.meanings[column];
        if !self.head.has_header || self.head.is_kept(column) || is_total(name) {
            true
        } else if self.times > 0 {
            matches!(Kind::of(name), Kind::Time | Kind::Malformed)
        } else {
            !name.is_empty() && !meaning.code && !meaning.counter && (self.labels < 2 || meaning.is_label)
        }
    }
}

/// The column of text that would best name the places.
fn column_of_names(head: &Head) -> Option<usize> {
    let texts = head.used().filter(|&column| head.is_text(column) && !head.meanings[column].is_time);
    texts.take(8).min_by_key(|&column| {
        let meaning = head.meanings[column];
        (meaning.remark, head.repeats(&[column]) > 0, meaning.code || meaning.counter, !meaning.place)
    })
}
