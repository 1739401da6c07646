//! JSON, archives, workbooks and Parquet. The files in `files/` are written by `files/make.py`.

use super::{Options, SHOWN, check, check_plain};

#[test]
fn json_is_read_in_the_shapes_that_programs_write() {
    let records = [
        r#"{"date":"2024-03-12","Aarhus":-12.5,"K\u00f6ln":40}"#,
        r#"{"Köln":-3,"date":"2024-03-13","Aarhus":1.25075e3}"#,
        r#"{"date":"2024-03-14","Aarhus":"3","Köln":7.25}"#,
    ];
    let rows = r#"["2024-03-12",-12.5,40],["2024-03-13",1250.75,-3],["2024-03-14",3,7.25]"#;
    let files = [
        records.join("\n"),
        format!("[{}]", records.join(",")),
        format!(r#"{{"page":1,"links":[{{"next":null}}],"result":{{"rows":[{}]}}}}"#, records.join(",")),
        format!(r#"[{{"page":1}},[{}]]"#, records.join(",")),
        format!(r#"[["date","Aarhus","Köln"],{rows}]"#),
        format!(r#"{{"columns":["date","Aarhus","Köln"],"index":[0,1,2],"data":[{rows}]}}"#),
        r#"{"daily":{"time":["2024-03-12","2024-03-13","2024-03-14"],"Aarhus":[-12.5,1250.75,3],"Köln":[40,-3,7.25]}}"#.to_owned(),
        r#"{"date":{"0":1710201600000,"1":1710288000000,"2":1710374400000},"Aarhus":{"0":-12.5,"1":1250.75,"2":3},"Köln":{"0":40,"1":-3,"2":7.25}}"#.to_owned(),
        r#"{"Aarhus":{"2024-03-12":-12.5,"2024-03-13":1250.75,"2024-03-14":3},"Köln":{"2024-03-12":40,"2024-03-13":-3,"2024-03-14":7.25}}"#.to_owned(),
    ];
    check(&Options::new(), files.map(|file| (file, SHOWN)));
    check_plain(&[
        (r#"[{"A":9007199254740993.25},{"A":null},{"B":1.250}]"#, "A,B | 9007199254740993.25 x | x x | x 1.25"),
        (r#"[{"NaN \"NaN":NaN,"B":1},{"B":-Infinity}]"#, "NaN \"NaN,B | x 1 | x x"),
        ("[[1,2],[3,4]]", "1,2 | 1 2 | 3 4"),
        (r#"[{"A":1},{"A":true}]"#, "!record 2: \"true\" is not a number"),
        (r#"[{"A":1,"A":2}]"#, "!the key \"A\" occurs twice"),
        (r#"{"north":[{"A":1}],"south":[{"A":2}]}"#, "!choose one with --sheet"),
        ("[{\"A\":1},\n{\"A\"", "!the JSON is cut short"),
        ("[[1,2],[3]]", "!row 2: it has 1 cell, but the table has 2"),
        ("[]", "!empty"),
    ]);
}

#[test]
fn comments_and_a_fence_around_json_are_passed_over() {
    let records = r#"[{"A":1,"B // #":2},{"A":3,"B // #":4}]"#;
    let shown = "A,B // # | 1 2 | 3 4";
    let files = [
        format!("// Saved \"today\n{records}"),
        format!("# one\r\n# two\r\n{records}\r\n# the end"),
        format!("/* two\nlines */ {}", records.replace("},", "}, // the first\n")),
        format!("```json\n{records}\n```\n"),
    ];
    check(&Options::new(), files.map(|file| (file, shown)));
    check_plain(&[
        ("/* one\ntwo */\n[[1/**/2]]", "!not well formed: expected `,` or `]` at line 3"),
        ("#,A,B\n[1],1,2\n[2],3,4\n", "A,B | [1]: 1 2 | [2]: 3 4"),
    ]);
}

#[test]
fn the_last_record_in_a_range_gives_all_of_its_rows() {
    let record = |step| format!(r#"{{"step":{step},"in":[{{"name":"A","pay":1}},{{"name":"B","pay":2}}]}}"#);
    let file = format!(r#"[{},{},{{"step":3,"step":3}}]"#, record(1), record(2));
    check(&Options::new().place("in.name").rows("..2"), [(file, "A,B | 1: 1 2 | 2: 1 2")]);
}

#[test]
fn nested_keys_are_joined_by_dots() {
    let record = |hour, forecast, index| {
        format!(
            r#"{{"from":"2024-03-12T0{hour}:00Z","to":"2024-03-12T0{hour}:59Z","intensity":{{"forecast":{forecast},"actual":1,"index":"{index}"}}}}"#
        )
    };
    let file = format!(r#"{{"data":[{},{}]}}"#, record(0, 7, "low"), record(1, 9, "high"));
    check(&Options::new().value("intensity.forecast"), [(file, "f | 2024-03-12T00:00Z: 7 | 2024-03-12T01:00Z: 9")]);
}

#[cfg(feature = "zip")]
fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut packed = Vec::new();
    std::io::copy(&mut flate2::read::GzEncoder::new(bytes, flate2::Compression::default()), &mut packed).unwrap();
    packed
}

#[cfg(feature = "zip")]
pub(super) fn zip(files: &[(&str, &str)]) -> Vec<u8> {
    let mut writer = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, text) in files {
        writer.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        std::io::Write::write_all(&mut writer, text.as_bytes()).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

#[test]
#[cfg(feature = "zip")]
fn a_table_may_be_packed() {
    let clean = super::CLEAN;
    let packed = gzip(clean.as_bytes());
    let two = zip(&[("a.csv", "A\n1\n"), ("data/b.csv", clean)]);
    let mut bzip2 = zip(&[("t.csv", clean)]);
    let directory = bzip2.windows(4).position(|bytes| bytes == b"PK\x01\x02").unwrap();
    bzip2[8] = 12;
    bzip2[directory + 10] = 12;
    let cases = [
        (&packed[..], SHOWN),
        (&[gzip(&clean.as_bytes()[..30]), gzip(&clean.as_bytes()[30..])].concat(), SHOWN),
        (&zip(&[("README.txt", "Hello"), ("__MACOSX/._t.csv", "x"), ("t.csv", clean)]), SHOWN),
        (&[&packed[..], &[0; 500]].concat(), SHOWN),
        (&zip(&[("notes.csv", "A\n1\n"), ("t.txt", clean)]), "!\"t.txt\"; choose one with --sheet"),
        (&bzip2, "!a method other than deflate; unpack it first"),
        (&packed[..packed.len() - 6], "!cut short"),
        (&two[..two.len() - 30], "!cut short"),
        (&two, "!the zip holds \"a.csv\" and \"data/b.csv\"; choose one with --sheet"),
    ];
    check(&Options::new(), cases);
    check(&Options::new().sheet("b.csv"), [(&two, SHOWN)]);
}

#[test]
#[cfg(feature = "xlsx")]
fn a_workbook_gives_its_numbers_and_dates_whatever_their_format() {
    let book = include_bytes!("files/sheets.xlsx");
    let sheet = |name: &str, expected: &str| check(&Options::new().sheet(name), [(book, expected)]);
    ["report", "by place", "merged", "text"].iter().for_each(|name| sheet(name, SHOWN));
    sheet("hours", "A | 2024-03-13T23:00: 0.1 | 2024-03-14T00:00: 1.25 | 2024-03-14T01:00: x");
    sheet("formula", "!row 2, column \"A\": \"=1+1\" is a formula with no value");
    sheet("reprot", "!did you mean \"Report\"?");
    check(&Options::new(), [(&book[..], "!choose one with --sheet"), (include_bytes!("files/1904.xlsx"), SHOWN)]);
}

#[test]
#[cfg(feature = "xlsx")]
fn a_workbook_says_what_is_hidden_and_what_was_never_calculated() {
    let book = include_bytes!("files/marks.xlsx");
    let sheet = |name: &str| super::read(&Options::new().sheet(name), book);
    assert!(sheet("Formula").unwrap_err().contains("never calculated"));
    assert!(super::notes(&sheet("Hidden").unwrap()).contains("hidden \"B\""));
    assert_eq!(super::show(&sheet("Brief").unwrap()), "A | 2024-03-14T00:00: 1 | 2024-03-14T00:00:00.01: 2");
    assert_eq!(super::show(&sheet("Drifted").unwrap()), "A | 2024-03-14T00:00: 1 | 2024-03-14T01:00: 2");
}

#[test]
#[cfg(feature = "parquet")]
fn parquet_has_columns_that_are_never_places() {
    let hours = "A | 2024-03-13T23:00Z: 1 | 2024-03-14T00:00Z: 2";
    let file = include_bytes!("files/int96.parquet");
    check(&Options::new(), [(&file[..], hours), (include_bytes!("files/levels.parquet"), "A | 1 1: 5 | 1 2: 6")]);
    check(&Options::new().file_tz("+01:00"), [(file, hours.replace('Z', "+01:00"))]);
    let named = hours.replace('A', "00000000-0000-0000-0000-0000000000ff");
    check(&Options::new().place("key"), [(file, named)]);
    let mut damaged = file.to_vec();
    let value = damaged.windows(16).position(|bytes| bytes == [1u64.to_le_bytes(), 2u64.to_le_bytes()].concat());
    damaged[value.unwrap()] = 7;
    check(&Options::new(), [(damaged, "!damaged")]);
}

#[test]
#[cfg(feature = "parquet")]
fn parquet_gives_each_type_its_meaning() {
    let types = include_bytes!("files/types.parquet");
    let hours = |zone: &str| format!("f | 2024-03-13T23:00{zone}: 1 | 2024-03-14T00:00{zone}: x");
    let gives =
        |time: &str, value: &str, expected: &str| check(&Options::new().time(time).value(value), [(types, expected)]);
    ["ms", "us", "ns", "date+clock"].iter().for_each(|time| gives(time, "nested.n", &hours("")));
    gives("utc", "nested.n", &hours("Z"));
    let values = [
        ("f32", "0.1", "x"),
        ("f16", "0.5", "-2"),
        ("u32", "4294967295", "0"),
        ("u64", "18446744073709551615", "0"),
        ("i8", "-128", "127"),
        ("decimal", "-12.5", "0.01"),
    ];
    for (value, first, second) in values {
        gives("date", value, &format!("f | 2024-03-13: {first} | 2024-03-14: {second}"));
    }
    let indexed = include_bytes!("files/pandas.parquet");
    check(&Options::new(), [(&indexed[..], SHOWN), (&indexed[..indexed.len() - 9], "!cut short")]);
}
