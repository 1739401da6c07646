//! Which part of a file is the table, and files that are none.

use super::{CLEAN, Options, SHOWN, check, check_notes, check_plain, notes, read, saved, show};
use crate::PlacesIn;

#[test]
fn lines_and_empty_cells_may_be_named() {
    let tagged = format!("a;b;1\n2;3;4\n{CLEAN}checked,1,2\n");
    check(
        &Options::new().rows("3.."),
        [(&tagged, "!line 7: \"checked\" is not a date or a time; if the table ends above it, give --rows 3..6")],
    );
    check_plain(&[(&format!("{CLEAN}2024-03-15,1\n"), "!give --rows ..4")]);
    check(&Options::new().rows("3..6"), [(&tagged, SHOWN)]);
    check(&Options::new().rows("..1"), [(r#"[{"A":1},{"A":2}]"#, "A | 1")]);
    check(&Options::new().rows("0..2"), [(CLEAN, "!--rows: \"0..2\" is not a range")]);
    let file = "hour,A\n0,off\n1,off\n2,-999.0\n3,0\n4,5\n";
    check_plain(&[(file, "!give --na off")]);
    check(&Options::new().na("OFF").na("-999").na("0"), [(file, "A | 0: x | 1: x | 2: x | 3: x | 4: 5")]);
}

#[test]
fn headings_over_nothing_are_passed_over() {
    check_notes(&[
        ("step,A,Currency,Zone|XX\n1,5,EUR\n2,6,EUR\n", "A | 1: 5 | 2: 6", "the column \"Zone|XX\""),
        ("step,Price,Intraday period,Intraday price\n1,5,,\n", "Price,Intraday price | 1: 5 x", "\"Intraday period\""),
        ("step,A,B,C\n1,5,6,\n", "A,B,C | 1: 5 6 x", "closed"),
    ]);
}

#[test]
fn days_by_hours_are_one_series() {
    let night = "f | 2025-05-14T23:00: 1 | 2025-05-15T00:00: 2";
    let around_midnight = Options::new().from("2025-05-14 23:00").to("2025-05-15 00:00");
    let files = [
        "Date,Hour01,Hour24,Hour25,Max\n2025-05-14,9,1,,9\n2025-05-15,2,9,,9\n",
        "Date,00:00,23:00\n2025-05-14,9,1\n2025-05-15,2,9\n",
        "Hour Ending,2025-05-14,2025-05-15\n01,9,2\n24,1,9\n",
        ",14.05.2025,15.05.2025\n00 - 01,9,2\n23 - 00,1,9\nMax,9,9\n",
        "Date,Zone,HE1,HE24\n2025-05-14,f,9,1\n2025-05-15,f,2,9\n",
    ];
    check(&around_midnight, files.map(|file| (file, night)));
    check(
        &Options::new().places_in(PlacesIn::Columns),
        [(files[1], "00:00,23:00 | 2025-05-14: 9 1 | 2025-05-15: 2 9")],
    );
    check(
        &Options::new().places_in(PlacesIn::Neither),
        [
            ("Year,Jan,Feb,Total\n2025,1,2,3\n", "f | 2025-01-01: 1 | 2025-02-01: 2"),
            ("1,2\n3,4\n", "f | 1 | 2 | 3 | 4"),
        ],
    );
    check_plain(&[("month,00:00,01:00\n2025-05,1,2\n2025-06,3,4\n", "!--places-in")]);
}

#[test]
fn parts_of_one_series_are_joined() {
    let first = r#"[{"date":"2024-03-12","A":1}]"#;
    let second = r#"[{"date":"2024-03-13","A":2,"B":3}]"#;
    let both = Options::new().sheet("today").sheet("tomorrow");
    check(
        &both,
        [
            (format!(r#"{{"today":{first},"tomorrow":{second}}}"#), "A,B | 2024-03-12: 1 x | 2024-03-13: 2 3"),
            (format!(r#"{{"data":{{"today":{first},"tomorrow":[]}}}}"#), "A | 2024-03-12: 1"),
        ],
    );
    let files: [(_, &[u8]); 2] = [("b", b"date,v\n2024-03-13,2\n"), ("a", b"date,v\n2024-03-12,1\n")];
    let of = |options: Options| saved(&files, |paths| options.tables(paths)).unwrap();
    assert_eq!(show(&of(Options::new().join().value("v"))), "b | 2024-03-12: 1 | 2024-03-13: 2");
    assert!(notes(&of(Options::new())).contains("--join"));
}

#[test]
fn a_list_within_records_gives_a_row_for_each_item() {
    let file = r#"{"data":[{"day":"2024-03-12","sites":[{"name":"A","is":{"v":1}},{"name":"B","is":{"v":2}}]}]}"#;
    check(&Options::new().place("sites.name"), [(file, "A,B | 2024-03-12: 1 2")]);
    check_plain(&[(r#"[{"day":"2024-03-12","sites":[{"v":1}]},{"day":"2024-03-13"}]"#, "!as in --value sites.v")]);
}

#[test]
fn named_places_may_be_quantities_unless_their_column_is_named() {
    let long = "step,variable,v\n1,price,1\n1,tax,2\n";
    let cases = [
        (Options::new(), "step,price,tax\n1,1,2\n", true),
        (Options::new().only("*"), "step,North,South\n1,1,2\n", true),
        (Options::new(), long, true),
        (Options::new().place("variable"), long, false),
        (Options::new(), "1,2\n3,4\n", false),
    ];
    for (options, file, expected) in cases {
        assert_eq!(read(&options, file).unwrap().may_be_quantities, expected, "{file}");
    }
}

#[test]
fn a_summary_among_places_is_in_doubt_until_an_option_names_it() {
    let in_doubt = |options: Options, file: &str| read(&options, file).unwrap().doubt.is_some();
    for file in ["step,A,Max\n1,3,3\n", "step,site,v\n1,A,1\n1,Max,2\n"] {
        assert!(in_doubt(Options::new(), file), "{file}");
        assert!(!in_doubt(Options::new().keep("Max"), file), "{file}");
        assert!(!in_doubt(Options::new().exclude("Max"), file), "{file}");
    }
    assert!(!in_doubt(Options::new(), "step,North mean,South mean\n1,1,2\n"));
}

#[test]
fn files_in_memory_are_read_by_options_that_are_set_by_name() {
    let options = Options::new().set("join", "true").unwrap().set("date-order", "dmy").unwrap().value("v");
    let files = [("sensor.a", "date,v\n01/02/2024,1\n"), ("sensor.b", "date,v\n02/02/2024,2\n")];
    assert_eq!(show(&options.tables_in_memory(&files).unwrap()), "sensor.a | 2024-02-01: 1 | 2024-02-02: 2");
    assert!(Options::new().set("gaps", "open").unwrap_err().to_string().starts_with("`gaps`: \"open\" is not"));
}

#[test]
fn what_is_no_table_is_refused_as_what_it_is() {
    check_plain(&[
        ("\n<!DOCTYPE html>\n<p>Error 404</p>", "!an HTML page"),
        ("<?xml version=\"1.0\"?>\n<price>1</price>", "!it is XML"),
        ("<prices>\n1 2\n3 4\n5 6\n</prices>\n", "!it is XML"),
        ("<b>date</b>,A\n2024-03-13,5\n2024-03-14,6\n", "A | 2024-03-13: 5 | 2024-03-14: 6"),
        ("step,A\n1,5\n2,\u{0}6\n", "!line 3: it is not UTF-8 text, as it holds a zero byte"),
        ("version https://git-lfs.github.com/spec/v1\nsize 5\n", "!a Git LFS pointer"),
        (&format!("t.csv{}ustar\0{CLEAN}", "\0".repeat(252)), "!a tar archive"),
        (&format!("{CLEAN}\0\0\0\0"), "!a run of zero bytes"),
        (r#"{"status":429,"retry":30}"#, "!no table"),
        (r#"{"error":{"code":500},"data":[]}"#, "!no table"),
        (r#"{"2024-03-12":1,"2024-03-13":2}"#, "value | 2024-03-12: 1 | 2024-03-13: 2"),
        ("<DATE>,<A>\n20240312,1\n", "<A> | 2024-03-12: 1"),
        ("step,A\n1,1e400\n", "!: 1e400 is too large"),
    ]);
}

#[test]
fn lines_without_quotes_are_parted_as_those_with_them_are() {
    use rand::seq::IndexedRandom;
    use rand::{Rng, SeedableRng};

    let mut random = rand_chacha::ChaCha8Rng::seed_from_u64(5);
    for rows in (0..60).map(|round| if round == 0 { 9000 } else { 6 }) {
        let mut files = ["step,A,B\n".to_owned(), "step,A,B\n".to_owned()];
        for step in 0..rows {
            let cells = ["", "1", " 2.5 ", "-30", "NA", "4 €", "oops"];
            let [a, b] = [(); 2].map(|()| cells[random.random_range(0..if rows > 6 || step < 5 { 6 } else { 7 })]);
            let end = ["\n", "\r\n", "\n\n", "\r\n\r\n"].choose(&mut random).unwrap();
            files[0] += &format!("{step},{a},{b}{end}");
            files[1] += &format!("\"{step}\",{a},{b}{end}");
        }
        let [fast, plain] = files.map(|file| read(&Options::new(), file).map(|table| show(&table)));
        assert_eq!(fast, plain);
    }
}
