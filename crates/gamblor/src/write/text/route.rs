//! The route as a list of stays.

use std::collections::VecDeque;
use std::io::Write;

use crate::message::counted;
use crate::write::clock::Clock;
use crate::write::columns::{Align, TextColumns};
use crate::write::legs::{ShownLeg, for_each_leg};
use crate::write::names::short_name;
use crate::write::style::{FAINT, STRONG, Style};
use crate::write::wording::money;
use crate::{Number, Plan, Result, Shell};

/// A list no longer than this is shown whole.
const MOST_ROWS: usize = 26;
/// Of a longer one, this many rows are shown from each end.
const END_ROWS: usize = 8;

/// The two ends of a list of any length.
#[derive(Default)]
struct Ends {
    count: usize,
    head: Vec<ShownLeg>,
    tail: VecDeque<ShownLeg>,
}

impl Ends {
    fn push(&mut self, leg: ShownLeg) {
        self.count += 1;
        if self.head.len() < MOST_ROWS {
            self.head.push(leg);
        }
        if self.tail.len() == END_ROWS {
            self.tail.pop_front();
        }
        self.tail.push_back(leg);
    }

    /// The legs to show, and how many are left out after the first [`END_ROWS`].
    fn shown(mut self) -> (Vec<ShownLeg>, usize) {
        if self.count > MOST_ROWS {
            self.head.truncate(END_ROWS);
            self.head.extend(self.tail);
        }
        let left_out = self.count - self.head.len();
        (self.head, left_out)
    }
}

pub(super) fn write(plan: &Plan, clock: Clock, style: Style, out: &mut dyn Write) -> Result<()> {
    let mut all = Ends::default();
    let mut played = Ends::default();
    for_each_leg(plan, |leg| {
        all.push(leg);
        if leg.window.is_some() && leg.place.is_some() {
            played.push(leg);
        }
    })?;
    // Where there is no room for all, the waiting and the travel go first.
    let only_played = all.count > MOST_ROWS && played.count > 0 && played.count < all.count;
    let (legs, left_out) = if only_played { played } else { all }.shown();

    let moves = match plan.stays().len() - 1 {
        0 => "no moves".to_owned(),
        moves => counted(moves, "move"),
    };
    writeln!(out, "\nRoute: {moves}{}", if only_played { "; these are the stays that play" } else { "" })?;
    let lines = columns(plan, clock, &legs).lines();
    writeln!(out, "{}", style.paint(STRONG, &lines[0]))?;
    for (index, (line, leg)) in lines[1..].iter().zip(&legs).enumerate() {
        if index == END_ROWS && left_out > 0 {
            let all = if style.shell == Shell::CommandLine { "; --format csv and --report have them all" } else { "" };
            writeln!(out, "  … {left_out} more{all}")?;
        }
        writeln!(out, "{}", if leg.window.is_some() { line.clone() } else { style.paint(FAINT, line) })?;
    }
    Ok(())
}

fn columns(plan: &Plan, clock: Clock, legs: &[ShownLeg]) -> TextColumns {
    let problem = plan.problem();
    let time = if clock.has_labels() { Align::Left } else { Align::Right };
    let [earned, cost] = if problem.resolved.minimize { ["paid", "extra"] } else { ["earned", "cost"] };
    let mut columns = TextColumns::new([
        ("window", Align::Right),
        ("place", Align::Left),
        ("from", time),
        (clock.to(), time),
        (earned, Align::Decimal),
        (cost, Align::Decimal),
        ("total", Align::Decimal),
    ]);
    for leg in legs {
        let has_cost = leg.cost != Number::ZERO;
        columns.row([
            leg.window.filter(|_| plan.windows().len() > 1).map(|index| (index + 1).to_string()).unwrap_or_default(),
            leg.place.map_or("(in transit)".to_owned(), |place| short_name(&problem.table, place)),
            clock.start(leg.first),
            clock.end(leg.last),
            if leg.window.is_some() { money(plan).figure(leg.earned) } else { "-".to_owned() },
            if has_cost { money(plan).figure(leg.cost) } else { String::new() },
            if has_cost || leg.window.is_some() { money(plan).figure(leg.running) } else { String::new() },
        ]);
    }
    columns
}
