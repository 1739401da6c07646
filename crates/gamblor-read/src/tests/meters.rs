//! What meters, inverters and price services save.

use super::{Options, check, check_notes, check_plain, notes, read, saved, show};
use crate::LabelsAt;

fn headings(options: &Options, file: &str) -> String {
    read(options, file).map_or_else(|said| said, |table| table.headings().join(", "))
}

/// A day of readings 1, 2, 3, …, under the labels that `label` gives to the minutes at which their steps end.
fn day_by_ends(header: &str, minutes: usize, label: impl Fn(usize) -> String) -> String {
    let rows = (1..=1440 / minutes).map(|step| format!("{},{step}\n", label(step * minutes)));
    format!("{header}\n{}", String::from_iter(rows))
}

fn iso(minute: usize) -> String {
    format!("2026-02-{:02}T{:02}:{:02}", 3 + minute / 1440, minute / 60 % 24, minute % 60)
}

fn first_step(options: &Options, file: &str) -> String {
    read(options, file).map_or_else(|said| said, |table| show(&table).split(" | ").nth(1).unwrap().to_owned())
}

#[test]
fn a_start_labels_its_step_and_lies_on_the_boundary() {
    let expected = "v | 2026-02-03T01:00Z: 3 | 2026-02-03T01:30Z: 4";
    let row = |end: &str, elsewhere: &str, start: &str, value: u8| {
        format!("2026-02-03T{end}Z,2026-02-03T{elsewhere}+10:00,2026-02-03T{start}Z,{value}\n")
    };
    let rows = |second| {
        row("01:30", "11:30", &format!("01:00:{second}"), 3) + &row("02:00", "12:00", &format!("01:30:{second}"), 4)
    };
    check(
        &Options::new(),
        ["00", "01"].map(|second| (format!("end_time,market_time,start_time,v\n{}", rows(second)), expected)),
    );
    check_plain(&[
        (
            "when,v\n2026-02-03T01:00Z/PT30M,3\n2026-02-03T01:30Z/PT1H,4\n",
            &format!("{expected} | 2026-02-03T02:00Z: 4"),
        ),
        ("when,v\n2026-W06-2T01:00Z,−3\n2026-034T01.50Z,4\n", "v | 2026-02-03T01:00Z: -3 | 2026-02-03T01:30Z: 4"),
    ]);
}

#[test]
fn times_with_no_date_that_pass_midnight_are_starts() {
    for minutes in [15, 60] {
        let evening =
            |minute: usize| format!("{:02}:{:02}", (18 + (minute - minutes) / 60) % 24, (minute - minutes) % 60);
        assert_eq!(first_step(&Options::new(), &day_by_ends("time,v", minutes, evening)), "18:00: 1");
    }
}

#[test]
fn whole_days_that_end_at_midnight_are_labelled_by_ends() {
    let same_date = |minute: usize| format!("2026-02-03,{:02}:{:02}", minute / 60 % 24, minute % 60);
    let to_24 = |minute: usize| format!("2026-02-03,{:02}:{:02}", minute / 60, minute % 60);
    let plain = Options::new();
    for file in [
        day_by_ends("time,v", 15, iso),
        day_by_ends("date,time,v", 30, same_date),
        day_by_ends("date,time,v", 5, to_24),
    ] {
        assert_eq!(first_step(&plain, &file), "2026-02-03T00:00: 1");
        assert!(notes(&read(&plain, &file).unwrap()).contains("--labels start"));
    }
    let in_utc = day_by_ends("time,v", 15, |minute| iso(minute + 23 * 60) + "Z");
    assert_eq!(first_step(&plain, &in_utc), "2026-02-03T23:15Z: 1");
    assert_eq!(first_step(&Options::new().tz("Europe/Vienna"), &in_utc), "2026-02-04T00:00+01:00: 1");

    assert_eq!(first_step(&plain, &day_by_ends("start,v", 15, iso)), "2026-02-03T00:15: 1");
    assert_eq!(first_step(&plain, &day_by_ends("time,v", 15, |minute| iso(minute - 15))), "2026-02-03T00:00: 1");
    let hourly = day_by_ends("time,v", 60, iso);
    check(&plain, [(&hourly, "!give --labels end if so")]);
    assert_eq!(first_step(&Options::new().labels(LabelsAt::End), &hourly), "2026-02-03T00:00: 1");
    assert_eq!(first_step(&Options::new().labels(LabelsAt::Start), &hourly), "2026-02-03T01:00: 1");
}

#[test]
fn a_register_beside_the_values_shows_that_the_times_may_be_ends() {
    let file = |first_total: usize| {
        let row = |step: usize| format!("{},{},{}\n", iso(step * 15), step + 1, first_total + step * (step + 3) / 2);
        format!("time,use,total kWh\n{}", String::from_iter((0..20).map(row)))
    };
    let options = Options::new().value("use");
    check(&options, [(file(9000), "!what \"total kWh\" has gained since the row above")]);
    assert_eq!(first_step(&options, &file(1)), "2026-02-03T00:00: 1");
}

#[test]
fn a_time_that_clocks_skip_is_refused_with_the_offset_of_winter() {
    let file = "time,v\n2026-03-08 01:00,1\n2026-03-08 02:00,2\n2026-03-08 03:00,3\n";
    check(&Options::new().tz("America/Chicago"), [(file, "!give --file-tz UTC-6:00,")]);
}

#[test]
fn an_end_at_a_change_of_the_clocks_may_be_named_by_either_clock() {
    let options = Options::new().tz("Europe/Berlin").labels(LabelsAt::End);
    let files = |date: &str, ends: &str| {
        [" ", ","].map(|mark| {
            let rows = ends.split(' ').zip(1..).map(|(end, value)| format!("{date}{mark}{end},{value}\n"));
            format!("{},v\n{}", if mark == "," { "date,time" } else { "time" }, String::from_iter(rows))
        })
    };
    let table = |date: &str, starts: &str| {
        let steps = starts.split(' ').zip(1..).map(|(start, value)| format!(" | {date}T{start}: {value}"));
        format!("v{}", String::from_iter(steps))
    };
    let spring = table("2026-03-29", "01:00+01:00 01:30+01:00 03:00+02:00 03:30+02:00");
    for ends in ["01:30 02:00 03:30 04:00", "01:30 03:00 03:30 04:00"] {
        check(&options, files("2026-03-29", ends).map(|file| (file, &spring)));
    }
    let autumn = table("2026-10-25", "01:30+02:00 02:00+02:00 02:30+02:00 02:00+01:00 02:30+01:00 03:00+01:00");
    for ends in ["02:00 02:30 02:00 02:30 03:00 03:30", "02:00 02:30 03:00 02:30 03:00 03:30"] {
        check(&options, files("2026-10-25", ends).map(|file| (file, &autumn)));
    }
}

const KEYED: &str = r#"{"result": {"watts": {"2026-06-03 09:00": 2, "2026-06-03 10:00": 7},
    "sum": {"2026-06-03 09:00": 0, "2026-06-03 10:00": 4}, "daily": {"2026-06-03": 9}}, "code": 0}"#;

#[test]
fn an_object_that_is_keyed_by_time_is_a_series() {
    let steps = "2026-06-03T09:00: 2 | 2026-06-03T10:00: 7";
    check_plain(&[
        (KEYED, "!\"result.watts\", \"result.sum\" and \"result.daily\"; choose one with --value"),
        (r#"{"wh": {"2026-06-03 09:00": 2, "2026-06-03 10:00": 7}}"#, &format!("wh | {steps}")),
        (
            r#"{"A": {"2026-06-03": 1, "2026-06-04": 2}, "B": {"2026-06-03": 3}}"#,
            "A,B | 2026-06-03: 1 3 | 2026-06-04: 2 x",
        ),
    ]);
    check(&Options::new().value("watts"), [(KEYED, format!("f | {steps}"))]);
    check(&Options::new().value("result.watts"), [(KEYED, format!("f | {steps}"))]);
    let days = r#"{"today": {"2026-06-03 09:00": 2}, "tomorrow": {"2026-06-03 10:00": 7}}"#;
    check(&Options::new().sheet("today").sheet("tomorrow"), [(days, format!("value | {steps}"))]);
}

fn home(first: u8, second: u8) -> String {
    format!(
        r#"{{"size": 9, "info": {{"today": [{{"at": "2026-02-03", "p": {first}}}, {{"at": "2026-02-04", "p": {second}}}]}}}}"#
    )
}

#[test]
fn each_record_may_hold_tables_of_its_own() {
    let two = format!(r#"{{"homes": [{}, {}]}}"#, home(1, 2), home(3, 4));
    let one = format!(r#"{{"homes": [{}]}}"#, home(3, 4));
    let second = "p | 2026-02-03: 3 | 2026-02-04: 4";
    check_plain(&[
        (&two, "!\"homes.0.info.today\" and \"homes.1.info.today\"; choose one with --sheet"),
        (&one, second),
    ]);
    check(&Options::new().sheet("homes.1.info.today"), [(&two, second)]);
    check(&Options::new().sheet("homes.0.info.today"), [(&one, second)]);
    check(&Options::new().sheet("today"), [(&one, second), (&two, "!could mean \"homes.0.info.today\" or")]);
    let lacking = format!(r#"[{{"size": 1}}, {}, {{"size": 2, "info": {{"today": null}}}}]"#, home(3, 4));
    check(&Options::new().value("info.today.p"), [(&lacking, "f | 2026-02-03: 3 | 2026-02-04: 4")]);
}

#[test]
fn the_larger_of_two_series_is_not_preferred() {
    let day = |date: u8| format!(r#"{{"date": "2026-02-0{date}", "gas": 1}}"#);
    let long = Vec::from_iter((1..9).map(day)).join(",");
    let file = format!(r#"{{"a": [{long}], "b": [{}, {}]}}"#, day(1), day(2)).replace("1}]}", "1, \"power\": 5}]}");
    check_plain(&[(&file, "!it has tables under \"a\" and \"b\"")]);
    let file = format!(r#"{{"a": [{long}], "b": [{}]}}"#, [day(1), day(2)].join(",").replace("gas", "power"));
    check(&Options::new().value("power"), [(&file, "f | 2026-02-01: 1 | 2026-02-02: 1")]);
}

#[test]
fn an_empty_part_is_passed_over() {
    let today = r#"{"list": [{"date": "2026-02-03", "p": 1}]}"#;
    for empty in [r#"{"list": []}"#, "[]", "date,p\n"] {
        for files in [[today, empty], [empty, today]] {
            let table = Options::new().join().tables_in_memory(&files.map(|file| ("f", file))).unwrap();
            assert_eq!(show(&table), "p | 2026-02-03: 1");
            assert_eq!(notes(&table), "f: it is empty");
        }
        let files = [("a", empty.as_bytes()), ("b", empty.as_bytes())];
        assert!(saved(&files, |paths| Options::new().join().tables(paths)).unwrap_err().contains("empty"));
    }
}

#[test]
fn hours_may_have_a_prefix() {
    let two = "Day,A_Hour01,A_Hour02,B_Hour01,B_Hour02\n2026-02-03,1,2,3,4\n";
    check_notes(&[(
        "Day,Use_Hour01,Use_Hour02\n2026-02-03,1,2\n",
        "f | 2026-02-03T00:00: 1 | 2026-02-03T01:00: 2",
        "one series",
    )]);
    check_plain(&[(two, "!--only \"A_Hour*\" or --only \"B_Hour*\"")]);
    check(&Options::new().only("B_*"), [(two, "f | 2026-02-03T00:00: 3 | 2026-02-03T01:00: 4")]);
}

#[test]
fn a_field_may_state_the_unit() {
    let list = r#"[{"date": "2026-02-03", "v": 1}, {"date": "2026-02-04", "v": 2}]"#;
    let beside = |fields: &str| format!(r#"{{{fields}, "data": {list}}}"#);
    let cases = [
        ("date,v,unit\nMon,1,Eur/MWh\nTue,2,€ / MWh\n".to_owned(), "v [Eur/MWh]"),
        ("date,Eenheid,v\n2026-02-03,kWh,1\n2026-02-04,kWh,2\n".to_owned(), "v [kWh]"),
        ("date,v\n,[kW]\n2026-02-03,1\n".to_owned(), "v [kW]"),
        ("date,v [W],unit\n2026-02-03,1,kW\n".to_owned(), "v [W]"),
        (
            "date,use,unit,cost,currency\n2026-02-03,1,kWh,5,USD\n2026-02-04,2,kWh,6,USD\n".to_owned(),
            "use [kWh], cost [USD]",
        ),
        ("date,unit,power,energy\n2026-02-03,kW,1,5\n2026-02-04,kW,2,6\n".to_owned(), "power, energy"),
        ("date,v,wind\n2026-02-03,1,W\n2026-02-04,2,W\n".to_owned(), "v"),
        ("date,site,v,unit\n2026-02-03,A,1,kW\n2026-02-03,B,2,W\n".to_owned(), "v [kW], v [W]"),
        ("date,type,v\n2026-02-03,In (kWh),1\n2026-02-03,Out (kWh),2\n".to_owned(), "v [kWh]"),
        (beside(r#""unit": "Wh", "timeUnit": "HOUR""#), "v [Wh]"),
        (beside(r#""unit": "kWh", "currency": "SEK""#), "v [SEK/kWh]"),
        (beside(r#""unit": "kWh", "currency": "SEK", "unit_of_measurement": "öre/kWh""#), "v [öre/kWh]"),
        (beside(r#""capacity_unit": "kW""#), "v"),
        (beside(r#""state": 12, "unit_of_measurement": "kWh""#), "v"),
    ];
    for (file, expected) in cases {
        assert_eq!(headings(&Options::new(), &file), expected, "{file}");
    }
    check_plain(&[
        ("date,v,unit\n2026-02-03,900,Wh\n2026-02-04,1.1,kWh\n", "!line 3: it is in kWh, but a row above is in Wh"),
        ("date,A,B\n2026-02-03,€1,$2\n", "!\"$2\" cannot be compared with the numbers in €"),
        ("date,A,B\n2026-02-03,€1,2 EUR\n", "A,B | 2026-02-03: 1 2"),
    ]);
}

#[test]
fn a_column_may_be_named_by_its_number() {
    let file = "date,use,use\n2026-02-03,1,2\n";
    check_plain(&[(file, "!--value \"#3\"")]);
    check(&Options::new().value("use"), [(file, "!\"#2\" or \"#3\"")]);
    check(
        &Options::new().time("#1").value("#3"),
        [(file, "f | 2026-02-03: 2"), ("#1,#3,x\n2026-02-03,1,2\n", "f | 2026-02-03: 1")],
    );
    check(&Options::new().value("#4"), [(file, "!there is no column #4")]);
}

#[test]
fn tables_side_by_side_each_have_their_own_times() {
    let file = "from,to,v,from,to,v\n\
        2026-02-03 00:00,2026-02-03 00:30,1,2026-02-03 06:00,2026-02-03 07:00,7\n\
        2026-02-03 00:30,2026-02-03 01:00,2,2026-02-03 07:00,2026-02-03 08:00,8\n\
        2026-02-03 01:00,2026-02-03 01:30,3,,,\n";
    check(&Options::new().value("#3"), [(file, "f | 2026-02-03T00:00: 1 | 2026-02-03T00:30: 2 | 2026-02-03T01:00: 3")]);
    check(&Options::new().value("#6"), [(file, "f | 2026-02-03T06:00: 7 | 2026-02-03T07:00: 8")]);
}

#[test]
fn a_lone_unit_may_be_the_heading() {
    let file =
        "Customer;X\nDirection;Import\n\nDate;Time;kWh;Status\n13.03.2026;00:00;0,5;ok\n13.03.2026;00:15;0,7;ok\n";
    check_plain(&[(file, "kWh | 2026-03-13T00:00: 0.5 | 2026-03-13T00:15: 0.7")]);
}

#[test]
fn a_flag_that_changes_late_makes_no_second_place() {
    let row = |minute: usize| format!("{},1,{}\n", iso(minute), if minute == 1100 { "guess" } else { "good" });
    let table = read(&Options::new(), format!("time,v,Güte\n{}", String::from_iter((0..1200).map(row)))).unwrap();
    assert_eq!((table.places().count(), table.steps()), (1, 1200));
}

#[cfg(feature = "xlsx")]
#[test]
fn a_workbook_may_be_written_as_a_stream() {
    let saved = include_bytes!("files/1904.xlsx");
    let mut archive = zip::ZipArchive::new(std::io::Cursor::new(saved)).unwrap();
    let mut streamed = Vec::new();
    let mut writer = zip::ZipWriter::new_stream(&mut streamed);
    for index in 0..archive.len() {
        let mut member = archive.by_index(index).unwrap();
        let name = member.name().unwrap().into_owned();
        writer.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        std::io::copy(&mut member, &mut writer).unwrap();
    }
    writer.finish().unwrap();
    check(&Options::new(), [(streamed, show(&read(&Options::new(), saved).unwrap()))]);
}
