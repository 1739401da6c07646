//! A value holds over its interval.

use std::time::Duration;

use super::{Options, read, saved};
use crate::{Gaps, Repeats};
use gamblor_table::{Place, Step, Table};

fn every(minutes: u64) -> Options {
    Options::new().every(Duration::from_mins(minutes))
}

/// Each place's rewards, with `x` for a closed cell.
fn rewards(table: Result<Table, String>) -> String {
    let table = table.unwrap();
    let cell = |step, place| table.reward(Step(step), Place(place)).unwrap().map_or("x".to_owned(), |n| n.to_string());
    let series = |place| (0..table.steps()).map(|step| cell(step, place)).collect::<String>();
    (0..table.places().count()).map(series).collect::<Vec<_>>().join(" ")
}

/// A file whose rows are parted by spaces, and in which `@` is a date.
fn of(options: Options, rows: &str) -> String {
    rewards(read(&options, rows.replace(' ', "\n").replace('@', "2025-05-14T")))
}

#[test]
fn a_value_lasts_for_the_spacing_of_its_run() {
    assert_eq!(of(every(30), "t,A @00:00,1 @01:00,2 @03:00,3 @04:00,4"), "1122xx3344");
    assert_eq!(of(every(30), "t,A @00:00,1 @01:00,2 @02:00,3 @02:30,4 @03:00,5"), "1122345");
    assert_eq!(of(every(30).repeats(Repeats::Sum), "t,A @00:00,1 @01:00,2"), "1x2");
    assert_eq!(of(every(30).from("00:30").until("01:30"), "t,A @00:00,1 @01:00,2"), "12");
    assert_eq!(of(every(24 * 60), "month,A 2025-01,1 2025-02,2"), "1".repeat(31) + &"2".repeat(28));
    assert_eq!(of(every(60).tz("Europe/Berlin"), "t,A 2024-10-26T00:00+02:00,1 2024-10-27T00:00+02:00,2").len(), 49);
}

#[test]
fn a_value_lasts_until_its_end() {
    let tariff = "to,from,A @06:00,@02:00,2 @02:00,@00:00,1";
    assert_eq!((of(every(60), tariff), of(Options::new(), tariff)), ("112222".into(), "122".into()));
    assert_eq!(of(Options::new(), "from,to,A @00:00,@01:00,1 @03:00,@04:00,2"), "1xx2");
    assert_eq!(of(every(60).at("04:10"), tariff), "22");
    assert_eq!(of(every(60), "from,to,A @00:00,@01:59:59,1 @03:00,@09:00,2 @04:00,@03:00,3 @05:00,@06:00,4"), "11x234");
    assert_eq!(of(Options::new(), "hours,A 00:00-06:00,1 06:00-18:00,2 18:00-24:00,3"), "1223");
    assert_eq!(of(Options::new(), "from,to,A 2025-05-01,2025-05-02,1 2025-05-03,2025-05-05,2"), "11222");
    assert_eq!(of(Options::new(), "from,to,A 2025-05-01,2025-05-03,1 2025-05-03,2025-05-06,2"), "11222");
    assert_eq!(of(Options::new(), "from,to,A @00:00,@01:00,1 @01:00,9999-12-31T00:00,2"), "12");
}

#[test]
fn places_of_different_spacings_are_planned_at_the_finest() {
    let slow = b"t,v\n00:00,1\n01:00,2\n";
    let fast = b"t,v\n00:00,5\n00:30,6\n01:00,7\n01:30,8\n";
    assert_eq!(rewards(saved(&[("slow", slow), ("fast", fast)], |paths| Options::new().tables(paths))), "1122 5678");
    let half_hours = (0..8).map(|at| format!(" @0{}:{}0,B,{at}", at / 2, at % 2 * 3)).collect::<String>();
    let long = format!("t,zone,v @00:00,A,1 @01:00,A,2 @02:00,A,3 @03:00,A,4{half_hours}");
    assert_eq!(of(Options::new(), &long), "11223344 01234567");
    let with_strays = "t,zone,v @00:00,A,1 @01:00,A,2 @02:00,A,3 @03:00,A,4 @00:07,B,5 @01:31,B,6";
    assert_eq!(of(Options::new(), with_strays), "112234 x5x6xx");
    assert_eq!(of(Options::new().gaps(Gaps::Closed), &long), "1x2x3x4x 01234567");
    assert_eq!(of(Options::new(), &format!("t,zone,v @00:00,A,1 @01:00,A,2{half_hours}")), "1x2xxxxx 01234567");
}

#[test]
fn a_log_of_changes_holds_each_value() {
    let log = "t,zone,v @00:10,A,1 @01:20,B,2 @02:05,A,3 @02:45,A,5 @04:00,A,4";
    let hold = Gaps::Hold;
    assert_eq!(of(every(60).gaps(hold).repeats(Repeats::Mean), log), "11454 x2222");
    assert_eq!(of(every(60).gaps(hold).from("03:00"), log), "54 22");
    assert_eq!(of(Options::new().gaps(hold), "t,zone,v @00:10,A,1 @01:21,B,2 @02:05,A,3"), "113 x22");
    assert_eq!(of(Options::new().gaps(hold), "step,A 1,1 2,2 5,3"), "12223");
}
