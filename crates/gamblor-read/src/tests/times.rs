//! Steps that are times: their order, their gaps, their zones, and the options that choose them.

use std::time::Duration;

use super::{Options, check, check_plain, notes, read, show};
use crate::{DateOrder, Gaps, Repeats};
use gamblor_table::{Step, Table};

const HOUR: Duration = Duration::from_secs(3600);

/// A file of one place, whose rewards count from 1.
fn series(labels: &str) -> String {
    format!(
        "time,A\n{}",
        labels.split('|').zip(1..).map(|(label, reward)| format!("{label},{reward}\n")).collect::<String>()
    )
}

#[track_caller]
fn gives(options: Options, labels: &str, expected: &str) {
    check(&options, [(series(labels), expected)]);
}

const MORNING: &str = "2024-05-06 05:00|2024-05-06 06:00|2024-05-06 07:00|2024-05-06 08:00";

#[test]
fn times_are_sorted_and_their_gaps_closed() {
    let days = "2024-03-14|2024-03-11|2024-03-12";
    gives(Options::new(), days, "A | 2024-03-11: 2 | 2024-03-12: 3 | 2024-03-13: x | 2024-03-14: 1");
    gives(Options::new().gaps(Gaps::Join), days, "A | 2024-03-11: 2 | 2024-03-12: 3 | 2024-03-14: 1");
    gives(
        Options::new(),
        "Jan 2024|Feb 2024|Apr 2024",
        "A | 2024-01-01: 1 | 2024-02-01: 2 | 2024-03-01: x | 2024-04-01: 3",
    );
    gives(
        Options::new(),
        "2024-01-31|2024-03-31|2024-04-30",
        "A | 2024-01-31: 1 | 2024-02-29: x | 2024-03-31: 2 | 2024-04-30: 3",
    );
    gives(Options::new(), "23:00|00:00|02:00", "A | 23:00: 1 | 00:00: 2 | 01:00: x | 02:00: 3");
    gives(Options::new(), "2021|2020|2023", "A | 2020: 2 | 2021: 1 | 2022: x | 2023: 3");
    let uneven = read(&Options::new(), series("2024-03-01|2024-03-03|2024-03-06")).unwrap();
    assert_eq!((uneven.steps(), notes(&uneven).contains("not evenly spaced")), (3, true));
}

#[test]
fn times_may_be_numbers_or_spread_over_columns() {
    let hours = "A | 2024-03-13T23:00: 1 | 2024-03-14T00:00: 2 | 2024-03-14T01:00: 3";
    for labels in [
        "1710370800|1710374400|1710378000",
        "1710370800000|1710374400000|1710378000000",
        "2024031323|2024031400|2024031401",
        "45364.9583333333|45365|45365.0416666667",
    ] {
        let are_utc = labels.starts_with("17");
        gives(Options::new(), labels, &hours.replace("0: ", if are_utc { "0Z: " } else { "0: " }));
    }
    check_plain(&[
        ("Date,Hour,A\n2024-03-13,23,1\n2024-03-14,0,2\n2024-03-14,1,3\n", hours),
        ("Date,Hour,A\n2024-03-13,24,1\n2024-03-14,1,2\n2024-03-14,2,3\n", hours),
        ("Date,Time,A\n3/13/2024,11:00 PM,1\n3/14/2024,12:00 AM,2\n3/14/2024,1:00 AM,3\n", hours),
        ("Year,Month,Day,Hour,A\n2024,3,13,23,1\n2024,3,14,0,2\n2024,3,14,1,3\n", hours),
        ("date,A\n20240229,1\n20240301,2\n", "A | 2024-02-29: 1 | 2024-03-01: 2"),
        ("date,A\n45351,1\n45352,2\n", "A | 2024-02-29: 1 | 2024-03-01: 2"),
    ]);
}

#[test]
fn the_order_of_a_date_is_shown_by_the_file_or_else_asked_for() {
    gives(
        Options::new(),
        "01/02/2024|01/03/2024",
        "!line 2: in \"01/02/2024\" either the day or the month may come first; give --date-order",
    );
    gives(Options::new().date_order(DateOrder::Mdy), "01/02/2024|01/03/2024", "A | 2024-01-02: 1 | 2024-01-03: 2");
    gives(Options::new(), "01.02.2024|02.02.2024", "A | 2024-02-01: 1 | 2024-02-02: 2");
    gives(Options::new().from("01/12/2024").to("01/12/2024"), "01/12/2024|01/13/2024", "A | 2024-01-12: 1");
    gives(
        Options::new(),
        "13/01/2024|01/14/2024",
        "!line 3: \"01/14/2024\" is not a date with the day first, as \"13/01/2024\" above is",
    );
}

#[test]
fn a_zone_makes_sense_of_a_clock_change() {
    let berlin = || Options::new().tz("Europe/Berlin");
    let spring = "2024-03-31 00:00|2024-03-31 01:00|2024-03-31 03:00";
    let autumn = "2024-10-27 01:00|2024-10-27 02:00|2024-10-27 02:00|2024-10-27 03:00";
    gives(berlin(), spring, "A | 2024-03-31T00:00+01:00: 1 | 2024-03-31T01:00+01:00: 2 | 2024-03-31T03:00+02:00: 3");
    assert!(notes(&read(&Options::new(), series(spring)).unwrap()).contains("--tz"));
    let steps = |[a, b, c, d]: [u8; 4]| {
        format!(
            "A | 2024-10-27T01:00+02:00: {a} | 2024-10-27T02:00+02:00: {b} | 2024-10-27T02:00+01:00: {c} | 2024-10-27T03:00+01:00: {d}"
        )
    };
    gives(berlin(), autumn, &steps([1, 2, 3, 4]));
    gives(berlin(), &autumn.rsplit('|').collect::<Vec<_>>().join("|"), &steps([4, 3, 2, 1]));
    gives(
        Options::new(),
        "2024-10-27T01:00+02:00|2024-10-27T02:00+02:00|2024-10-27T02:00+01:00|2024-10-27T03:00+01:00",
        &steps([1, 2, 3, 4]),
    );
    gives(berlin(), "2024-10-26T23:00Z|2024-10-27T00:00Z|2024-10-27T01:00Z|2024-10-27T02:00Z", &steps([1, 2, 3, 4]));
    gives(
        Options::new(),
        autumn,
        "!line 4: \"A\" at 2024-10-27T02:00 already has a value, from line 3; if the clocks went back, give the zone, as in --tz",
    );
    gives(Options::new().to("2024-10-27 01:00"), autumn, "A | 2024-10-27T01:00: 1");
    gives(berlin().every(24 * HOUR).repeats(Repeats::Sum), autumn, "A | 2024-10-27: 10");
    gives(
        berlin(),
        "2024-03-31 01:00|2024-03-31 02:00|2024-03-31 03:00",
        "!line 3: clocks skipped this time in Europe/Berlin",
    );
    gives(
        berlin(),
        "2024-03-30 00:00|2024-03-31 00:00|2024-04-01 00:00",
        "A | 2024-03-30: 1 | 2024-03-31: 2 | 2024-04-01: 3",
    );
    gives(Options::new(), "2024-03-31 01:00Z|2024-03-31 02:00", "!only some have an offset");
    gives(Options::new().tz("Mars/Olympus"), spring, "!--tz: \"Mars/Olympus\" is not a time zone");
}

#[test]
fn steps_are_chosen_by_their_times() {
    gives(
        Options::new().from("2024-05-06 06:00").to("2024-05-06 07:00"),
        MORNING,
        "A | 2024-05-06T06:00: 2 | 2024-05-06T07:00: 3",
    );
    gives(Options::new().from("07:30").to("2024-05-06"), MORNING, "A | 2024-05-06T08:00: 4");
    gives(Options::new().until("2024-05-06 06:59"), MORNING, "A | 2024-05-06T05:00: 1");
    gives(
        Options::new().hours("22:00..07:00").to("07:00"),
        MORNING,
        "A | 2024-05-06T05:00: 1 | 2024-05-06T06:00: 2 | 2024-05-06T07:00: x",
    );
    gives(Options::new().hours("05:30..08:00").to("06:00"), MORNING, "A | 2024-05-06T05:00: x | 2024-05-06T06:00: 2");
    gives(Options::new().to("2023"), "2023-12-31|2024-01-01", "A | 2023-12-31: 1");
    gives(Options::new().from("2025-01-01"), MORNING, "!they run from 2024-05-06T05:00 to 2024-05-06T08:00");
    gives(Options::new().from("noon"), MORNING, "!--from: \"noon\" is not a date or a time");
    gives(Options::new().hours("9..17"), "1|2", "!--hours needs steps that are times");
    let one = read(&Options::new().from("2024-05-06 08:00"), series(MORNING)).unwrap();
    assert_eq!(one.labels().until(Step(0)).unwrap(), "2024-05-06T09:00");
}

#[test]
fn the_step_in_progress_is_the_first() {
    let at = |time: &str| Options::new().at(time);
    gives(at("2024-05-06 07:00:02"), MORNING, "A | 2024-05-06T07:00: 3 | 2024-05-06T08:00: 4");
    gives(at("08:00"), MORNING, "A | 2024-05-06T08:00: 4");
    gives(at("2024-05-06 09:00"), MORNING, "!no step is left");
    gives(at("now"), MORNING, "!no step is left by --at:");
    gives(at("now"), "2999-01-01 00:00Z|2999-01-01 01:00Z", "A | 2999-01-01T00:00Z: 1 | 2999-01-01T01:00Z: 2");
    gives(at("07:30").every(2 * HOUR).repeats(Repeats::Sum), MORNING, "A | 2024-05-06T06:00: 5 | 2024-05-06T08:00: 4");
    let gapped = "2024-05-06 04:00|2024-05-06 04:00|2024-05-06 05:00|2024-05-06 07:00|2024-05-06 08:00";
    gives(at("06:30").to("07:00"), gapped, "A | 2024-05-06T06:00: x | 2024-05-06T07:00: 4");
    let days = "2024-05-06|2024-05-07|2024-05-08";
    gives(at("2024-05-07 23:59"), days, "A | 2024-05-07: 2 | 2024-05-08: 3");
    assert!(notes(&read(&at("2024-05-05 12:00"), series(MORNING)).unwrap()).contains("no step is in progress"));
}

#[test]
fn a_bound_beyond_the_end_is_noted() {
    let said = |options: Options| notes(&read(&options, series(MORNING)).unwrap());
    assert_eq!(said(Options::new().until("09:01")), "--until lies beyond the table, which ends at 2024-05-06T09:00");
    assert!(said(Options::new().to("09:00")).starts_with("--to lies beyond"));
    assert_eq!(said(Options::new().until("09:00").to("08:59")), "");
}

#[test]
fn a_table_remembers_its_hours_and_headings() {
    let file = "time,zone,price [€/MWh]\n2024-05-06 05:00,A,1\n2024-05-06 06:00,A,2\n";
    let table = read(&Options::new().hours("05:00..24:00"), file).unwrap();
    assert_eq!(table.horizon.hours, ["05:00..24:00".parse().unwrap()]);
    assert_eq!(table.headings(), ["price [€/MWh]"]);
    let table = read(&Options::new(), series(MORNING)).unwrap();
    assert_eq!((table.horizon.hours.len(), table.headings()), (0, vec!["A".to_owned()]));
}

#[test]
fn rows_are_gathered_into_longer_steps() {
    let cases = [
        (Repeats::Sum, [1., 5., 4.]),
        (Repeats::Mean, [1., 2.5, 4.]),
        (Repeats::Min, [1., 2., 4.]),
        (Repeats::Max, [1., 3., 4.]),
        (Repeats::Count, [1., 2., 1.]),
    ];
    for (repeats, [a, b, c]) in cases {
        let expected = format!("A | 2024-05-06T04:00: {a} | 2024-05-06T06:00: {b} | 2024-05-06T08:00: {c}");
        gives(Options::new().every(2 * HOUR).repeats(repeats), MORNING, &expected);
    }
    gives(Options::new().every(2 * HOUR), MORNING, "!--repeats");
    let log =
        "when,station\n2024-05-06 05:10:07,A\n2024-05-06 05:59:00,B\n2024-05-06 05:30:00,A\n2024-05-06 06:01:00,A\n";
    check(
        &Options::new().every(HOUR).repeats(Repeats::Count),
        [(log, "A,B | 2024-05-06T05:00: 2 1 | 2024-05-06T06:00: 1 x")],
    );
}

#[test]
fn a_series_whose_spacing_changes_is_refused_until_an_option_says_what_it_is() {
    let minutes = (0..6).map(|hour| hour * 60).chain((1..6).map(|quarter| 300 + quarter * 15));
    let labels: Vec<_> = minutes.map(|minute| format!("2024-05-06 {:02}:{:02}", minute / 60, minute % 60)).collect();
    let file = series(&labels.join("|"));
    check(
        &Options::new(),
        [(&file, "!1h apart and then, from 2024-05-06T05:00, 15m apart; give one length with --every")],
    );
    assert_eq!(read(&Options::new().gaps(Gaps::Closed), &file).unwrap().steps(), 26);
    assert_eq!(read(&Options::new().every(HOUR).repeats(Repeats::Mean), &file).unwrap().steps(), 7);
}

#[test]
fn spacings_with_only_a_second_in_common_are_not_advised_a_step_of_one_second() {
    let seconds = (0..6).map(|step| step * 11).chain((1..6).map(|step| 55 + step * 307));
    let labels: Vec<_> = seconds.map(|second| format!("2024-05-06 00:{:02}:{:02}", second / 60, second % 60)).collect();
    let error = read(&Options::new(), series(&labels.join("|"))).unwrap_err().to_string();
    assert!(error.contains("apart; say what the gaps are with"), "{error}");
}

#[test]
fn a_table_in_memory_is_arranged_as_a_file_is() {
    let table = Table::from_rows([[1, 2], [3, 4], [5, 6]]).unwrap();
    let timed = |days: &[i64]| {
        let ticks = days.iter().map(|day| day * gamblor_table::labels::calendar::DAY).collect();
        let index = crate::frame::FrameColumn::Times { ticks, offsets: None, zone: None };
        crate::frame::indexed(&table, "", index, &Options::new()).map(|framed| framed.table)
    };
    assert_eq!(
        show(&timed(&[3, 0, 1]).unwrap()),
        "1,2 | 1970-01-01: 3 4 | 1970-01-02: 5 6 | 1970-01-03: x x | 1970-01-04: 1 2"
    );
    assert!(std::sync::Arc::ptr_eq(&timed(&[0, 1, 2]).unwrap().source, &table.source));
    assert!(timed(&[0, 1, 1]).unwrap_err().to_string().contains("`repeats`"));
    assert!(timed(&[0, 1]).is_err());
}

#[test]
fn a_time_of_day_that_comes_round_again_names_no_step() {
    let table = read(&Options::new(), series("06:00|14:00|22:00|06:00")).unwrap();
    assert_eq!(table.labels().find("14:00").unwrap(), Step(1));
    assert_eq!(
        table.labels().find("06:00").unwrap_err().to_string(),
        "06:00 comes round more than once, and the steps have no dates; give a step's number"
    );
}

#[test]
fn a_time_from_before_standard_time_reads_back_as_it_is_printed() {
    let table = read(&Options::new().tz("Europe/Berlin"), series("1890-01-01 00:00|1890-01-01 01:00")).unwrap();
    let label = table.labels().label(Step(1)).unwrap();
    assert_eq!(label, "1890-01-01T01:00+00:53:28");
    assert_eq!(table.labels().find(&label).unwrap(), Step(1));
    assert!(table.labels().find("1890-01-01T02:00+00:99").unwrap_err().to_string().contains("not a date or a time"));
}
