//! Saved plans, through the library alone.

use gamblor::{Edges, GivenPlan, Places, Problem, Rules, Table, write};

fn problem() -> Problem {
    let table = Table::from_rows([[5, 1], [1, 7]]).unwrap().with_places(Places::named(["=A", "B"]).unwrap());
    Problem::new(&table.unwrap(), &Edges::line(), &Rules::new()).unwrap()
}

#[test]
fn a_name_that_csv_guards_reads_back() {
    let mut saved = Vec::new();
    write::csv(&problem().plan().unwrap(), &mut saved).unwrap();
    let given = GivenPlan::parse(str::from_utf8(&saved).unwrap()).unwrap();
    assert_eq!(problem().check(&given).unwrap().total(), 12.into());
}

#[test]
fn steps_count_from_0_or_1_and_skip_nothing() {
    let parses = |first, second| GivenPlan::parse(&format!("step,place,playing\n{first},B,1\n{second},B,1")).is_ok();
    assert!(parses(0, 1) && parses(1, 2));
    assert!(!parses(0, 2) && !parses(1, 1) && !parses(1, 0) && !parses(2, 3));
}

#[test]
fn an_unknown_place_is_reported_with_its_file() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, "place,playing\nB,yes\nZ,yes\n").unwrap();
    let said = problem().check(&GivenPlan::read(&file).unwrap()).unwrap_err().to_string();
    assert!(said.starts_with(&format!("{}, step 1: ", file.path().display())), "{said}");
}

#[test]
fn an_illegal_move_is_blamed_on_the_step_after_it_leaves() {
    let table = Table::from_rows([[1, 1, 1]; 4]).unwrap();
    let given = GivenPlan::parse("place,playing\n1,no\n1,no\n3,no\n3,no\n").unwrap();
    let error = Problem::new(&table, &Edges::line(), &Rules::new()).unwrap().check(&given).unwrap_err();
    assert!(error.to_string().starts_with("the plan is illegal on step 2: it moves"), "{error}");
}
