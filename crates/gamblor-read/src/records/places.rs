//! Which places stay, where the rows or the files name them.

use std::collections::{HashMap, HashSet};

use gamblor_table::Result;
use gamblor_table::names::{fold, listing};

use super::{NO_PLACE, Records, Shape};
use crate::Options;
use crate::evidence::Sample;
use crate::layout::PlaceChoice;

impl Records {
    /// Leaves out totals and whatever the options drop, where the rows or the files name the places.
    pub(crate) fn choose_places(&mut self, options: &Options) -> Result<()> {
        if self.chosen {
            return Ok(());
        }
        self.join_spellings();
        let choice = PlaceChoice::new(
            &self.places.iter().map(String::as_str).collect::<Vec<_>>(),
            &[],
            true,
            &self.sample(),
            options,
        )?;
        self.notes.extend(choice.notes);
        self.doubt = self.doubt.take().or(choice.doubt.filter(|_| !self.files_are_places));
        let mut stays = choice.stays.iter();
        self.left_out.extend(self.places.extract_if(.., |_| stays.next() == Some(&false)));
        self.renumber(&choice.stays, |place| place);
        Ok(())
    }

    /// The values of some steps, spread over the table.
    fn sample(&self) -> Sample {
        let (keys, places) = (&self.keys, self.places.len());
        let wanted = (Sample::CELLS / places.max(1)).min(32);
        let mut chosen: Vec<i64> = keys.iter().copied().step_by(keys.len() / 32 + 1).take(wanted).collect();
        chosen.sort_unstable();
        chosen.dedup();
        let mut steps = vec![vec![None; places]; chosen.len()];
        for (record, step) in
            keys.iter().enumerate().filter_map(|(record, key)| Some((record, chosen.binary_search(key).ok()?)))
        {
            for (place, number) in
                self.cells(record).filter_map(|(place, value)| Some((place, self.values.get(value)?)))
            {
                *steps[step][place].get_or_insert(0.0) += number.to_f64();
            }
        }
        Sample(steps)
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
        for (&place, &key) in places.iter().zip(&self.keys) {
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
