//! What the controller does in a few hours, with one thing out of the ordinary.

use jiff::{SignedDuration, Timestamp};

use super::household::*;
use super::stand_in::{Fault, time};

/// A time on 2 March 2026, or with more than 24 hours on the day after.
fn at(hour: i32, minute: i64) -> Timestamp {
    time("2026-03-02T00:00+01:00") + HOUR * hour + SignedDuration::from_mins(minute)
}

fn hours_on(home: &Household, switch: &str) -> f64 {
    home.runs(switch).iter().map(|(from, until)| from.duration_until(*until).as_secs_f64() / 3600.0).sum()
}

#[test]
fn a_new_need_is_heeded_within_a_minute() {
    let mut home = Household::new(at(6, 10), &[TARIFF, SERIES, CAR], "30s");
    home.at(at(6, 20), |home| home.car_need = 20.0);
    home.run_until(at(6, 21));
    assert!(home.is_on("switch.charger"));
    assert_eq!(home.server.hass().state("binary_sensor.gamblor_car"), "on");
    assert_eq!(home.status(), "warning: car will be 12.67 kWh short");
}

#[test]
fn a_fixed_energy_is_not_delivered_twice_and_a_window_goes_on_after_a_restart() {
    let mut home = Household::new(at(0, 0), &[TARIFF, SERIES, BOILER], "1h");
    for minutes in (37..24 * 60).step_by(97) {
        home.run_until(at(0, minutes));
    }
    assert_eq!(home.runs("switch.boiler").len(), 1);
    assert_eq!(hours_on(&home, "switch.boiler"), 2.0);
}

#[test]
fn a_persons_own_switching_counts() {
    let boiler = BOILER.replace("length = \"2h..\"\n", "");
    let mut home = Household::new(at(0, 0), &[TARIFF, SERIES, &boiler], "1h");
    home.server.hass().set("switch.boiler", "on");
    home.pass_time_until(at(0, 45));
    home.server.hass().set("switch.boiler", "off");
    home.run_until(at(24, 0));
    assert_eq!(hours_on(&home, "switch.boiler"), 2.0);
}

#[test]
fn a_machine_with_a_profile_runs_once_a_day_and_a_longest_rest_holds_over_midnight() {
    let washer = "[[load]]\nname = \"washer\"\nprofile = \"2kW:1h,500W:1h\"\nswitch = \"switch.charger\"\n";
    let pump =
        "[[load]]\nname = \"pump\"\npower = \"1kW\"\nquota = \"8h\"\nrest = \"..3h\"\nswitch = \"switch.boiler\"\n";
    let mut home = Household::new(at(0, 0), &[TARIFF, SERIES, washer, pump], "1h");
    home.run_until(at(48, 0));
    assert_eq!(hours_on(&home, "switch.charger"), 4.0);
    assert_eq!(hours_on(&home, "switch.boiler"), 16.0);
    for pair in home.runs("switch.boiler").windows(2) {
        assert!(pair[0].1.duration_until(pair[1].0) <= HOUR * 3, "{pair:?}");
    }
}

#[test]
fn an_unavailable_need_holds_less_what_was_delivered_even_after_a_restart() {
    let mut home = Household::new(at(19, 0), &[TARIFF, SERIES, CAR], "1h");
    home.car_need = 22.0;
    home.at(at(19, 30), |home| home.is_car_sensor_available = false);
    for hour in [22, 26, 27, 28, 31] {
        home.run_until(at(hour, 20));
    }
    assert_eq!(hours_on(&home, "switch.charger"), 2.0);
    assert!(home.status().contains("sensor.car_energy_needed is unavailable"), "{}", home.status());
}

#[test]
fn prices_that_are_not_out_are_those_of_the_day_before() {
    let mut home = Household::new(at(9, 0), &[TARIFF, SERIES, CAR], "1h");
    home.run_until(at(9, 1));
    let said =
        "warning: `prices` from 2026-03-03T00:00:00+01:00 on is not out yet, and is estimated from the day before";
    assert_eq!(home.status(), said);
    let plan = home.server.hass().attributes("sensor.gamblor_status");
    let buy = plan["buy"].as_array().unwrap();
    assert_eq!(buy.len(), 22, "from 09:00 until the deadline at 07:00");
    assert!((buy[18].as_f64().unwrap() - 0.1 - spot_price(at(3, 0)) / 1000.0).abs() < 1e-9);
    home.run_until(at(13, 1));
    assert_eq!(home.status(), "ok: ");
}

#[test]
fn a_battery_is_not_emptied_because_prices_are_late() {
    let mut home = Household::new(at(12, 0), &[TARIFF, SERIES, BATTERY], "1h");
    home.at(at(12, 30), |home| home.publish_prices(false));
    home.at(at(22, 30), |home| home.level = 3.0);
    home.run_until(at(24, 0));
    assert!(home.imports[&at(23, 0)] > -1e-6, "it sells {} kWh", -home.imports[&at(23, 0)]);
    assert!(home.status().contains("estimated from the day before"), "{}", home.status());
}

#[test]
fn the_history_leaves_out_what_the_loads_drew() {
    let mut home = Household::new(at(0, 0), &[TARIFF, SERIES, BOILER], "1h");
    home.run_until(at(24, 1));
    let plan = home.server.hass().attributes("sensor.gamblor_status");
    let expected: Vec<f64> = (24..48).map(|hour| house_demand(at(hour, 0))).collect();
    assert_eq!(plan["demand"], serde_json::json!(expected));
}

#[test]
fn the_sensors_come_back_after_home_assistant_restarts() {
    let mut home = Household::new(at(14, 0), &[TARIFF, SERIES, BATTERY, CAR], "30s");
    home.at(at(14, 5), |home| home.server.hass().restart());
    home.run_until(at(14, 6));
    let hass = home.server.hass();
    assert_eq!(hass.state("binary_sensor.gamblor_car"), "off");
    assert_eq!(hass.state("sensor.gamblor_status"), "ok");
    assert!(hass.attributes("sensor.gamblor_battery")["power"].is_number());
    assert_eq!(hass.deeds.len(), 2, "the battery is told its mode at the start, and again after the restart");
}

#[test]
fn it_tries_again_ever_more_slowly_up_to_a_minute() {
    let mut home = Household::new(at(14, 0), &[TARIFF, SERIES, CAR], "1h");
    home.server.hass().fault = Some(Fault::Unreachable);
    home.run_until(at(14, 4));
    let mut tries = home.server.hass().requests.clone();
    tries.dedup();
    let waits: Vec<_> = tries.windows(2).map(|pair| pair[0].duration_until(pair[1]).as_secs()).collect();
    assert_eq!(waits, [2, 4, 8, 16, 32, 60, 60]);
    assert_eq!(home.log.len(), 1, "one failure is logged once");
}

#[test]
fn with_no_plan_the_loads_run_at_once_within_the_limit_and_the_battery_follows() {
    let mut home = Household::new(at(17, 0), &[TARIFF, SERIES, BATTERY, CAR, BOILER], "1h");
    home.car_need = 22.0;
    home.publish_prices(false);
    home.run_until(at(23, 0));
    assert!(home.status().starts_with("no plan: ") && home.status().contains("nordpool"), "{}", home.status());
    assert_eq!(hours_on(&home, "switch.charger"), 2.0);
    assert_eq!(hours_on(&home, "switch.boiler"), 2.0);
    let [car, boiler] = ["switch.charger", "switch.boiler"].map(|switch| home.runs(switch)[0]);
    assert!(car.0 >= at(18, 0) && (car.0 >= boiler.1 || boiler.0 >= car.1), "{car:?} {boiler:?}");
    assert_eq!(home.server.hass().state("sensor.gamblor_battery"), "follow");
}

#[test]
fn a_stop_turns_off_what_was_turned_on_and_hands_the_battery_back() {
    for (on_stop, is_left_on) in [("", false), ("on-stop = \"leave\"", true)] {
        let mut home = Household::new(at(5, 0), &[TARIFF, SERIES, BATTERY, CAR, on_stop], "1h");
        home.car_need = 22.0;
        // The process that is stopped is not the one that turned the charger on.
        home.run_until(at(5, 10));
        assert!(home.is_on("switch.charger"));
        home.control_until(at(5, 20), true);
        assert_eq!(home.is_on("switch.charger"), is_left_on);
        assert_eq!(home.status(), "stopped: ");
        assert_eq!(home.server.hass().deeds.last().unwrap().1["variables"]["mode"], "follow");
    }
}
