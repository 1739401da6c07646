//! Plans that releases 0.1.0 and 0.2.0 saved from the examples. They stand for users' files, so they are never made again.

use serde_json::Value;

use crate::{gamblor, stdout};

/// Each plan's name, the question that it answers, and its total.
const PLANS: [(&str, &str, f64); 4] = [
    ("puzzle", "gamblor.txt", 1745.0),
    ("transit", "markets.csv --edges examples/market-ferry.csv --windows 3 --start Park --move-cost 1.25", 168.75),
    ("alternatives", "markets.csv --edges examples/market-roads.csv --length 2", 110.0),
    (
        "hours",
        "regions.csv --edges examples/region-links.csv --minimize --quota 6h --length 2h --to 2025-05-05T23:00",
        58.7,
    ),
];

/// The same for the loads that 0.2.0 planned on `tariff.csv`. It counted time in whole steps, so each request has another
/// answer now.
const LOADS: [(&str, &str, f64); 4] = [
    ("energy", "--from 2025-10-24T22:00 --until 2025-10-25T07:00 --energy 16kWh --power 7kW", 3.343),
    ("at", "--at 2025-10-25T00:47 --until 2025-10-25T06:45 --energy 23kWh --power 7kW --length 2h..", 4.873),
    ("running", "--at 2025-10-25T00:47 --until 2025-10-25T07:00 --profile 2kW,200W,1.1kW --running 30m", 0.2826),
    ("cut-days", "--from 2025-10-26T20:00 --hours 18:00..07:00 --per day --energy 10kWh --power 7kW", 5.894),
];

/// Whether `new` has every key of `old`, with the same value. It may have more.
fn keeps(new: &Value, old: &Value) -> bool {
    match (new, old) {
        (Value::Object(new), Value::Object(old)) => {
            old.iter().all(|(key, old)| new.get(key).is_some_and(|new| keeps(new, old)))
        }
        (Value::Array(new), Value::Array(old)) => {
            new.len() == old.len() && new.iter().zip(old).all(|(new, old)| keeps(new, old))
        }
        _ => new == old,
    }
}

/// Checks a plan in both its forms, and requires the saved total and the saved values under these keys.
fn opens(name: &str, question: &str, total: f64, keys: &[&str]) {
    let path = format!("{}/tests/saved/{name}", env!("CARGO_MANIFEST_DIR"));
    let saved: Value = serde_json::from_slice(&std::fs::read(format!("{path}.json")).unwrap()).unwrap();
    assert_eq!(saved["total"].as_f64(), Some(total), "{name}");
    for ending in ["json", "csv"] {
        let line = format!("check examples/{question} --format json --plan");
        let done = gamblor(line.split(' ')).arg(format!("{path}.{ending}")).assert().success();
        let checked: Value = serde_json::from_str(&stdout(&done)).unwrap();
        assert_eq!(checked["total"].as_f64(), Some(total), "{name}.{ending}");
        for key in keys {
            assert!(keeps(&checked[key], &saved[key]), "{key} of {name}.{ending}");
        }
    }
}

#[test]
fn check_opens_each_and_finds_the_same_route_windows_and_total() {
    for (name, question, total) in PLANS {
        opens(&format!("0.1.0-{name}"), question, total, &["route", "windows"]);
    }
}

/// A window's `until` is not compared: it is now the second at which the energy is reached, and not the step's end.
#[test]
fn a_load_that_was_saved_without_shares_keeps_its_total() {
    for (name, options, total) in LOADS {
        let question = format!("tariff.csv --minimize {options}");
        opens(&format!("0.2.0-{name}"), &question, total, &["route", "periods"]);

        let done = gamblor(format!("plan examples/{question} --format json").split(' ')).assert().success();
        let planned: Value = serde_json::from_str(&stdout(&done)).unwrap();
        assert_ne!(planned["total"].as_f64(), Some(total), "{name} tests nothing that has changed");
    }
}
