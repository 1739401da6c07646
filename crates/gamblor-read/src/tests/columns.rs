//! Columns of numbers that are places, and those that only look so: totals, times and indexes.

use super::{Options, check, check_notes, check_plain, notes, saved};
use crate::Repeats;

fn with_third(name: &str, [first, second]: [u8; 2]) -> String {
    format!("day,A,B,{name}\nMon,1,2,{first}\nTue,4,5,{second}\n")
}

#[test]
fn a_name_that_hints_at_a_total_is_one_if_its_values_agree() {
    let plain = "A,B | Mon: 1 2 | Tue: 4 5";
    let hints = ["TotalSales", "totalRiders", "Total2024", "All stations", "A+B"];
    check(&Options::new(), hints.map(|name| (with_third(name, [3, 9]), plain)));
    let names = ["rowSums", "Tot.", "Summa", "Totaux", "Razem", "Celkem", "I alt", "Yhteensä", "Toplam"];
    check(&Options::new(), names.map(|name| (with_third(name, [7, 7]), plain)));
    check_plain(&[
        ("town,Mon,Tue\nA,1,4\nB,2,5\nAll towns,3,9\n", plain),
        ("town,Mon,Tue,TotalSales\nA,1,4,5\nB,2,5,7\n", plain),
        ("day,town,v\nMon,A,1\nMon,B,2\nMon,All towns,3\nTue,A,4\nTue,B,5\nTue,All towns,9\n", plain),
        ("day,A,B\nMon,1,2\nTue,4,5\ncolSums,5,7\n", plain),
        ("date,A,B,Total\ndate,a,b,T00\n2024-01-01,1,2,3\n", "a,b | 2024-01-01: 1 2"),
    ]);
}

#[test]
fn a_hint_alone_or_a_sum_alone_earns_only_a_note() {
    check_notes(&[
        (&with_third("TotalEnergies", [7, 7]), "A,B,TotalEnergies | Mon: 1 2 7 | Tue: 4 5 7", "and is kept"),
        (&with_third("Network", [3, 9]), "A,B,Network | Mon: 1 2 3 | Tue: 4 5 9", "equals the sum of the others"),
        ("day,A,B,C\nMon,1,2,3\n", "A,B,C | Mon: 1 2 3", ""),
        ("day,A,B,C\nMon,1,0,1\nTue,4,0,4\n", "A,B,C | Mon: 1 0 1 | Tue: 4 0 4", ""),
    ]);
}

#[test]
fn times_and_indexes_in_numbers_are_no_places() {
    let hours = "A | 2024-01-01T00:00Z: 7 | 2024-01-01T01:00Z: 2";
    let days = "A | 2024-01-01: 7 | 2024-01-02: 2 | 2024-01-03: 5";
    check_plain(&[
        ("start_time,end_time,A\n1704067200,1704070800,7\n1704070800,1704074400,2\n", hours),
        ("timestamp_ms,A\n1704067200000,7\n1704070800000,2\n", hours),
        ("YYYYMMDD,A\n20240101,7\n20240102,2\n20240103,5\n", days),
        ("wann,A\n1704067200,7\n1704153600,2\n1704240000,5\n", days),
        ("X,date,A\n1,2024-01-01,7\n2,2024-01-02,2\n3,2024-01-03,5\n", days),
        ("...1,date,A\n4,2024-01-01,7\n6,2024-01-02,2\n9,2024-01-03,5\n", days),
        ("date,A,doy,iso_week\n2024-01-01,7,1,1\n2024-01-02,2,2,1\n2024-01-03,5,3,1\n", days),
        ("time_s,A\n0.0,7\n0.5,2\n", "A | 0.0: 7 | 0.5: 2"),
        ("t,A\n1.5,7\n2.0,2\n2.5,5\n", "A | 1.5: 7 | 2.0: 2 | 2.5: 5"),
        ("YEAR,DOY,A\n2024,1,7\n2024,2,2\n", "A | 2024 1: 7 | 2024 2: 2"),
        ("0,1\n-1.5,3.0\n", "0,1 | -1.5 3"),
    ]);
    check_notes(&[
        ("x,A\n0.5,7\n1,2\n1.5,5\n", "x,A | 0.5 7 | 1 2 | 1.5 5", "give --time x"),
        ("ID,MT\n4,7\n9,2\n", "ID,MT | 4 7 | 9 2", "give --time ID"),
        ("ID,day,DE\n4,Mon,7\n9,Tue,2\n", "DE | Mon: 7 | Tue: 2", "passed over the column"),
        ("0,1,2\n7,2,5\n", "1,2,3 | 0 1 2 | 7 2 5", "if it is a header"),
        ("China\n1300000000\n1310000000\n1320000000\n", "China | 1300000000 | 1310000000 | 1320000000", ""),
    ]);
}

#[test]
fn a_place_may_bear_a_word_for_steps() {
    check_notes(&[
        ("HR,IT,Sales\n90,1,7\n20,2,8\n50,3,9\n", "HR,IT,Sales | 90 1 7 | 20 2 8 | 50 3 9", ""),
        ("Day,Night\n90,1\n20,2\n50,3\n", "Day,Night | 90 1 | 20 2 | 50 3", "give --time Day"),
        ("HR,Sales\n20,1\n50,2\n90,3\n", "Sales | 20: 1 | 50: 2 | 90: 3", "give --keep HR"),
        ("day,TX,MO\nMon,1,2\nTue,4,5\n", "TX,MO | Mon: 1 2 | Tue: 4 5", ""),
        ("day,Boise ID,Reno NV,Bend OR\nMon,9,2,3\n", "Boise ID,Reno NV,Bend OR | Mon: 9 2 3", ""),
    ]);
    check_plain(&[
        ("MO,TX\n1,2\n4,5\n7,1\n", "MO,TX | 1 2 | 4 5 | 7 1"),
        ("NO,SE\n1,1\n3,1\n5,1\n8,1\n11,1\n15,1\n", "NO,SE | 1 1 | 3 1 | 5 1 | 8 1 | 11 1 | 15 1"),
        ("year,MO,TX\n2020,3,1\n2021,9,2\n", "MO,TX | 2020: 3 1 | 2021: 9 2"),
        ("HR,IT\n5,1\n4,1\n6,1\n", "HR,IT | 5 1 | 4 1 | 6 1"),
        ("year,AT\n2020,1200000001\n2021,1210000003\n", "AT | 2020: 1200000001 | 2021: 1210000003"),
        ("HR,DE\n0,7\n1,2\n", "DE | 0: 7 | 1: 2"),
        ("YEAR,MO,DY,PS\n2024,1,1,7\n2024,1,2,2\n", "PS | 2024-01-01: 7 | 2024-01-02: 2"),
    ]);
    check(&Options::new().keep("HR"), [("HR,Sales\n20,1\n50,2\n", "HR,Sales | 20 1 | 50 2")]);
}

#[test]
fn a_column_that_tells_repeats_apart_is_named() {
    let meters = "date,meter,v\n2024-01-01,101,1\n2024-01-01,205,1\n2024-01-02,101,1\n2024-01-02,205,1\n";
    check_plain(&[(meters, "!give --place meter if it names places, or --time date+meter if")]);
    assert!(notes(&super::read(&Options::new().repeats(Repeats::Sum), meters).unwrap()).contains("--place meter"));
    let part: &[u8] = b"date,site,v\n2024-01-01,A,1\n2024-01-01,B,2\n";
    assert!(
        saved(&[("a", part), ("b", part)], |paths| Options::new().tables(paths)).unwrap_err().contains("--place site")
    );
}

#[test]
fn files_whose_rewards_have_different_headings_are_noted() {
    let files: [(&str, &[u8]); 2] = [("a", b"date,rain\n2024-01-01,1\n"), ("b", b"date,temp\n2024-01-01,20\n")];
    assert!(notes(&saved(&files, |paths| Options::new().tables(paths)).unwrap()).contains("\"rain\" and \"temp\""));
}
