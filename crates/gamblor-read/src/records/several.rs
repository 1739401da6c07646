//! Several files, or several tables of one, as one table.

use std::collections::BTreeMap;

use gamblor_table::labels::Extent;
use gamblor_table::names::fold;
use gamblor_table::shown_unit::ShownUnit;
use indexmap::IndexSet;

use super::data::{Arrangement, KeyKind, Records};
use super::numbers::Numbers;
use super::offsets;
use super::time_reader::common_extent;
use crate::Options;
use crate::wording::*;

impl Records {
    /// The records of some `parts`, which `are_places`, one each, or else are parts of one series.
    pub(crate) fn of_several(parts: Vec<Self>, are_places: bool, options: &Options) -> Result<Self> {
        let are_consecutive = never_overlap(&parts);
        let mut parts = parts.into_iter();
        let mut all = parts.next().ok_or_else(|| fault!("no file was given"))?;
        if parts.len() == 0 {
            return Ok(all);
        }
        all.name_notes();
        parts.try_for_each(|part| all.merge(part, are_places, options))?;
        all.files_are_places = are_places;
        all.are_named |= are_places;
        if are_places && matches!(all.key_kind, KeyKind::Times { .. }) && are_consecutive {
            let remedy = say!("if they are parts of one series, give {}", option("join"));
            all.notes.push(say!("the files' times never overlap, and each is taken for a place; {}", remedy));
        }
        if are_places && all.headings.iter().any(|heading| fold(heading) != fold(&all.headings[0])) {
            let names = listing(IndexSet::<&String>::from_iter(&all.headings), "and");
            all.notes.push(say!("the files' rewards have different headings, {names}, and are taken for one quantity"));
        }
        Ok(all)
    }

    /// Makes each note say which file it is about.
    fn name_notes(&mut self) {
        if let [(_, info)] = &self.files[..] {
            self.notes.iter_mut().for_each(|note| *note = say!("{}: {}", info.name, note));
        }
    }

    fn merge(&mut self, mut other: Self, are_places: bool, options: &Options) -> Result<()> {
        let name = other.files[0].1.name.clone();
        if are_places && self.places.contains(&other.places[0]) {
            let place = &other.places[0];
            let join = option("join");
            return Err(fault!("two files name the place \"{place}\"; rename one, or give {}", join).at(name));
        }
        other.name_notes();
        self.merge_headings(&other).at(&name)?;
        self.localise_either(&mut other, options).at(&name)?;
        self.share_keys(&mut other, are_places, options).at(&name)?;
        self.share_places(&mut other)?;
        self.append(other).at(name)
    }

    /// Unless both are wide tables of the same places, makes both long, with one list of places.
    fn share_places(&mut self, other: &mut Self) -> Result<()> {
        if matches!((&self.shape, &other.shape), (Arrangement::Wide, Arrangement::Wide)) && self.places == other.places
        {
            return Ok(());
        }
        let mut places = self.make_long()?;
        let their_places = other.make_long()?;
        let mut names: IndexSet<String> = self.places.drain(..).collect();
        let numbers: Vec<u32> = other.places.drain(..).map(|name| names.insert_full(name).0 as u32).collect();
        places.extend(their_places.into_iter().map(|place| numbers[place as usize]));
        self.shape = Arrangement::Long(places);
        self.places = names.into_iter().collect();
        Ok(())
    }

    fn append(&mut self, other: Self) -> Result<()> {
        let our_records = self.keys.len();
        let our_values = self.values.len();
        (0..other.values.len()).try_for_each(|at| self.values.push(other.values.get(at)))?;
        if let (KeyKind::Times { offsets, .. }, KeyKind::Times { offsets: theirs, .. }) =
            (&mut self.key_kind, other.key_kind)
        {
            offsets.extend(theirs);
        }
        if !self.lengths.is_empty() || !other.lengths.is_empty() {
            self.lengths.resize(our_records, 0);
            self.lengths.extend(other.lengths);
            self.lengths.resize(our_records + other.keys.len(), 0);
        }
        self.infinite.extend(other.infinite.into_iter().map(|(at, positive)| (our_values + at, positive)));
        self.skipped.extend(other.skipped.into_iter().map(|record| our_records + record));
        self.files.extend(other.files.into_iter().map(|(first, info)| (our_records + first, info)));
        self.keys.extend(other.keys);
        self.lines.extend(other.lines);
        self.notes.extend(other.notes);
        self.left_out.extend(other.left_out);
        self.advice = self.advice.take().or(other.advice);
        self.doubt = self.doubt.take().or(other.doubt);
        self.has_ends |= other.has_ends;
        self.may_have_ends |= other.may_have_ends;
        self.are_named |= other.are_named;
        self.are_chosen &= other.are_chosen;
        Ok(())
    }

    fn heading(&self, place: usize) -> &String {
        self.headings.get(place).or(self.headings.first()).unwrap_or(&self.places[place])
    }

    /// A new place brings its heading. One that is in both parts must have one unit in them.
    fn merge_headings(&mut self, other: &Self) -> Result<()> {
        if self.headings.is_empty() && other.headings.is_empty() {
            return Ok(());
        }
        let our_places = IndexSet::<&String>::from_iter(&self.places);
        let mut headings: Vec<String> = (0..self.places.len()).map(|place| self.heading(place).clone()).collect();
        for (place, name) in other.places.iter().enumerate() {
            let theirs = other.heading(place);
            match our_places.get_index_of(name).map(|place| &headings[place]) {
                None => headings.push(theirs.clone()),
                Some(ours) if ours == theirs || !differ_in_unit(ours, theirs) => {}
                Some(ours) => {
                    let [ours, theirs] = [ours, theirs].map(|heading| quoted(heading));
                    return Err(fault!("{theirs} is not in the unit of {ours}, so they are not one series"));
                }
            }
        }
        self.headings = headings;
        Ok(())
    }

    /// If only one of the two has instants, turns the other's wall ticks into instants too.
    fn localise_either(&mut self, other: &mut Self, options: &Options) -> Result<()> {
        let has_zone =
            |records: &Self| matches!(&records.key_kind, KeyKind::Times { offsets, .. } if !offsets.is_empty());
        if has_zone(self) == has_zone(other) {
            return Ok(());
        }
        let local = if has_zone(self) { other } else { self };
        if let KeyKind::Times { extent, order, .. } = local.key_kind
            && extent != Extent::Clock
        {
            let [shown, written] = options.zones()?;
            let remedy = say!("name that of the others with {}", option("file-tz"));
            let zone =
                written.or(shown).ok_or_else(|| fault!("only some of the files' times have a zone; {}", remedy))?;
            let mut offsets = Vec::new();
            offsets::localise(local, &mut offsets, &zone, false);
            local.key_kind = KeyKind::Times { offsets, extent: Extent::Moment, order };
        }
        Ok(())
    }

    /// Makes the other's keys stand for what ours do.
    fn share_keys(&mut self, other: &mut Self, are_places: bool, options: &Options) -> Result<()> {
        let unlike = || fault!("its steps are not labelled in the way that those of {} are", self.files[0].1.name);
        match (&mut self.key_kind, &other.key_kind) {
            (KeyKind::Rows, KeyKind::Rows) if !are_places && options.place.is_none() => {
                let last = self.keys.last().copied().unwrap_or(0);
                other.keys.iter_mut().for_each(|key| *key += last);
            }
            (KeyKind::Rows, KeyKind::Rows) | (KeyKind::Counts { .. }, KeyKind::Counts { .. }) => {}
            (KeyKind::Text(labels), KeyKind::Text(theirs)) => {
                let keys: Vec<i64> = theirs.iter().map(|label| labels.insert_full(label.clone()).0 as i64).collect();
                other.keys.iter_mut().for_each(|key| *key = keys[*key as usize]);
            }
            (KeyKind::Times { extent, order, .. }, &KeyKind::Times { extent: theirs, order: their_order, .. }) => {
                *extent = common_extent(*extent, theirs).ok_or_else(unlike)?;
                *order = order.filter(|&order| Some(order) == their_order);
            }
            _ => return Err(unlike()),
        }
        Ok(())
    }

    /// Makes each value a record of its own, and returns their places.
    fn make_long(&mut self) -> Result<Vec<u32>> {
        if let Arrangement::Long(places) = &mut self.shape {
            return Ok(std::mem::take(places));
        }
        let count = self.places.len();
        let mut values = Numbers::default();
        let mut infinite = BTreeMap::new();
        let mut places = Vec::new();
        for (place, value) in (0..self.lines.len()).flat_map(|record| self.cells(record)) {
            infinite.extend(self.infinite.get(&value).map(|&positive| (values.len(), positive)));
            values.push(self.values.get(value))?;
            places.push(place as u32);
        }
        self.values = values;
        self.infinite = infinite;
        repeat_each(&mut self.keys, count);
        repeat_each(&mut self.lengths, count);
        repeat_each(&mut self.lines, count);
        if let KeyKind::Times { offsets, .. } = &mut self.key_kind {
            repeat_each(offsets, count);
        }
        self.skipped = self.skipped.iter().flat_map(|record| record * count..(record + 1) * count).collect();
        self.files.iter_mut().for_each(|(first, _)| *first *= count);
        Ok(places)
    }
}

fn differ_in_unit(heading: &str, other: &str) -> bool {
    ShownUnit::of(heading).zip(ShownUnit::of(other)).is_some_and(|(ours, theirs)| ours.exponent_to(&theirs) != Some(0))
}

/// Whether each part's keys all come before or after each other part's.
fn never_overlap(parts: &[Records]) -> bool {
    let mut ranges = Vec::from_iter(parts.iter().map(|part| (part.keys.iter().min(), part.keys.iter().max())));
    ranges.sort_unstable();
    ranges.is_sorted_by(|(_, last), (next_first, _)| last < next_first)
}

fn repeat_each<T: Copy>(list: &mut Vec<T>, times: usize) {
    *list = list.iter().flat_map(|&item| std::iter::repeat_n(item, times)).collect();
}
