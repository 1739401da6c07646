//! Which of a table's places stay: not totals, nor those that the options drop.

use std::collections::HashSet;

use gamblor_table::shown_unit::ShownUnit;

use super::head::Head;
use super::roles::{Form, Roles};
use super::{totals, words};
use crate::cell::{Kind, RowBuf};
use crate::evidence::Sample;
use crate::wording::*;
use crate::{Options, selection};

/// Which of some names stay, and what is to be said of that.
pub(crate) struct PlaceChoice {
    pub(crate) stays: Vec<bool>,
    /// Why one that stays may be no place.
    pub(crate) doubt: Option<Message>,
    pub(crate) notes: Vec<Message>,
}

/// What a name and its values together suggest.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Verdict {
    Ordinary,
    Total,
    /// Its values are the sum of the others, but its name is an ordinary one.
    EqualsSum,
    /// Its name hints at a total, but its values are not the sum of the others.
    NamedLikeTotal,
}

impl PlaceChoice {
    /// Leaves out the totals, and whatever the options drop. An option may name one of the `others`, which are out already.
    pub(crate) fn of_places(names: &[String], others: &[&str], sample: &Sample, options: &Options) -> Result<Self> {
        let all: Vec<&str> = names.iter().map(String::as_str).chain(others.iter().copied()).collect();
        let mut stays = options.selected(&all)?;
        stays.truncate(names.len());
        let mut choice = Self::without_totals(names, stays, true, sample, options)?;
        let staying: Vec<&str> = (0..names.len()).filter(|&at| choice.stays[at]).map(|at| all[at]).collect();
        choice.doubt = summary_among(&staying, options);
        Ok(choice)
    }

    /// Leaves out the totals among names that `are_places`, or else are steps.
    fn without_totals(
        names: &[String],
        mut stays: Vec<bool>,
        are_places: bool,
        sample: &Sample,
        options: &Options,
    ) -> Result<Self> {
        let mut verdicts = verdicts(names, sample, options)?;
        for (at, verdict) in verdicts.iter_mut().enumerate() {
            if !stays[at] || options.keeps(&names[at]) {
                *verdict = Verdict::Ordinary;
            }
            stays[at] &= *verdict != Verdict::Total;
        }
        if !stays.contains(&true) {
            return Err(selection::none_left());
        }
        Ok(Self { stays, doubt: None, notes: notes(names, &verdicts, are_places) })
    }
}

fn verdicts(names: &[String], sample: &Sample, options: &Options) -> Result<Vec<Verdict>> {
    let named = totals::totals(names);
    let mut hinted = Vec::with_capacity(names.len());
    for (at, name) in names.iter().enumerate() {
        options.resources.report("looking", at as u64, names.len() as u64)?;
        hinted.push(totals::hints_at_total(name));
    }
    // A name that hints at a total may or may not be one of the terms, so both sums are tried.
    let with_hinted = sample.sums(&Vec::from_iter((0..names.len()).map(|at| !named[at])));
    let without_hinted = sample.sums(&Vec::from_iter((0..names.len()).map(|at| !named[at] && !hinted[at])));
    let are_all_hinted = !hinted.contains(&false);
    let verdict = |at: usize| {
        let agreeing_steps = with_hinted[at].max(without_hinted[at]);
        if named[at] || (hinted[at] && agreeing_steps > 0) {
            Verdict::Total
        } else if agreeing_steps > 1 {
            Verdict::EqualsSum
        } else if hinted[at] && !are_all_hinted && !names[at].contains('+') {
            Verdict::NamedLikeTotal
        } else {
            Verdict::Ordinary
        }
    };
    Ok((0..names.len()).map(verdict).collect())
}

fn notes(names: &[String], verdicts: &[Verdict], are_places: bool) -> Vec<Message> {
    let listed = |verdict| {
        let those: Vec<&String> = (0..names.len()).filter(|&at| verdicts[at] == verdict).map(|at| &names[at]).collect();
        // What is true of all the names marks none of them out.
        all_of(&those).filter(|_| those.len() < names.len())
    };
    let prefix = if are_places { "" } else { "the step " };
    let others = if are_places { "places" } else { "steps" };
    let remedy = if are_places { say!("see {}", option("exclude")) } else { say!("if it is a total, name it so") };
    let left_out = |names| say!("left out {prefix}{names} as a total; {} keeps one", option("keep"));
    let equal = |names| say!("{prefix}{names} equals the sum of the others, and is kept; {}", remedy);
    let hinted = |names| say!("{prefix}{names} may be made from other {others}, and is kept; {}", remedy);
    let notes = [
        listed(Verdict::Total).map(left_out),
        listed(Verdict::EqualsSum).map(equal),
        listed(Verdict::NamedLikeTotal).map(hinted),
    ];
    notes.into_iter().flatten().collect()
}

/// The refusal of a place named `Max`, `Average` or the like, which is probably made from the others.
fn summary_among(places: &[&str], options: &Options) -> Option<Message> {
    // In `North mean, South mean`, the word says what all of the places hold.
    let shared = words::summary_word(places[0]);
    if places.iter().all(|name| words::summary_word(name) == shared) {
        return None;
    }
    let name = places.iter().find(|name| words::is_summary(name) && !options.keeps(name))?;
    let remedy = say!("give {} if it is, or {} if it is a place", setting("exclude", name), setting("keep", name));
    Some(say!("{} may be made from the other places; {}", quoted(name), remedy))
}

/// The places that head a table's columns.
#[derive(Default)]
pub(crate) struct ColumnPlaces {
    pub(crate) names: Vec<String>,
    /// Those that are left out, each with its column.
    pub(crate) left_out: Vec<(usize, String)>,
    pub(crate) doubt: Option<Message>,
    pub(crate) notes: Vec<Message>,
}

/// Passes over the empty columns that are plainly no places, and lists all that are passed over for being empty.
pub(super) fn drop_empty(head: &Head, roles: &mut Roles) -> Vec<usize> {
    let is_empty = |column: usize| head.kinds[column] == Kind::Empty;
    let is_trailing = |column: usize| column >= head.body_width && !roles.is_value(column);
    let is_unused = |&column: &usize| {
        (is_empty(column) && head.names[column].is_empty()) || (is_trailing(column) && head.options.value.is_none())
    };
    let mut unused: Vec<usize> = (0..head.names.len()).filter(is_unused).collect();
    let filled: Vec<usize> = roles.values.iter().copied().filter(|&column| !is_empty(column)).take(2).collect();
    if let (Form::Wide, &[only]) = (roles.form, &filled[..]) {
        let unit = |column: usize| ShownUnit::of(&head.names[column]);
        let has_other_unit =
            |column| unit(column).zip(unit(only)).is_some_and(|(one, other)| one.exponent_to(&other).is_none());
        let is_no_place = |column: usize| head.meanings[column].period || has_other_unit(column);
        unused.extend(
            roles.values.extract_if(.., |&mut column| is_empty(column) && is_no_place(column) && !head.is_kept(column)),
        );
    }
    unused
}

/// Chooses among the columns of a wide table before they are read, so that one which is left out cannot fail the file.
pub(super) fn of_columns(head: &Head, roles: &mut Roles, header: Option<&RowBuf>) -> Result<ColumnPlaces> {
    if !matches!(roles.form, Form::Wide | Form::ByPlace) {
        return Ok(ColumnPlaces::default());
    }
    let columns = std::mem::take(&mut roles.values);
    let name = |(at, &column): (usize, &usize)| match head.name(column) {
        _ if !head.has_header => (at + 1).to_string(),
        "" => format!("column {}", column + 1),
        name => name.to_owned(),
    };
    let names: Vec<String> = columns.iter().enumerate().map(name).collect();
    let choice = choose_among(head, roles.form, &columns, &names)?;
    let location = header.map_or(head.info.name.clone(), |header| head.info.at(header.row().line).to_string());
    let mut places = ColumnPlaces { doubt: choice.doubt, notes: choice.notes, ..ColumnPlaces::default() };
    for ((column, name), stays) in columns.into_iter().zip(names).zip(choice.stays) {
        if !stays {
            places.left_out.push((column, name));
        } else if head.names[column].is_empty() && !head.options.keeps(&name) {
            let remedy = say!("give {} or {}", setting("keep", &name), setting("exclude", &name));
            return Err(
                fault!("{name} has numbers and no name, so it may be a place or a total; {}", remedy).at(location)
            );
        } else {
            roles.values.push(column);
            places.names.push(name);
        }
    }
    if roles.form == Form::Wide {
        refuse_repeated_name(&places.names, &roles.values).at(location)?;
    }
    Ok(places)
}

fn choose_among(head: &Head, form: Form, columns: &[usize], names: &[String]) -> Result<PlaceChoice> {
    let sample = Sample::of_rows(&head.rows, columns, head.info, head.options);
    if form == Form::ByPlace {
        return PlaceChoice::without_totals(names, vec![true; names.len()], false, &sample, head.options);
    }
    let others = (0..head.names.len()).filter(|column| head.has_header && columns.binary_search(column).is_err());
    let others: Vec<&str> = others.map(|column| head.name(column)).collect();
    PlaceChoice::of_places(names, &others, &sample, head.options)
}

fn refuse_repeated_name(names: &[String], columns: &[usize]) -> Result<()> {
    let mut seen = HashSet::new();
    let Some(at) = names.iter().position(|name| !seen.insert(name)) else { return Ok(()) };
    let twice = &names[at];
    let example = setting("value", format!("#{}", columns[at] + 1));
    let remedy = say!("if the file is one place, name its rewards by their column's number, as in {}", example);
    Err(fault!("two places are named \"{twice}\"; {}", remedy))
}
