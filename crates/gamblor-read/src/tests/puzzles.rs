//! Puzzle text.

use super::{check_notes, check_plain};

#[test]
fn rows_are_found_among_prose_and_program_text() {
    let expected = "1,2 | 1 -3 | 2 4";
    check_plain(&[
        ("wins1 = [1, 2]\nwins2 = [-3, 4]", expected),
        (
            "Given [1] and win = [<day 1>, …]:\nwins2=[−3,\n  4,];\ncoins = [9]\nlet wins1 = [1, 2]; // first\nall = [wins1, wins2]",
            expected,
        ),
        ("# wins1 = [7, 7]\nwin = [1, # Monday\n 2]\nwin = [-3 4]", expected),
        ("wins1 = np.array([1.0, +2])\nwins2 = vec![-3, 4];", expected),
        ("WINS_0 := [1, 2]\rWINS_1 := [-3, 4]", expected),
    ]);
}

#[test]
fn a_slip_is_reported_with_its_line() {
    check_plain(&[
        ("wins1 = [1, 2]\nwins2 = [3]", "!f, line 2: wins2 has 1 number, but wins1 has 2"),
        ("wins1 = [1,\n5o]", "!line 2: in wins1, \"5o\" is not a number"),
        ("wins1 = [1, 2 3]", "!\"2 3\" is not a number"),
        ("wins1 = [1,, 3]", "!is not a number"),
        ("wins1 = [1, 2]\nwins2 = [3, 4", "!line 2: wins2 has no closing bracket"),
        ("wins1 = [1]\nwins3 = [3]", "!there is a wins3, but no row 2"),
        ("wins1 = [1]\nwins1 = [3]", "!wins1 is given twice"),
        ("wins1 = [1]\nwins2 = [3]\nadj = [[1, 1],\n[1]]", "!line 4: row 2 of adj has 1 number for 2 places"),
        ("wins1 = [1]\nwins2 = [3]\nadj = [[1, 1]]", "!adj has 1 row for 2 places"),
        ("wins1 = [1]\nadj = [[2]]", "!may hold only 0 and 1"),
        ("wins1 = [1]\nadj = [[1]", "!closing bracket is due"),
    ]);
}

#[test]
fn an_array_that_begins_with_no_number_is_passed_over_unless_it_is_needed() {
    check_plain(&[
        ("wins1=[1,2]\nwins2=[O,40]", "!line 2: wins2 does not begin with a number"),
        ("wins1=[1,2]\nwins2=", "!line 2: wins2 does not begin with a number"),
        ("wins1=[1,2]\nadj=[[True]]", "!line 2: adj does not begin with a number"),
    ]);
    check_notes(&[
        ("wins1=[a,b]\nwins1=[1,2]", "1 | 1 | 2", "passed over wins1 on line 1"),
        ("win = [<day 1>, …]\nwins1=[1,2]\nwins = [wins1]", "1 | 1 | 2", ""),
    ]);
}

#[test]
fn a_name_may_have_a_type() {
    check_plain(&[
        ("wins1: list[int] = [1]\nlet wins2: [i32; 1] = [2];", "1,2 | 1 2"),
        ("wins1 = [1]\nadj: list[list[int]] = [[2]]", "!may hold only 0 and 1"),
    ]);
}
