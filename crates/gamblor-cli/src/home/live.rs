//! A site that is dispatched again and again, each time with what Home Assistant then says.

use gamblor::site::{Dispatch, Key, LoadRules, Site, Source, Value};
use gamblor::{Power, Span, Step};
use gamblor_control::{Devices, Error, HomeAssistant, Planner, Result, Schedule};
use jiff::{SignedDuration, Timestamp};

use super::errors::mistake;
use super::grid::{Grid, Zone, timestamps};
use super::inputs::Inputs;
use super::schedule;

/// How far ahead a plan reaches at most, unless a deadline is later.
const LONGEST_HORIZON: SignedDuration = SignedDuration::from_hours(48);

/// A plan empties the battery at its end. So it reaches at least this far, even when prices are late.
const SHORTEST_BATTERY_HORIZON: SignedDuration = SignedDuration::from_hours(10);

/// The keys of a load that weigh prices, of which there are none to fall back on.
const PRICE_KEYS: [&str; 6] = ["max-price", "worth", "window-cost", "step-cost", "carbon", "carbon-price"];

/// A site with all that has been read for it so far.
pub struct LiveSite<'a> {
    home: &'a HomeAssistant,
    /// As the file states it.
    site: Site,
    inputs: Inputs,
    zone: Zone,
    /// The last plan, and the needs that it was made for.
    last: Option<(Dispatch, Vec<Option<f64>>)>,
    /// Whether the last round made a plan.
    is_current: bool,
}

impl<'a> LiveSite<'a> {
    /// Checks the keys that name things in Home Assistant. Nothing is sent yet.
    pub fn new(mut site: Site, home: &'a HomeAssistant, devices: &Devices) -> Result<Self> {
        let missing = "with Home Assistant, the site needs its zone, as in tz = \"Europe/Berlin\"";
        let zone = site.top.read("tz", Zone::named)?.ok_or_else(|| site.top.blame(gamblor::Error::input(missing)))?;
        let inputs = Inputs::of(&site, devices, site.top.read("every", step_length)?, &zone)?;
        // The series are put on such steps here.
        site.top.remove("every");
        // The end of the horizon keeps moving. If each plan had to end at the present level, that could never fall.
        if let Some(battery) = &mut site.battery
            && battery.get("final").or(battery.get("final-value")).is_none()
        {
            battery.set("final", "0%");
        }
        Ok(Self { home, site, inputs, zone, last: None, is_current: false })
    }

    /// The present, or the time that the site's `at` names.
    pub(crate) fn stated_time(&self) -> Result<Timestamp> {
        let Some(setting) = self.site.top.get("at") else { return Ok(Timestamp::now()) };
        let time = setting.text()?;
        let local = || self.zone.rules.to_timestamp(time.parse().ok()?).ok();
        let now = time.trim().eq_ignore_ascii_case("now").then(Timestamp::now);
        let wrong = || mistake(setting, "with Home Assistant, it is `now` or a time such as 2026-03-01T18:00");
        // A plan looks some weeks back and ahead, and those times must exist too.
        let usable = Timestamp::UNIX_EPOCH..Timestamp::MAX - SignedDuration::from_hours(366 * 24);
        now.or_else(|| time.parse().ok()).or_else(local).filter(|time| usable.contains(time)).ok_or_else(wrong)
    }

    /// A time as the user's clock shows it.
    pub(crate) fn clock(&self) -> impl Fn(Timestamp) -> String + use<> {
        let zone = self.zone.clone();
        move |time| zone.spell(time)
    }

    /// The plan of the last round, if it made one.
    pub(crate) fn current(&self) -> Option<&Dispatch> {
        self.last.as_ref().filter(|_| self.is_current).map(|(dispatch, _)| dispatch)
    }

    /// The best dispatch from now on, and what had to be estimated for it.
    pub fn dispatch(&mut self, now: Timestamp) -> Result<(Dispatch, Vec<String>)> {
        self.inputs.read_states(self.home, now)?;
        let mut site = self.site.clone();
        let filled = self.fill_amounts(&mut site, now);
        let loads = self.attach_histories(&mut site, now);
        // A mistake in a series is told before a sensor that merely has no value.
        let rules = loads.as_deref().unwrap_or_default();
        self.inputs.read_series(self.home, rules, now)?;
        let mut warnings = filled?;
        let loads = loads?;

        let grid = self.grid(&loads, self.end_of_prices(now), now);
        for (slot, feed) in &self.inputs.feeds {
            let values = feed.values(&grid)?;
            warnings.extend(feed.warnings(&values));
            slot.fill(&mut site, feed.series(values.values, &grid)?.into());
        }
        self.settle_prices(&mut site, &grid)?;
        site.top.set("at", self.zone.spell(now));
        let dispatch = site.dispatch()?;
        let shortfalls = dispatch.loads().iter().filter_map(|load| Some((&load.name, load.shortfall()?)));
        warnings.extend(shortfalls.map(|(name, shortfall)| format!("{name} will be {shortfall} short")));
        Ok((dispatch, warnings))
    }

    /// Puts each sensor's value in its place, and gives the warnings on them.
    fn fill_amounts(&self, site: &mut Site, now: Timestamp) -> Result<Vec<String>> {
        let mut warnings = Vec::new();
        for (slot, amount) in &self.inputs.amounts {
            let is_held_level = amount.key() == "initial" && !amount.sensor.is_available();
            let planned_level = self.planned_level(now).filter(|_| is_held_level);
            let text = planned_level.map_or_else(|| amount.text(), |level| Ok(format!("{level}kWh")))?;
            slot.fill(site, text.into());
            warnings.extend(amount.warning());
        }
        Ok(warnings)
    }

    /// The level to which the last plan has brought the battery, rounded down to a Wh.
    fn planned_level(&self, now: Timestamp) -> Option<f64> {
        let (dispatch, _) = self.last.as_ref()?;
        let mut level = dispatch.initial_level()?;
        for (step, flows) in dispatch.flows().iter().enumerate() {
            let time = timestamps(dispatch.time(Step(step)));
            let share = time.start.duration_until(now).div_duration_f64(time.start.duration_until(time.end));
            level += (flows.level - level) * share.clamp(0.0, 1.0);
        }
        Some((level.max(0.0) * 1000.0).floor() / 1000.0)
    }

    /// Tells each load what it has done, and gives their rules.
    fn attach_histories(&self, site: &mut Site, now: Timestamp) -> Result<Vec<LoadRules>> {
        for (number, load) in site.loads.iter_mut().enumerate() {
            load.history = self.inputs.history(number, self.section_of_load(number), now);
        }
        Ok(LoadRules::all(&site.loads)?)
    }

    fn section_of_load(&self, load: usize) -> usize {
        self.site.sections().count() - self.site.loads.len() + load
    }

    /// How far the prices are planned for, whether they are known by then or not.
    fn end_of_prices(&self, now: Timestamp) -> Timestamp {
        let known_end = self.inputs.feed("prices").and_then(|prices| prices.end()).unwrap_or(Timestamp::MAX);
        let earliest = if self.site.battery.is_some() { now + SHORTEST_BATTERY_HORIZON } else { now };
        known_end.clamp(earliest, now + LONGEST_HORIZON)
    }

    /// Steps that reach to `end`, and to each load's next deadline.
    fn grid(&self, loads: &[LoadRules], end: Timestamp, now: Timestamp) -> Grid<'_> {
        let deadlines = loads.iter().filter_map(|load| load.deadline(now.as_microsecond(), &self.zone.name));
        let end = deadlines.map(|tick| timestamps(tick..tick).end).fold(end, Timestamp::max);
        Grid::new(now, self.inputs.step(now), end, &self.zone)
    }

    /// Leaves the prices as a series on the grid, with no options for reading it: a constant has no steps of its own.
    fn settle_prices(&self, site: &mut Site, grid: &Grid) -> Result<()> {
        let is_read = self.inputs.feed("prices").is_some();
        if let Some(setting) = site.top.get("prices").filter(|_| !is_read) {
            let source = Source::new(&site.top, setting, &setting.value)?;
            if let Some(price) = source.constant() {
                let series = grid.series(vec![price.to_f64(); grid.steps.len()], source.unit().unwrap_or_default())?;
                site.top.set("prices", series);
            }
        } else {
            Key::for_reading().iter().for_each(|key| site.top.remove(key.name));
        }
        Ok(())
    }

    /// The site with no battery and no sun, at prices that rise, so that each load runs as soon as it may.
    ///
    /// It keeps only the loads in `kept`, by their numbers. It fails if one of them cannot be planned.
    fn dispatch_at_once(&self, kept: &[usize], now: Timestamp) -> Result<Dispatch> {
        let mut stated = self.site.clone();
        for (slot, amount) in &self.inputs.amounts {
            if let Ok(text) = amount.text() {
                slot.fill(&mut stated, text.into());
            }
        }
        let mut site = Site::new().tz(self.zone.name.as_str()).at(self.zone.spell(now)).sell("prices");
        for &number in kept {
            let mut load = stated.loads[number].clone();
            let unknown = || Error::no_plan("the load's history is not known");
            load.history = Some(self.inputs.history(number, self.section_of_load(number), now).ok_or_else(unknown)?);
            PRICE_KEYS.iter().for_each(|key| load.section.remove(key));
            site.loads.push(load);
        }
        let grid = self.grid(&LoadRules::all(&site.loads)?, now, now);
        let rising = (0..grid.steps.len()).map(|step| 1.0 + step as f64 / 100.0).collect();
        site = site.prices(grid.series(rising, "/kWh")?);
        if let Some(limit) = stated.top.get("import-limit") {
            let demand = self.demand_within(&stated, limit.read(kilowatts)?, &grid)?;
            site = site.import_limit(limit.value.clone()).demand(demand);
        }
        Ok(site.dispatch()?)
    }

    /// What the house is expected to draw, as far as that is known, but no more than the import limit.
    fn demand_within(&self, site: &Site, limit: f64, grid: &Grid) -> Result<Value> {
        let constant = site.top.read("demand", kilowatts).ok().flatten().unwrap_or(0.0);
        let forecast = self.inputs.feed("demand").and_then(|demand| demand.values(grid).ok());
        let values = forecast.map_or_else(|| vec![constant; grid.steps.len()], |forecast| forecast.values);
        Ok(grid.series(values.into_iter().map(|power| power.min(limit).max(0.0)).collect(), "kW")?.into())
    }

    fn needs(&self) -> Vec<Option<f64>> {
        self.inputs.needs().map(|need| need.number()).collect()
    }
}

impl Planner for LiveSite<'_> {
    fn plan(&mut self, now: Timestamp) -> Result<Schedule> {
        self.is_current = false;
        let (dispatch, warnings) = self.dispatch(now)?;
        let schedule = Schedule { warnings, ..schedule::of(&dispatch, &self.zone) };
        self.last = Some((dispatch, self.needs()));
        self.is_current = true;
        Ok(schedule)
    }

    /// Loads are added one at a time, so that one which cannot be planned does not keep the others off.
    fn fall_back(&mut self, now: Timestamp) -> Schedule {
        let mut kept = Vec::new();
        let mut schedule = Schedule::default();
        for number in 0..self.site.loads.len() {
            kept.push(number);
            match self.dispatch_at_once(&kept, now) {
                Ok(dispatch) => schedule = schedule::of_loads_alone(&dispatch, &kept, &self.zone),
                Err(_) => drop(kept.pop()),
            }
        }
        schedule
    }

    fn has_news(&mut self) -> Result<bool> {
        for need in self.inputs.needs() {
            if need.sensor.has_changed(self.home)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn has_outgrown_plan(&self) -> bool {
        let planned = self.last.iter().flat_map(|(_, needs)| needs);
        planned.zip(self.needs()).any(|(planned, need)| need > *planned)
    }
}

fn step_length(text: &str) -> gamblor::Result<SignedDuration> {
    match text.parse()? {
        Span::Time(length) if length.subsec_nanos() == 0 && length.as_secs() >= 60 && 3600 % length.as_secs() == 0 => {
            Ok(SignedDuration::from_secs(length.as_secs() as i64))
        }
        _ => Err(gamblor::Error::input("with Home Assistant, it must be a part of an hour, from 1m to 1h")),
    }
}

fn kilowatts(text: &str) -> gamblor::Result<f64> {
    Ok(text.parse::<Power>()?.in_kilowatts())
}
