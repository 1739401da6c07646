//! Which of a table's places stay: not totals, nor those that the options drop.

use std::collections::HashSet;

use gamblor_table::shown_unit::ShownUnit;

use super::{Form, Head, Roles, totals, words};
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

impl PlaceChoice {
    /// Leaves out the totals, and if the names are `places`, whatever the options drop. `others` may be named by an
    /// option, though they are out already.
    pub(crate) fn new(
        all: &[String],
        others: &[&str],
        places: bool,
        sample: &Sample,
        options: &Options,
    ) -> Result<Self> {
        let names: &[&str] = &Vec::from_iter(all.iter().map(String::as_str));
        let mut stays = if places { options.selected(&[names, others].concat())? } else { vec![true; names.len()] };
        stays.truncate(names.len());
        let report = |at: usize| options.resources.report("looking", at as u64, names.len() as u64);
        let named = totals::totals(names);
        let hinted = names.iter().enumerate().map(|(at, name)| report(at).map(|()| totals::hints_at_total(name)));
        let hinted = hinted.collect::<Result<Vec<bool>>>()?;
        let sums = |is_term: &dyn Fn(usize) -> bool| sample.sums(&Vec::from_iter((0..names.len()).map(is_term)));
        let (of_all, of_plain) = (sums(&|at| !named[at]), sums(&|at| !named[at] && !hinted[at]));
        let are_all_hinted = !hinted.contains(&false);
        let (mut totals, mut sums, mut summaries) = (Vec::new(), Vec::new(), Vec::new());
        for (at, &name) in names.iter().enumerate() {
            report(at)?;
            let agreed = of_all[at].max(of_plain[at]);
            if !stays[at] || options.keeps(name) {
                continue;
            } else if named[at] || (hinted[at] && agreed > 0) {
                stays[at] = false;
                totals.push(name);
            } else if agreed > 1 {
                sums.push(name);
            } else if hinted[at] && !are_all_hinted && !name.contains('+') {
                summaries.push(name);
            }
        }
        if !stays.contains(&true) {
            return Err(selection::none_left());
        }
        let (what, others, cure) = match places {
            true => ("", "may be made from other places", say!("see {}", option("exclude"))),
            false => ("the step ", "may be made from other steps", say!("if it is a total, name it so")),
        };
        let left_out = |totals| say!("left out {what}{totals} as a total; {} keeps one", option("keep"));
        let mut notes = Vec::from_iter(all_of(&totals).map(left_out));
        for (kept, doubt) in [(sums, "equals the sum of the others"), (summaries, others)] {
            let kept = all_of(&kept).filter(|_| kept.len() < names.len());
            notes.extend(kept.map(|kept| say!("{what}{kept} {doubt}, and is kept; {}", cure)));
        }
        let staying: Vec<&str> = (0..names.len()).filter(|&at| stays[at]).map(|at| names[at]).collect();
        let doubt = if places { summary_among(&staying, options) } else { None };
        Ok(Self { stays, doubt, notes })
    }
}

/// The refusal of a place that is named as a figure made from the others is, such as `Max` or `Average`.
fn summary_among(places: &[&str], options: &Options) -> Option<Message> {
    // In `North mean, South mean`, the word says what all of the places hold.
    let shared = words::summary_word(places[0]);
    if places.iter().all(|name| words::summary_word(name) == shared) {
        return None;
    }
    let name = places.iter().find(|name| words::is_summary(name) && !options.keeps(name))?;
    let cure = say!("give {} if it is, or {} if it is a place", setting("exclude", name), setting("keep", name));
    Some(say!("{} may be made from the other places; {}", quoted(name), cure))
}

/// The places that head a table's columns.
#[derive(Default)]
pub(crate) struct Chosen {
    pub(crate) names: Vec<String>,
    /// Those that are left out, each with its column.
    pub(crate) left_out: Vec<(usize, String)>,
    pub(crate) doubt: Option<Message>,
    pub(crate) notes: Vec<Message>,
}

/// Passes over the empty columns that are plainly no places, and lists all that are passed over for being empty.
pub(super) fn drop_empty(head: &Head, roles: &mut Roles) -> Vec<usize> {
    let is_empty = |&column: &usize| head.kinds[column] == Kind::Empty;
    let filled: Vec<usize> = roles.values.iter().copied().filter(|column| !is_empty(column)).take(2).collect();
    let is_trailing = |column: &usize| *column >= head.reach && roles.values.binary_search(column).is_err();
    let is_unused = |column: &usize| {
        (is_empty(column) && head.names[*column].is_empty()) || (is_trailing(column) && head.options.value.is_none())
    };
    let mut unused: Vec<usize> = (0..head.names.len()).filter(is_unused).collect();
    if roles.form == Form::Wide && filled.len() == 1 {
        let unit = |column: usize| ShownUnit::of(&head.names[column]);
        let has_other_unit =
            |column| unit(column).zip(unit(filled[0])).is_some_and(|(a, b)| a.exponent_to(&b).is_none());
        let is_no_place = |column: usize| {
            (head.says[column].period || has_other_unit(column)) && !head.options.keeps(&head.names[column])
        };
        unused.extend(roles.values.extract_if(.., |column| is_empty(column) && is_no_place(*column)));
    }
    unused
}

/// Chooses among the columns of a wide table before they are read, so that one which is left out cannot fail the file.
pub(super) fn of_columns(head: &Head, roles: &mut Roles, header: Option<&RowBuf>) -> Result<Chosen> {
    let (options, are_places) = (head.options, roles.form == Form::Wide);
    if !are_places && roles.form != Form::ByPlace {
        return Ok(Chosen::default());
    }
    let name = |(at, &column): (usize, &usize)| match head.name(column) {
        _ if !head.is_headed => (at + 1).to_string(),
        "" => format!("column {}", column + 1),
        name => name.to_owned(),
    };
    let columns = std::mem::take(&mut roles.values);
    let all: Vec<String> = columns.iter().enumerate().map(name).collect();
    let others = (0..head.names.len()).filter(|column| head.is_headed && columns.binary_search(column).is_err());
    let others: Vec<&str> = others.map(|column| head.name(column)).collect();
    let sample = Sample::of_rows(&head.rows, &columns, head.about, options);
    let choice = PlaceChoice::new(&all, &others, are_places, &sample, options)?;
    let mut chosen = Chosen { doubt: choice.doubt, notes: choice.notes, ..Chosen::default() };
    let header = header.map_or(head.about.name.clone(), |header| head.about.at(header.row().line).to_string());
    for ((column, name), stays) in columns.into_iter().zip(all).zip(choice.stays) {
        if stays && head.names[column].is_empty() && !options.keeps(&name) {
            let cure = say!("give {} or {}", setting("keep", &name), setting("exclude", &name));
            return Err(fault!("{name} has numbers and no name, so it may be a place or a total; {}", cure).at(header));
        }
        roles.values.extend(stays.then_some(column));
        if stays { chosen.names.push(name) } else { chosen.left_out.push((column, name)) }
    }
    let mut seen = HashSet::new();
    let Some(twice) = chosen.names.iter().find(|name| are_places && !seen.insert(*name)) else { return Ok(chosen) };
    let cure = say!("if the file is one place, name its rewards with {}", option("value"));
    Err(fault!("two places are named \"{twice}\"; {}", cure).at(header))
}
