//! Which of a file's times labels a step, which end of it that is, and in which zone.

use super::{Options, check, check_notes, check_plain};
use crate::LabelsAt;

const EARLY: &str = "A | 2025-05-14T00:00: 1 | 2025-05-14T01:00: 2";
const IN_UTC: &str = "A | 2025-05-14T00:00Z: 1 | 2025-05-14T01:00Z: 2";

/// Two rows under a header, in which `@1` is 01:00 on one day, and an hour later on the second row.
fn file(header: &str, row: &str) -> String {
    let row = |at: u32| {
        (0..9).fold(row.to_owned(), |row, hour| {
            row.replace(&format!("@{hour}"), &format!("2025-05-14T0{}:00", hour + at))
        })
    };
    format!("{header},A\n{},1\n{},2\n", row(0), row(1))
}

fn berlin() -> Options {
    Options::new().tz("Europe/Berlin")
}

#[test]
fn the_start_labels_a_step_wherever_it_stands() {
    let files = [
        file("end,start", "@1,@0"),
        file("ENDTIME,STARTTIME", "@1,@0"),
        "to,from,A\n45791.0416666667,45791,1\n45791.0833333333,45791.0416666667,2\n".to_owned(),
        file("validTo,time", "@1,@0"),
        file("Date,Datetime", "2025-05-14,@0"),
        file("issued,target", "2025-05-13T12:00,@0"),
        file("Trading date,Interval end", "2025-05-14,@1"),
        file("Weekend time", "@0"),
        "Date,End,Start,A\n2025-05-14,01:00,00:00,1\n2025-05-14,02:00,01:00,2\n".to_owned(),
        "Date,Hours,A\n2025-05-14,00 - 01,1\n2025-05-14,01 - 02,2\n".to_owned(),
        "Date,Slot,A\n2025-05-14,HE01,1\n2025-05-14,HE02,2\n".to_owned(),
    ];
    check(&Options::new(), files.map(|file| (file, EARLY)));
    let long = "id,Date,Datetime,zone,v\n1,2025-05-14,2025-05-14T00:00,A,1\n2,2025-05-14,2025-05-14T01:00,A,2\n";
    check_plain(&[(long, EARLY)]);
}

#[test]
fn an_end_with_no_start_is_moved_back_by_its_spacing() {
    check(&Options::new().labels(LabelsAt::End), [(file("time", "@1"), EARLY), (file("start,end", "@0,@1"), EARLY)]);
    check(&Options::new().labels(LabelsAt::Start), [(file("IntervalEnd", "@0"), EARLY)]);
    check_plain(&[
        ("Week ending,A\n2025-05-11,1\n2025-05-18,2\n", "A | 2025-05-05: 1 | 2025-05-12: 2"),
        (
            "month_end,A\n2025-01-31,1\n2025-02-28,2\n2025-03-31,3\n",
            "A | 2025-01-01: 1 | 2025-02-01: 2 | 2025-03-01: 3",
        ),
        (
            "Date,Period end,A\n2025-05-14,23:30,1\n2025-05-14,00:00,2\n",
            "A | 2025-05-14T23:00: 1 | 2025-05-14T23:30: 2",
        ),
        ("end,A\n2025-05-14T01:00,1\n", "!--labels"),
    ]);
    let spring = "A | 2024-03-31T00:00+01:00: 1 | 2024-03-31T01:00+01:00: 2 | 2024-03-31T03:00+02:00: 3";
    let files = [
        "Date,Hour Ending,A\n2024-03-31,01:00,1\n2024-03-31,02:00,2\n2024-03-31,04:00,3\n",
        "end,A\n2024-03-31 01:00,1\n2024-03-31 02:00,2\n2024-03-31 04:00,3\n",
        "end,A\n2024-03-31 01:00,1\n2024-03-31 03:00,2\n2024-03-31 04:00,3\n",
    ];
    check(&berlin(), files.map(|file| (file, spring)));
}

#[test]
fn a_zone_in_a_heading_or_an_option_is_the_labels_own() {
    let files =
        [file("Datetime (UTC)", "@0"), file("local,HourUTC", "@2,@0"), file("Interval,GMTIntervalEnd", "@3,@1")];
    check(&Options::new(), files.iter().map(|file| (file, IN_UTC)));
    let shown = "A | 2025-05-14T02:00+02:00: 1 | 2025-05-14T03:00+02:00: 2";
    check(
        &berlin(),
        files.iter().chain([&file("time (UTC+1)", "@1"), &file("time (CET/CEST)", "@2")]).map(|file| (file, shown)),
    );
    check(&berlin().file_tz("UTC"), [(file("time", "@0"), shown)]);
    check(&Options::new().file_tz("Europe/Berlin"), [(file("time (UTC)", "@2"), shown)]);
    check(&Options::new().tz("Europe/London"), [(file("time (CET)", "@0"), "!name theirs with --file-tz")]);
}

#[test]
fn a_tag_may_stand_on_some_rows_and_the_zone_says_what_it_means() {
    let autumn =
        "time,A\n2024-10-27 01:00,1\n2024-10-27 02:00 (CET),3\n2024-10-27 02:00 (CEST),2\n2024-10-27 03:00,4\n";
    let steps = "A | 2024-10-27T01:00+02:00: 1 | 2024-10-27T02:00+02:00: 2 | 2024-10-27T02:00+01:00: 3 | 2024-10-27T03:00+01:00: 4";
    [Options::new(), berlin()].iter().for_each(|options| check(options, [(autumn, steps)]));
    let at = |offset: &str| EARLY.replace("0: ", &format!("0{offset}: "));
    check(&Options::new().tz("Asia/Manila"), [(file("time", "@0 PST"), at("+08:00"))]);
    check_notes(&[(&file("time", "@0 PST"), &at("-08:00"), "Asia/Manila")]);
    check(&Options::new().tz("Europe/London"), [(file("time", "@0 BST"), at("+01:00"))]);
    check_plain(&[(&file("time", "@0 BST"), "!several zones; name the one with --tz")]);
}

#[test]
fn a_third_column_counts_parts_of_the_hour() {
    let rows = "Date,Hour,Interval,A\n2025-05-14,0,1,1\n2025-05-14,0,2,2\n2025-05-14,1,1,3\n";
    let halves = "A | 2025-05-14T00:00: 1 | 2025-05-14T00:30: 2 | 2025-05-14T01:00: 3";
    check(&Options::new().time("Date+Hour+Interval"), [(rows, halves)]);
    check_plain(&[
        (rows, "!--time Date+Hour+Interval"),
        ("time,A\n24:10:00,2\n23:10:00,1\n", "A | 23:10: 1 | 00:10: 2"),
    ]);
}

#[test]
fn one_stray_time_is_named_with_its_line() {
    let with = |stray: &str| {
        format!("time,A\n2025-05-14T00:00,1\n{stray},1\n")
            + &(1..6).map(|hour| format!("2025-05-14T0{hour}:00,1\n")).collect::<String>()
    };
    check_plain(&[
        (&with("2024-05-14T00:00"), "!line 3: 2024-05-14T00:00 is far from the other times"),
        (
            &with("2025-05-14T02:30"),
            "!line 3: 2025-05-14T02:30 is off the spacing of the other times, which are 1h apart",
        ),
    ]);
}
