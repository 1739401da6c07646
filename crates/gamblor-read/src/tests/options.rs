//! The options that name columns and places, and one file a place.

use super::{Options, check, read, saved, show};
use crate::{Gaps, Missing, PlacesIn};

const SHOPS: &str = "step,North 1 [€],North 2 [€],South [€],Total\n1,1,2,,3\n2,4,5,6,15\n";

#[test]
fn places_are_kept_and_dropped_by_name() {
    let gives = |options: Options, expected: &str| check(&options, [(SHOPS, expected)]);
    gives(Options::new().only("north*").exclude("*2"), "North 1 [€] | 1: 1 | 2: 4");
    gives(Options::new().only("south").only("Total"), "South [€],Total | 1: x 3 | 2: 6 15");
    gives(Options::new().exclude("N*").keep("total"), "South [€],Total | 1: x 3 | 2: 6 15");
    gives(Options::new().only("South").missing(Missing::Zero), "South [€] | 1: 0 | 2: 6");
    gives(Options::new().only("Suoth"), "!--only: there is no place \"Suoth\"; did you mean \"South [€]\"?");
    gives(Options::new().keep("Totl"), "!--keep: there is no row or column \"Totl\"; did you mean \"Total\"?");
    gives(Options::new().exclude("*"), "!no place is left");
    check(&Options::new().keep("Total"), [("step,A\n1,5\n2,6\nTotal,11\n", "A | 1: 5 | 2: 6 | Total: 11")]);
    check(
        &Options::new().exclude("B"),
        [("step,A,B\n1,1,oops\n2,2,3\n", "A | 1: 1 | 2: 2"), ("step,place,value\n1,B,1\n2,A,2\n", "A | 2: 2")],
    );
}

#[test]
fn columns_are_named_where_a_guess_would_not_do() {
    let file = "Tag,Stunde,Halt,ein,aus\n2024-03-13,23,A,1,5\n2024-03-14,0,A,2,6\n";
    let options = Options::new().time("stunde + tag").place("Halt");
    check(&options.clone().value("AUS"), [(file, "A | 2024-03-13T23:00: 5 | 2024-03-14T00:00: 6")]);
    check(&options.clone().value("auss"), [(file, "!--value: there is no column \"auss\"; did you mean \"aus\"?")]);
    check(&options.value("Halt"), [(file, "!must name different columns")]);
    check(&Options::new().time("Runde"), [("Runde,A\n1,5\n2,6\n", "A | 1: 5 | 2: 6")]);
    check(
        &Options::new().places_in(PlacesIn::Rows),
        [
            ("1,2,3\n4,5,6\n", "1,2 | 1 4 | 2 5 | 3 6"),
            ("A,1,2\nB,4,5\n", "A,B | 1 4 | 2 5"),
            ("x,early,late\nA,1,2\n", "A | early: 1 | late: 2"),
        ],
    );
}

#[test]
fn steps_that_are_not_times_are_chosen_by_their_labels() {
    check(
        &Options::new().from("2").to("3"),
        [("step,A\n1,5\n2,6\n3,7\n4,8\n", "A | 2: 6 | 3: 7"), ("5\n6\n7\n8\n", "1 | 2: 6 | 3: 7")],
    );
    check(&Options::new().from("tue"), [("day,A\nMon,5\nTue,6\n", "A | Tue: 6")]);
    check(&Options::new().gaps(Gaps::Closed), [("step,A\n1,5\n2,6\n4,8\n", "A | 1: 5 | 2: 6 | 3: x | 4: 8")]);
}

#[test]
fn several_files_are_one_place_each() {
    let read = |options: Options, files: &[(&str, &[u8])]| {
        saved(files, |paths| options.tables(paths)).map(|table| show(&table))
    };
    let north: (_, &[u8]) =
        ("north.csv", b"Station: North\n\ndate,ind,max,ind\n13-mar-2024,0,1.5,0\n14-mar-2024,0,2,0\n");
    let south: (_, &[u8]) = ("south.tsv", b"date;max\n14.03.2024;3,25\n15.03.2024;4\n");
    let expected = "north,south | 2024-03-13: 1.5 x | 2024-03-14: 2 3.25 | 2024-03-15: x 4";
    assert_eq!(read(Options::new().value("max"), &[north, south]).unwrap(), expected);
    assert!(read(Options::new(), &[north, south]).unwrap_err().contains("--value"));
    assert!(
        read(Options::new().value("max"), &[south, ("south.csv", south.1)])
            .unwrap_err()
            .contains("two files name the place")
    );
    assert!(
        read(Options::new().value("max"), &[south, ("x", b"step,max\n1,2\n")])
            .unwrap_err()
            .contains("not labelled in the way")
    );
    let parts: [(_, &[u8]); 2] = [("a", b"step,town,n\n1,A,1\n1,B,2\n"), ("b", b"step,town,n\n2,B,3\n")];
    assert_eq!(read(Options::new().place("town").value("n"), &parts).unwrap(), "A,B | 1: 1 2 | 2: x 3");
}

#[test]
fn an_infinity_is_closed() {
    let table = read(&Options::new().missing(Missing::Zero), "step,A,B\n1,0.1,-inf\n2,0.2,\n").unwrap();
    assert_eq!(show(&table), "A,B | 1: 0.1 x | 2: 0.2 0");
}
