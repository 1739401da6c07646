//! What the places are called.

use std::collections::{HashMap, HashSet};

use super::choice::Choice;
use super::sums::Sample;
use super::{NO_PLACE, Records, Shape};
use crate::Options;
use crate::container::About;
use crate::layout::{Form, Layout};
use gamblor_table::names::{fold, listing};
use gamblor_table::{Error, Message, Result};

/// The columns whose values are read. They are chosen first, so that a column that is left out cannot fail the file.
pub(super) struct Columns {
    pub(super) values: Vec<usize>,
    names: Vec<String>,
    left_out: Vec<String>,
    notes: Vec<Message>,
}

impl Columns {
    pub(super) fn new(layout: &Layout, about: &About, options: &Options) -> Result<Self> {
        let (columns, are_places) = match &layout.form {
            Form::Long { value, .. } => {
                return Ok(Self { values: Vec::from_iter(*value), names: vec![], left_out: vec![], notes: vec![] });
            }
            Form::Wide { places, .. } => (places, true),
            Form::ByPlace { steps, .. } => (steps, false),
        };
        let name = |(at, &column): (usize, &usize)| match &*layout.names[column] {
            _ if layout.header.is_none() => (at + 1).to_string(),
            "" => format!("column {}", column + 1),
            name => name.to_owned(),
        };
        let all: Vec<String> = columns.iter().enumerate().map(name).collect();
        let others =
            (0..layout.names.len()).filter(|column| layout.header.is_some() && columns.binary_search(column).is_err());
        let others: Vec<&str> = others.map(|column| &*layout.names[column]).collect();
        let sample = Sample::of_rows(&layout.sample, columns, about, options);
        let choice =
            Choice::new(&all.iter().map(String::as_str).collect::<Vec<_>>(), &others, are_places, &sample, options)?;
        let mut chosen = Self { values: vec![], names: vec![], left_out: vec![], notes: choice.notes };
        let header = layout.header.as_ref().map_or(about.name.clone(), |header| about.at(header.row().line));
        for ((&column, name), stays) in columns.iter().zip(all).zip(choice.stays) {
            if stays && layout.names[column].is_empty() && !options.keeps(&name) {
                let error = Error::worded(|shell| {
                    let [keep, exclude] = ["keep", "exclude"].map(|option| shell.setting(option, &name));
                    format!("{name} has numbers and no name, so it may be a place or a total; give {keep} or {exclude}")
                });
                return Err(error.at(header));
            }
            chosen.values.extend(stays.then_some(column));
            if stays { chosen.names.push(name) } else { chosen.left_out.push(name) }
        }
        let mut seen = HashSet::new();
        match chosen.names.iter().find(|name| are_places && !seen.insert(*name)) {
            Some(twice) => Err(Error::worded(|shell| {
                format!(
                    "two places are named \"{twice}\"; if the file is one place, name its rewards with {}",
                    shell.option("value")
                )
            })
            .at(header)),
            None => Ok(chosen),
        }
    }
}

/// Names the places of a file that has been read. `stem` names the file.
pub(super) fn finish(mut records: Records, layout: &Layout, columns: Columns, stem: &str) -> Records {
    let heading = |columns: &[usize]| listing(columns.iter().map(|&column| &layout.names[column]), "and");
    let steps = |label: &[usize]| match label {
        [] => String::new(),
        [only] if layout.names[*only].is_empty() => "; steps from its first column".to_owned(),
        _ => format!("; steps from {}", heading(label)),
    };
    let rewards = |value: Option<usize>| {
        value.map_or("; its rows are counted".to_owned(), |value| format!("; rewards from {}", heading(&[value])))
    };
    let form = match &layout.form {
        Form::Wide { label, .. } => {
            (records.places, records.left_out, records.chosen) = (columns.names, columns.left_out, true);
            format!(
                "{}, one row a step{}",
                if layout.header.is_some() { "wide" } else { "a bare matrix" },
                steps(label)
            )
        }
        Form::ByPlace { .. } => {
            format!("{}, one row a place", if layout.header.is_some() { "wide" } else { "a bare matrix" })
        }
        Form::Long { label, place: Some(place), value } => {
            format!("long, one row a cell{}; places from {}{}", steps(label), heading(&[*place]), rewards(*value))
        }
        Form::Long { label, place: None, value } => {
            records.places = vec![stem.to_owned()];
            format!("one file a place{}{}", steps(label), rewards(*value))
        }
    };
    if let Form::Long { value: Some(value), .. } = layout.form {
        records.headings.insert(layout.names[value].clone());
    }
    (records.form, records.advice) = (form, layout.advice.clone());
    records.notes.extend(columns.notes);
    records
}

impl Records {
    /// Leaves out totals and whatever the options drop, where the rows or the files name the places.
    pub(crate) fn choose_places(&mut self, options: &Options) -> Result<()> {
        if self.chosen {
            return Ok(());
        }
        self.join_spellings();
        let choice = Choice::new(
            &self.places.iter().map(String::as_str).collect::<Vec<_>>(),
            &[],
            true,
            &Sample::of_records(self),
            options,
        )?;
        self.notes.extend(choice.notes);
        let mut stays = choice.stays.iter();
        self.left_out = self.places.extract_if(.., |_| stays.next() == Some(&false)).collect();
        self.renumber(&choice.stays, |place| place);
        Ok(())
    }

    /// Numbers the places that stay afresh. A row of any place goes to the one that it `means`, if that stays.
    fn renumber(&mut self, stays: &[bool], means: impl Fn(usize) -> usize) {
        let numbers: Vec<u32> = stays
            .iter()
            .scan(0, |next, &stays| Some(if stays { std::mem::replace(next, *next + 1) } else { NO_PLACE }))
            .collect();
        match &mut self.shape {
            Shape::Long(places) => places.iter_mut().for_each(|place| *place = numbers[means(*place as usize)]),
            Shape::ByPlace(rows) => rows.retain(|&row| stays[row]),
            Shape::Wide => {}
        }
    }

    /// Takes `Köln` and `KÖLN` in a long table for one place, unless they share a step.
    fn join_spellings(&mut self) {
        let Shape::Long(places) = &self.shape else { return };
        let mut firsts = HashMap::new();
        let mut means: Vec<usize> =
            self.places.iter().enumerate().map(|(at, name)| *firsts.entry(fold(name)).or_insert(at)).collect();
        if firsts.len() == means.len() {
            return;
        }
        let (mut spelt, mut distinct) = (HashMap::new(), HashSet::new());
        for (&place, &key) in places.iter().zip(&self.keys.keys) {
            if *spelt.entry((means[place as usize], key)).or_insert(place) != place {
                distinct.insert(means[place as usize]);
            }
        }
        let Some(variant) = (0..means.len()).find(|&at| means[at] != at) else { return };
        let pair = listing([&self.places[means[variant]], &self.places[variant]], "and");
        self.notes.push(match distinct.contains(&means[variant]) {
            true => format!("{pair} share a step, so they are taken for different places").into(),
            false => format!("names that differ only in case, such as {pair}, are taken for one place").into(),
        });
        (0..).zip(&mut means).filter(|(_, first)| distinct.contains(*first)).for_each(|(at, first)| *first = at);
        let stays: Vec<bool> = (0..means.len()).map(|at| means[at] == at).collect();
        let mut staying = stays.iter();
        self.places.retain(|_| staying.next() == Some(&true));
        self.renumber(&stays, |place| means[place]);
    }
}
