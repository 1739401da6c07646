//! Plans that release 0.1.0 saved from the examples. They stand for users' files, so they are never made again.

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

#[test]
fn check_opens_each_and_finds_the_same_route_windows_and_total() {
    for (name, question, total) in PLANS {
        let path = format!("{}/tests/saved/0.1.0-{name}", env!("CARGO_MANIFEST_DIR"));
        let saved: Value = serde_json::from_slice(&std::fs::read(format!("{path}.json")).unwrap()).unwrap();
        for ending in ["json", "csv"] {
            let line = format!("check examples/{question} --format json --plan");
            let done = gamblor(line.split(' ')).arg(format!("{path}.{ending}")).assert().success();
            let checked: Value = serde_json::from_str(&stdout(&done)).unwrap();
            assert_eq!(checked["total"].as_f64(), Some(total), "{name}.{ending}");
            assert!(["route", "windows"].iter().all(|key| keeps(&checked[key], &saved[key])), "{name}.{ending}");
        }
    }
}
