//! Which places stay, where the rows or the files name them.

use std::collections::{HashMap, HashSet};

use gamblor_table::names::fold;

use super::{Arrangement, NO_PLACE, Records, distinct};
use crate::Options;
use crate::evidence::Sample;
use crate::layout::PlaceChoice;
use crate::wording::*;

impl Records {
    /// Leaves out totals and whatever the options drop, where the rows or the files name the places.
    pub(crate) fn choose_places(&mut self, options: &Options) -> Result<()> {
        if self.chosen {
            return Ok(());
        }
        if !self.files_are_places {
            self.join_spellings();
        }
        let choice = PlaceChoice::new(&self.places, &[], true, &self.sample(), options)?;
        self.notes.extend(choice.notes);
        self.doubt = self.doubt.take().or(choice.doubt);
        if self.headings.len() > 1 {
            let mut stays = choice.stays.iter();
            self.headings.retain(|_| stays.next() == Some(&true));
        }
        let left_out = self.keep_places(&choice.stays, |place| place);
        self.left_out.extend(left_out);
        Ok(())
    }

    /// The values of some steps, spread over the table.
    fn sample(&self) -> Sample {
        let (keys, places) = (&self.keys, self.places.len());
        let wanted = (Sample::CELLS / places.max(1)).min(32);
        let chosen = distinct(keys.iter().copied().step_by(keys.len() / 32 + 1).take(wanted));
        let mut steps = vec![vec![None; places]; chosen.len()];
        for (record, key) in keys.iter().enumerate() {
            let Ok(step) = chosen.binary_search(key) else { continue };
            for (place, value) in self.cells(record) {
                self.values.get(value).inspect(|number| *steps[step][place].get_or_insert(0.0) += number.to_f64());
            }
        }
        Sample(steps)
    }

    /// Keeps the places that stay, and returns the others. A row of any place goes to the one that it `means`.
    fn keep_places(&mut self, stays: &[bool], means: impl Fn(usize) -> usize) -> Vec<String> {
        let (mut numbers, mut staying) = (vec![NO_PLACE; stays.len()], stays.iter());
        (0..stays.len()).filter(|&place| stays[place]).zip(0..).for_each(|(place, number)| numbers[place] = number);
        match &mut self.shape {
            Arrangement::Long(places) => places.iter_mut().for_each(|place| *place = numbers[means(*place as usize)]),
            Arrangement::ByPlace(rows) => rows.retain(|&row| stays[row]),
            Arrangement::Wide => {}
        }
        self.places.extract_if(.., |_| staying.next() == Some(&false)).collect()
    }

    /// Takes `Köln` and `KÖLN` in a long table for one place, unless they share a step.
    fn join_spellings(&mut self) {
        let Arrangement::Long(places) = &self.shape else { return };
        let mut firsts = HashMap::new();
        let mut means: Vec<usize> =
            self.places.iter().enumerate().map(|(at, name)| *firsts.entry(fold(name)).or_insert(at)).collect();
        let Some(variant) = (0..means.len()).find(|&at| means[at] != at) else { return };
        let (mut spelt, mut distinct) = (HashMap::new(), HashSet::new());
        for (&place, &key) in places.iter().zip(&self.keys) {
            if *spelt.entry((means[place as usize], key)).or_insert(place) != place {
                distinct.insert(means[place as usize]);
            }
        }
        let pair = listing([&self.places[means[variant]], &self.places[variant]], "and");
        self.notes.push(match distinct.contains(&means[variant]) {
            true => say!("{pair} share a step, so they are taken for different places"),
            false => say!("names that differ only in case, such as {pair}, are taken for one place"),
        });
        (0..).zip(&mut means).filter(|(_, first)| distinct.contains(*first)).for_each(|(at, first)| *first = at);
        let stays: Vec<bool> = (0..means.len()).map(|at| means[at] == at).collect();
        self.keep_places(&stays, |place| means[place]);
    }
}
