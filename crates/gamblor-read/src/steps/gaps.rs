//! What may be wrong with the spacing of a series: gaps, a change of spacing, and one outlying time.

use std::collections::HashMap;

use gamblor_table::labels::calendar::{DAY, HOUR, MINUTE, civil};
use gamblor_table::labels::{Spacing, Times};
use num_integer::gcd;

use crate::limits::STEPS;
use crate::records::intervals::RUN;
use crate::wording::*;
use crate::{Gaps, Options};

/// The one step that is far from the rest or off their spacing, if there is one, and the refusal of it.
pub(super) fn outlier(times: &Times) -> Option<(usize, Error)> {
    let last = times.count().checked_sub(1).filter(|&last| last > 2 && !is_gapless(times))?;
    let gap_after = |step: usize| times.begin(step + 1) - times.begin(step);
    let mut counts = HashMap::<i64, usize>::new();
    (0..last).for_each(|step| *counts.entry(gap_after(step)).or_default() += 1);
    let (usual, _) = counts.into_iter().find(|&(_, count)| count > 1 && (count * 2 > last || count + 2 >= last))?;
    let spacing = Spacing::Fixed(usual);
    let refusal = |step: usize, how: &str, remedy: Message| {
        let time = times.spell(times.begin(step));
        Some((step, fault!("{time} is {how} the other times, which are {spacing} apart; mend it, or give {}", remedy)))
    };

    let is_far = |gap: i64| gap > (times.begin(last) - times.begin(0)) / 2 && gap / usual > 100;
    for (step, gap, bound) in [(0, gap_after(0), "from"), (last, gap_after(last - 1), "to")] {
        if is_far(gap) {
            return refusal(step, "far from", say!("{} or {}", option(bound), setting("gaps", Gaps::Join)));
        }
    }
    let on_spacing = times.begin((0..last).find(|&step| gap_after(step) == usual)?);
    let off: Vec<usize> = (0..=last).filter(|&step| (times.begin(step) - on_spacing) % usual != 0).take(2).collect();
    match off[..] {
        [step] if last > 3 && !matches!(times.spacing(), Some(Spacing::Months { .. })) => {
            refusal(step, "off the spacing of", setting("every", spacing))
        }
        _ => None,
    }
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
    let second = spacing(change);
    let when = times.spell(times.begin(change));
    let [closed, held] = [Gaps::Closed, Gaps::Hold].map(|gaps| setting("gaps", gaps));
    let mut remedy = say!("say what the gaps are with {} or {}", closed, held);
    // A logger's 11 and 307 seconds have only a second in common, which is no use as a step.
    if let (Spacing::Fixed(one), Spacing::Fixed(other)) = (first, second)
        && gcd(one, other) >= one.min(other).min(MINUTE)
    {
        let every = setting("every", Spacing::Fixed(gcd(one, other)));
        remedy = say!("give one length with {}, or {}", every, remedy);
    }
    Err(fault!("the times are {first} apart and then, from {when}, {second} apart; {}", remedy))
}

/// The note on the steps that fill the gaps, unless there would be too many. `at` says where a step is.
pub(super) fn note(times: &Times, at: impl Fn(usize) -> String, options: &Options) -> Result<Message> {
    let given = times.count() as u64;
    let span = times.span();
    let join = setting("gaps", Gaps::Join);
    let apart = end_that_stands_apart(times).map_or(String::new(), |step| format!(" ({} stands apart)", at(step)));
    STEPS.allow(given, span, |limit| {
        let [first, last] = [0, times.count() - 1].map(|step| times.spell(times.begin(step)));
        let sizes = format!("its {given} times, from {first} to {last}, make {span} steps once the gaps are closed");
        say!("{sizes}; the limit is {limit}. Look for a mistyped date{apart}, or give {}", join)
    })?;

    let before_gap = (0..times.count()).take_while(|&step| times.position(step) == step as u64).last().unwrap_or(0);
    let first_absent = times.end(before_gap);
    let is_an_hour = times.begin(before_gap + 1) - first_absent == HOUR;
    let remedy = if options.tz.is_none() && is_an_hour && may_be_clock_change(times, first_absent) {
        say!("if the clocks changed, give {}", option("tz"))
    } else {
        say!("{} skips them", join)
    };
    let first = times.spell(first_absent);
    Ok(match span - given {
        1 => say!("{first} is absent, and is a closed step; {}", remedy),
        absent => say!("{absent} times are absent, from {first} on, and are closed steps{apart}; {}", remedy),
    })
}

/// The first or the last step, if a gap of over 100 steps cuts it off. Its date may be mistyped.
fn end_that_stands_apart(times: &Times) -> Option<usize> {
    let last = times.count() - 1;
    let gap_after = |step: usize| times.position(step + 1) - times.position(step);
    let (step, gap) = [(0, gap_after(0)), (last, gap_after(last - 1))].into_iter().max_by_key(|&(_, gap)| gap)?;
    (gap > 100).then_some(step)
}

/// Whether a tick is at the time of night, and of year, at which clocks are changed.
pub(super) fn may_be_clock_change(times: &Times, tick: i64) -> bool {
    let within_days = !matches!(times.spacing(), Some(Spacing::Months { .. } | Spacing::Fixed(DAY..)));
    let time = civil(tick);
    let is_night = time.hour() <= 3 || time.hour() == 23;
    times.zone().is_none() && within_days && [3, 4, 9, 10, 11].contains(&time.month()) && is_night
}
