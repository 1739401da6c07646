//! All that a site reads while it is being run, and where in the site each value goes.

use gamblor::site::{Key, LoadHistory, LoadRules, Setting, Site, Source, Value};
use gamblor_control::{Devices, HomeAssistant, Id, Result, SwitchLog};
use jiff::{SignedDuration, Timestamp};

use super::amount::Amount;
use super::errors::mistake;
use super::feed::{Feed, LoadsPower};
use super::grid::{Zone, step_start, ticks};

/// A series that could not be read is tried again after this long, if there is a round by then.
const RETRY: SignedDuration = SignedDuration::from_secs(60);

/// The lengths that steps may have. The longest that no series is finer than is taken.
const STEP_MINUTES: [i64; 4] = [60, 30, 15, 5];

/// The length of a step if no series shows one.
const USUAL_STEP: SignedDuration = SignedDuration::from_mins(15);

/// The keys that cannot come from a sensor, because they say how sensors are read or what is controlled.
const FIXED_KEYS: &[&str] = &["tz", "every", "at", "name", "switch"];

/// The series that change so much that their present value is no forecast.
const FORECAST_KEYS: &[&str] = &["prices", "sell", "solar"];

/// Where a value goes: the number of its section, its key, and its place in that key's list.
#[derive(Clone)]
pub(super) struct Slot {
    section: usize,
    key: String,
    item: usize,
}

impl Slot {
    /// Puts a value there. The setting keeps its line.
    pub(super) fn fill(&self, site: &mut Site, value: Value) {
        let Some(section) = site.sections_mut().nth(self.section) else { return };
        match section.settings.iter_mut().find(|setting| setting.key == self.key).map(|setting| &mut setting.value) {
            Some(Value::List(items)) => items[self.item] = value,
            Some(single) => *single = value,
            None => {}
        }
    }
}

pub(super) struct Inputs {
    pub(super) amounts: Vec<(Slot, Amount)>,
    pub(super) feeds: Vec<(Slot, Feed)>,
    /// For each load, the history of its switch, or else of its own sensor.
    logs: Vec<SwitchLog>,
    /// The length of a step, if the site states it.
    every: Option<SignedDuration>,
    /// When the series were last read.
    refreshed: Option<Timestamp>,
    zone: Zone,
}

impl Inputs {
    pub(super) fn of(site: &Site, devices: &Devices, every: Option<SignedDuration>, zone: &Zone) -> Result<Self> {
        let switches = devices.loads.iter().map(|load| load.switch.as_ref().unwrap_or(&load.sensor));
        let logs = switches.cloned().map(SwitchLog::new).collect();
        let mut inputs =
            Self { amounts: Vec::new(), feeds: Vec::new(), logs, every, refreshed: None, zone: zone.clone() };
        for (number, section) in site.sections().enumerate() {
            for setting in &section.settings {
                for (item, value) in setting.value.items().iter().enumerate() {
                    inputs.add(site, Slot { section: number, key: setting.key.clone(), item }, setting, value)?;
                }
            }
        }
        Ok(inputs)
    }

    fn add(&mut self, site: &Site, slot: Slot, setting: &Setting, value: &Value) -> Result<()> {
        let is_series = slot.section == 0 && Key::of_site(&setting.key).is_some_and(Key::is_series);
        match value {
            Value::Table(table) if table.is_from_home_assistant() => {
                if FIXED_KEYS.contains(&setting.key.as_str()) {
                    return Err(mistake(setting, "it cannot come from Home Assistant"));
                }
                let is_plain_state = table.get("entity").is_some() && table.get("attribute").is_none();
                if is_series && !is_plain_state {
                    self.feeds.push((slot, Feed::of_home_assistant(setting, table, &self.zone)?));
                } else {
                    let amount = Amount::new(setting, table)?;
                    refuse_state_as_forecast(setting, amount.sensor.entity())?;
                    self.amounts.push((slot, amount));
                }
            }
            _ if is_series => {
                let source = Source::new(&site.top, setting, value)?;
                if source.path().is_some() && !source.has_hours() {
                    self.feeds.push((slot, Feed::of_file(setting, source, &self.zone)));
                }
            }
            _ => {}
        }
        Ok(())
    }

    /// Reads the switches and the single values. One that fails does not keep the others from being read.
    pub(super) fn read_states(&mut self, home: &HomeAssistant, now: Timestamp) -> Result<()> {
        let mut results: Vec<_> = self.logs.iter_mut().map(|log| log.update(home, now)).collect();
        results.extend(self.amounts.iter_mut().map(|(_, amount)| amount.read(home, now)));
        results.into_iter().collect()
    }

    /// Reads the series, once in each step.
    pub(super) fn read_series(&mut self, home: &HomeAssistant, loads: &[LoadRules], now: Timestamp) -> Result<()> {
        let step = self.step(now);
        let is_new_step =
            self.refreshed.is_none_or(|last| !(step_start(now, step, &self.zone.rules)..=now).contains(&last));
        let may_retry = self.refreshed.is_none_or(|last| last + RETRY <= now);
        let own_loads = |time: &_| loads.iter().map(|load| load.mean_power(ticks(time), step.as_micros() as i64)).sum();
        let mut has_looked = false;
        for (_, feed) in self.feeds.iter_mut().filter(|(_, feed)| is_new_step || (feed.has_trouble() && may_retry)) {
            // The loads are in the house's demand, but not in what the panels give.
            let left_out: LoadsPower = if feed.key() == "demand" { &own_loads } else { &|_| 0.0 };
            feed.refresh(home, now, left_out)?;
            has_looked = true;
        }
        if has_looked {
            self.refreshed = Some(now);
        }
        Ok(())
    }

    /// The length of a step.
    pub(super) fn step(&self, now: Timestamp) -> SignedDuration {
        let finest = self.feeds.iter().filter_map(|(_, feed)| feed.spacing(now)).min();
        let fitting = |finest: SignedDuration| {
            let mut lengths = STEP_MINUTES.into_iter().map(SignedDuration::from_mins);
            lengths.find(|&length| length <= finest).unwrap_or(SignedDuration::from_mins(5))
        };
        self.every.or(finest.map(fitting)).unwrap_or(USUAL_STEP)
    }

    pub(super) fn feed(&self, key: &str) -> Option<&Feed> {
        self.feeds.iter().map(|(_, feed)| feed).find(|feed| feed.key() == key)
    }

    /// The sensors that say how much a load needs.
    pub(super) fn needs(&self) -> impl Iterator<Item = &Amount> {
        self.amounts.iter().map(|(_, amount)| amount).filter(|amount| amount.is_need())
    }

    /// What a load has done, or `None` if its history has not been read. `section` is the number of its section.
    pub(super) fn history(&self, load: usize, section: usize, now: Timestamp) -> Option<LoadHistory> {
        let log = Some(&self.logs[load]).filter(|log| log.is_known())?;
        let need = self.amounts.iter().find(|(slot, amount)| slot.section == section && amount.is_need());
        Some(LoadHistory {
            runs: log.runs(now).iter().map(ticks).collect(),
            is_on: log.is_on(),
            measured_at: need
                .and_then(|(_, need)| need.sensor.last_good())
                .map(|reading| reading.time.as_microsecond()),
        })
    }
}

/// A price sensor's state is the price of this moment. As the price of every step, it would make each load run at once.
fn refuse_state_as_forecast(setting: &Setting, entity: &Id) -> Result<()> {
    let is_set_by_a_person = entity.domain() == "input_number";
    if is_set_by_a_person || !FORECAST_KEYS.contains(&setting.key.as_str()) {
        return Ok(());
    }
    let advice = "name the `attribute` or the `action` that has its future values; a constant may be an input_number";
    Err(mistake(setting, format!("the state of {entity} is only its present value; {advice}")))
}
