//! One series of a site that is being run: what is known of it, and what stands in for the rest.

use std::ops::Range;

use gamblor::Series;
use gamblor::site::{Intervals, Key, Section, Setting, Source};
use gamblor_control::{Error, ErrorKind, HomeAssistant, PowerHistory, Result, Timeline, day_before};
use jiff::civil::Date;
use jiff::{SignedDuration, Timestamp, ToSpan};

use super::errors::blame;
use super::grid::{Grid, Zone, timestamps};
use super::replies::Query;

const HOUR: SignedDuration = SignedDuration::from_hours(1);

/// A series that ended longer ago than this is no base for a plan.
const OLDEST: SignedDuration = SignedDuration::from_hours(24);

/// Values are kept this long, to stand in for later days.
const MEMORY: SignedDuration = SignedDuration::from_hours(3 * 24);

/// The mean kW of the site's own loads over a time.
pub(super) type LoadsPower<'a> = &'a dyn Fn(&Range<Timestamp>) -> f64;

enum Origin {
    Query(Box<Query>),
    History(PowerHistory),
    File(Source),
}

/// A series from Home Assistant or from a file, which is read again and again.
pub(super) struct Feed {
    setting: Setting,
    origin: Origin,
    /// The unit of the values, once there are any.
    unit: Option<String>,
    known: Timeline,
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
    /// The series that a table with an `entity`, an `action` or a `history` names.
    pub(super) fn of_home_assistant(setting: &Setting, table: &Section, zone: &Zone) -> Result<Self> {
        let origin = match table.read("history", str::parse)? {
            Some(entity) if Key::takes_powers(&setting.key) => {
                table.check_keys(&["history", "unit"])?;
                Origin::History(PowerHistory::new(entity, table.text("unit")?, zone.rules.clone()))
            }
            _ => Origin::Query(Box::new(Query::new(setting, table, &zone.name)?)),
        };
        Ok(Self::new(setting, origin, zone))
    }

    pub(super) fn of_file(setting: &Setting, source: Source, zone: &Zone) -> Self {
        Self::new(setting, Origin::File(source), zone)
    }

    fn new(setting: &Setting, origin: Origin, zone: &Zone) -> Self {
        Self {
            setting: setting.clone(),
            origin,
            unit: None,
            known: Timeline::default(),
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

    /// Looks for new values. If there are none, the old ones hold.
    pub(super) fn refresh(&mut self, home: &HomeAssistant, now: Timestamp, loads: LoadsPower) -> Result<()> {
        // What has worked once is no mistake in the site file.
        let has_worked = self.unit.is_some();
        let today = now.to_zoned(self.zone.rules.clone()).date();
        // A day's prices do not change, and asking for them may call a service that limits its callers.
        let is_wanted = |day: &Date| Key::takes_powers(self.key()) || !self.knows_noon_of(*day);
        let days: Vec<_> = [today, today.saturating_add(1.day())].into_iter().filter(is_wanted).collect();
        let mut errors = self.look(home, now, &days, loads);
        // A market's day may begin after the local one does.
        let is_by_day = matches!(&self.origin, Origin::Query(query) if query.is_by_day());
        if is_by_day && self.known.extent().is_some_and(|extent| extent.start > now) {
            errors.extend(self.look(home, now, &[today.saturating_sub(1.day())], loads));
        }
        self.trouble = None;
        for error in errors {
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

    fn knows_noon_of(&self, day: Date) -> bool {
        let noon = self.zone.rules.to_timestamp(day.at(12, 0, 0, 0));
        noon.is_ok_and(|noon| self.known.mean(&(noon..noon + HOUR)).is_some())
    }

    /// Keeps whatever values the origin gives, and says why any part is missing.
    fn look(&mut self, home: &HomeAssistant, now: Timestamp, days: &[Date], loads: LoadsPower) -> Vec<Error> {
        let parts = match &mut self.origin {
            Origin::Query(query) => query.ask(home, days),
            Origin::File(source) => vec![source.intervals(&self.zone.name).map_err(Error::from)],
            // A history keeps its own values.
            Origin::History(history) => match history.update(home, now, loads) {
                Ok(()) => vec![Ok(Intervals { values: Vec::new(), unit: "kW".to_owned() })],
                Err(error) => vec![Err(blame(&self.setting, error))],
            },
        };
        parts.into_iter().filter_map(|part| part.map(|part| self.keep(part)).err()).collect()
    }

    fn keep(&mut self, Intervals { values, unit }: Intervals) {
        if self.unit.as_ref().is_some_and(|earlier| *earlier != unit) {
            self.known = Timeline::default();
        }
        self.unit = Some(unit);
        for (ticks, value) in values {
            self.known.insert(timestamps(ticks), value);
        }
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

    pub(super) fn series(&self, values: Vec<f64>, grid: &Grid) -> gamblor::Result<Series> {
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
