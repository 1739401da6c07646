//! The keys of a site. The file, the command's flags, Python's keywords and the builder all follow from this table.

use std::sync::LazyLock;

use super::setting::Value;
use super::stated::{Battery, Site};
use crate::read::Options;

/// The reading options that the site settles for all of its series.
const NOT_FOR_A_SERIES: &[&str] = &["tz", "from", "at", "to", "until", "every", "hours", "join"];

/// How a key's value is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum KeyKind {
    /// True or false.
    Flag,
    /// One value. This names it in the command's help.
    Single(&'static str),
    /// Any number of values.
    Repeated,
    /// A price for each step.
    Prices,
    /// Any number of prices for each step.
    Fees,
    /// A power for each step.
    Powers,
}

/// A key of the site, of its battery or of a series.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Key {
    /// As the site file spells it.
    pub name: &'static str,
    /// How its value is read.
    pub kind: KeyKind,
    /// What it means, in one line.
    pub help: &'static str,
}

/// An entry is the builder's method, the key's name, its kind, and its line of help.
macro_rules! keys {
    ($(#[$about:meta])* $table:ident of $owner:ident.$section:ident:
     $($method:ident, $name:literal, $kind:ident$(($value:literal))?, $help:literal;)*) => {
        impl Key {
            $(#[$about])*
            pub const $table: &[Key] = &[$(Key { name: $name, kind: KeyKind::$kind$(($value))?, help: $help },)*];
        }

        #[allow(rustdoc::broken_intra_doc_links, reason = "the help has its defaults in square brackets")]
        impl $owner {
            $(#[doc = $help]
            pub fn $method(mut self, value: impl Into<Value>) -> Self {
                match KeyKind::$kind$(($value))? {
                    KeyKind::Fees => self.$section.push($name, value.into()),
                    _ => self.$section.set($name, value),
                }
                self
            })*
        }
    };
}

keys! {
    /// The keys at the top of a site file.
    OF_SITE of Site.top:
    prices, "prices", Prices,
        "What a kWh bought costs, before fees and tax: FILE, FILE:COLUMN or 0.30/kWh";
    fee, "fee", Fees,
        "Add this to the price, always or in some hours: 0.17/kWh, 0.05/kWh@17:00..20:00";
    tax, "tax", Single("PERCENT"),
        "Add this share to the price and the fees, such as 19%";
    sell, "sell", Prices,
        "What a kWh sold earns, or `prices` for the price before fees and tax";
    demand, "demand", Powers,
        "What the house draws, apart from the loads: FILE, FILE:COLUMN or 300W";
    solar, "solar", Powers,
        "What the panels give: FILE or FILE:COLUMN";
    import_limit, "import-limit", Single("POWER"),
        "The most power that may be bought, such as 14kW";
    export_limit, "export-limit", Single("POWER"),
        "The most power that may be sold";
    curtail, "curtail", Flag,
        "Turn solar down whenever that pays, and not only at the export limit";
    exact, "exact", Flag,
        "With many loads, search on until the plan is proven to be the best";
    tz, "tz", Single("ZONE"),
        "Your zone, such as Europe/Berlin";
    from, "from", Single("TIME"),
        "Keep the steps from this one on";
    at, "at", Single("TIME"),
        "Plan from this time, or from `now`; the step in progress lasts what is left of it";
    to, "to", Single("TIME"),
        "Keep the steps up to and including this one; a bare date means that whole day";
    until, "until", Single("TIME"),
        "Keep the steps that have ended by this deadline";
    every, "every", Single("DURATION"),
        "Plan in steps of this length [default: the finest of the series]";
}

keys! {
    /// The keys under `[battery]`.
    OF_BATTERY of Battery.section:
    capacity, "capacity", Single("ENERGY"),
        "The energy stored when full, such as 10kWh";
    power, "power", Single("POWER"),
        "The most power either way, at the meter's side";
    charge_power, "charge-power", Single("POWER"),
        "The most power that it draws";
    discharge_power, "discharge-power", Single("POWER"),
        "The most power that it delivers";
    efficiency, "efficiency", Single("PERCENT"),
        "The share of the energy that a round trip keeps [default: 90%]";
    charge_efficiency, "charge-efficiency", Single("PERCENT"),
        "The share of the energy drawn that is stored";
    discharge_efficiency, "discharge-efficiency", Single("PERCENT"),
        "The share of the stored energy that is delivered";
    min_level, "min-level", Single("LEVEL"),
        "Never discharge to below this percentage or energy [default: 0%]";
    max_level, "max-level", Single("LEVEL"),
        "Never charge to above this percentage or energy [default: 100%]";
    initial, "initial", Single("LEVEL"),
        "The level at the start [default: the least level]";
    final_level, "final", Single("LEVEL"),
        "The least level at the end [default: the level at the start]";
    final_value, "final-value", Single("PRICE"),
        "What a kWh that is stored at the end is worth; the final level is then free";
    wear, "wear", Single("PRICE"),
        "A cost for each kWh delivered, such as 0.02/kWh";
    no_grid_charging, "no-grid-charging", Flag,
        "Never charge on a step that imports";
    no_export, "no-export", Flag,
        "Never discharge on a step that exports";
}

impl Key {
    /// The key of the site itself that has this name.
    pub fn of_site(name: &str) -> Option<&'static Key> {
        Self::OF_SITE.iter().find(|key| key.name == name)
    }

    /// The keys that say how a series is read: `unit`, and most of the [reading options](Options). At the top of a site
    /// they are for its prices.
    pub fn for_reading() -> &'static [Key] {
        static KEYS: LazyLock<Vec<Key>> = LazyLock::new(|| {
            let names = Options::NAMES.iter().filter(|name| !NOT_FOR_A_SERIES.contains(name)).chain(&["unit"]);
            let key = |name: &&str| Key {
                name: name.replace('_', "-").leak(),
                kind: if Options::REPEATED.contains(name) { KeyKind::Repeated } else { KeyKind::Single("VALUE") },
                help: "How the series is read",
            };
            names.map(key).collect()
        });
        &KEYS
    }

    /// Whether the site's key of this name takes a series of powers, as `demand` does.
    pub fn takes_powers(name: &str) -> bool {
        Self::of_site(name).is_some_and(|key| key.kind == KeyKind::Powers)
    }

    /// Whether its value is a series.
    pub fn is_series(&self) -> bool {
        matches!(self.kind, KeyKind::Prices | KeyKind::Fees | KeyKind::Powers)
    }
}

pub(super) fn names(keys: &[Key]) -> Vec<&'static str> {
    keys.iter().map(|key| key.name).collect()
}
