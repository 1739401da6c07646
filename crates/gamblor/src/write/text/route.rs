//! The route as a list of stays.

use std::io::Write;
use std::ops::Range;

use crate::message::counted;
use crate::write::clock::Clock;
use crate::write::columns::{Align, TextColumns};
use crate::write::legs::{Leg, ScoredLeg, for_each_scored, legs};
use crate::write::names::short_name;
use crate::write::style::Style;
use crate::write::wording::money;
use crate::{Number, Plan, Result, Shell};

/// A list no longer than this is shown whole.
const MOST_ROWS: usize = 26;
/// Of a longer one, this many rows are shown from each end.
const END_ROWS: usize = 8;

/// The legs that the text lists.
struct Rows {
    legs: Vec<ScoredLeg>,
    /// How many are left out after the first [`END_ROWS`].
    left_out: usize,
    /// Where there is no room for all, the waiting and the travel go first.
    only_played: bool,
}

impl Rows {
    /// Only the two ends of a long route are scored, so the time does not grow with the steps between them.
    fn of(plan: &Plan) -> Result<Self> {
        let steps = plan.problem().table.steps();
        let mut all = 0;
        let mut played = 0;
        for leg in legs(plan, 0..steps) {
            all += 1;
            played += usize::from(leg.is_played_at_a_place());
        }
        let only_played = all > MOST_ROWS && played > 0 && played < all;
        let is_listed = |leg: &Leg| !only_played || leg.is_played_at_a_place();
        let count = if only_played { played } else { all };
        if count <= MOST_ROWS {
            return Ok(Self { legs: scored(plan, 0..steps, is_listed)?.0, left_out: 0, only_played });
        }

        let head_end = legs(plan, 0..steps).filter(is_listed).nth(END_ROWS - 1).map_or(steps, |leg| leg.last.0 + 1);
        let (mut shown, _) = scored(plan, 0..head_end, is_listed)?;
        let (tail, tail_total) = scored(plan, tail_start(plan, is_listed)..steps, is_listed)?;
        let total_before_tail = plan.total().minus(tail_total)?;
        for leg in tail {
            shown.push(ScoredLeg { running: total_before_tail.plus(leg.running)?, ..leg });
        }
        Ok(Self { legs: shown, left_out: count - 2 * END_ROWS, only_played })
    }
}

/// The step on which the last [`END_ROWS`] listed legs begin. It looks twice as far back each time.
fn tail_start(plan: &Plan, is_listed: impl Fn(&Leg) -> bool) -> usize {
    let steps = plan.problem().table.steps();
    let mut stays_back = END_ROWS;
    loop {
        let from = plan.stays().nth_back(stays_back).map_or(0, |stay| stay.first.0);
        let starts = Vec::from_iter(legs(plan, from..steps).filter(&is_listed).map(|leg| leg.first.0));
        if starts.len() >= END_ROWS || from == 0 {
            return starts[starts.len().saturating_sub(END_ROWS)];
        }
        stays_back *= 2;
    }
}

/// The listed legs on these steps, and what all the steps add to the total.
fn scored(plan: &Plan, steps: Range<usize>, is_listed: impl Fn(&Leg) -> bool) -> Result<(Vec<ScoredLeg>, Number)> {
    let mut listed = Vec::new();
    let mut total = Number::ZERO;
    for_each_scored(plan, steps, |scored| {
        total = scored.running;
        listed.extend(is_listed(&scored.leg).then_some(scored));
        Ok(())
    })?;
    Ok((listed, total))
}

pub(super) fn write(plan: &Plan, clock: Clock, style: Style, out: &mut dyn Write) -> Result<()> {
    let Rows { legs, left_out, only_played } = Rows::of(plan)?;
    let moves = match plan.stays().len() - 1 {
        0 => "no moves".to_owned(),
        moves => counted(moves, "move"),
    };
    writeln!(out, "\nRoute: {moves}{}", if only_played { "; these are the stays that play" } else { "" })?;
    columns(plan, clock, &legs, left_out).write(style, out)
}

fn columns(plan: &Plan, clock: Clock, legs: &[ScoredLeg], left_out: usize) -> TextColumns {
    let problem = plan.problem();
    let time = if clock.has_labels() { Align::Left } else { Align::Right };
    let minimize = problem.resolved.minimize;
    let mut columns = TextColumns::new(&[
        ("window", Align::Right),
        ("place", Align::Left),
        ("from", time),
        (clock.to(), time),
        (if minimize { "paid" } else { "earned" }, Align::Decimal),
        (if minimize { "extra" } else { "cost" }, Align::Decimal),
        ("total", Align::Decimal),
    ]);
    for (index, &ScoredLeg { leg, earned, cost, running }) in legs.iter().enumerate() {
        if index == END_ROWS && left_out > 0 {
            let hint = if clock.shell == Shell::CommandLine { "; --format csv and --report have them all" } else { "" };
            columns.leave_out(left_out, hint);
        }
        let stretch = leg.stretch(plan);
        let has_cost = cost != Number::ZERO;
        columns.row([
            leg.window.filter(|_| plan.windows().len() > 1).map(|index| (index + 1).to_string()).unwrap_or_default(),
            leg.place.map_or("(in transit)".to_owned(), |place| short_name(&problem.table, place)),
            clock.start_of(stretch),
            clock.end_of(stretch),
            if leg.window.is_some() { money(plan).figure(earned) } else { "-".to_owned() },
            if has_cost { money(plan).figure(cost) } else { String::new() },
            if has_cost || leg.window.is_some() { money(plan).figure(running) } else { String::new() },
        ]);
        if leg.window.is_none() {
            columns.fade_last_row();
        }
    }
    columns
}
