//! Several files, or several tables of one, as one table.

use std::collections::BTreeMap;

use gamblor_table::labels::Extent;
use gamblor_table::names::fold;
use gamblor_table::shown_unit::ShownUnit;
use indexmap::IndexSet;

use super::{Arrangement, Numbers, Records, Scale, instants, keys};
use crate::Options;
use crate::wording::*;

impl Records {
    /// The records of some `parts`, which `are_places`, one each, or else are parts of one series.
    pub(crate) fn of_several(parts: Vec<Self>, are_places: bool, options: &Options) -> Result<Self> {
        let reach = |part: &Self| (part.keys.iter().min().copied(), part.keys.iter().max().copied());
        let (mut reaches, mut parts) = (Vec::from_iter(parts.iter().map(reach)), parts.into_iter());
        let mut all = parts.next().ok_or_else(|| fault!("no file was given"))?;
        if reaches.len() == 1 {
            return Ok(all);
        }
        all.name_notes();
        parts.try_for_each(|part| all.merge(part, are_places, options))?;
        all.files_are_places = are_places;
        all.are_named |= are_places;
        reaches.sort_unstable();
        if are_places && matches!(all.scale, Scale::Times { .. }) && reaches.is_sorted_by(|a, b| a.1 < b.0) {
            let cure = say!("if they are parts of one series, give {}", option("join"));
            all.notes.push(say!("the files' times never overlap, and each is taken for a place; {}", cure));
        }
        if all.headings.iter().any(|heading| fold(heading) != fold(&all.headings[0])) {
            let names = listing(IndexSet::<&String>::from_iter(&all.headings), "and");
            all.notes.push(say!("the files' rewards have different headings, {names}, and are taken for one quantity"));
        }
        Ok(all)
    }

    /// Makes each note say which file it is about.
    fn name_notes(&mut self) {
        if let [(_, about)] = &self.files[..] {
            self.notes.iter_mut().for_each(|note| *note = say!("{}: {}", about.name, note));
        }
    }

    fn merge(&mut self, mut other: Self, are_places: bool, options: &Options) -> Result<()> {
        let name = other.files[0].1.name.clone();
        if are_places && self.places.contains(&other.places[0]) {
            let (place, join) = (&other.places[0], option("join"));
            return Err(fault!("two files name the place \"{place}\"; rename one, or give {}", join).at(name));
        }
        other.name_notes();
        self.merge_headings(&other, are_places).at(&name)?;
        self.share_scale(&mut other, are_places, options).at(&name)?;
        if !matches!((&self.shape, &other.shape), (Arrangement::Wide, Arrangement::Wide)) || self.places != other.places
        {
            let (mut places, theirs) = (self.lengthen()?, other.lengthen()?);
            let mut names: IndexSet<String> = self.places.drain(..).collect();
            let numbers: Vec<u32> = other.places.into_iter().map(|name| names.insert_full(name).0 as u32).collect();
            places.extend(theirs.into_iter().map(|place| numbers[place as usize]));
            (self.shape, self.places) = (Arrangement::Long(places), names.into_iter().collect());
        }
        let (before, values) = (self.keys.len(), self.values.len());
        (0..other.values.len()).try_for_each(|at| self.values.push(other.values.get(at))).at(name)?;
        if let (Scale::Times { offsets, .. }, Scale::Times { offsets: theirs, .. }) = (&mut self.scale, other.scale) {
            offsets.extend(theirs);
        }
        if self.lengths.len() + other.lengths.len() > 0 {
            self.lengths.resize(before, 0);
            self.lengths.extend(other.lengths);
            self.lengths.resize(before + other.keys.len(), 0);
        }
        self.infinite.extend(other.infinite.into_iter().map(|(at, positive)| (values + at, positive)));
        self.void.extend(other.void.into_iter().map(|record| before + record));
        self.files.extend(other.files.into_iter().map(|(first, about)| (before + first, about)));
        self.keys.extend(other.keys);
        self.lines.extend(other.lines);
        self.notes.extend(other.notes);
        self.are_named |= other.are_named;
        self.left_out.extend(other.left_out);
        (self.advice, self.doubt) = (self.advice.take().or(other.advice), self.doubt.take().or(other.doubt));
        self.chosen &= other.chosen;
        Ok(())
    }

    /// Files that are places keep a heading each. Parts of one series have one heading, and so must have one unit.
    fn merge_headings(&mut self, other: &Self, are_places: bool) -> Result<()> {
        if are_places {
            let heading = |records: &Self| records.headings.first().unwrap_or(&records.places[0]).clone();
            if self.headings.is_empty() {
                self.headings.push(heading(self));
            }
            self.headings.push(heading(other));
        } else if let (Some(ours), Some(theirs)) = (self.headings.first(), other.headings.first())
            && let (Some(our_unit), Some(their_unit)) = (ShownUnit::of(ours), ShownUnit::of(theirs))
            && their_unit.exponent_to(&our_unit) != Some(0)
        {
            return Err(fault!(
                "{} is not in the unit of {}, so they are not one series",
                quoted(theirs),
                quoted(ours)
            ));
        }
        Ok(())
    }

    /// Makes the other's keys stand for what ours do.
    fn share_scale(&mut self, other: &mut Self, are_places: bool, options: &Options) -> Result<()> {
        let has_zone = |records: &Self| matches!(&records.scale, Scale::Times { offsets, .. } if !offsets.is_empty());
        if has_zone(self) != has_zone(other) {
            // Dates are left as they are until they meet instants.
            let (local, [shown, written]) = (if has_zone(self) { &mut *other } else { &mut *self }, options.zones()?);
            if let Scale::Times { extent, order, .. } = local.scale
                && extent != Extent::Clock
            {
                let cure = say!("name that of the others with {}", option("file-tz"));
                let zone =
                    written.or(shown).ok_or_else(|| fault!("only some of the files' times have a zone; {}", cure))?;
                let mut offsets = Vec::new();
                instants::localise(local, &mut offsets, &zone, false);
                local.scale = Scale::Times { offsets, extent: Extent::Moment, order };
            }
        }
        let unlike = || fault!("its steps are not labelled in the way that those of {} are", self.files[0].1.name);
        match (&mut self.scale, &other.scale) {
            (Scale::Rows, Scale::Rows) if !are_places && options.place.is_none() => {
                let last = self.keys.last().copied().unwrap_or(0);
                other.keys.iter_mut().for_each(|key| *key += last);
            }
            (Scale::Rows, Scale::Rows) | (Scale::Counts { .. }, Scale::Counts { .. }) => {}
            (Scale::Text(labels), Scale::Text(theirs)) => {
                let keys: Vec<i64> = theirs.iter().map(|label| labels.insert_full(label.clone()).0 as i64).collect();
                other.keys.iter_mut().for_each(|key| *key = keys[*key as usize]);
            }
            (Scale::Times { extent, order, .. }, &Scale::Times { extent: theirs, order: their_order, .. }) => {
                *extent = keys::common(*extent, theirs).ok_or_else(unlike)?;
                *order = order.filter(|&order| Some(order) == their_order);
            }
            _ => return Err(unlike()),
        }
        Ok(())
    }

    /// Makes each value a record of its own, and returns their places.
    fn lengthen(&mut self) -> Result<Vec<u32>> {
        if let Arrangement::Long(places) = &mut self.shape {
            return Ok(std::mem::take(places));
        }
        fn each<T: Copy>(list: &mut Vec<T>, times: usize) {
            *list = list.iter().flat_map(|&item| std::iter::repeat_n(item, times)).collect();
        }
        let (count, mut values) = (self.places.len(), Numbers::default());
        let (mut infinite, mut places) = (BTreeMap::new(), Vec::new());
        for (place, value) in (0..self.lines.len()).flat_map(|record| self.cells(record)) {
            infinite.extend(self.infinite.get(&value).map(|&positive| (values.len(), positive)));
            values.push(self.values.get(value))?;
            places.push(place as u32);
        }
        (self.values, self.infinite) = (values, infinite);
        each(&mut self.keys, count);
        each(&mut self.lengths, count);
        each(&mut self.lines, count);
        if let Scale::Times { offsets, .. } = &mut self.scale {
            each(offsets, count);
        }
        self.void = self.void.iter().flat_map(|record| record * count..(record + 1) * count).collect();
        self.files.iter_mut().for_each(|(first, _)| *first *= count);
        Ok(places)
    }
}
