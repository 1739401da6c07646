//! Several files, or several tables of one, as one table.

use gamblor_table::labels::Extent;
use gamblor_table::names::{fold, listing};
use gamblor_table::{Error, Message, Result};
use indexmap::IndexSet;

use super::{Numbers, Records, Scale, Shape, instants};
use crate::Options;
use crate::layout::doubt_of_measures;

impl Records {
    /// The records of some `parts`, which `are_places`, one each, or else are parts of one series.
    pub(crate) fn of_several(parts: Vec<Self>, are_places: bool, options: &Options) -> Result<Self> {
        let mut reaches: Vec<_> =
            parts.iter().map(|part| (part.keys.iter().min().copied(), part.keys.iter().max().copied())).collect();
        reaches.sort_unstable();
        let (count, mut parts) = (parts.len(), parts.into_iter());
        let mut all = parts.next().ok_or_else(|| Error::input("no file was given"))?;
        if count == 1 {
            return Ok(all);
        }
        all.name_notes();
        parts.try_for_each(|part| all.merge(part, are_places, options))?;
        all.files_are_places = are_places;
        let never_overlap =
            matches!(all.scale, Scale::Times { .. }) && reaches.windows(2).all(|pair| pair[0].1 < pair[1].0);
        all.notes.extend((are_places && never_overlap).then(|| {
            Message::new(|shell| format!("the files' times never overlap, and each is taken for a place; if they are parts of one series, give {}", shell.option("join")))
        }));
        if all.headings.iter().any(|heading| fold(heading) != fold(&all.headings[0])) {
            let headings: Vec<&str> = all.headings.iter().map(String::as_str).collect();
            all.notes.push(
                format!(
                    "the files' rewards have different headings, {}, and are taken for one quantity",
                    listing(&headings, "and")
                )
                .into(),
            );
            all.doubt =
                all.doubt.take().or(doubt_of_measures(&headings)
                    .filter(|_| are_places && options.value.is_none() && !options.selects()));
        }
        Ok(all)
    }

    /// Makes each note say which file it is about.
    fn name_notes(&mut self) {
        if let [(_, about)] = &self.files[..] {
            self.notes
                .iter_mut()
                .for_each(|note| *note = Message::new(|shell| format!("{}: {}", about.name, note.text(shell))));
        }
    }

    fn merge(&mut self, mut other: Self, are_places: bool, options: &Options) -> Result<()> {
        let name = other.files[0].1.name.clone();
        if are_places && self.places.contains(&other.places[0]) {
            let error = Error::worded(|shell| {
                format!(
                    "two files name the place \"{}\"; rename one, or give {}",
                    other.places[0],
                    shell.option("join")
                )
            });
            return Err(error.at(name));
        }
        other.name_notes();
        self.share_scale(&mut other, are_places, options).map_err(|error| error.at(&name))?;
        if !matches!((&self.shape, &other.shape), (Shape::Wide, Shape::Wide)) || self.places != other.places {
            let (mut places, theirs) = (self.lengthen()?, other.lengthen()?);
            let mut names: IndexSet<String> = self.places.drain(..).collect();
            let numbers: Vec<u32> = other.places.into_iter().map(|name| names.insert_full(name).0 as u32).collect();
            places.extend(theirs.into_iter().map(|place| numbers[place as usize]));
            (self.shape, self.places) = (Shape::Long(places), names.into_iter().collect());
        }
        let (before, values) = (self.keys.len(), self.values.len());
        (0..other.values.len())
            .try_for_each(|at| self.values.push(other.values.get(at)))
            .map_err(|error| error.at(name))?;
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
        self.headings.extend(other.headings);
        self.left_out.extend(other.left_out);
        (self.advice, self.doubt) = (self.advice.take().or(other.advice), self.doubt.take().or(other.doubt));
        self.chosen &= other.chosen;
        Ok(())
    }

    /// Makes the other's keys stand for what ours do.
    fn share_scale(&mut self, other: &mut Self, are_places: bool, options: &Options) -> Result<()> {
        let has_zone = |records: &Self| matches!(&records.scale, Scale::Times { offsets, .. } if !offsets.is_empty());
        if has_zone(self) != has_zone(other) {
            // Dates are left as they are until they meet instants.
            let (local, [shown, written]) = (if has_zone(self) { &mut *other } else { &mut *self }, options.zones()?);
            if let Scale::Times { extent: Extent::Moment | Extent::Days(_) | Extent::Months(_), order, .. } =
                local.scale
            {
                let refusal = || {
                    Error::worded(|s| {
                        format!(
                            "only some of the files' times have a zone; name that of the others with {}",
                            s.option("file-tz")
                        )
                    })
                };
                let mut offsets = Vec::new();
                instants::localise(local, &mut offsets, &written.or(shown).ok_or_else(refusal)?, false);
                local.scale = Scale::Times { offsets, extent: Extent::Moment, order };
            }
        }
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
            (Scale::Times { extent, order, .. }, &Scale::Times { extent: theirs, order: their_order, .. })
                if (*extent == Extent::Clock) == (theirs == Extent::Clock) =>
            {
                *extent = if *extent == theirs { theirs } else { Extent::Moment };
                *order = order.filter(|&order| Some(order) == their_order);
            }
            _ => {
                return Err(Error::input(format!(
                    "its steps are not labelled in the way that those of {} are",
                    self.files[0].1.name
                )));
            }
        }
        Ok(())
    }

    /// Makes each value a record of its own, and returns their places.
    fn lengthen(&mut self) -> Result<Vec<u32>> {
        if let Shape::Long(places) = &mut self.shape {
            return Ok(std::mem::take(places));
        }
        fn each<T: Copy>(list: &mut Vec<T>, times: usize) {
            *list = list.iter().flat_map(|&item| std::iter::repeat_n(item, times)).collect();
        }
        let (count, mut values, mut infinite, mut places) =
            (self.places.len(), Numbers::default(), Vec::new(), Vec::new());
        for (place, value) in (0..self.lines.len()).flat_map(|record| self.cells(record)) {
            let found = self.infinite.binary_search_by_key(&value, |&(value, _)| value);
            infinite.extend(found.map(|at| (values.len(), self.infinite[at].1)));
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
