//! Which of a table's places stay: not totals, nor those that the options drop.

use super::sums::Sample;
use crate::layout::words;
use crate::{Options, selection};
use gamblor_table::names::listing;
use gamblor_table::{Message, Result};

/// Which of some names stay, and what is to be said of that.
pub(super) struct Choice {
    pub(super) stays: Vec<bool>,
    pub(super) notes: Vec<Message>,
}

impl Choice {
    /// Leaves out the totals, and if the names are `places`, whatever the options drop. `others` may be named by an
    /// option, though they are out already.
    pub(super) fn new(
        names: &[&str],
        others: &[&str],
        places: bool,
        sample: &Sample,
        options: &Options,
    ) -> Result<Self> {
        let mut stays = if places { options.selected(&[names, others].concat())? } else { vec![true; names.len()] };
        stays.truncate(names.len());
        let named = words::totals(names);
        let hinted: Vec<bool> = names.iter().map(|name| words::hints_at_total(name)).collect();
        let of_all = sample.sums(&named.iter().map(|named| !named).collect::<Vec<_>>());
        let of_plain =
            sample.sums(&named.iter().zip(&hinted).map(|(named, hinted)| !named && !hinted).collect::<Vec<_>>());
        let are_all_hinted = !hinted.contains(&false);
        let (mut totals, mut sums, mut summaries) = (Vec::new(), Vec::new(), Vec::new());
        for (at, &name) in names.iter().enumerate() {
            let agreed = of_all[at].max(of_plain[at]);
            if !stays[at] || options.keeps(name) {
                continue;
            } else if named[at] || (hinted[at] && agreed > 0) {
                stays[at] = false;
                totals.push(name);
            } else if agreed > 1 {
                sums.push(name);
            } else if (places && words::is_summary(name)) || (hinted[at] && !are_all_hinted && !name.contains('+')) {
                summaries.push(name);
            }
        }
        if !stays.contains(&true) {
            return Err(selection::none_left());
        }
        let what = if places { "" } else { "the step " };
        let mut notes = Vec::from_iter((!totals.is_empty()).then(|| {
            Message::new(|shell| {
                format!("left out {what}{} as a total; {} keeps one", listing(&totals, "and"), shell.option("keep"))
            })
        }));
        let made = if places { "may be made from other places" } else { "may be made from other steps" };
        for (kept, doubt) in [(sums, "equals the sum of the others"), (summaries, made)] {
            notes.extend((!kept.is_empty() && kept.len() < names.len()).then(|| {
                Message::new(|shell| {
                    let cure = if places {
                        format!("see {}", shell.option("exclude"))
                    } else {
                        "if it is a total, name it so".into()
                    };
                    format!("{what}{} {doubt}, and is kept; {cure}", listing(&kept, "and"))
                })
            }));
        }
        Ok(Self { stays, notes })
    }
}
