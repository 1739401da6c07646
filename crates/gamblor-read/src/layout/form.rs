//! Which form a table has, and what each of its columns is for.

use super::columns::Columns;
use super::{Form, by_place, doubts, label, words};
use crate::cell::Kind;
use crate::{Options, PlacesIn, Repeats, selection};
use gamblor_table::names::listing;
use gamblor_table::{Error, Message, Result};

pub(super) struct Chooser<'a> {
    pub(super) columns: &'a Columns<'a>,
    pub(super) options: &'a Options,
    /// Whether the file is one of several, and so holds one place.
    pub(super) one_of_several: bool,
    pub(super) notes: &'a mut Vec<Message>,
}

impl Chooser<'_> {
    pub(super) fn form(&mut self) -> Result<Form> {
        let (columns, options) = (self.columns, self.options);
        let named = |option, name: &Option<String>| {
            name.as_ref().map(|name| selection::one(option, "column", name, &columns.names)).transpose()
        };
        let (place, value) = (named("place", &options.place)?, named("value", &options.value)?);
        let time = options.time.as_ref().map(|time| label::named(time, columns)).transpose()?;
        if (place.is_some() && place == value)
            || time.iter().flatten().any(|&column| [place, value].contains(&Some(column)))
        {
            return Err(Error::worded(|shell| {
                let [time, place, value] = ["time", "place", "value"].map(|option| shell.option(option));
                format!("{time}, {place} and {value} must name different columns")
            }));
        }
        let by_row = time.is_none() && value.is_none() && !self.one_of_several;
        if by_row && let Some(form) = by_place::form(columns, options, place, self.notes)? {
            return Ok(form);
        }
        let mut free: Vec<usize> = columns.used().filter(|&column| ![place, value].contains(&Some(column))).collect();
        let label = time.unwrap_or_else(|| label::guess(columns, &free, options));
        free.retain(|column| !label.contains(column));
        let place = match place {
            None if !self.one_of_several && options.places_in.is_none() => {
                self.place(&label, &free, value.is_some())?
            }
            place => place,
        };
        let values: Vec<usize> =
            free.iter().copied().filter(|&column| Some(column) != place && self.is_value(column, &label)).collect();
        let counts = options.repeats == Some(Repeats::Count);
        if place.is_none() && value.is_none() && !self.one_of_several && !(counts && values.is_empty()) {
            self.refuse_unsure_place(&label, &free, &values)?;
            return self.wide(label, values);
        }
        let filled: Vec<usize> =
            values.iter().copied().filter(|&column| columns.kinds[column] != Kind::Empty).collect();
        let value = match (value, if filled.is_empty() { &values[..] } else { &filled[..] }) {
            (Some(value), _) => Some(value),
            (None, &[only]) => Some(only),
            (None, _) if counts => None,
            (None, others) => {
                let form =
                    if self.one_of_several { "each of several files holds one place" } else { "it has one row a cell" };
                let others = listing(others.iter().map(|&column| columns.names[column]), "and");
                return Err(Error::worded(|s| {
                    format!(
                        "{form}, so name the column of rewards with {}; the numbers are in {others}",
                        s.option("value")
                    )
                }));
            }
        };
        if label.is_empty() && place.is_some() {
            return Err(Error::worded(|s| {
                format!("it has one row a cell, so name the column of steps with {}", s.option("time"))
            }));
        }
        Ok(Form::Long { label, place, value })
    }

    /// Whether a column holds rewards, and not an index, a code or a part of the time.
    fn is_value(&self, column: usize, label: &[usize]) -> bool {
        let (columns, name) = (self.columns, self.columns.names[column]);
        (columns.holds_values(column) && !columns.is_aside(column, label))
            || (!name.is_empty() && self.options.keeps(name))
    }

    /// The column that names the places, if the table is a long one.
    fn place(&self, label: &[usize], free: &[usize], has_value: bool) -> Result<Option<usize>> {
        let columns = self.columns;
        let repeats = columns.repeats(label);
        let one_value = has_value || free.iter().filter(|&&column| self.is_value(column, label)).take(2).count() == 1;
        let with = |column: usize| columns.repeats(&[label, &[column]].concat());
        let is_candidate = |&column: &usize| {
            let (name, is_text) = (columns.names[column], columns.kinds[column] == Kind::Text);
            let share = if one_value { 10 } else { 4 };
            let tells_apart = !label.is_empty() && repeats * share >= columns.row_count() && with(column) < repeats;
            let constant = columns.repeats(&[column]) + 1 == columns.row_count();
            match columns.kinds[column] {
                Kind::Text | Kind::Number if columns.headed && words::is_place(name) => {
                    is_text || tells_apart || constant
                }
                Kind::Number => {
                    tells_apart && (words::is_code(name) || words::is_counter(name)) && !columns.is_index(column)
                }
                // A table that is sorted by place may show only one of them in its head.
                Kind::Text => {
                    let sorted = constant && one_value && columns.row_count() > 900;
                    let coded = words::is_code(name) && one_value;
                    !columns.is_remark(column)
                        && (tells_apart || sorted || coded || (label.is_empty() && columns.repeats(&[column]) > 0))
                }
                _ => false,
            }
        };
        let rank = |&column: &usize| {
            (with(column), columns.kinds[column] != Kind::Text, !words::is_place(columns.names[column]))
        };
        let mut candidates: Vec<usize> = free.iter().take(200).copied().filter(is_candidate).collect();
        candidates.sort_by_key(|column| (rank(column), words::is_code(columns.names[*column])));
        match candidates[..] {
            [best, next, ..]
                if rank(&best) == rank(&next)
                    && columns.repeats(&[best, next]) != columns.repeats(&[best]).max(columns.repeats(&[next])) =>
            {
                let both = listing([best, next].map(|column| columns.names[column]), "or");
                Err(Error::worded(|s| {
                    format!("the places may be in {both}; name the column with {}", s.option("place"))
                }))
            }
            _ => Ok(candidates.first().copied()),
        }
    }

    /// `date,who,takings` with no date twice may be a sparse long table, or one place with a remark on each row.
    fn refuse_unsure_place(&self, label: &[usize], free: &[usize], values: &[usize]) -> Result<()> {
        let (columns, &[value]) = (self.columns, values) else { return Ok(()) };
        let varies = |column: usize| columns.repeats(&[column]) + 1 < columns.row_count();
        let may_name =
            |&&column: &&usize| columns.kinds[column] == Kind::Text && !columns.is_remark(column) && varies(column);
        match free.iter().take_while(|&&column| column < value).find(may_name) {
            Some(&text) if !label.is_empty() && self.options.places_in.is_none() => Err(Error::worded(|shell| {
                let (place, value) =
                    (shell.setting("place", columns.names[text]), shell.setting("value", columns.names[value]));
                format!(
                    "a column of text may name places; give {place} if it does, or {value} if the file is one place"
                )
            })),
            _ => Ok(()),
        }
    }

    fn wide(&mut self, label: Vec<usize>, places: Vec<usize>) -> Result<Form> {
        let (columns, sure) = (self.columns, self.options.places_in.is_some() || self.options.time.is_some());
        if places.is_empty() {
            return Err(Error::input("no column holds numbers"));
        }
        match label[..] {
            [label] if columns.kinds[label] == Kind::Text && !sure && !columns.mostly(label, words::is_like_a_step) => {
                let (name, example) = (columns.names[label], columns.cells(label).next().unwrap_or_default());
                let known = columns.headed && words::is_step(name);
                let numeric = columns.mostly(label, |cell| Kind::of(cell) == Kind::Garbled);
                if !numeric && (columns.repeats(&[label]) > 0 || !columns.headed) {
                    return Err(Error::worded(|s| {
                        let [rows, columns] =
                            [PlacesIn::Rows, PlacesIn::Columns].map(|way| s.setting("places-in", way));
                        let [time, place] = ["time", "place"].map(|option| s.option(option));
                        let cures = format!("give {rows} or {columns}, or {time} and {place} for a long table");
                        format!("\"{example}\" may be a place or a step; {cures}")
                    }));
                }
                self.notes.extend((!known && !numeric).then(|| {
                    Message::new(|s| {
                        format!(
                            "\"{example}\" is taken for a step; if it is a place, give {}",
                            s.setting("places-in", PlacesIn::Rows)
                        )
                    })
                }));
            }
            _ => self.notes.extend(doubts::label_or_place(columns, &label, &places, self.options)),
        }
        Ok(Form::Wide { label, places })
    }
}
