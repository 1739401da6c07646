//! `gamblor plan`: its options and its formats.

use serde_json::{Value, json};

use crate::{Folder, gamblor, restless_table, stderr, stdout};

const TENTHS: &str = "date,A,B\n2024-01-01,-1,-1\n2024-01-02,0.1,\n2024-01-03,-4,0.7\n2024-01-04,-1,-1\n";

#[test]
fn json_has_exact_decimals_and_real_times() {
    let done = Folder::with(&[("t.csv", TENTHS)]).run("plan t.csv --line --move-cost 0.05 --format json").success();
    let entry = |step, place, window: Option<u8>, reward: Value, cost: Value, running: Value| {
        let time = format!("2024-01-0{step}");
        json!({"step": step, "time": time, "place": place, "playing": window.is_some(), "window": window,
               "reward": reward, "cost": cost, "running": running, "share": u8::from(window.is_some())})
    };
    let expected = json!({
        "version": 1,
        "total": 0.75,
        "windows": [{"first": 2, "last": 3, "from": "2024-01-02", "until": "2024-01-04"}],
        "route": [
            entry(1, "A", None, json!(0), json!(0), json!(0)),
            entry(2, "A", Some(1), json!(0.1), json!(0), json!(0.1)),
            entry(3, "B", Some(1), json!(0.7), json!(0.05), json!(0.75)),
            entry(4, "B", None, json!(0), json!(0), json!(0.75)),
        ],
    });
    assert_eq!(serde_json::from_str::<Value>(&stdout(&done)).unwrap(), expected);
}

#[test]
fn alternatives_are_in_the_json_when_asked_for_even_if_there_are_none() {
    let folder = Folder::with(&[("t.csv", TENTHS)]);
    let plan = |line| serde_json::from_str::<Value>(&stdout(&folder.run(line).success())).unwrap();
    assert_eq!(
        plan("plan t.csv --complete --format json --alternatives 5")["alternatives"].as_array().unwrap().len(),
        2
    );
    assert_eq!(plan("plan t.csv --complete --format json --alternatives 5 --length all")["alternatives"], json!([]));
}

#[test]
fn text_is_about_a_screen_long_on_any_problem() {
    let folder = Folder::with(&[("t.csv", &restless_table(3000, 12))]);
    for rules in ["", "--windows any --length 2 --step-cost 20", "--length 3 --alternatives 30", "--step-cost 99"] {
        let text = stdout(&folder.run(&format!("plan t.csv --line {rules}")).success());
        assert!(text.lines().count() <= 45 && text.lines().all(|line| line.chars().count() <= 100), "{text}");
    }
    let table = stdout(&folder.run("plan t.csv --line --table").success());
    assert!(table.lines().count() <= 90 && table.contains("the part around the route"), "{table}");
}

#[test]
fn the_two_ends_of_a_long_route_have_the_running_totals_of_its_steps() {
    let folder = Folder::with(&[("t.csv", &restless_table(300, 4))]);
    for rules in ["", "--windows any --step-cost 20", "--minimize --quota 90 --end P3", "--length 60 --start P1"] {
        let printed =
            |format| stdout(&folder.run(&format!("plan t.csv --line --move-cost 1 {rules} --format {format}")));
        let route = serde_json::from_str::<Value>(&printed("json")).unwrap()["route"].take();
        let text = printed("text");
        let rows = text.lines().filter_map(|line| Some(Vec::from_iter(line.split_once(" P")?.1.split_whitespace())));
        assert_eq!(rows.clone().count(), 16, "{text}");
        for cells in rows {
            let last_step: usize = cells[2].parse().unwrap();
            assert_eq!(cells[cells.len() - 1], route[last_step - 1]["running"].to_string(), "{text}");
        }
    }
}

#[test]
fn text_drops_a_unit_only_if_every_place_has_it() {
    let folder = Folder::with(&[("all.csv", "step,A [€],B [€]\n1,2,1\n"), ("some.csv", "step,A [€],B\n1,2,1\n")]);
    assert!(!stdout(&folder.run("plan all.csv --complete").success()).contains('€'));
    assert!(stdout(&folder.run("plan all.csv --complete --format csv").success()).contains("A [€]"));
    assert!(stdout(&folder.run("plan some.csv --complete").success()).contains("A [€]"));
}

#[test]
fn the_planners_table_ends_on_the_total() {
    let text = stdout(&gamblor(["plan", "examples/gamblor.txt", "--table"]).assert().success());
    assert!(text.contains("N = 0, M = 30, K = 0") && !text.contains("the part around"), "{text}");
    assert!(text.lines().last().unwrap().contains("[ 30 1745]"), "{text}");
}

#[test]
fn regret_is_written_as_csv_and_as_npy() {
    let folder = Folder::with(&[("t.csv", "step,A,B,C\n1,1,1,1\n2,2,5.5,9\n")]);
    folder.run("plan t.csv --line --start A --regret r.csv").success();
    assert_eq!(folder.read("r.csv"), "step,A,B,C\n1,0,,\n2,3.5,0,\n");

    folder.run("plan t.csv --line --start A --regret r.NPY").success();
    let bytes = std::fs::read(folder.path("r.NPY")).unwrap();
    let (header, data) = bytes.split_at(10 + usize::from(u16::from_le_bytes([bytes[8], bytes[9]])));
    assert!(String::from_utf8_lossy(header).contains("'shape': (2, 3)") && header.len() % 64 == 0);
    let cells: Vec<_> = data.as_chunks().0.iter().map(|cell| f64::from_le_bytes(*cell)).collect();
    assert_eq!(format!("{cells:?}"), "[0.0, NaN, NaN, 3.5, 0.0, NaN]");
}

#[test]
fn a_pin_is_a_number_from_one_or_else_a_label() {
    let folder = Folder::with(&[("t.csv", "step,A,B\n2020,1,0\n2021,1,0\n2022,1,0\n")]);
    for pin in ["2=B", "2021=B"] {
        assert!(
            stdout(&folder.run(&format!("plan t.csv --pin {pin} --format synopsis")).success()).contains("[A,B,A]")
        );
    }
    for pin in ["0=B", "4=B", "B", "2=C"] {
        assert!(stderr(&folder.run(&format!("plan t.csv --pin {pin}")).code(2)).contains("--pin"));
    }
}

#[test]
fn threads_and_memory_change_nothing() {
    let folder = Folder::with(&[("t.csv", &restless_table(300, 12))]);
    let plan = |resources| stdout(&folder.run(&format!("plan t.csv --grid 3x4 --format csv {resources}")).success());
    assert_eq!(plan(""), plan("--threads 1 --memory 16MiB"));
}

#[test]
fn bad_usage_is_status_2_and_names_the_option() {
    let folder = Folder::with(&[("t.csv", TENTHS)]);
    let cases = [
        ("--move-cost -5", "--move-cost"),
        ("--step-cost five", "--step-cost"),
        ("--length 0", "--length"),
        ("--length -3", "--length"),
        ("--length 36h", "--length"),
        ("--memory lots", "--memory"),
        ("--table --format json", "--table"),
        ("--regret r.xlsx", ".npy"),
        ("--report -", ".html"),
        ("--windows 2..2 --format synopsis", "synopsis"),
    ];
    for (options, words) in cases {
        let done = folder.run(&format!("plan t.csv --complete {options}")).code(2).stdout_eq("");
        assert!(stderr(&done).contains(words), "{options}: {}", stderr(&done));
    }
}

#[test]
fn no_legal_plan_is_status_1() {
    let done = Folder::with(&[("t.csv", TENTHS)]).run("plan t.csv --line --length 5").code(1).stdout_eq("");
    assert!(stderr(&done).contains("--length"));
}

#[test]
fn completions_name_the_options_in_every_shell() {
    for shell in ["bash", "elvish", "fish", "powershell", "zsh"] {
        assert!(stdout(&gamblor(["completions", shell]).assert().success()).contains("move-cost"), "{shell}");
    }
}
