//! A simulated home in Stockholm: a car, a boiler, solar panels and a battery. It is also the controller's clock.

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use gamblor_cli::{Config, LiveSite};
use gamblor_control::{Clock, Controller};
use jiff::civil::Date;
use jiff::tz::TimeZone;
use jiff::{SignedDuration, Timestamp, ToSpan, Zoned};
use serde_json::{Value, json};

use super::stand_in::{StandIn, TOKEN};

pub const HOUR: SignedDuration = SignedDuration::from_hours(1);
pub const CAR_POWER: f64 = 11.0;
pub const BOILER_POWER: f64 = 3.0;
const BATTERY_POWER: f64 = 5.0;
const CAPACITY: f64 = 10.0;
/// Each way.
const EFFICIENCY: f64 = 0.95;

pub const TARIFF: &str = r#"
tz = "Europe/Stockholm"
fee = "0.1/kWh"
sell = "0.04/kWh"
import-limit = "14kW"
"#;

pub const SERIES: &str = r#"
prices = { action = "nordpool.get_prices_for_date", data = { config_entry = "abc123" }, each-day = "date", unit = "MWh" }
solar = { entity = ["sensor.pv_today", "sensor.pv_tomorrow"], attribute = "detailedForecast", value = "pv_estimate", unit = "kW" }
demand = { history = "sensor.house_power" }
"#;

pub const BATTERY: &str = r#"
[battery]
capacity = "10kWh"
power = "5kW"
charge-efficiency = "95%"
discharge-efficiency = "95%"
initial = { entity = "sensor.battery_level" }
on-follow = "script.inverter"
on-hold = "script.inverter"
on-charge = "script.inverter"
on-discharge = "script.inverter"
"#;

pub const CAR: &str = r#"
[[load]]
name = "car"
power = "11kW"
energy = { entity = "sensor.car_energy_needed" }
hours = "18:00..07:00"
per = "day"
switch = "switch.charger"
"#;

pub const BOILER: &str = r#"
[[load]]
name = "boiler"
power = "3kW"
energy = "6kWh"
length = "2h.."
per = "day"
switch = "switch.boiler"
"#;

pub fn zone() -> TimeZone {
    TimeZone::get("Europe/Stockholm").unwrap()
}

pub fn local(time: Timestamp) -> Zoned {
    time.to_zoned(zone())
}

/// A number from 0 to 1 that looks random, and is always the same for one seed.
pub fn noise(seed: i64) -> f64 {
    let mixed = (seed as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    ((mixed ^ (mixed >> 29)).wrapping_mul(0xbf58_476d_1ce4_e5b9) >> 11) as f64 / (1_u64 << 53) as f64
}

fn hour_number(time: Timestamp) -> i64 {
    time.as_second().div_euclid(3600)
}

/// Per MWh: cheap at night and dear in the morning and the evening, at a level that changes from day to day.
pub fn spot_price(time: Timestamp) -> f64 {
    let local = local(time);
    let shape = match local.hour() {
        1..=4 => 20.0,
        7..=9 | 17..=20 => 170.0,
        11..=14 => 50.0,
        _ => 80.0,
    };
    (shape * (0.5 + noise(local.day_of_year().into())) + 60.0 * noise(hour_number(time)) - 30.0).round()
}

/// In kW.
pub fn solar_power(time: Timestamp) -> f64 {
    let local = local(time);
    let height = (1.0 - (f64::from(local.hour() - 12) / 5.5).powi(2)).max(0.0);
    (50.0 * height * noise(-i64::from(local.day_of_year()))).round() / 10.0
}

/// In kW, apart from the loads. It is the same every day, so the forecast from its history is perfect.
pub fn house_demand(time: Timestamp) -> f64 {
    match local(time).hour() {
        7..=8 | 17..=21 => 1.5,
        0..=5 => 0.4,
        _ => 0.7,
    }
}

fn hours_of(day: Date) -> impl Iterator<Item = Timestamp> {
    let start = |day: Date| day.to_zoned(zone()).unwrap().timestamp();
    let end = start(day + 1.day());
    start(day).series(1.hour()).take_while(move |&time| time < end)
}

/// Tomorrow's prices are out at 13:00. Each holds for `step`, and those within an hour differ a little.
fn nord_pool(data: &Value, now: Timestamp, step: SignedDuration) -> Option<Value> {
    assert_eq!(data["config_entry"], "abc123");
    let day: Date = data["date"].as_str()?.parse().ok()?;
    let is_out = (day - 1.day()).at(13, 0, 0, 0) <= local(now).datetime();
    let entry = |start: Timestamp| {
        let ripple = if step < HOUR { (20.0 * noise(start.as_second())).round() } else { 0.0 };
        json!({"start": start.to_string(), "end": (start + step).to_string(), "price": spot_price(start) + ripple})
    };
    let starts = hours_of(day)
        .flat_map(|hour| hour.series(step.try_into().unwrap()).take_while(move |&time| time < hour + HOUR));
    Some(json!({"SE3": starts.filter(|_| is_out).map(entry).collect::<Value>()}))
}

type Event = Box<dyn FnOnce(&mut Household)>;

pub struct Household {
    pub server: StandIn,
    pub now: Timestamp,
    /// How long each price holds, from the next call of `publish_prices` on.
    pub price_step: SignedDuration,
    /// The kWh that the car lacks.
    pub car_need: f64,
    pub is_car_sensor_available: bool,
    /// The kWh in the battery.
    pub level: f64,
    /// The net import of each hour, in kWh.
    pub imports: BTreeMap<Timestamp, f64>,
    /// The most that was ever drawn from the grid, in kW.
    pub peak: f64,
    /// Each line that the controller has logged.
    pub log: Vec<String>,
    events: Vec<(Timestamp, Event)>,
    /// When the clock breaks off.
    end: Timestamp,
    forecast_day: Option<Date>,
}

impl Household {
    /// A home with these keys in its site file, and a week of history. It looks at the needs every `poll`.
    pub fn new(start: Timestamp, keys: &[&str], poll: &str) -> Self {
        let server = StandIn::start(start - HOUR * 7 * 24);
        server.write_site(&keys.concat(), &format!("poll = \"{poll}\""));
        let mut hass = server.hass();
        for (entity, unit) in
            [("sensor.house_power", "W"), ("sensor.car_energy_needed", "kWh"), ("sensor.battery_level", "%")]
        {
            hass.add(entity, 0, json!({"unit_of_measurement": unit}));
        }
        for entity in ["switch.charger", "switch.boiler", "script.inverter"] {
            hass.set(entity, "off");
        }
        while hass.now < start {
            let watts = 1000.0 * house_demand(hass.now);
            hass.set("sensor.house_power", watts);
            hass.now = start.min(hass.now + HOUR);
        }
        drop(hass);
        let mut home = Self {
            server,
            now: start,
            price_step: HOUR,
            car_need: 0.0,
            is_car_sensor_available: true,
            level: CAPACITY / 2.0,
            imports: BTreeMap::new(),
            peak: 0.0,
            log: Vec::new(),
            events: Vec::new(),
            end: start,
            forecast_day: None,
        };
        home.publish_prices(true);
        home
    }

    /// Whether the action that gives the prices works from now on.
    pub fn publish_prices(&mut self, works: bool) {
        let step = self.price_step;
        let action = move |data: &Value, now| nord_pool(data, now, step).filter(|_| works);
        self.server.hass().add_action("nordpool.get_prices_for_date", action);
    }

    pub fn at(&mut self, time: Timestamp, event: impl FnOnce(&mut Self) + 'static) {
        let place = self.events.partition_point(|&(other, _)| other > time);
        self.events.insert(place, (time, Box::new(event)));
    }

    /// Starts a controller, and kills it at `end`.
    pub fn run_until(&mut self, end: Timestamp) {
        self.control_until(end, false);
    }

    /// Starts a controller. At `end` it is stopped if `is_stopped`, and else killed.
    pub fn control_until(&mut self, end: Timestamp, is_stopped: bool) {
        self.end = end;
        self.update_sensors();
        let site = self.server.site();
        let Config { home, devices, poll } = Config::of(&site).unwrap();
        let mut live = LiveSite::new(site, &home, &devices).unwrap();
        let mut log = Vec::new();
        let mut controller =
            Controller::new(&home, &mut live, devices, poll, |time, line| log.push(format!("{time} {line}")));
        let outcome = controller.run(self).and_then(|()| if is_stopped { controller.stop(end) } else { Ok(()) });
        drop(controller);
        log.extend(outcome.as_ref().err().map(ToString::to_string));
        assert!(log.iter().all(|line| !line.contains(TOKEN)), "the token is in the log");
        outcome.unwrap();
        self.log.extend(log);
    }

    /// Lets time pass, with the devices as they are.
    pub fn pass_time_until(&mut self, time: Timestamp) {
        self.update_sensors();
        while self.now < time {
            let hour = Timestamp::from_second(hour_number(self.now) * 3600).unwrap();
            let next_event = self.events.last().map_or(time, |&(time, _)| time.max(self.now));
            let until = time.min(hour + HOUR).min(next_event);
            if until > self.now {
                *self.imports.entry(hour).or_default() +=
                    self.flow(self.now.duration_until(until).as_secs_f64() / 3600.0);
            }
            self.now = until;
            self.server.hass().now = until;
            while let Some((_, event)) = self.events.pop_if(|(time, _)| *time <= until) {
                event(self);
            }
            self.update_sensors();
        }
    }

    pub fn is_on(&self, switch: &str) -> bool {
        self.server.hass().state(switch) == "on"
    }

    fn load_power(&self) -> f64 {
        let car = if self.is_on("switch.charger") && self.car_need > 0.0 { CAR_POWER } else { 0.0 };
        car + if self.is_on("switch.boiler") { BOILER_POWER } else { 0.0 }
    }

    /// Runs the home for so many hours, and gives the kWh that it imports.
    fn flow(&mut self, hours: f64) -> f64 {
        let shortfall = house_demand(self.now) + self.load_power() - solar_power(self.now);
        let offered = if self.is_on("switch.charger") && self.car_need > 0.0 { CAR_POWER * hours } else { 0.0 };
        let refused = (offered - self.car_need).max(0.0);
        self.car_need -= offered - refused;
        let battery = self.battery_power(shortfall, hours);
        self.level += hours * if battery > 0.0 { battery * EFFICIENCY } else { battery / EFFICIENCY };
        self.level = self.level.clamp(0.0, CAPACITY);
        self.peak = self.peak.max(shortfall + battery);
        (shortfall + battery) * hours - refused
    }

    /// The inverter does what its script last said, as far as the battery's level lets it.
    fn battery_power(&self, shortfall: f64, hours: f64) -> f64 {
        let hass = self.server.hass();
        let Some((_, data)) = hass.deeds.iter().rfind(|(action, _)| action == "script.turn_on") else { return 0.0 };
        let order = &data["variables"];
        let wanted = if order["mode"] == "follow" { -shortfall } else { order["power"].as_f64().unwrap() };
        let most_in = BATTERY_POWER.min((CAPACITY - self.level) / EFFICIENCY / hours);
        let most_out = BATTERY_POWER.min(self.level * EFFICIENCY / hours);
        wanted.clamp(-most_out, most_in)
    }

    fn update_sensors(&mut self) {
        let watts = 1000.0 * (house_demand(self.now) + self.load_power());
        let need =
            if self.is_car_sensor_available { format!("{:.3}", self.car_need) } else { "unavailable".to_owned() };
        let mut hass = self.server.hass();
        hass.set("sensor.house_power", watts);
        hass.set("sensor.car_energy_needed", need);
        hass.set("sensor.battery_level", format!("{:.2}", 100.0 * self.level / CAPACITY));
        let today = local(self.now).date();
        if self.forecast_day.replace(today) != Some(today) {
            for (entity, day) in [("sensor.pv_today", today), ("sensor.pv_tomorrow", today + 1.day())] {
                let period =
                    |start: Timestamp| json!({"period_start": start.to_string(), "pv_estimate": solar_power(start)});
                hass.add(entity, 1, json!({"detailedForecast": hours_of(day).map(period).collect::<Value>()}));
            }
        }
    }

    /// The times in which a switch was on, up to now.
    pub fn runs(&self, switch: &str) -> Vec<(Timestamp, Timestamp)> {
        let history = self.server.hass().history(switch);
        let ends = history.iter().skip(1).map(|&(time, _)| time).chain([self.now]);
        history
            .iter()
            .zip(ends)
            .filter(|((_, state), _)| state == "on")
            .map(|(&(start, _), end)| (start, end))
            .collect()
    }

    /// The state of the status sensor, and its message.
    pub fn status(&self) -> String {
        let hass = self.server.hass();
        let message = hass.attributes("sensor.gamblor_status")["message"].take();
        format!("{}: {}", hass.state("sensor.gamblor_status"), message.as_str().unwrap())
    }
}

impl Clock for Household {
    fn now(&self) -> Timestamp {
        self.now
    }

    fn wait_until(&mut self, time: Timestamp) -> ControlFlow<()> {
        self.pass_time_until(time.min(self.end));
        if self.now < self.end { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    }
}
