//! One series of a site that is being run: what is known of it, and what stands in for the rest.

use std::ops::Range;

use gamblor::site::live::{Intervals, Measure, Section, Setting, Source, kilowatts, reading_keys, reading_options};
use gamblor::{Resources, Series, Table};
use gamblor_control::{Error, ErrorKind, HomeAssistant, PowerHistory, Result, Timeline, day_before};
use jiff::civil::Date;
use jiff::{SignedDuration, Timestamp, ToSpan};

use super::errors::{blame, from_library, id, mistake, text};
use super::grid::{Grid, Zone, timestamps};
use super::replies::{self, Query, Reply};

const HOUR: SignedDuration = SignedDuration::from_hours(1);

/// A series that ended longer ago than this is no base for a plan.
const OLDEST: SignedDuration = SignedDuration::from_hours(24);

/// Values are kept this long, to stand in for later days.
const MEMORY: SignedDuration = SignedDuration::from_hours(3 * 24);

enum Origin {
    /// With the keys that say how its replies are read.
    Query(Query, Section),
    History(PowerHistory),
    File(Source),
}

/// A series from Home Assistant or from a file, which is read again and again.
pub(super) struct Feed {
    setting: Setting,
    measure: Measure,
    origin: Origin,
    /// The unit that the site file states, or that of the sensor whose history is read.
    stated_unit: Option<String>,
    /// The unit of the values, once there are any.
    unit: Option<String>,
    known: Timeline,
    /// The last replies, which need not be read again if they come again.
    last_replies: Vec<serde_json::Value>,
    /// Why the last look brought nothing, or not all.
    trouble: Option<String>,
    zone: Zone,
}

/// A series on the steps of a round.
pub(super) struct Values {
    pub(super) values: Vec<f64>,
    /// When the first step begins for which a value had to stand in.
    pub(super) estimated_from: Option<Timestamp>,
}

impl Feed {
    /// The series that a table such as `{ entity = "sensor.price", attribute = "data" }` names.
    pub(super) fn of_home_assistant(setting: &Setting, table: &Section, measure: Measure, zone: &Zone) -> Result<Self> {
        let check_keys = |own: &[&str], others: Vec<String>| {
            let own = own.iter().map(|&key| key.to_owned());
            table.check_keys(&own.chain(others).collect::<Vec<_>>()).map_err(from_library)
        };
        let origin = match (table.get("history"), table.get("action"), table.get("entity").zip(table.get("attribute")))
        {
            (Some(entity), ..) if measure == Measure::Power => {
                check_keys(&["history", "unit"], Vec::new())?;
                Origin::History(PowerHistory::new(id(entity)?, zone.rules.clone()))
            }
            (None, Some(action), _) => {
                check_keys(&["action", "data", "each-day"], reading_keys())?;
                Origin::Query(Query::of_action(action, table)?, table.clone())
            }
            (None, None, Some((entity, attribute))) => {
                check_keys(&["entity", "attribute"], reading_keys())?;
                Origin::Query(Query::of_attributes(entity, attribute)?, table.clone())
            }
            _ => {
                return Err(mistake(
                    setting,
                    "a price comes from an `action`, or from an `entity` and its `attribute`",
                ));
            }
        };
        Ok(Self::new(setting, measure, origin, table.get("unit").map(text).transpose()?, zone))
    }

    pub(super) fn of_file(setting: &Setting, source: Source, measure: Measure, zone: &Zone) -> Self {
        let unit = source.unit().map(str::to_owned);
        Self::new(setting, measure, Origin::File(source), unit, zone)
    }

    fn new(setting: &Setting, measure: Measure, origin: Origin, stated_unit: Option<String>, zone: &Zone) -> Self {
        Self {
            setting: setting.clone(),
            measure,
            origin,
            stated_unit,
            unit: None,
            known: Timeline::default(),
            last_replies: Vec::new(),
            trouble: None,
            zone: zone.clone(),
        }
    }

    pub(super) fn key(&self) -> &str {
        &self.setting.key
    }

    pub(super) fn has_trouble(&self) -> bool {
        self.trouble.is_some()
    }

    /// When its known values end.
    pub(super) fn end(&self) -> Option<Timestamp> {
        self.known.extent().map(|extent| extent.end)
    }

    /// How long each of its values holds, from now on.
    pub(super) fn spacing(&self, now: Timestamp) -> Option<SignedDuration> {
        self.known.usual_length(now - OLDEST)
    }

    /// Looks for new values. If there are none, the old ones hold. `loads` gives the mean kW of the site's own loads.
    pub(super) fn refresh(
        &mut self,
        home: &HomeAssistant,
        now: Timestamp,
        loads: &dyn Fn(&Range<Timestamp>) -> f64,
    ) -> Result<()> {
        // What has worked once is no mistake in the site file.
        let has_worked = self.unit.is_some();
        let results = match &self.origin {
            Origin::Query(..) => self.refresh_query(home, now),
            Origin::History(_) => vec![self.refresh_history(home, now, loads)],
            Origin::File(_) => vec![self.refresh_file()],
        };
        self.trouble = None;
        for error in results.into_iter().filter_map(Result::err) {
            self.trouble = Some(error.message.clone());
            if error.kind == ErrorKind::Outage || (error.kind == ErrorKind::Mistake && !has_worked) {
                return Err(error);
            }
        }
        if self.end().is_some_and(|end| end > now - OLDEST) {
            self.known.forget_before(now - MEMORY);
        }
        Ok(())
    }

    fn refresh_query(&mut self, home: &HomeAssistant, now: Timestamp) -> Vec<Result<()>> {
        let today = now.to_zoned(self.zone.rules.clone()).date();
        // A day's prices do not change, and asking for them may call a service that limits its callers.
        let is_wanted = |day: &Date| self.measure == Measure::Power || !self.knows_noon_of(*day);
        let days: Vec<_> = [today, today.saturating_add(1.day())].into_iter().filter(is_wanted).collect();
        let mut results = self.ask(home, &days);
        // A market's day may begin after the local one does.
        let is_by_day = matches!(self.origin, Origin::Query(Query::Action { each_day: Some(_), .. }, _));
        if is_by_day && self.known.extent().is_some_and(|extent| extent.start > now) {
            results.extend(self.ask(home, &[today.saturating_sub(1.day())]));
        }
        results.into_iter().map(|result| result.map_err(|error| blame(&self.setting, error))).collect()
    }

    fn knows_noon_of(&self, day: Date) -> bool {
        let noon = self.zone.rules.to_timestamp(day.at(12, 0, 0, 0));
        noon.is_ok_and(|noon| self.known.mean(&(noon..noon + HOUR)).is_some())
    }

    fn ask(&mut self, home: &HomeAssistant, days: &[Date]) -> Vec<Result<()>> {
        let Origin::Query(query, _) = &self.origin else { return Vec::new() };
        let replies = query.ask(home, days);
        let earlier = std::mem::take(&mut self.last_replies);
        let take = |reply: Result<Reply>| {
            let reply = reply?;
            if !earlier.contains(&reply.json) && !replies::is_empty(&reply.json) {
                let table = self.read(&reply)?;
                self.take(&table, reply.entity_unit.as_deref())?;
            }
            self.last_replies.push(reply.json);
            Ok(())
        };
        replies.into_iter().map(take).collect()
    }

    fn read(&self, reply: &Reply) -> Result<Table> {
        let settings = if let Origin::Query(_, table) = &self.origin { &table.settings[..] } else { &[] };
        let options = reading_options(settings).map_err(from_library)?.tz(&self.zone.name);
        options.tables_in_memory(&[(&reply.name, reply.json.to_string().as_bytes())]).map_err(in_site_file)
    }

    fn take(&mut self, table: &Table, entity_unit: Option<&str>) -> Result<()> {
        let intervals = Intervals::of(table, self.measure, self.stated_unit.as_deref(), entity_unit);
        let Intervals { values, unit } = intervals.map_err(in_site_file)?;
        if self.unit.as_ref().is_some_and(|earlier| *earlier != unit) {
            self.known = Timeline::default();
        }
        self.unit = Some(unit);
        for (ticks, value) in values {
            self.known.insert(timestamps(ticks), value);
        }
        Ok(())
    }

    fn refresh_file(&mut self) -> Result<()> {
        let Origin::File(source) = &self.origin else { return Ok(()) };
        let tz = Setting { key: "tz".to_owned(), value: self.zone.name.as_str().into(), line: None };
        let Some(table) = source.table(&[tz], &Resources::new()).map_err(from_library)? else { return Ok(()) };
        self.take(&table, None).map_err(|error| blame(&self.setting, error))
    }

    fn refresh_history(
        &mut self,
        home: &HomeAssistant,
        now: Timestamp,
        loads: &dyn Fn(&Range<Timestamp>) -> f64,
    ) -> Result<()> {
        let Origin::History(history) = &mut self.origin else { return Ok(()) };
        let at_setting = |error| blame(&self.setting, error);
        let entity = history.entity().clone();
        let unit = match &self.stated_unit {
            Some(unit) => unit.clone(),
            None => home.state(&entity).map_err(at_setting)?.unit().unwrap_or_default().to_owned(),
        };
        let size = kilowatts(&format!("1{unit}")).map_err(|_| {
            mistake(
                &self.setting,
                format!("{entity} must be a power in W, kW or MW; if it shows no unit, state its `unit`"),
            )
        })?;
        if self.unit.is_none() {
            // The history of an entity that does not exist is merely empty.
            home.state(&entity).map_err(at_setting)?;
        }
        history.update(home, now, size, loads).map_err(at_setting)?;
        self.unit = Some("kW".to_owned());
        self.stated_unit = Some(unit);
        Ok(())
    }

    /// A value for each step. One that is not known is that of the day before.
    pub(super) fn values(&self, grid: &Grid) -> Result<Values> {
        if let Origin::History(history) = &self.origin {
            let values = grid.steps.iter().map(|step| history.forecast(step)).collect::<Option<_>>();
            let none = || self.no_values(&format!("the recorder has no history of {}", history.entity()));
            return Ok(Values { values: values.ok_or_else(none)?, estimated_from: None });
        }
        let now = grid.steps[0].start;
        let extent = match self.known.extent() {
            Some(extent) if extent.end > now - OLDEST => extent,
            // A plan that expects no sun is better than none.
            _ if self.is_solar() => {
                return Ok(Values { values: vec![0.0; grid.steps.len()], estimated_from: Some(now) });
            }
            Some(extent) => return Err(self.no_values(&format!("its values end at {}", self.zone.spell(extent.end)))),
            None => return Err(self.no_values("it has had no values yet")),
        };
        let mut estimated_from = None;
        let value = |step: &Range<Timestamp>| {
            self.known.mean(step).unwrap_or_else(|| {
                let estimate = self.estimate(step, &extent);
                if !(self.is_solar() && estimate == 0.0) {
                    estimated_from.get_or_insert(step.start);
                }
                estimate
            })
        };
        let values = grid.steps.iter().map(value).collect();
        Ok(Values { values, estimated_from })
    }

    /// Forecasts of solar power leave out the night.
    fn is_solar(&self) -> bool {
        self.key() == "solar"
    }

    fn estimate(&self, step: &Range<Timestamp>, extent: &Range<Timestamp>) -> f64 {
        if self.is_solar() && step.start < extent.end {
            return 0.0;
        }
        let earlier = (1..).map(|days| day_before(step, days, &self.zone.rules));
        let same_time = earlier.take_while(|time| time.end > extent.start).find_map(|time| self.known.mean(&time));
        match same_time {
            Some(value) => value,
            None if self.is_solar() => 0.0,
            // Some forecasts begin with the next step.
            None if step.start < extent.start => self.known.first().unwrap_or(0.0),
            None => self.known.mean(extent).unwrap_or(0.0),
        }
    }

    fn no_values(&self, why: &str) -> Error {
        self.trouble.clone().map_or_else(|| blame(&self.setting, Error::no_plan(why)), Error::no_plan)
    }

    pub(super) fn series(&self, values: Vec<f64>, grid: &Grid) -> Result<Series> {
        grid.series(values, self.unit.as_deref().unwrap_or("kW"))
    }

    /// What the status says of it.
    pub(super) fn warnings(&self, values: &Values) -> impl Iterator<Item = String> + use<> {
        let estimate = values.estimated_from.map(|from| {
            let from = self.zone.spell(from);
            match self.end() {
                Some(_) => {
                    format!("`{}` from {from} on is not out yet, and is estimated from the day before", self.key())
                }
                None => format!("`{}` is not known, so no sun is expected", self.key()),
            }
        });
        self.trouble.clone().into_iter().chain(estimate)
    }
}

/// An error of the reader, with its options spelt as the keys of a series.
fn in_site_file(error: gamblor::Error) -> Error {
    Error::mistake(error.message().text(gamblor::Shell::SiteFile))
}
