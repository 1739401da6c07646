//! The options of a schedule, and what each format says of one.

use serde_json::{Value, json};

use crate::{Folder, restless_table, stderr, stdout};

const HOURLY: &str = "time,price [€/kWh]\n2024-11-12T01:00Z,0.30\n2024-11-12T02:00Z,0.10\n\
                      2024-11-12T03:00Z,0.20\n2024-11-12T04:00Z,0.40\n";

fn json(folder: &Folder, line: &str) -> Value {
    serde_json::from_str(&stdout(&folder.run(line).success())).unwrap()
}

#[test]
fn a_summary_has_every_key_whether_or_not_it_applies() {
    let folder = Folder::with(&[("t.csv", HOURLY), ("plain.csv", "step,A,B\n1,1,0\n2,0,1\n")]);
    let expected = json!({
        "total": 1.3, "unit": "€", "energy": 10, "average": 0.13, "emissions": null, "short": null, "incomplete": true,
        "at_once": 2.4, "at_once_energy": 10, "at_once_emissions": null,
        "windows": [{"first": 2, "last": 3, "from": "2024-11-12T02:00Z", "until": "2024-11-12T03:25:43Z"}],
        "periods": [{"first": 1, "last": 4, "from": "2024-11-12T01:00Z", "until": "2024-11-12T05:00Z",
                     "planned": true, "total": 1.3, "at_once": 2.4}],
        "now": {"playing": false, "place": "price [€/kWh]", "until": "2024-11-12T02:00Z"},
    });
    assert_eq!(json(&folder, "plan t.csv --minimize --per day --energy 10kWh --power 7kW --format summary"), expected);
    let expected = json!({
        "total": 2, "unit": null, "energy": null, "average": null, "emissions": null, "short": null,
        "incomplete": false, "at_once": null, "at_once_energy": null, "at_once_emissions": null,
        "windows": [{"first": 1, "last": 2}], "periods": [], "now": {"playing": true, "place": "A", "until": 2},
    });
    assert_eq!(json(&folder, "plan plain.csv --line --format summary"), expected);
}

#[test]
fn now_lasts_through_windows_that_touch_and_for_good_when_nothing_is_left() {
    let folder = Folder::with(&[("t.csv", HOURLY)]);
    let until = |rules| json(&folder, &format!("plan t.csv --format summary {rules}"))["now"]["until"].clone();
    assert_eq!(until("--per 2 --length 2"), "2024-11-12T05:00Z");
    assert_eq!(until("--minimize --energy 0kWh --power 7kW --rest ..1"), Value::Null);
}

#[test]
fn the_text_for_a_load_says_when_it_runs_what_it_costs_and_what_that_saves() {
    Folder::with(&[("t.csv", HOURLY)]).run("plan t.csv --minimize --energy 10kWh --power 7kW").stderr_eq("").stdout_eq(
        "Lowest total: 1.30 €, for 10 kWh at an average of 0.13 €/kWh\n\
         Runs 2024-11-12 02:00Z until 2024-11-12 03:25:43Z (1h 25m 43s)\n\n\
         Running at once costs 2.40 €, so this plan saves 1.10 € (46%).\n",
    );
}

#[test]
fn the_text_of_many_periods_fits_a_screen() {
    let folder = Folder::with(&[("one.csv", &restless_table(3000, 1)), ("many.csv", &restless_table(3000, 12))]);
    for line in ["one.csv --per 24 --quota 9", "one.csv --per 100 --quota 40", "many.csv --line --per 250 --length 13"]
    {
        let text = stdout(&folder.run(&format!("plan {line}")).success());
        assert!(text.lines().count() <= 48 && text.lines().all(|line| line.chars().count() <= 100), "{text}");
    }
}

#[test]
fn a_period_is_noted_as_cut_short_only_if_it_loses_open_hours_to_the_table() {
    let rows = (0..72).map(|hour| format!("2024-05-0{} {:02}:00,1\n", 1 + hour / 24, hour % 24));
    let folder = Folder::with(&[("t.csv", &format!("time,A\n{}", rows.collect::<String>()))]);
    let cases = [
        ("--per day", [false, false]),
        ("--per day@12:00", [true, true]),
        // The one week is cut at both ends, and gets one note.
        ("--per week", [true, false]),
        ("--per day --hours 18:00..07:00", [true, true]),
        // A cut that the user makes is planned, with no note.
        ("--per day --hours 18:00..07:00 --from 2024-05-01T18:00 --until 2024-05-03T07:00", [false, false]),
        ("--per day --hours 18:00..07:00 --from 2024-05-01T18:00 --until 2024-05-03T06:00", [false, false]),
        ("--per day --hours 09:00..17:00 --from 2024-05-01T09:00", [false, false]),
        ("--per day@00:00 --hours 09:00..17:00 --from 2024-05-01T09:00 --until 2024-05-03T17:00", [false, false]),
        ("--per day@00:00 --hours 09:00..17:00 --from 2024-05-01T10:00", [false, false]),
        ("--per 50", [false, true]),
    ];
    for (options, expected) in cases {
        let notes = stderr(&folder.run(&format!("plan t.csv --quota 1 {options}")).success());
        assert_eq!(["table begins", "ends within"].map(|words| notes.contains(words)), expected, "{options}: {notes}");
    }
}

#[test]
fn a_saved_schedule_checks_as_it_was_planned() {
    let folder = Folder::with(&[("t.csv", HOURLY)]);
    let rules = "t.csv --minimize --per 2 --profile 2kW,500W --running 1 --window-cost 0.5";
    for format in ["csv", "json"] {
        let saved = stdout(&folder.run(&format!("plan {rules} --format {format}")).success());
        folder.write("p", &saved);
        assert_eq!(stdout(&folder.run(&format!("check {rules} --plan p --format {format}")).success()), saved);
    }
}

#[test]
fn a_wrong_value_is_status_2_and_names_the_option() {
    let folder = Folder::with(&[("t.csv", HOURLY)]);
    for options in [
        "--power 7",
        "--power -7kW",
        "--energy 3kW",
        "--unit therm",
        "--profile -1,2",
        "--profile 1kW,2",
        "--per year",
        "--rest all",
        "--rest 3..2",
        "--prefer soon",
        "--window-cost -1",
    ] {
        let said = stderr(&folder.run(&format!("plan t.csv {options}")).code(2).stdout_eq(""));
        assert!(said.contains(options.split(' ').next().unwrap()), "{options}: {said}");
    }
}
