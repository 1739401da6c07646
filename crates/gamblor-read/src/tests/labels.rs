//! Labels that only their whole column explains: those that come round, short years, and numbered hours.

use std::ops::RangeInclusive;

use super::{Options, check, check_notes, check_plain, read};
use crate::DateOrder;
use gamblor_table::Step;

#[test]
fn a_long_table_comes_round_as_a_wide_one_does() {
    let night = "A,B | 23:00: 1 4 | 00:00: 2 5 | 01:00: 3 6";
    check_plain(&[
        ("time,zone,v\n23:00,A,1\n23:00,B,4\n00:00,A,2\n00:00,B,5\n01:00,A,3\n01:00,B,6\n", night),
        ("time,zone,v\n01:00,A,3\n00:00,A,2\n23:00,A,1\n01:00,B,6\n00:00,B,5\n23:00,B,4\n", night),
        ("month,shop,v\n1,A,2\n2,A,3\n12,B,4\n1,B,5\n", "A,B | 12: x 4 | 1: 2 5 | 2: 3 x"),
        ("hour,zone,v\n23,A,1\n0,A,2\n1,A,3\n", "A | 23: 1 | 0: 2 | 1: 3"),
        ("hour,A\n1,3\n0,2\n23,1\n", "A | 23: 1 | 0: 2 | 1: 3"),
        ("month,shop,v\n12,A,1\n1,A,2\n1,B,4\n12,B,5\n", "A,B | 1: 2 4 | 12: 1 5"),
        ("time,zone,v\n09:00,A,2\n10:00,A,3\n08:00,A,1\n", "A | 08:00: 1 | 09:00: 2 | 10:00: 3"),
    ]);
}

#[test]
fn a_short_year_is_first_if_that_keeps_the_dates_together() {
    check_notes(&[
        ("date,A\n24-03-31,1\n24-04-01,2\n", "A | 2024-03-31: 1 | 2024-04-01: 2", "year first"),
        ("date,A\n10/03/13,1\n10/03/14,2\n", "A | 2010-03-13: 1 | 2010-03-14: 2", "year first"),
        ("date,A\n13-03-24,1\n14-03-24,2\n", "A | 2024-03-13: 1 | 2024-03-14: 2", ""),
        ("date,A\n31/12/20,1\n31/12/21,2\n", "A | 2020-12-31: 1 | 2021-12-31: 2", "year last"),
    ]);
    let yearly = ("date,A\n24-03-13,1\n24-03-14,2\n", "A | 2013-03-24: 1 | 2014-03-24: 2");
    check(&Options::new().date_order(DateOrder::Dmy), [yearly]);
}

#[test]
fn an_hour_ending_begins_an_hour_before() {
    let early = "A | 2024-01-13T00:00: 1 | 2024-01-13T01:00: 2";
    check_notes(&[
        ("Date,Hour Ending,A\n2024-01-13,01:00,1\n2024-01-13,02:00,2\n", early, "when each step ends"),
        ("Date,HE,A\n2024-01-13,1,1\n2024-01-13,2,2\n", early, "when each step ends"),
        ("Interval ending,A\n2024-01-13 01:00,1\n2024-01-13 02:00,2\n", early, "--labels start"),
    ]);
}

fn day(date: &str, numbers: impl IntoIterator<Item = u16>) -> String {
    numbers.into_iter().map(|number| format!("{date},{number},1\n")).collect()
}

/// The number of steps, and the first and last labels.
fn reach(options: Options, rows: &str) -> String {
    let table = read(&options.time("Date+Part"), format!("Date,Part,A\n{rows}"));
    table.map_or_else(
        |said| said,
        |table| {
            let [first, last] = [0, table.steps() - 1].map(|step| table.labels().label(Step(step)).unwrap());
            format!("{}: {first} to {last}", table.steps())
        },
    )
}

#[test]
fn numbers_beside_a_date_may_count_parts_of_an_hour() {
    let of = |numbers: RangeInclusive<u16>, stride| reach(Options::new(), &day("2024-01-13", numbers.step_by(stride)));
    assert_eq!(of(1..=48, 1), "48: 2024-01-13T00:00 to 2024-01-13T23:30");
    assert_eq!(of(1..=96, 1), "96: 2024-01-13T00:00 to 2024-01-13T23:45");
    assert_eq!(of(0..=2300, 100), "24: 2024-01-13T00:00 to 2024-01-13T23:00");
    assert!(reach(Options::new(), &day("2024-01-13", (1..=23).chain([48]))).starts_with("f, line 25: 48 in"));
}

#[test]
fn hours_may_be_counted_through_a_clock_change() {
    let berlin = || Options::new().tz("Europe/Berlin");
    let autumn = day("2024-10-27", 1..=25);
    assert_eq!(reach(berlin(), &autumn), "25: 2024-10-27T00:00+02:00 to 2024-10-27T23:00+01:00");
    assert_eq!(reach(berlin(), &day("2024-10-27", 1..=50)), "50: 2024-10-27T00:00+02:00 to 2024-10-27T23:30+01:00");
    assert!(reach(Options::new(), &autumn).starts_with("f, line 26: 2024-10-27 has no hour 25; if the clocks"));
    for spring in [day("2024-03-31", 1..=23), day("2024-03-31", (1..=24).filter(|&hour| hour != 3))] {
        let rows = day("2024-03-30", 1..=24) + &spring;
        assert_eq!(reach(berlin(), &rows), "47: 2024-03-30T00:00+01:00 to 2024-03-31T23:00+02:00");
    }
    assert_eq!(reach(berlin(), &day("2024-03-31", 1..=23)), "23: 2024-03-31T00:00+01:00 to 2024-03-31T23:00+02:00");
}

#[test]
fn a_file_that_ends_within_a_label_is_cut_short() {
    check_plain(&[
        ("date,A,B\n2024-01-01,5,4\n2024-01-0", "!line 3: it has 1 cell of 3, so the file seems cut short"),
        ("date,A,B\n1 Mar 2024,5,4\n2 Ma", "!cut short"),
        ("town,date,v\nA,2024-01-01,5\nA,2024-01-02,5\nA,20", "!cut short"),
        ("date,A,B\n2024-01-01,5,4\n2024 is provisional", "A,B | 2024-01-01: 5 4"),
        ("date,A\n2023-12-31,5\n2024\n2024-01-01,4\n", "A | 2023-12-31: 5 | 2024-01-01: 4"),
    ]);
}

#[test]
fn a_fault_in_the_first_rows_names_the_file_once() {
    assert!(read(&Options::new(), "date,A\n2024-01-01,\"2\n").unwrap_err().starts_with("f, line 2"));
}
