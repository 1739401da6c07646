//! The series of Home Assistant's integrations, each in the shape that its source gives it.

use gamblor::site::Conditions;
use gamblor_cli::{Config, LiveSite};
use jiff::{SignedDuration, Timestamp};
use serde_json::{Map, Value, json};

use super::stand_in::{StandIn, time};

const NOW: &str = "2026-06-03T10:00+02:00";

/// So many minutes after `NOW`, as Python's `isoformat` spells it.
fn after(minutes: i64) -> String {
    let time: Timestamp = time(NOW) + SignedDuration::from_mins(minutes);
    time.display_with_offset(jiff::tz::offset(2)).to_string()
}

/// A record for each value, the first of which begins at `first` minutes. Each lasts `length` minutes.
fn records(first: i64, length: i64, values: &[f64], record: impl Fn(String, String, f64) -> Value) -> Value {
    let starts = (first..).step_by(length as usize);
    starts.zip(values).map(|(start, &value)| record(after(start), after(start + length), value)).collect()
}

/// The steps of a site with these keys, and its currency.
fn read(server: &StandIn, keys: &str) -> Result<(Vec<Conditions>, Option<String>), String> {
    server.write_site(&format!("tz = \"Europe/Berlin\"\nsell = \"prices\"\n{keys}"), "");
    let config = Config::of(&server.site()).unwrap();
    let mut live = LiveSite::new(server.site(), &config.home, &config.devices).map_err(|error| error.message)?;
    let (dispatch, _) = live.dispatch(time(NOW)).map_err(|error| error.message)?;
    Ok((dispatch.conditions().to_vec(), dispatch.unit().map(str::to_owned)))
}

#[track_caller]
fn assert_prices(server: &StandIn, source: &str, hours: f64, prices: &[f64], currency: Option<&str>) {
    let (steps, unit) = read(server, &format!("prices = {source}")).unwrap();
    assert_eq!(steps.iter().map(|step| (step.buy * 1e6).round() / 1e6).collect::<Vec<_>>(), prices);
    assert_eq!(steps[0].hours, hours);
    assert_eq!(unit.as_deref(), currency);
}

#[test]
fn the_nord_pool_action_gives_a_day_a_call() {
    let server = StandIn::start(time(NOW));
    server.hass().add_action("nordpool.get_prices_for_date", |data, _| {
        let values: &[f64] = if data["date"] == "2026-06-03" { &[320.5, -4.0, 0.0] } else { &[] };
        Some(json!({"SE3": records(0, 15, values, |start, end, price| json!({"start": start, "end": end, "price": price}))}))
    });
    let source = r#"{ action = "nordpool.get_prices_for_date", data = { config_entry = "a" }, each-day = "date", unit = "MWh" }"#;
    assert_prices(&server, source, 0.25, &[0.3205, -0.004, 0.0], None);
}

#[test]
fn the_nord_pool_sensor_has_today_and_tomorrow() {
    let server = StandIn::start(time(NOW));
    let record = |start, end, value| json!({"start": start, "end": end, "value": value});
    let source = r#"{ entity = "sensor.nordpool", attribute = ["raw_today", "raw_tomorrow"] }"#;
    let not_out = json!([{"start": after(120), "end": after(180), "value": null}]);
    for (tomorrow, prices) in [
        (json!([]), &[1.5, 0.7][..]),
        (not_out, &[1.5, 0.7]),
        (records(120, 60, &[0.2, 0.3], record), &[1.5, 0.7, 0.2, 0.3]),
    ] {
        let today = records(0, 60, &[1.5, 0.7], record);
        let attributes = json!({"unit_of_measurement": "SEK/kWh", "today": [1.5, 0.7], "raw_today": today, "raw_tomorrow": tomorrow});
        server.hass().add("sensor.nordpool", 1.5, attributes);
        assert_prices(&server, source, 1.0, prices, Some("SEK"));
    }
}

#[test]
fn the_tibber_action_gives_tomorrow_only_when_asked() {
    let server = StandIn::start(time(NOW));
    server.hass().add_action("tibber.get_prices", |data, _| {
        let record = |start, _, price| json!({"start_time": start, "price": price});
        let is_tomorrow = data["start"] == "2026-06-04";
        let prices =
            if is_tomorrow { records(14 * 60, 60, &[0.1, 0.2], record) } else { records(0, 60, &[0.3; 14], record) };
        Some(json!({"prices": {"Our house": prices}}))
    });
    let prices = [&[0.3; 14][..], &[0.1, 0.2]].concat();
    assert_prices(
        &server,
        r#"{ action = "tibber.get_prices", each-day = "start", unit = "EUR/kWh" }"#,
        1.0,
        &prices,
        Some("EUR"),
    );
}

#[test]
fn epex_spot_has_its_data_in_an_attribute() {
    let server = StandIn::start(time(NOW));
    let record = |start, end, price| json!({"start_time": start, "end_time": end, "price_per_kwh": price});
    let data = records(-15, 15, &[0.5, 0.091, -0.002], record);
    server.hass().add("sensor.epex_spot_price", 0.091, json!({"unit_of_measurement": "€/kWh", "data": data}));
    assert_prices(
        &server,
        r#"{ entity = "sensor.epex_spot_price", attribute = "data" }"#,
        0.25,
        &[0.091, -0.002],
        Some("€"),
    );
}

#[test]
fn octopus_has_an_event_entity_for_each_day() {
    let server = StandIn::start(time(NOW));
    let record = |start, end, value| json!({"start": start, "end": end, "value_inc_vat": value, "is_capped": false});
    let source = r#"{ entity = ["event.today", "event.tomorrow"], attribute = "rates", unit = "GBP/kWh" }"#;
    server.hass().add("event.today", after(0), json!({"rates": records(0, 30, &[0.21, 0.35], record)}));
    // Until the new rates come, the entity for tomorrow still holds today's.
    for (first, values, prices) in [(0, [0.21, 0.35], &[0.21, 0.35][..]), (60, [0.1, 0.15], &[0.21, 0.35, 0.1, 0.15])] {
        server.hass().add("event.tomorrow", after(0), json!({"rates": records(first, 30, &values, record)}));
        assert_prices(&server, source, 0.5, prices, Some("GBP"));
    }
}

#[test]
fn amber_begins_a_second_late_and_with_the_next_step() {
    let server = StandIn::start(time(NOW));
    let record = |start: String, end: String, price: f64| {
        json!({"duration": 30, "date": "2026-06-03", "nem_date": end, "per_kwh": price, "spot_per_kwh": price / 3.0,
               "start_time": start.replace(":00+", ":01+"), "end_time": end, "renewables": 41, "descriptor": "low"})
    };
    let forecasts = records(30, 30, &[0.26, 0.31, 0.18], record);
    server.hass().add("sensor.amber_forecast", 0.26, json!({"unit_of_measurement": "$/kWh", "forecasts": forecasts}));
    let source = r#"{ entity = "sensor.amber_forecast", attribute = "forecasts", value = "per_kwh" }"#;
    assert_prices(&server, source, 0.5, &[0.26, 0.26, 0.31, 0.18], Some("$"));
}

#[test]
fn solcast_is_in_kilowatts_although_its_entity_is_in_kilowatt_hours() {
    let server = StandIn::start(time(NOW));
    let record = |start, _, power: f64| json!({"period_start": start, "pv_estimate": power, "pv_estimate10": power / 2.0, "pv_estimate90": power * 2.0});
    let forecast = records(0, 30, &[2.5, 3.0, 1.0], record);
    server.hass().add("sensor.pv_today", 3.25, json!({"unit_of_measurement": "kWh", "detailedForecast": forecast}));
    let keys = "prices = \"0.3/kWh\"\nsolar = { entity = \"sensor.pv_today\", attribute = \"detailedForecast\", value = \"pv_estimate\"";
    let (steps, _) = read(&server, &format!("{keys}, unit = \"kW\" }}")).unwrap();
    assert_eq!(steps.iter().map(|step| step.solar).take(4).collect::<Vec<_>>(), [2.5, 3.0, 1.0, 0.0]);
    let refusal = read(&server, &format!("{keys} }}")).unwrap_err();
    assert!(refusal.contains("line 4") && refusal.contains("unit"), "{refusal}");
}

#[test]
fn forecast_solar_is_keyed_by_time_from_sunrise_to_sunset() {
    let server = StandIn::start(time(NOW));
    server.hass().add_action("forecast_solar.get_forecast", |_, _| {
        let mut watts = Map::new();
        for day in ["2026-06-03", "2026-06-04"] {
            let samples = [
                ("08:42:11", 0),
                ("09:00:00", 400),
                ("10:00:00", 1200),
                ("11:00:00", 2000),
                ("12:00:00", 600),
                ("12:30:00", 0),
            ];
            watts.extend(samples.map(|(clock, power)| (format!("{day}T{clock}+02:00"), json!(power))));
        }
        Some(json!({"watts": watts, "wh_period": watts}))
    });
    let keys =
        "prices = \"0.3/kWh\"\nsolar = { action = \"forecast_solar.get_forecast\", value = \"watts\", unit = \"W\" }";
    let (steps, _) = read(&server, keys).unwrap();
    let first_day: f64 = steps.iter().take((14.0 / steps[0].hours) as usize).map(|step| step.solar * step.hours).sum();
    assert_eq!(steps[0].solar, 1.2);
    assert!((first_day - 3.5).abs() < 1e-9, "{first_day}");
}

#[test]
fn a_meters_register_gives_its_differences_as_in_a_plain_dispatch() {
    let server = StandIn::start(time(NOW));
    let record = |start, _, reading| json!({"time": start, "reading": reading});
    server.hass().add("sensor.meter", 0, json!({"log": records(0, 60, &[5000.0, 5002.0, 5003.0, 5006.0], record)}));
    let keys = "prices = \"0.3/kWh\"\ndemand = { entity = \"sensor.meter\", attribute = \"log\", unit = \"kWh\" }";
    let (steps, _) = read(&server, keys).unwrap();
    assert_eq!(steps.iter().map(|step| step.demand).take(3).collect::<Vec<_>>(), [2.0, 1.0, 3.0]);
}

#[test]
fn a_sensor_that_says_no_number_has_no_value() {
    let car = "prices = \"0.3/kWh\"\n[[load]]\nname = \"car\"\npower = \"7kW\"\nenergy = { entity = \"sensor.need\", unit = \"kWh\"";
    for word in ["nan", "inf", "-inf", "unknown"] {
        let server = StandIn::start(time(NOW));
        server.hass().add("sensor.need", word, json!({"need": word}));
        for attribute in ["", ", attribute = \"need\""] {
            let refusal = read(&server, &format!("{car}{attribute} }}")).unwrap_err();
            assert!(refusal.contains("sensor.need has had no value yet"), "{word}: {refusal}");
        }
    }
}

#[test]
fn an_energy_beside_a_profile_is_refused() {
    let server = StandIn::start(time(NOW));
    let keys = "prices = \"0.3/kWh\"\n[[load]]\nname = \"washer\"\nprofile = \"2kW:1h\"\nenergy = \"2kWh\"";
    let refusal = read(&server, keys).unwrap_err();
    assert!(refusal.contains("load \"washer\"") && refusal.contains("`energy`"), "{refusal}");
}

#[test]
fn a_present_at_either_end_of_time_is_refused() {
    let server = StandIn::start(time(NOW));
    server.write_site("tz = \"UTC\"\nprices = { entity = \"input_number.price\", unit = \"€/kWh\" }", "");
    for at in ["9999-12-30T00:00Z", "-009999-01-03T00:00Z"] {
        let said = crate::stderr(&server.folder.run(&format!("dispatch home.toml --at={at}")).code(2));
        assert!(said.contains("a time such as"), "{said}");
    }
}
