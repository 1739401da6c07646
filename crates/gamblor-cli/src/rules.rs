//! The planning options, which `plan` and `check` share.

use gamblor::{Energy, Limit, Number, Per, Power, Profile, Rules, Span, Step, StepName, Table, Unit};

/// What a plan must obey, and what it is charged.
#[derive(clap::Args)]
pub(crate) struct RuleFlags {
    /// Where the route is on the first step; repeat it to allow several [default: any; place 1 for puzzle text]
    #[arg(long, value_name = "PLACE", help_heading = ROUTE)]
    start: Vec<String>,

    /// Where the route is on the last step; repeat it to allow several [default: any]
    #[arg(long, value_name = "PLACE", help_heading = ROUTE)]
    end: Vec<String>,

    /// Be at this place on this step, given by its number from 1 or its label; repeatable
    #[arg(long, value_name = "STEP=PLACE", value_parser = pin, help_heading = ROUTE)]
    pin: Vec<(String, String)>,

    /// Let one move chain up to this many edges [default: 1]
    #[arg(long, value_name = "K", help_heading = ROUTE)]
    hops: Option<usize>,

    /// Stay at least this long after each move [default: 1]
    #[arg(long, value_name = "STEPS", help_heading = ROUTE)]
    min_stay: Option<Span>,

    /// Move at most this many times
    #[arg(long, value_name = "M", help_heading = ROUTE)]
    max_moves: Option<usize>,

    /// The length of each window: 72, 4..8, 4.., ..8 or all; a minimum also demands a window
    #[arg(long, value_name = "LIMIT", help_heading = WINDOWS)]
    length: Option<Limit>,

    /// The steps played in all windows together: 6, 4..8, 4.. or ..8; 0 plays nothing
    #[arg(long, value_name = "LIMIT", help_heading = WINDOWS)]
    quota: Option<Limit>,

    /// How many windows: 3 (at most), 2..2, 2.. or any [default: at most 1; any with --quota]
    #[arg(long, value_name = "LIMIT", help_heading = WINDOWS)]
    windows: Option<Limit>,

    /// The steps between two windows: 2 (at least), 2..6 or ..6; a maximum also holds at both ends [default: 1]
    #[arg(long, value_name = "LIMIT", help_heading = WINDOWS)]
    rest: Option<Limit>,

    /// A weight or a power for each step of a window, in place of --length: 3,1,0.5 or 2kW,500W
    #[arg(long, value_name = "W1,W2,…", allow_hyphen_values = true, help_heading = WINDOWS)]
    profile: Option<Profile>,

    /// Which of equally good plans to take [default: early]
    #[arg(long, value_name = "WHEN", value_parser = ["early", "late"], help_heading = WINDOWS)]
    prefer: Option<String>,

    /// Count the quota, energy, windows and moves anew each day, week, month, day@07:00, or number of steps
    #[arg(long, value_name = "PERIOD", help_heading = PERIODS)]
    per: Option<Per>,

    /// What to do with a period that has too few open steps for the minimums [default: error]
    #[arg(long, value_name = "WHAT", value_parser = ["error", "skip"], help_heading = PERIODS)]
    short: Option<String>,

    /// What the load draws, such as 7kW or 500W: a step then counts its price × this × its hours
    #[arg(long, allow_hyphen_values = true, help_heading = POWER)]
    power: Option<Power>,

    /// What the load needs, such as 30kWh, in place of --quota; the last step draws only the remainder
    #[arg(long, allow_hyphen_values = true, help_heading = POWER)]
    energy: Option<Energy>,

    /// What the table's numbers are per: Wh, kWh or MWh [default: as the headings say]
    #[arg(long, help_heading = POWER)]
    unit: Option<Unit>,

    /// A window has been open for this long before the first step
    #[arg(long, value_name = "STEPS", help_heading = AGAIN)]
    running: Option<Span>,

    /// The last window ended this long before the first step
    #[arg(long, value_name = "STEPS", help_heading = AGAIN)]
    rested: Option<Span>,

    /// The table holds costs: find the lowest total
    #[arg(long, alias = "minimise", help_heading = COSTS)]
    minimize: bool,

    /// Charge this for each step of a window; a negative cost is a bonus
    #[arg(long, value_name = "COST", allow_hyphen_values = true, help_heading = COSTS)]
    step_cost: Option<Number>,

    /// Charge this once for each window, as for starting up
    #[arg(long, value_name = "COST", help_heading = COSTS)]
    window_cost: Option<Number>,

    /// Charge this for each move, on top of its edges' cost
    #[arg(long, value_name = "COST", help_heading = COSTS)]
    move_cost: Option<Number>,

    /// Charge this for each edge that states no cost
    #[arg(long, value_name = "COST", help_heading = COSTS)]
    edge_cost: Option<Number>,
}

const ROUTE: &str = "Route";
const WINDOWS: &str = "Windows (where steps are times, a number of steps may be a duration: 90m, 72h, 7d)";
const PERIODS: &str = "Periods";
const POWER: &str = "Power and money";
const AGAIN: &str = "Planning again (see also --at)";
const COSTS: &str = "Costs";

impl RuleFlags {
    pub(crate) fn rules(&self, table: &Table) -> gamblor::Result<Rules> {
        let mut rules = Rules::new();
        rules = self.start.iter().cloned().fold(rules, Rules::start);
        rules = self.end.iter().cloned().fold(rules, Rules::end);
        rules = self.pin.iter().fold(rules, |rules, (when, place)| rules.pin(step(when, table), place.as_str()));
        rules = self.hops.into_iter().fold(rules, Rules::hops);
        rules = self.min_stay.into_iter().fold(rules, Rules::min_stay);
        rules = self.max_moves.into_iter().fold(rules, Rules::max_moves);
        rules = self.length.into_iter().fold(rules, Rules::length);
        rules = self.quota.into_iter().fold(rules, Rules::quota);
        rules = self.windows.into_iter().fold(rules, Rules::windows);
        rules = self.rest.into_iter().try_fold(rules, Rules::rests)?;
        rules = self.profile.iter().cloned().fold(rules, Rules::profile);
        rules = if self.prefer.as_deref() == Some("late") { rules.prefer_late() } else { rules };
        rules = self.per.into_iter().fold(rules, Rules::per);
        rules = if self.short.as_deref() == Some("skip") { rules.skip_short() } else { rules };
        rules = self.power.into_iter().fold(rules, Rules::power);
        rules = self.energy.into_iter().fold(rules, Rules::energy);
        rules = self.unit.into_iter().fold(rules, Rules::unit);
        rules = self.running.into_iter().fold(rules, Rules::running);
        rules = self.rested.into_iter().fold(rules, Rules::rested);
        rules = self.window_cost.into_iter().fold(rules, Rules::window_cost);
        rules = self.step_cost.into_iter().fold(rules, Rules::step_cost);
        rules = self.move_cost.into_iter().fold(rules, Rules::move_cost);
        rules = self.edge_cost.into_iter().fold(rules, Rules::edge_cost);
        Ok(if self.minimize { rules.minimize() } else { rules })
    }
}

fn pin(text: &str) -> Result<(String, String), &'static str> {
    let (step, place) =
        text.split_once('=').ok_or("give a step and a place, as in 12=Depot or 2024-05-03T09:00=Depot")?;
    Ok((step.trim().to_owned(), place.to_owned()))
}

/// A number counts steps from 1. One that no step has, such as a year, may be a label.
fn step(when: &str, table: &Table) -> StepName {
    match when.parse::<usize>() {
        Ok(number @ 1..) if number <= table.steps() || table.labels().find(when).is_err() => Step(number - 1).into(),
        _ => when.into(),
    }
}
