//! Saved plans, through the library alone.

use gamblor::{Edge, Edges, GivenPlan, Place, Places, Problem, Rules, Table, write};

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
fn json_reads_back_whole_or_as_its_route_and_a_later_version_is_refused() {
    let mut saved = Vec::new();
    write::json(&problem().plan().unwrap(), &mut saved).unwrap();
    let saved = String::from_utf8(saved).unwrap();
    for text in [&saved, r#"[{"place": "=A", "playing": true}, {"place": "B", "playing": true}]"#] {
        assert_eq!(problem().check(&GivenPlan::parse(text).unwrap()).unwrap().total(), 12.into());
    }
    let error = GivenPlan::parse(&saved.replace(r#""version": 1"#, r#""version": 2"#)).unwrap_err();
    assert!(error.to_string().contains("upgrade it to read version 2"), "{error}");
}

#[test]
fn a_window_ends_where_play_pauses_or_its_number_changes() {
    let table = Table::from_rows([[1]; 4]).unwrap();
    let problem = Problem::new(&table, &Edges::line(), &Rules::new().windows(..).rest(0)).unwrap();
    let windows = |saved: &str| {
        let plan = problem.check(&GivenPlan::parse(saved).unwrap()).unwrap();
        Vec::from_iter(plan.windows().iter().map(|window| (window.first.0, window.last.0)))
    };
    assert_eq!(windows("place,playing\n1,1\n1,1\n1,0\n1,1\n"), [(0, 1), (3, 3)]);
    assert_eq!(windows("place,window\n1,1\n1,2\n1,\n1,2\n"), [(0, 0), (1, 1), (3, 3)]);
}

#[test]
fn playing_that_disagrees_with_window_is_noted() {
    let notes = |playing| {
        let given = GivenPlan::parse(&format!("place,playing,window\nB,yes,1\nB,{playing},1\n")).unwrap();
        problem().check(&given).unwrap().notes().iter().map(ToString::to_string).collect::<String>()
    };
    assert_eq!(notes("yes"), "");
    assert!(notes("no").contains("disagree, first on step 1"));
}

#[test]
fn a_place_or_a_cell_past_the_last_is_refused() {
    let error = problem().check(&GivenPlan::new([Some(Place(2)); 2], [])).unwrap_err();
    assert!(error.to_string().ends_with("there is no place 2: they run from 0 to 1"), "{error}");
    assert!(GivenPlan::parse("place,playing\nB,yes,\n").is_ok());
    let error = GivenPlan::parse("place,playing\nB,yes,7\n").unwrap_err();
    assert_eq!(error.to_string(), "line 2: the row has 3 cells, but the header has 2");
}

#[test]
fn steps_count_from_0_or_1_and_skip_nothing() {
    let parses = |first, second| GivenPlan::parse(&format!("step,place,playing\n{first},B,1\n{second},B,1")).is_ok();
    assert!(parses(0, 1) && parses(1, 2));
    assert!(!parses(0, 2) && !parses(1, 1) && !parses(1, 0) && !parses(2, 3));
}

#[test]
fn a_plan_that_counts_from_0_is_noted_where_places_count_from_1() {
    let table = Table::from_rows([[5, 1]]).unwrap().with_places(Places::numbered(2, 1)).unwrap();
    let problem = Problem::new(&table, &Edges::line(), &Rules::new()).unwrap();
    let notes = |step| {
        problem.check(&GivenPlan::parse(&format!("step,place,playing\n{step},1,1")).unwrap()).unwrap().notes().len()
    };
    assert_eq!((notes(0), notes(1)), (1, 0));
}

#[test]
fn a_plan_survives_pandas_r_and_a_german_spreadsheet() {
    let table = Table::from_rows([[5, 1], [1, 1], [1, 7]]).unwrap();
    let ferry = Edges::list([Edge::new(Place(0), Place(1)).duration(2)]);
    let problem = Problem::new(&table, &ferry, &Rules::new()).unwrap();
    for saved in [
        "place,playing,window\n1.0,True,1.0\n,True,1.0\n2.0,True,1.0\n",
        "\"place\",\"playing\",\"window\"\n1,TRUE,1\nNA,TRUE,1\n2,TRUE,1\n",
        "place;playing;window\n1;WAHR;1\n;WAHR;1\n2;WAHR;1\n",
    ] {
        assert_eq!(problem.check(&GivenPlan::parse(saved).unwrap()).unwrap().total(), 12.into(), "{saved}");
    }
}

#[test]
fn a_plan_that_leaves_its_windows_in_doubt_is_refused() {
    let said = |saved| GivenPlan::parse(saved).unwrap_err().to_string();
    assert!(said("place;playing;window\nA;WAHR;\n").contains("`playing` is \"WAHR\""));
    assert!(said("place,window\nA,1\nA,0\n").starts_with("line 3: window 0 follows window 1"));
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
