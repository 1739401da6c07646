//! What each format says of a load that runs for part of a step, falls short, or weighs more than money.

use serde_json::{Value, json};

use crate::{Folder, stdout};

/// Hourly prices from midnight.
fn with_prices(prices: &str) -> Folder {
    let rows = prices.split(' ').enumerate().map(|(hour, price)| format!("2025-01-01 0{hour}:00,{price}\n"));
    Folder::with(&[("t.csv", &format!("time,price [€/kWh]\n{}", rows.collect::<String>()))])
}

fn plan(prices: &str, options: &str) -> String {
    stdout(&with_prices(prices).run(&format!("plan t.csv --minimize --power 2kW {options}")).success())
}

#[test]
fn every_format_has_the_switching_times() {
    let printed = |format| plan("0.3 0.1 0.2 0.9", &format!("--energy 5kWh --windows 1 --format {format}"));
    assert!(
        printed("text").contains("\nRuns 2025-01-01 00:30 until 2025-01-01 03:00 (2h 30m)\n"),
        "{}",
        printed("text")
    );
    for format in ["json", "summary"] {
        let windows = serde_json::from_str::<Value>(&printed(format)).unwrap()["windows"].take();
        assert_eq!(windows, json!([{"first": 1, "last": 3, "from": "2025-01-01T00:30", "until": "2025-01-01T03:00"}]));
    }
    assert_eq!(
        printed("csv"),
        "step,time,place,playing,window,reward,cost,running,share,kw,kwh,from,until\n\
         1,2025-01-01T00:00,price [€/kWh],true,1,0.3,0,0.3,0.5,2,1,2025-01-01T00:30,\n\
         2,2025-01-01T01:00,price [€/kWh],true,1,0.2,0,0.5,1,2,2,,\n\
         3,2025-01-01T02:00,price [€/kWh],true,1,0.4,0,0.9,1,2,2,,2025-01-01T03:00\n\
         4,2025-01-01T03:00,price [€/kWh],false,,0,0,0.9,0,0,0,,\n"
    );
}

#[test]
fn a_stay_and_a_day_long_step_end_when_the_load_is_switched_off() {
    let folder =
        Folder::with(&[("t.csv", "day,A [€/kWh],B [€/kWh]\n2025-01-01,1,9\n2025-01-02,9,2\n2025-01-03,9,9\n")]);
    let printed = |format| {
        let line = format!("plan t.csv --complete --minimize --power 1kW --energy 30.01kWh --format {format}");
        stdout(&folder.run(&line).success())
    };
    // The window ends, the stay that plays ends, and the stay that waits begins.
    assert_eq!(printed("text").matches("2025-01-02 06:00:36").count(), 3, "{}", printed("text"));
    assert!(printed("json").contains(r#""from": "2025-01-01", "until": "2025-01-02T06:00:36""#));
}

#[test]
fn the_text_says_what_is_short_in_all_and_in_each_period() {
    let text = plan("0.1 0.2 0.9 0.2", "--per 2h --energy 4kWh --max-price 0.5/kWh --short fill");
    let lines = Vec::from_iter(text.lines());
    assert_eq!(lines[1], "It is 2 kWh short of what was asked for.");
    assert!(lines[5].ends_with("0.60") && lines[6].ends_with("0.40  2 kWh"), "{text}");
}

#[test]
fn the_text_says_when_the_prices_end_before_the_deadline() {
    let text = plan("0.1 0.2", "--energy 2kWh --until 2025-01-01T07:00");
    assert!(text.contains("\nThe prices end before the deadline, so plan again when there are more.\n"), "{text}");
}

#[test]
fn a_plan_that_draws_more_than_running_at_once_is_compared_by_averages() {
    assert_eq!(
        plan("0.3 0.1 0.2 0.4", "--energy 2kWh..8kWh --worth 0.25/kWh").lines().last().unwrap(),
        "Running at once costs 0.60 €, for 2 kWh at an average of 0.3 €/kWh. This plan's average is 50% lower."
    );
}

#[test]
fn fees_tax_and_emissions_are_named() {
    let folder = with_prices("0.1 0.2");
    folder.write("c.csv", "time,intensity [g/kWh]\n2025-01-01 00:00,900\n2025-01-01 01:00,100\n");
    let line =
        "plan t.csv --minimize --power 2kW --energy 2kWh --fee 0.1/kWh --tax 10% --carbon c.csv --carbon-price 500/t";
    folder.run(line).success().stdout_eq(
        "Total of the best plan: 0.66 €, for 2 kWh at an average of 0.33 €/kWh with fees and tax\n\
         Runs 2025-01-01 01:00 until 2025-01-01 02:00 (1h)\n\n\
         Running at once costs 0.44 €, 0.22 less.\n\
         This plan emits 200 g of CO2, and running at once 1800 g.\n",
    );
    let summary: Value = serde_json::from_str(&stdout(&folder.run(&format!("{line} --format summary")))).unwrap();
    assert_eq!([&summary["emissions"], &summary["at_once_emissions"]], [200, 1800]);
}

#[test]
fn a_checked_plan_that_costs_less_can_still_be_worse() {
    let folder = with_prices("0.1 0.2");
    folder.write("p.csv", "place,playing\nprice,yes\nprice,no\n");
    let line = "check t.csv --plan p.csv --minimize --power 2kW --energy 2kWh..4kWh --worth 0.25/kWh";
    assert_eq!(
        stdout(&folder.run(line).success()).lines().last().unwrap(),
        "Counting the energy's worth too, the best plan is better by 0.10 €. Its total is 0.60 €."
    );
}
