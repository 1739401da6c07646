//! March 2026, in which the clocks go forward, as the controller runs it.

use std::fmt::Write;

use gamblor::site::Site;
use jiff::civil::date;
use jiff::{SignedDuration, Timestamp, ToSpan};

use super::household::*;
use super::stand_in::Fault;

/// A need of less than this many kWh is met.
const FULL: f64 = 0.1;

/// So many hours and minutes after the midnight that begins a day of March, by the clock on the wall.
fn march(day: i64, hour: i64, minute: i64) -> Timestamp {
    zone().to_timestamp(date(2026, 3, 1).at(0, 0, 0, 0) + (day - 1).days().hours(hour).minutes(minute)).unwrap()
}

fn assert_car_is_full(home: &Household) {
    let log = home.log.last().map_or("", String::as_str);
    assert!(home.car_need < FULL, "at {} the car lacks {} kWh. {log}", home.now, home.car_need);
}

fn assert_car_and_fuse_keep_their_rules(home: &Household) {
    for (from, until) in home.runs("switch.charger") {
        let is_at_night = |time| !(7..18).contains(&local(time).hour());
        let last_moment = until - SignedDuration::from_secs(1);
        assert!(is_at_night(from) && is_at_night(last_moment), "the charger is on from {from} until {until}");
        assert!(from.duration_until(until) <= HOUR * 13, "the charger is on from {from} until {until}");
    }
    assert!(home.peak <= 14.0 + 1e-3, "the home draws {} kW", home.peak);
}

/// The bill of one dispatch that knows the whole month, and ends with this many kWh in the battery.
fn best_bill(home: &Household, final_level: f64) -> f64 {
    let mut series = "time,spot [€/MWh],demand [kW],solar [kW]\n".to_owned();
    for &hour in home.imports.keys() {
        writeln!(series, "{hour},{},{},{}", spot_price(hour), house_demand(hour), solar_power(hour)).unwrap();
    }
    home.server.folder.write("month.csv", series);
    let files = "prices = \"month.csv:spot\"\ndemand = \"month.csv:demand\"\nsolar = \"month.csv:solar\"\n";
    let car = CAR.replace("{ entity = \"sensor.car_energy_needed\" }", "\"30kWh\"");
    let site = Site::parse(&[TARIFF, files, BATTERY, &car, BOILER].concat(), home.server.folder.path("month.toml"));
    let site = site.unwrap().exact(true).set("initial", "50%").unwrap().set("final", format!("{final_level}kWh"));
    site.unwrap().dispatch().unwrap().bill()
}

#[test]
fn a_month_costs_within_two_percent_of_one_dispatch_that_knows_it_all() {
    let mut home = Household::new(march(1, 0, 0), &[TARIFF, SERIES, BATTERY, CAR, BOILER], "1h");
    for day in 1..=31 {
        home.at(march(day, 7, 0), move |home| {
            assert_car_is_full(home);
            home.car_need = if day < 31 { 30.0 } else { 0.0 };
        });
    }
    home.run_until(march(32, 0, 0));

    assert_car_and_fuse_keep_their_rules(&home);
    let boiler = home.runs("switch.boiler");
    for day in 1..=31 {
        let within_day = |&(from, until): &(Timestamp, Timestamp)| {
            from.max(march(day, 0, 0)).duration_until(until.min(march(day, 24, 0)))
        };
        let lengths: Vec<_> = boiler.iter().map(within_day).filter(SignedDuration::is_positive).collect();
        assert_eq!(lengths, [HOUR * 2], "the boiler on day {day}");
    }
    let cost = |(&hour, &import): (&Timestamp, &f64)| {
        import * if import > 0.0 { spot_price(hour) / 1000.0 + 0.1 } else { 0.04 }
    };
    let bill: f64 = home.imports.iter().map(cost).sum();
    let best = best_bill(&home, home.level);
    println!("the bill is {bill:.2}, and the best is {best:.2}");
    assert!((best - 0.01..best * 1.02).contains(&bill), "the bill is {bill}, and the best is {best}");
}

/// Sets a fault of the server for some hours.
fn inject(home: &mut Household, fault: Fault, from: Timestamp, until: Timestamp) {
    home.at(from, |home| home.server.hass().fault = Some(fault));
    home.at(until, |home| home.server.hass().fault = None);
}

fn lose_prices(home: &mut Household, from: Timestamp, until: Timestamp) {
    home.at(from, |home| home.publish_prices(false));
    home.at(until, |home| home.publish_prices(true));
}

fn lose_car_sensor(home: &mut Household, from: Timestamp, until: Timestamp) {
    home.at(from, |home| home.is_car_sensor_available = false);
    home.at(until, |home| home.is_car_sensor_available = true);
}

fn inject_each_fault(home: &mut Household) {
    for day in [2, 21] {
        lose_prices(home, march(day, 12, 0), march(day, 29, 0));
        lose_car_sensor(home, march(day + 1, 19, 0), march(day + 1, 32, 0));
        inject(home, Fault::Unreachable, march(day + 2, 25, 10), march(day + 2, 27, 20));
        inject(home, Fault::Error, march(day + 3, 24, 40), march(day + 3, 26, 30));
        home.at(march(day + 4, 25, 30), |home| home.server.hass().restart());
        inject(home, Fault::Starting, march(day + 4, 25, 30), march(day + 4, 25, 40));
    }
    // For five days there are no prices, and for one night of those no sensor either.
    lose_prices(home, march(10, 12, 0), march(15, 12, 0));
    lose_car_sensor(home, march(13, 19, 0), march(13, 32, 0));
    // The night of the clock change.
    lose_car_sensor(home, march(28, 19, 0), march(28, 32, 0));
}

#[test]
fn the_car_is_full_every_morning_through_every_fault_and_restart() {
    // The sun does not reach a car that charges at night.
    let series: String = SERIES.split_inclusive('\n').filter(|line| !line.starts_with("solar")).collect();
    let mut home = Household::new(march(1, 12, 0), &[TARIFF, &series, CAR], "1h");
    // The market turns to quarter hours before the clock change.
    home.at(march(27, 12, 0), |home| {
        home.price_step = HOUR / 4;
        home.publish_prices(true);
    });
    for day in 1..=30 {
        home.at(march(day, 17, 37), move |home| home.car_need = 8.0 + 27.0 * noise(day));
        home.at(march(day, 31, 0), |home| assert_car_is_full(home));
    }
    inject_each_fault(&mut home);
    for day in 1..=30 {
        // Each night the controller is killed or stopped, and comes back after ten seconds.
        let end = march(day, 23, 0) + SignedDuration::from_secs((noise(100 + day) * 6.0 * 3600.0) as i64);
        let is_reachable = ![4, 5, 6, 23, 24, 25].contains(&day);
        home.control_until(end, is_reachable && day % 3 == 0);
        home.pass_time_until(end + SignedDuration::from_secs(10));
    }
    home.run_until(march(31, 12, 0));

    assert_car_and_fuse_keep_their_rules(&home);
    for said in ["status warning", "is unavailable", "status old plan", "status no plan", "status stopped", "[token]"] {
        assert!(home.log.iter().any(|line| line.contains(said)), "the log never says {said:?}");
    }
}
