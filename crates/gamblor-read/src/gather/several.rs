//! Several files as one long table.

use indexmap::IndexSet;

use super::{Records, Scale, Shape};
use gamblor_table::labels::Extent;
use gamblor_table::names::{fold, listing};
use gamblor_table::{Error, Result};

impl Records {
    /// Adds another file's records. Each file is one place, or is a long table that names its own.
    pub(crate) fn merge(&mut self, mut other: Records) -> Result<()> {
        let (name, first) = (other.files[0].1.name.clone(), self.files[0].1.name.clone());
        if matches!(other.shape, Shape::Wide) && self.places.contains(&other.places[0]) {
            return Err(Error::input(format!("two files name the place \"{}\"; rename one", other.places[0])).at(name));
        }
        match (&mut self.keys.scale, other.keys.scale) {
            (Scale::Rows, Scale::Rows) | (Scale::Counts { .. }, Scale::Counts { .. }) => {}
            (Scale::Text(labels), Scale::Text(theirs)) => {
                let keys: Vec<i64> = theirs.into_iter().map(|label| labels.insert_full(label).0 as i64).collect();
                other.keys.keys.iter_mut().for_each(|key| *key = keys[*key as usize]);
            }
            (
                Scale::Times { offsets, extent, order },
                Scale::Times { offsets: theirs, extent: their_extent, order: their_order },
            ) if offsets.is_empty() == theirs.is_empty()
                && (*extent == Extent::Clock) == (their_extent == Extent::Clock) =>
            {
                offsets.extend(theirs);
                *extent = if *extent == their_extent { *extent } else { Extent::Moment };
                *order = order.filter(|&order| Some(order) == their_order);
            }
            _ => {
                return Err(
                    Error::input(format!("its steps are not labelled in the way that those of {first} are")).at(name)
                );
            }
        }
        let places = |shape: &mut Shape, count: usize| match shape {
            Shape::Long(places) => std::mem::take(places),
            _ => vec![0; count],
        };
        let before = self.count();
        let mut names: IndexSet<String> = self.places.drain(..).collect();
        let numbers: Vec<u32> = other.places.into_iter().map(|name| names.insert_full(name).0 as u32).collect();
        let mut all = places(&mut self.shape, before);
        all.extend(places(&mut other.shape, other.lines.len()).into_iter().map(|place| numbers[place as usize]));
        (self.shape, self.places) = (Shape::Long(all), names.into_iter().collect());
        (0..other.values.len())
            .try_for_each(|at| self.values.push(other.values.get(at)))
            .map_err(|error| error.at(name))?;
        self.infinite.extend(other.infinite.into_iter().map(|(at, positive)| (before + at, positive)));
        self.keys.keys.extend(other.keys.keys);
        self.lines.extend(other.lines);
        self.files.extend(other.files.into_iter().map(|(_, about)| (before, about)));
        self.notes.extend(other.notes);
        self.headings.extend(other.headings);
        self.advice = self.advice.take().or(other.advice);
        Ok(())
    }

    /// Says so if the files that were merged hold their rewards under different headings.
    pub(crate) fn note_headings(&mut self) {
        if self.headings.iter().all(|heading| fold(heading) == fold(&self.headings[0])) {
            return;
        }
        let all = listing(&self.headings, "and");
        if let Some(at) = self.form.rfind("rewards from ") {
            self.form.replace_range(at.., &format!("rewards from {all}"));
        }
        self.notes
            .push(format!("the files' rewards have different headings, {all}, and are taken for one quantity").into());
    }
}
