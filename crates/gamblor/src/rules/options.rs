//! The one table of planning options.
//!
//! An entry makes a field and a method of [`Rules`], and a row of [`Rules::OPTIONS`]. The command's flags, Python's
//! keywords, the keys of a site's loads, the fuzz target and the report's list of rules are all made from those rows.

use std::path::{Path, PathBuf};

use gamblor_table::units::Unit;

use super::interval::Interval;
use super::per::Per;
use super::price::{CarbonPrice, Price};
use super::profile::Profile;
use super::series::{Fee, Series};
use super::units::{Energy, EnergyRange, Percent, Power};
use super::value::{Field, Naming, ValueKind};
use super::words::{Prefer, Short};
use crate::{Limit, Number, PlaceName, Result, Span, StepName};

/// What an option is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OptionGroup {
    /// Where the route goes, and what moves cost. These mean nothing with one place.
    Route,
    /// Which steps are played.
    Windows,
    /// Jobs that come round.
    Periods,
    /// What a load draws and needs.
    Power,
    /// The price that is paid.
    Tariff,
    /// What went before the first step.
    Again,
    /// Whether the total is a cost, and what is charged beside the table.
    Costs,
    /// What is found beside the best plan.
    Output,
}

/// A planning option, for a program that takes options by name.
#[derive(Clone, Copy, Debug)]
pub struct RuleOption {
    /// As the command line spells it, without the dashes before it: `min-stay`.
    pub name: &'static str,
    /// What stands for its value in a line of help: `STEPS`. A flag has none.
    pub value_name: &'static str,
    /// One line on what it does.
    pub help: &'static str,
    /// What it is about.
    pub group: OptionGroup,
    /// What its value is.
    pub kind: ValueKind,
    /// Whether each value is added to those before it, rather than replacing them.
    pub repeats: bool,
    pub(super) set: fn(&mut Rules, &str, &Path) -> Result<()>,
    pub(super) spell: fn(&Rules, &Naming) -> Vec<String>,
}

impl RuleOption {
    /// Checks a value as the command line spells it.
    ///
    /// # Errors
    /// If it is not of this option's kind. The message does not name the option.
    pub fn check(&self, value: &str) -> Result<()> {
        (self.set)(&mut Rules::new(), value, Path::new(""))
    }
}

/// An entry is the method with its documentation, the field that it sets, and then the option's name, the name of its
/// value and its line of help.
macro_rules! options {
    ($($group:ident {$(
        $(#[$documentation:meta])*
        $method:ident($($parameter:ident: $type:ty),*) sets $field:ident: $held:ty,
        $name:literal $value_name:literal $help:literal;
    )*})*) => {
        /// The rules that a plan must obey, and what it is charged.
        ///
        /// Names and values are checked when a [`Problem`](crate::Problem) is made. Where a method says that a rule
        /// multiplies the work, it multiplies time and memory alike; a limit that could never bind costs nothing.
        ///
        /// ```
        /// use gamblor::Rules;
        ///
        /// let five_shifts = Rules::new().windows(5).length(4..=8).rest(12).start("Depot").end("Depot");
        /// let nightly = Rules::new().minimize().set("per", "day")?.set("energy", "30kWh")?.set("power", "7kW")?;
        /// # Ok::<(), gamblor::Error>(())
        /// ```
        #[derive(Clone, Debug, Default, PartialEq)]
        #[must_use]
        pub struct Rules {
            $($(pub(crate) $field: $held,)*)*
        }

        impl Rules {
            /// Every planning option.
            pub const OPTIONS: &[RuleOption] = &[$($(RuleOption {
                name: $name,
                value_name: $value_name,
                help: $help,
                group: OptionGroup::$group,
                kind: <$held as Field>::KIND,
                repeats: <$held as Field>::REPEATS,
                set: |rules, text, folder| Field::set(&mut rules.$field, text, folder),
                spell: |rules, naming| Field::spell(&rules.$field, naming),
            },)*)*];

            /// At most one window, of any length, for the highest total, with free moves.
            pub fn new() -> Self {
                Self::default()
            }

            $($($(#[$documentation])*
            pub fn $method(mut self, $($parameter: $type),*) -> Self {
                Field::put(&mut self.$field, ($($parameter.into()),*));
                self
            })*)*

            /// The files that these rules read, so that no output replaces one.
            pub fn paths(&self) -> Vec<PathBuf> {
                [$($(Field::series(&self.$field),)*)*].into_iter().flatten().filter_map(Series::path).collect()
            }
        }
    };
}

options! {
    Costs {
        /// Takes the table to hold costs: charges are added, and the best plan has the lowest total.
        minimize() sets minimize: bool,
        "minimize" "" "The table holds costs: find the lowest total";

        /// Takes the table to hold earnings. That is the default, but with a [`power`](Self::power) it must be said.
        maximize() sets maximize: bool,
        "maximize" "" "The table holds earnings: find the highest total. With --power, this or --minimize must be given";

        /// Charges this for each step of a window. A negative cost is a bonus.
        step_cost(cost: impl Into<Number>) sets step_cost: Option<Number>,
        "step-cost" "COST" "Charge this for each step of a window; a negative cost is a bonus";

        /// Charges this, 0 or more, once for each window.
        window_cost(cost: impl Into<Number>) sets window_cost: Option<Number>,
        "window-cost" "COST" "Charge this once for each window, as for starting up";
    }

    Route {
        /// Allows the route to begin at this place; call it again to allow several. `"any"` allows all, which is the
        /// default except for puzzle text, where it is place 1.
        start(place: impl Into<PlaceName>) sets start: Vec<PlaceName>,
        "start" "PLACE" "Where the route is on the first step; give several to allow them all [default: any; place 1 for puzzle text]";

        /// Allows the route to end at this place; call it again to allow several. By default it may end anywhere.
        end(place: impl Into<PlaceName>) sets end: Vec<PlaceName>,
        "end" "PLACE" "Where the route is on the last step; give several to allow them all [default: any]";

        /// Puts the route at this place on this step, playing or not. Repeatable.
        pin(step: impl Into<StepName>, place: impl Into<PlaceName>) sets pins: Vec<(StepName, PlaceName)>,
        "pin" "STEP=PLACE" "Be at this place on this step, given by its number or its label; repeatable";

        /// Lets one move chain up to this many edges within a step, at the cheapest sum of their costs. No edge may
        /// then take more than a step. The work grows with the number of places within reach.
        hops(hops: usize) sets hops: Option<usize>,
        "hops" "K" "Let one move chain up to this many edges [default: 1]";

        /// Keeps the route at a place for at least this long after it arrives there, unless the steps run out first.
        /// It multiplies the work by that many steps.
        min_stay(stay: impl Into<Span>) sets min_stay: Option<Span>,
        "min-stay" "STEPS" "Stay at least this long after each move [default: 1]";

        /// Allows at most this many moves in each period. It multiplies the work by one more than that.
        max_moves(moves: usize) sets max_moves: Option<usize>,
        "max-moves" "M" "Move at most this many times";

        /// Charges this, 0 or more, once for each move, on top of its edges' cost.
        move_cost(cost: impl Into<Number>) sets move_cost: Option<Number>,
        "move-cost" "COST" "Charge this for each move, on top of its edges' cost";

        /// Charges this, 0 or more, for each edge that states no cost of its own.
        edge_cost(cost: impl Into<Number>) sets edge_cost: Option<Number>,
        "edge-cost" "COST" "Charge this for each edge that states no cost";
    }

    Windows {
        /// Limits the length of each window, transit included. A minimum also demands at least one window.
        /// It multiplies the work by the largest number stated.
        length(length: impl Into<Limit>) sets length: Option<Limit>,
        "length" "LIMIT" "The length of each window: 72, 4..8, 4.., ..8 or all; a minimum also demands a window";

        /// Limits the steps played at a place, in all windows together, and lifts the default of one window. With 0,
        /// nothing is played and no window is demanded. It multiplies the work by the largest number stated.
        quota(quota: impl Into<Limit>) sets quota: Option<Limit>,
        "quota" "LIMIT" "The steps played in all windows together: 6, 4..8, 4.. or ..8; 0 plays nothing";

        /// Limits the number of windows. One number means at most that many; exactly two is `2..=2`.
        /// It multiplies the work by the largest number stated.
        windows(windows: impl Into<Limit>) sets windows: Option<Limit>,
        "windows" "LIMIT" "How many windows: 3 (at most), 2..2, 2.. or any [default: at most 1; any with --quota]";

        /// Limits the steps between two windows. One number is the fewest: the default is 1, and with 0 windows may
        /// touch. A maximum also holds before the first window and after the last. Each step of rest costs as much
        /// work as a step of [`length`](Self::length).
        rest(rest: impl Into<Limit>) sets rest: Option<Limit>,
        "rest" "LIMIT" "The steps between two windows: 2 (at least), 2..6 or ..6; a maximum also holds at both ends [default: 1]";

        /// Gives each window a shape: a power or a weight, 0 or more, for each part of it. It takes the place of
        /// [`length`](Self::length), and costs as much work.
        profile(profile: impl Into<Profile>) sets profile: Option<Profile>,
        "profile" "PARTS" "In place of --length: each power with its duration, as in 2kW:20m,200W:1h, or a weight for each step, as in 3,1,0.5";

        /// Plays the steps of this interval, whatever they cost. Repeatable.
        on(interval: Interval) sets on: Vec<Interval>,
        "on" "TIME..TIME" "Play these steps, whatever they cost; with no dates, as in 06:30..07:00, every day; repeatable";

        /// Says which of equally good plans along one route is taken. The default is the one that plays earliest.
        prefer(when: Prefer) sets prefer: Option<Prefer>,
        "prefer" "WHEN" "Which of equally good plans to take [default: early]";
    }

    Periods {
        /// Cuts the steps into periods. The quota, the energy, the number of windows and the most moves then hold in
        /// each one, and no window spans two. A period whose cells are all closed is passed over.
        per(period: impl Into<Per>) sets per: Option<Per>,
        "per" "PERIOD" "Count the quota, energy, windows and moves anew each day, week, month, day@07:00, or number of steps";

        /// Says what becomes of a period in which the minimums cannot be met. By default no plan is legal.
        short(what: Short) sets short: Option<Short>,
        "short" "WHAT" "If a period cannot meet the minimums: refuse, pass it over, or play as much as fits [default: error]";
    }

    Power {
        /// Counts each played step as its reward × this power × the step's hours. The steps must be evenly spaced times.
        power(power: Power) sets power: Option<Power>,
        "power" "POWER" "What the load draws, such as 7kW or 500W: a step then counts its price × this × its hours";

        /// Draws this energy at the [`power`](Self::power), in each period. It takes the place of a
        /// [`quota`](Self::quota), and one played step may be cut short to make up the amount.
        energy(energy: Energy) sets energy: Option<EnergyRange>,
        "energy" "ENERGY" "What the load needs, in place of --quota: 30kWh, or a range such as 10kWh..30kWh";

        /// Counts only this share of the power toward the [`energy`](Self::energy).
        efficiency(share: Percent) sets efficiency: Option<Percent>,
        "efficiency" "PERCENT" "The share of the power that counts toward --energy, such as 90% [default: 100%]";

        /// Says what energy is worth. The plan minimises its cost less that worth, so it takes more than the least
        /// only where that is cheap. The total is still the cost.
        worth(price: Price) sets worth: Option<Price>,
        "worth" "PRICE" "What energy is worth to you, such as 0.25/kWh: take more than the least only where it costs less";

        /// Plays no step that costs more than this, after fees and tax.
        max_price(price: Price) sets max_price: Option<Price>,
        "max-price" "PRICE" "Play no step that costs more than this after fees and tax, such as 0.30/kWh";

        /// Says what the table's numbers are per, where the headings do not.
        unit(unit: Unit) sets unit: Option<Unit>,
        "unit" "UNIT" "What the table's numbers are per: Wh, kWh or MWh [default: as the headings say]";
    }

    Tariff {
        /// Adds this to the price, always or in its hours. It may be negative. Repeatable.
        fee(fee: impl Into<Fee>) sets fees: Vec<Fee>,
        "fee" "SERIES[@HOURS]" "Add this to the price: 0.17/kWh, FILE or FILE:COLUMN, always or in some hours, as in \"6ct/kWh@Mon-Fri 05:00..23:00\"; repeatable";

        /// Adds this share to the price and the fees.
        tax(tax: Percent) sets tax: Option<Percent>,
        "tax" "PERCENT" "Add this share to the price and the fees, such as 19%";

        /// Gives the grams of carbon for each kWh, so that the plan knows its emissions.
        carbon(intensity: impl Into<Series>) sets carbon: Option<Series>,
        "carbon" "SERIES" "Grams of carbon per kWh, as a number, FILE or FILE:COLUMN: the output gains the emissions";

        /// Weighs the [`carbon`](Self::carbon) in the choice of plan. The total stays the money that is paid.
        carbon_price(price: CarbonPrice) sets carbon_price: Option<CarbonPrice>,
        "carbon-price" "PRICE" "Weigh the emissions in the choice, such as 100/t; the total stays the money that is paid";
    }

    Again {
        /// Says that a window has been open for this long. Playing the first step continues it.
        running(so_far: impl Into<Span>) sets running: Option<Span>,
        "running" "STEPS" "A window has been open for this long";

        /// Says that the last window ended this long ago, which counts toward the limits on a rest.
        rested(so_far: impl Into<Span>) sets rested: Option<Span>,
        "rested" "STEPS" "The last window ended this long ago";
    }

    Output {
        /// Also finds up to this many further plans, each the best that has a window and plays none of the steps of
        /// the plans before it. Each costs as much time as the first plan.
        alternatives(alternatives: usize) sets alternatives: usize,
        "alternatives" "N" "Also find up to this many more plans, each playing only steps that the earlier ones left";
    }
}

impl Rules {
    /// Draws any energy within a range, such as `least..=most`, in place of one [`energy`](Self::energy).
    pub fn energy_range(self, range: impl Into<EnergyRange>) -> Self {
        Self { energy: Some(range.into()), ..self }
    }
}
