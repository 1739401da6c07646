//! Which places stay, where the rows or the files name them.

use std::collections::{HashMap, HashSet};

use gamblor_table::names::fold;

use super::data::{Arrangement, NO_PLACE, Records, distinct};
use crate::Options;
use crate::evidence::Sample;
use crate::infer::PlaceChoice;
use crate::wording::*;

impl Records {
    /// Leaves out totals and whatever the options drop, where the rows or the files name the places.
    pub(crate) fn choose_places(&mut self, options: &Options) -> Result<()> {
        if self.are_chosen {
            return Ok(());
        }
        if !self.files_are_places {
            self.join_spellings();
        }
        let choice = PlaceChoice::of_places(&self.places, &[], &self.sample(), options)?;
        self.notes.extend(choice.notes);
        self.doubt = self.doubt.take().or(choice.doubt);
        let left_out = self.keep_places(&choice.stays, |place| place);
        self.left_out.extend(left_out);
        Ok(())
    }

    /// The values of up to 32 steps, from all over the table.
    fn sample(&self) -> Sample {
        let places = self.places.len();
        let count = (Sample::CELLS / places.max(1)).min(32);
        let sampled_keys = distinct(self.keys.iter().copied().step_by(self.keys.len() / 32 + 1).take(count));
        let mut steps = vec![vec![None; places]; sampled_keys.len()];
        for (record, key) in self.keys.iter().enumerate() {
            let Ok(step) = sampled_keys.binary_search(key) else { continue };
            for (place, value) in self.cells(record) {
                if let Some(number) = self.values.get(value) {
                    *steps[step][place].get_or_insert(0.0) += number.to_f64();
                }
            }
        }
        Sample(steps)
    }

    /// Keeps the places that stay, and returns the others. Each record of a long table goes to the `target` of its place.
    fn keep_places(&mut self, stays: &[bool], target: impl Fn(usize) -> usize) -> Vec<String> {
        let mut new_numbers = vec![NO_PLACE; stays.len()];
        for (number, place) in (0..stays.len()).filter(|&place| stays[place]).enumerate() {
            new_numbers[place] = number as u32;
        }
        match &mut self.shape {
            Arrangement::Long(places) => {
                places.iter_mut().for_each(|place| *place = new_numbers[target(*place as usize)])
            }
            Arrangement::ByPlace(rows) => rows.retain(|&row| stays[row]),
            Arrangement::Wide => {}
        }
        if self.headings.len() > 1 {
            let mut stays = stays.iter();
            self.headings.retain(|_| stays.next() == Some(&true));
        }
        let mut stays = stays.iter();
        self.places.extract_if(.., |_| stays.next() == Some(&false)).collect()
    }

    /// Names that never share a step are no places, but remarks on one series, as `measured` and `estimated` are.
    pub(super) fn join_places_that_take_turns(&mut self, name: &str) {
        let Arrangement::Long(places) = &self.shape else { return };
        let take_turns = || distinct(self.keys.iter()).len() == distinct(self.keys.iter().zip(places)).len();
        if self.places.len() > 1 && self.headings.len() == 1 && take_turns() {
            let names = listing(&self.places, "and");
            self.notes.push(say!("{names} never share a step, so they are one series; see {}", option("place")));
            self.shape = Arrangement::Wide;
            self.places = vec![name.to_owned()];
        }
    }

    /// Takes `Köln` and `KÖLN` in a long table for one place, unless they share a step.
    fn join_spellings(&mut self) {
        let Arrangement::Long(places) = &self.shape else { return };
        let mut by_folded_name = HashMap::new();
        let names = self.places.iter().enumerate();
        let first_spelling: Vec<usize> =
            names.map(|(at, name)| *by_folded_name.entry(fold(name)).or_insert(at)).collect();
        let Some(variant) = (0..self.places.len()).find(|&at| first_spelling[at] != at) else { return };

        let mut spelling_on_step = HashMap::new();
        let mut share_a_step = HashSet::new();
        for (&place, &key) in places.iter().zip(&self.keys) {
            let first = first_spelling[place as usize];
            if *spelling_on_step.entry((first, key)).or_insert(place) != place {
                share_a_step.insert(first);
            }
        }
        let pair = listing([&self.places[first_spelling[variant]], &self.places[variant]], "and");
        self.notes.push(match share_a_step.contains(&first_spelling[variant]) {
            true => say!("{pair} share a step, so they are taken for different places"),
            false => say!("names that differ only in case, such as {pair}, are taken for one place"),
        });
        let target =
            |place: usize| if share_a_step.contains(&first_spelling[place]) { place } else { first_spelling[place] };
        let stays: Vec<bool> = (0..self.places.len()).map(|place| target(place) == place).collect();
        self.keep_places(&stays, target);
    }
}
