//! The keys of a load, checked and turned into the planner's rules.

use std::ops::Range;

use gamblor_table::labels::{Hours, Times, TypedTime, Zone};

use super::dispatch::Dispatch;
use super::history::LoadHistory;
use super::period::{OpenPeriod, Periods};
use super::setting::Section;
use super::stated::Load;
use crate::{Error, Per, Profile, Result, Rules};

/// A load whose keys have been read, for a controller to ask about.
#[derive(Clone, Debug)]
pub struct LoadRules {
    pub(super) name: String,
    pub(super) rules: Rules,
    pub(super) hours: Vec<Hours>,
    pub(super) history: Option<LoadHistory>,
    section: Section,
}

impl LoadRules {
    /// Reads the keys of each load.
    ///
    /// # Errors
    /// If a value is of the wrong kind, or a load has no power or no name of its own.
    pub fn all(loads: &[Load]) -> Result<Vec<Self>> {
        let mut all: Vec<Self> = Vec::new();
        for load in loads {
            let name = load.section.read("name", |name| check_name(name, &all))?;
            let name = name.ok_or_else(|| load.section.blame(Error::input("a load needs a `name`")))?;
            all.push(Self::new(load, name)?);
        }
        Ok(all)
    }

    fn new(load: &Load, name: String) -> Result<Self> {
        let section = &load.section;
        let mut rules = load.rules.clone().minimize();
        for setting in &section.settings {
            let Some(option) = Rules::OPTIONS.iter().find(|option| option.name == setting.key) else { continue };
            for text in setting.option_texts(option)? {
                rules = rules.set_in(&setting.folder(), option.name, &text).map_err(|error| setting.locate(error))?;
            }
        }
        let mut hours = Vec::new();
        if let Some(setting) = section.get("hours") {
            for text in setting.texts()? {
                hours.push(text.parse().map_err(|error| setting.blame(error))?);
            }
        }
        let load = Self { name, rules, hours, history: load.history.clone(), section: section.clone() };
        load.check().map_err(|error| load.blame(error))?;
        Ok(load)
    }

    fn check(&self) -> Result<()> {
        let rules = &self.rules;
        if rules.power.is_none() && !matches!(rules.profile, Some(Profile::Powers(_) | Profile::Timed(_))) {
            return Err(Error::worded(|shell| format!("it needs a power, as in {}", shell.setting("power", "2kW"))));
        }
        if !rules.fees.is_empty() || rules.tax.is_some() || rules.unit.is_some() || rules.maximize {
            return Err(Error::input("it pays the site's price, so it has no fee, tax or unit of its own"));
        }
        let has_own_past = rules.running.is_some() || rules.rested.is_some();
        let has_own_times = self.section.get("from").or(self.section.get("until")).is_some();
        if self.history.is_some() && (has_own_past || has_own_times || matches!(rules.per, Some(Per::Every(_)))) {
            return Err(Error::input(
                "with Home Assistant, a load has no `running`, `rested`, `from` or `until`, and its `per` is a day, a \
                 week or a month; `hours` sets its deadline",
            ));
        }
        Ok(())
    }

    /// Says in an error which load it is about.
    pub(super) fn blame(&self, error: Error) -> Error {
        self.section.blame(error.at(format_args!("load \"{}\"", self.name)))
    }

    /// The ticks that its own `from` and `until` leave it, in a plan that begins at `start`.
    pub(super) fn own_times(&self, times: &Times, start: i64) -> Result<Range<i64>> {
        let tick = |key: &str, after: i64| {
            self.section.read(key, |text| {
                let typed = TypedTime::parse(text, times.date_order())?;
                Ok(typed.not_before(after, times.zone()).first_tick(times.zone()))
            })
        };
        let from = tick("from", start)?;
        let until = tick("until", from.unwrap_or(start))?;
        Ok(from.unwrap_or(i64::MIN)..until.unwrap_or(i64::MAX))
    }

    /// The first period in which it may run after a time. A load that is being run has days unless it says otherwise.
    pub(super) fn first_open_period(&self, after: i64, zone: &Zone) -> Option<OpenPeriod> {
        Periods { per: self.rules.per.unwrap_or(Per::Day(None)), hours: &self.hours, zone }.first_open(after)
    }

    /// When the open hours end in the first period that still has some, in the zone `tz`. Times are in microseconds
    /// since 1970.
    pub fn deadline(&self, now: i64, tz: &str) -> Option<i64> {
        self.first_open_period(now, &Zone::named(tz).ok()?).map(|period| period.deadline)
    }

    /// The mean power in kW that it drew over a time, by its history. A step lasts `step` microseconds.
    pub fn mean_power(&self, time: Range<i64>, step: i64) -> f64 {
        let energy = |run: &Range<i64>| {
            let from = run.start.max(time.start);
            let length = (run.end.min(time.end) - from).max(0);
            self.kilowatts(from + length / 2 - run.start, step) * length as f64
        };
        self.history.iter().flat_map(|history| &history.runs).map(energy).sum::<f64>() / (time.end - time.start) as f64
    }

    /// What it draws in kW, so many ticks after it was switched on.
    fn kilowatts(&self, elapsed: i64, step: i64) -> f64 {
        let plain = self.rules.power.map_or(0.0, crate::Power::in_kilowatts);
        let position = (elapsed / step.max(1)) as usize;
        match &self.rules.profile {
            None => plain,
            Some(Profile::Weights(weights)) => weights.get(position).map_or(0.0, |weight| weight.to_f64() * plain),
            Some(Profile::Powers(powers)) => powers.get(position).copied().map_or(0.0, crate::Power::in_kilowatts),
            Some(Profile::Timed(phases)) => {
                let mut end: i64 = 0;
                let phase = phases.iter().find(|(_, duration)| {
                    end = end.saturating_add(duration.as_micros() as i64);
                    elapsed < end
                });
                phase.map_or(0.0, |&(power, _)| power.in_kilowatts())
            }
        }
    }
}

fn check_name(name: &str, earlier: &[LoadRules]) -> Result<String> {
    let fault = if name.trim().is_empty() {
        "it is empty".to_owned()
    } else if earlier.iter().any(|load| load.name == name) {
        format!("two loads are called \"{name}\"")
    } else if Dispatch::COLUMNS.contains(&name) {
        format!("\"{name}\" is a column of the output; choose another")
    } else {
        return Ok(name.to_owned());
    };
    Err(Error::input(fault))
}
