//! What a table remembers of the options that choose its time, and the same table in finer steps.

use gamblor_table::labels::calendar::{HOUR, MINUTE};

use super::*;

const MORNING: &str = "time,A\n2024-05-06 05:00,1\n2024-05-06 06:00,2\n2024-05-06 07:00,3\n";
const IN_UTC: &str = "time,A\n2024-05-06 05:00Z,1\n2024-05-06 06:00Z,2\n2024-05-06 07:00Z,3\n";

/// The table at the spacing that makes its deadline and hours whole.
fn made_whole(options: Options, file: &str) -> Table {
    let table = read(&options, file).unwrap();
    table.finer(table.whole_spacing().unwrap()).unwrap()
}

fn brief(table: &Table) -> String {
    show(table).replace("2024-05-06T", "")
}

#[test]
fn finer_steps_bring_back_the_parts_of_steps() {
    let deadline = Options::new().at("05:47:30").until("07:30");
    assert_eq!(brief(&read(&deadline, MORNING).unwrap()), "A | 05:00: 1 | 06:00: 2");
    assert_eq!(brief(&made_whole(deadline, MORNING)), "A | 05:30: 1 | 06:00: 2 | 06:30: 2 | 07:00: 3");

    let hours = Options::new().hours("05:30..06:00").hours("Mon 06:30..07:00").to("06:00");
    assert_eq!(brief(&read(&hours, MORNING).unwrap()), "A | 05:00: x | 06:00: x");
    assert_eq!(brief(&made_whole(hours, MORNING)), "A | 05:00: x | 05:30: 1 | 06:00: x | 06:30: 2");
}

#[test]
fn steps_are_made_no_finer_than_a_minute() {
    let spacing = |options: Options| read(&options, MORNING).unwrap().whole_spacing();
    assert_eq!(spacing(Options::new().until("07:00:20")), Some(HOUR));
    assert_eq!(spacing(Options::new().hours("05:30:15..07:00")), Some(MINUTE));
    assert_eq!(spacing(Options::new().hours("12:10..13:00").hours("5..6")), Some(HOUR));
}

#[test]
fn a_day_in_hours_follows_the_clock_change() {
    let days = "date,A\n2024-03-30 00:00,1\n2024-03-31 00:00,2\n2024-04-01 00:00,3\n";
    let hourly = read(&Options::new().tz("Europe/Berlin"), days).unwrap().finer(HOUR).unwrap();
    assert_eq!(hourly.steps(), 71);
    assert_eq!(hourly.labels().label(Step(47)).unwrap(), "2024-04-01T00:00+02:00");
    assert_eq!(hourly.reward(Step(47), Place(0)).unwrap(), Some(3.into()));
}

#[test]
fn having_no_whole_step_is_refused_only_on_request() {
    let said = |table: Table| table.require_open_step().unwrap_err().message().text(Shell::CommandLine).to_owned();
    let narrow = Options::new().at("06:10").until("06:40");
    assert!(said(read(&narrow, MORNING).unwrap()).starts_with("no step is left by --until, as each lasts 1h"));
    assert_eq!(brief(&made_whole(narrow, MORNING)), "A | 06:00: 2 | 06:20: 2");

    let within = |hours| read(&Options::new().hours(hours), MORNING).unwrap();
    assert_eq!(said(within("05:10..05:50")), "--hours: no step lies within 05:10..05:50, as each lasts 1h");
    assert!(said(within("Sun 5..7")).ends_with("they run from 2024-05-06T05:00 until 2024-05-06T08:00"));
    assert!(read(&Options::new().at("06:40").until("2024-05-06 06:10"), MORNING).is_err());
}

#[test]
fn an_end_is_the_users_own_if_it_lies_within_the_data() {
    let ends = |options: Options| {
        let horizon = read(&options, MORNING).unwrap().horizon;
        (horizon.is_start_chosen, horizon.is_end_chosen, horizon.deadline_beyond.is_some())
    };
    assert_eq!(ends(Options::new()), (false, false, false));
    assert_eq!(ends(Options::new().at("05:00").until("08:00")), (true, true, false));
    assert_eq!(ends(Options::new().from("06:00").to("07:00")), (true, true, false));
    assert_eq!(ends(Options::new().at("04:59").until("08:01")), (false, false, true));
    assert_eq!(ends(Options::new().to("2024-05-06")), (false, false, true));
}

#[test]
fn a_time_of_day_needs_a_zone_where_the_labels_are_in_utc() {
    for options in [Options::new().hours("5..7"), Options::new().at("06:00"), Options::new().to("2024-05-06 06:00")] {
        assert!(read(&options, IN_UTC).unwrap_err().ends_with("or --tz UTC"));
        assert!(read(&options.tz("UTC"), IN_UTC).is_ok());
    }
    assert_eq!(read(&Options::new().to("2024-05-06"), IN_UTC).unwrap().steps(), 3);
    assert!(read(&Options::new().at("2024-05-06T06:00Z"), MORNING).unwrap_err().contains("the labels have no zone"));
}

#[test]
fn a_time_of_day_may_name_its_zone() {
    for time in ["06:00Z", "08:00+02:00"] {
        assert_eq!(read(&Options::new().tz("Asia/Tokyo").at(time), IN_UTC).unwrap().steps(), 2, "{time}");
    }
}
