//! What is amiss in the spacing of a series: gaps, a change of spacing, and one stray time.

use std::collections::HashMap;

use gamblor_table::labels::calendar::{DAY, HOUR, civil};
use gamblor_table::labels::{Spacing, Times};

use crate::limits::STEPS;
use crate::records::intervals::RUN;
use crate::wording::*;
use crate::{Gaps, Options};

/// The step that alone is far from the rest or off their spacing, if any is, and the refusal of it.
pub(super) fn stray(times: &Times) -> Option<(usize, Error)> {
    let last = times.count().checked_sub(1).filter(|&last| last > 2 && !is_gapless(times))?;
    let gap = |step: usize| times.begin(step + 1) - times.begin(step);
    let mut counts = HashMap::<i64, usize>::new();
    (0..last).for_each(|step| *counts.entry(gap(step)).or_default() += 1);
    let (usual, _) = counts.into_iter().find(|&(_, count)| count > 1 && (count * 2 > last || count + 2 >= last))?;
    let whole = times.begin(last) - times.begin(0);
    let far = [(0, gap(0)), (last, gap(last - 1))].into_iter().find(|&(_, gap)| gap > whole / 2 && gap / usual > 100);
    let anchor = times.begin((0..last).find(|&step| gap(step) == usual)?);
    let mut off = (0..=last).filter(|&step| (times.begin(step) - anchor) % usual != 0);
    let is_months = matches!(times.spacing(), Some(Spacing::Months { .. }));
    let off = off.next().filter(|_| off.next().is_none() && !is_months && last > 3);
    let step = far.map(|(step, _)| step).or(off)?;
    let (time, usual) = (times.spell(times.begin(step)), Spacing::Fixed(usual));
    let bound = if step == 0 { "from" } else { "to" };
    let (how, cure) = match far {
        Some(_) => ("far from", say!("{} or {}", option(bound), setting("gaps", Gaps::Join))),
        None => ("off the spacing of", say!("{} and {}", setting("every", usual), option("repeats"))),
    };
    Some((step, fault!("{time} is {how} the other times, which are {usual} apart; mend it, or give {}", cure)))
}

fn is_gapless(times: &Times) -> bool {
    times.spacing().is_some() && times.span() == times.count() as u64
}

pub(super) fn refuse_two_spacings(times: &Times) -> Result<()> {
    if is_gapless(times) {
        return Ok(());
    }
    let spacing = |step: usize| match times.spacing() {
        Some(Spacing::Months { count, at_end }) => {
            Spacing::Months { count: count * (times.position(step + 1) - times.position(step)) as i64, at_end }
        }
        _ => Spacing::Fixed(times.begin(step + 1) - times.begin(step)),
    };
    let starts = 0..times.count().saturating_sub(RUN);
    let mut runs = starts.filter(|&start| (start + 1..start + RUN).all(|step| spacing(step) == spacing(start)));
    let Some(first) = runs.next().map(spacing) else { return Ok(()) };
    let Some(change) = runs.find(|&start| spacing(start) != first) else { return Ok(()) };
    let (second, when) = (spacing(change), times.spell(times.begin(change)));
    let [every, repeats, gaps] = ["every", "repeats", "gaps"].map(option);
    let cure = say!("give one length with {} and {}, or say what the gaps are with {}", every, repeats, gaps);
    Err(fault!("the times are {first} apart and then, from {when}, {second} apart; {}", cure))
}

/// The note on the steps that fill the gaps, unless there would be too many. `at` says where a step is.
pub(super) fn note(times: &Times, at: impl Fn(usize) -> String, options: &Options) -> Result<Message> {
    let (given, span, join) = (times.count() as u64, times.span(), setting("gaps", Gaps::Join));
    let [first, last] = [0, times.count() - 1].map(|step| times.spell(times.begin(step)));
    let after = |step: usize| times.position(step + 1) - times.position(step);
    // An end of the series that a wide gap cuts off may be a slip.
    let lone = [(0, after(0)), (times.count() - 1, after(times.count() - 2))].into_iter().max_by_key(|&(_, gap)| gap);
    let lone =
        lone.filter(|&(_, gap)| gap > 100).map_or(String::new(), |(step, _)| format!(" ({} stands apart)", at(step)));
    let sizes = format!("its {given} times, from {first} to {last}, make {span} steps once the gaps are closed");
    let refusal = |limit| say!("{sizes}; the limit is {limit}. Look for a mistyped date{lone}, or give {}", join);
    STEPS.allow(given, span, refusal)?;
    let before = (0..times.count()).take_while(|&step| times.position(step) == step as u64).last().unwrap_or(0);
    let (absent, first) = (span - given, times.end(before));
    let cure =
        match options.tz.is_none() && times.begin(before + 1) - first == HOUR && may_be_clock_change(times, first) {
            true => say!("if the clocks changed, give {}", option("tz")),
            false => say!("{} skips them", join),
        };
    Ok(match (absent, times.spell(first)) {
        (1, first) => say!("{first} is absent, and is a closed step; {}", cure),
        (_, first) => say!("{absent} times are absent, from {first} on, and are closed steps{lone}; {}", cure),
    })
}

/// Whether a tick is at the time of night, and of year, at which clocks are changed.
pub(super) fn may_be_clock_change(times: &Times, tick: i64) -> bool {
    let within_days = !matches!(times.spacing(), Some(Spacing::Months { .. } | Spacing::Fixed(DAY..)));
    let time = civil(tick);
    let is_night = time.hour() <= 3 || time.hour() == 23;
    times.zone().is_none() && within_days && [3, 4, 9, 10, 11].contains(&time.month()) && is_night
}
