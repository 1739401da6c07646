//! Text files as people save them.

use super::{CLEAN, Options, SHOWN, check, check_plain, notes, read, show};

/// The clean file with something added to each line.
fn with_column(before: [&str; 4], after: [&str; 4]) -> String {
    CLEAN.lines().enumerate().map(|(at, line)| format!("{}{line}{}\n", before[at], after[at])).collect()
}

#[test]
fn separators_line_ends_and_marks_change_nothing() {
    let german = "date;Aarhus;Köln\n12.03.2024;-12,50;40\n13.03.2024;1.250,75;-3\n14.03.2024;3;7,25\n";
    let files = [
        CLEAN.to_owned(),
        CLEAN.trim_end().to_owned(),
        format!("\u{feff}{}", CLEAN.replace('\n', "\r\n")),
        CLEAN.replace('\n', "\r"),
        CLEAN.replace('\n', "\r\r\n"),
        CLEAN.replace('\n', ",,\n,,,,\n"),
        CLEAN.replace(',', "\t"),
        CLEAN.replace(',', "\t\t").replace("Aarhus\t", "Aarhus"),
        CLEAN.replace(',', ";"),
        CLEAN.replace(',', " | "),
        CLEAN.replace(',', "   "),
        CLEAN.replace(',', " ,\u{a0}"),
        CLEAN.lines().map(|line| format!("\"{}\"\n", line.replace(',', "\", \""))).collect(),
        german.to_owned(),
        format!("sep=;\n{german}"),
        "date,Aarhus,Köln\n3/12/24,($12.50),$40.00\n3/13/24,\"$1,250.75\",($3.00)\n3/14/24,$3.00,$7.25".to_owned(),
        "| date | Aarhus | Köln |\n|---|--:|--:|\n| 2024-03-12 | -12.5 | 40 |\n| 2024-03-13 | 1250.75 | -3 |\n| 2024-03-14 | 3 | 7.25 |".to_owned(),
    ];
    check(&Options::new(), files.map(|file| (file, SHOWN)));
}

#[test]
fn titles_units_footers_totals_and_indexes_are_left_out_with_a_note() {
    let files = [
        format!("Takings, by town, in March\n\n{CLEAN}"),
        format!("Station: Athenry\nHeight,40\nExported,2024-03-20\n{CLEAN}"),
        format!("latitude,longitude,height\n52.5,13.4,38\n\n{CLEAN}"),
        format!("# made by hand, 2024\n{}", CLEAN.replace("\n2024-03-13", "\n# a comment\n2024-03-13")),
        format!(",North,South\n{CLEAN}"),
        CLEAN.replace("Köln\n", "Köln\n,DKK,EUR\n"),
        CLEAN.replace("Köln\n", "Köln\nyyyy-mm-dd,per day,per diem\n"),
        CLEAN.replace("\n2024-03-14", "\ndate,Aarhus,Köln\n2024-03-14"),
        format!("{CLEAN}Total,1241.25,44.25\nAverage,413.75,14.75\n"),
        format!("{CLEAN}\nSource: own records, 2024\nRows:,3\n"),
        with_column(["", "", "", ""], [",Grand Total", ",27.5", ",1247.75", ",10.25"]),
        with_column(["", "", "", ""], [",comment", ",", ",\"wet, cold\"", ","]),
        with_column(["", "", "", ""], [",checked", ",2024-03-13", ",2024-03-14", ",2024-03-15"]),
        with_column([",", "0,", "1,", "2,"], [""; 4]),
        with_column(["", "1,", "2,", "3,"], [""; 4]),
        with_column(["Unnamed: 0,", "4,", "7,", "9,"], [""; 4]),
        with_column(["No.,", "1,", "2,", "3,"], [""; 4]),
        with_column(["weekday,week,", "Tue,11,", "Wed,11,", "Thu,11,"], [""; 4]),
    ];
    check(&Options::new(), files.iter().map(|file| (file, SHOWN)));
    for file in files {
        assert_ne!(notes(&read(&Options::new(), &file).unwrap()), "", "{file}");
    }
    assert_eq!(notes(&read(&Options::new(), CLEAN).unwrap()), "");
}

#[test]
fn one_row_a_place_is_recognised() {
    check_plain(&[
        ("town,2024-03-12,2024-03-13,2024-03-14\nAarhus,-12.5,1250.75,3\nKöln,40,-3,7.25\n", SHOWN),
        (
            "Code,Name,Size,14.03.2024,13.03.2024,12.03.2024,Sum\nDK,Aarhus,9,3,1250.75,-12.5,1\nDE,Köln,8,7.25,-3,40,1\n,Total,1,1,1,1,1\nSource: us",
            SHOWN,
        ),
        (
            "Title\n\nCountry,Code,2020,2021\nChad,148,1,2\nPeru,604,3,\nFiji,242,,\n",
            "Chad,Peru,Fiji | 2020: 1 3 x | 2021: 2 x x",
        ),
        (",Mon,Tue\nA,1,2\nB,3,4\n", "A,B | Mon: 1 3 | Tue: 2 4"),
        ("casino,1,2,3\nA,1,2,9\nB,3,4,9\n", "A,B | 1: 1 3 | 2: 2 4 | 3: 9 9"),
        ("store,2024-01,2024-02\n101,1,2\n102,3,4\n", "101,102 | 2024-01-01: 1 3 | 2024-02-01: 2 4"),
        ("town,45363,45364\n\nA,1,2\n\nB,,\n\nRows:,\n", "A,B | 2024-03-12: 1 x | 2024-03-13: 2 x"),
        ("town,2024-03-12,2024-03-13\nAarhus,1,2\n", "Aarhus | 2024-03-12: 1 | 2024-03-13: 2"),
        ("town,2024-03-12,2024-03-1x,2024-03-14\nA,1,2,3\nB,1,2,3\n", "!\"2024-03-1x\" is not a date"),
        ("town,2024-03-12,2024-03-13\nA,1,2\nA,3,4\n", "!line 3: two places are named \"A\""),
        ("date,2023-01,2023-02\n2024-03-12,1,2\n2024-03-13,3,4\n", "!--places-in"),
        ("Aarhus,1,5\nKöln,7,2\n", "!--places-in rows"),
    ]);
}

#[test]
fn which_way_round_is_said_unless_times_show_it() {
    for (file, other_way) in [("name,a,b\nfoo,1,2\nbar,3,4\n", "columns"), ("kind,a,b\nfoo,1,2\nbar,3,4\n", "rows")] {
        assert!(notes(&read(&Options::new(), file).unwrap()).ends_with(&format!("--places-in {other_way}")), "{file}");
    }
    check(&Options::new().places_in(crate::PlacesIn::Columns), [("name,a,b\nfoo,1,2\n", "a,b | foo: 1 2")]);
}

#[test]
fn headers_and_labels_need_not_be_words_and_times() {
    check_plain(&[
        ("1,20,3\n40,5,60\n", "1,2,3 | 1 20 3 | 40 5 60"),
        ("1.0e+00 2.0e+01\n-4.0e+01 nan\n", "1,2 | 1 20 | -40 x"),
        ("# A B\n1 2\n3 4\n", "A,B | 1 2 | 3 4"),
        ("A,B\n1,2\n2,4\n3,5\n", "A,B | 1 2 | 2 4 | 3 5"),
        ("A\n1\nNA\n3\n", "A | 1 | x | 3"),
        ("7\n-2\n", "1 | 7 | -2"),
        (",0,1\n0,5,6\n1,7,8\n", "0,1 | 0: 5 6 | 1: 7 8"),
        ("step,101,102\n2,5,6\n1,7,8\n", "101,102 | 1: 7 8 | 2: 5 6"),
        ("step,NA,NO,T\n1,,,\n2,5,6,7\n", "NA,NO,T | 1: x x x | 2: 5 6 7"),
        ("Height,40\n\nday,A\nMon,1\nTue,\nWed,3\nTotal,4\n\nAll figures net,\n", "A | Mon: 1 | Tue: x | Wed: 3"),
        ("hour,A\n22,1\n23,2\n0,3\n", "A | 22: 1 | 23: 2 | 0: 3"),
        ("day,hour,A\n1,23,1\n2,0,2\n2,1,3\n", "A | 1 23: 1 | 2 0: 2 | 2 1: 3"),
        ("2024-03-12,1,2\n2024-03-13,3,4\n", "1,2 | 2024-03-12: 1 2 | 2024-03-13: 3 4"),
        (
            "date,Day,Night\n2024-03-12,17,9\n2024-03-13,4,30\n2024-03-14,25,6\n",
            "Day,Night | 2024-03-12: 17 9 | 2024-03-13: 4 30 | 2024-03-14: 25 6",
        ),
        ("step,A\n1E+00,5\n2.0,6\n", "A | 1: 5 | 2: 6"),
        ("step,A,B\n1,,\n2,,\n", "A,B | 1: x x | 2: x x"),
    ]);
}

#[test]
fn a_long_table_is_recognised_where_its_columns_leave_no_doubt() {
    let rows = [
        "2024-03-14,Aarhus,3",
        "2024-03-12,Aarhus,-12.5",
        "2024-03-13,Köln,-3",
        "2024-03-12,Köln,40",
        "2024-03-14,Köln,7.25",
        "2024-03-13,Aarhus,1250.75",
    ];
    let file = |header: &str, line: &dyn Fn(usize, &str) -> String| {
        format!("{header}\n{}", rows.iter().enumerate().map(|(at, row)| line(at, row) + "\n").collect::<String>())
    };
    let plain = file("Dato,By,Omsætning", &|_, row| row.to_owned());
    let files = [
        file("id,date,town,takings,unit", &|at, row| format!("{},{row},EUR", at + 1)),
        file("takings,town,date", &|_, row| row.rsplit(',').collect::<Vec<_>>().join(",")),
        file("region,date,town,takings", &|_, row| format!("North,{row}")),
        format!("{plain}2024-03-12,Total,27.5\nTotal,,1285.5\n"),
        plain.replace("14,Köln", "14, KÖLN "),
        plain,
    ];
    check(&Options::new(), files.map(|file| (file, SHOWN)));
    check_plain(&[
        ("step,store,sales\n2,7,1\n1,7,2\n1,9,3\n", "7,9 | 1: 2 3 | 2: 1 x"),
        ("town,day,takings\nA,Mon,1\nA,Tue,2\nB,Tue,3\n", "A,B | Mon: 1 x | Tue: 2 3"),
        ("day,town,takings\nDay 10,A,1\nDay 9,A,2\n", "A | Day 9: 2 | Day 10: 1"),
        ("day,town,takings\nMon,A,1\nTue,A,2\nTue,B,3\nMon,B,4\n", "!the steps have no order"),
        ("date,town,takings,visitors\n2024-03-12,A,1,5\n2024-03-12,B,2,6\n", "!--value"),
        ("date,station,rain,wind\n2024-03-12,A,1,5\n2024-03-13,A,2,6\n", "!--value"),
        ("date,who,n\n2024-03-12,A,1\n2024-03-13,B,2\n", "!give --place who if it does, or --value n"),
        ("town,takings\nA,1\nB,2\nA,3\n", "!--time"),
        ("date,town,takings\n2024-03-12,A,1\n2024-03-12,,2\n2024-03-13,A,1\n", "!line 3: the row names no place"),
    ]);
}

#[test]
fn a_slip_is_reported_with_its_line_and_never_passed_over() {
    let broken = |from: &str, to: &str| CLEAN.replace(from, to);
    let cases = [
        (broken("1250.75", "125O.75"), "!f, line 3, column \"Aarhus\": \"125O.75\" is not a number"),
        (broken("1250.75", "125O.75").replace('\n', "\r\n\r\n"), "!line 5"),
        (broken("1250.75", "125O.75").replace('\n', "\r"), "!line 3"),
        (broken("-12.5,40", "closed,closed"), "!line 2"),
        (broken("3,7.25", "#DIV/0!,#REF!"), "!line 4"),
        (broken("1250.75,-3", "1250.75"), "!line 3: it has 2 cells, but the header has 3"),
        (broken("1250.75", "1,250.75"), "!line 3: it has 4 cells, but the header has 3"),
        (broken("1250.75", "1,250.75").replace('\n', ",\n"), "!line 3"),
        (broken(",7.25\n", ""), "!line 4: it has 2 cells"),
        (broken("2024-03-12", "2024-03-42"), "!line 2: \"2024-03-42\" is not a date"),
        (broken("2024-03-14", "tomorrow"), "!line 4: \"tomorrow\" is not a date"),
        (broken("Köln", "Aarhus"), "!line 1: two places are named \"Aarhus\""),
        (broken("-3", "\"-3"), "!line 3: a quote opens here and is never closed"),
        (format!("{CLEAN},1241.25,44.25\n"), "!line 5: the row has no label"),
        (format!("{CLEAN}\ndate,Bonn,Graz\n2024-03-15,1,2\n"), "!line 6"),
        (with_column([""; 4], [",", ",27.5", ",1247.75", ",10.25"]), "!column 4 has numbers and no name"),
        (with_column([""; 4], [",Bonn", ",5 kg", ",6 kg", ",7 kg"]), "!\"5 kg\" is not a number"),
    ];
    check(&Options::new(), cases);
    check_plain(&[
        ("", "!the file is empty"),
        ("date,A,B\n", "!no rows of numbers"),
        ("5o,1,2\n3,4,5\n", "!line 1"),
        ("1,2\nx,y\n3,4\n5,6\n", "!line 2"),
        ("1,2\n3,4,5\n", "!line 2"),
        ("A\n1\nabc\n2\n3\n", "!line 3"),
        ("A\n1\n2\n5o\n", "!line 4"),
        ("A\n1\n2\n#REF!\n", "!line 4"),
        ("day,A\nMon,abc\nTue,5\nWed,6\n", "!line 2"),
        ("date,A\n2024-03-12,1,5,2,5\n2024-03-13,1,5,2,5\n", "!line 2"),
    ]);
}

#[test]
fn the_decimal_mark_is_shown_by_the_file_or_else_asked_for() {
    check_plain(&[
        ("step,A\n1,1.250\n2,3\n", "A | 1: 1.25 | 2: 3"),
        ("step,A\n1,\"1,250\"\n2,3\n", "A | 1: 1250 | 2: 3"),
        ("step;A\n1;1.250\n2;3\n", "!line 2: in \"1.250\" the point may mark decimals or thousands; give --decimal"),
        ("step;A\n1;1.250\n2;3.5\n", "A | 1: 1.25 | 2: 3.5"),
        ("step\tA\n1\t1.250\n2\t3,5\n", "A | 1: 1250 | 2: 3.5"),
        ("step\tA\n1\t1,250\n2\t3\n", "!line 2: in \"1,250\" the comma may mark decimals or thousands; give --decimal"),
        ("step;A\n1;1,5\n2;2.5\n", "!line 3, column \"A\": \"2.5\" is not a number with a decimal comma"),
        ("A\n1,5\n2\n", "A | 1.5 | 2"),
        ("A\n1,5\n2,5\n", "!--decimal"),
        ("step,A\n1,0.1234567891\n2,9007199254740993\n", "A | 1: 0.1234567891 | 2: 9007199254740992"),
        ("step,A\n1,0.000000001\n2,9007199254740993\n", "A | 1: 0.000000001 | 2: 9007199254740993"),
    ]);
}

#[test]
fn a_guess_that_a_late_row_overturns_is_taken_back() {
    let early: String =
        (0..3000).map(|minute| format!("03/04/2024 00:{:02}:{:02}\t1.250\n", minute / 60, minute % 60)).collect();
    let table =
        read(&Options::new().gaps(crate::Gaps::Join), format!("time\tA\n{early}03/14/2024 00:00:00\t2,5\n")).unwrap();
    assert!(show(&table).starts_with("A | 2024-03-04T00:00: 1250 | "));
    assert!(show(&table).ends_with("2024-03-04T00:49:59: 1250 | 2024-03-14T00:00: 2.5"));
}

#[test]
fn text_is_utf_8_or_utf_16_unless_an_option_says_otherwise() {
    let utf_16: Vec<u8> = format!("\u{feff}{CLEAN}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let latin: Vec<u8> = format!("Title\n{CLEAN}").chars().map(|c| c as u8).collect();
    check(
        &Options::new(),
        [
            (&utf_16[..], SHOWN),
            (&latin, "!f, line 2: it is not UTF-8 text; name its encoding, perhaps --encoding windows-1252"),
            (&utf_16[2..], "!--encoding"),
        ],
    );
    check(&Options::new().encoding("windows-1252"), [(&latin, SHOWN), (&utf_16, SHOWN)]);
    check(&Options::new().encoding("klingon"), [(CLEAN, "!--encoding: \"klingon\" is not an encoding")]);
}
