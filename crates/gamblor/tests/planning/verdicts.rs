//! What `check` says of an illegal plan: the earliest step that breaks a rule, and which rule.

use gamblor::{Edge, Edges, GivenPlan, Labels, Problem, Rules, Shell, Step, Table, Window};

/// The route has a digit for each step's place, or `-` in transit. Windows count steps from 1.
fn verdict(edges: &Edges, rules: Rules, route: &str, windows: &[(usize, usize)]) -> String {
    let mut cells = [[1.0; 6]; 6];
    cells[3][5] = f64::NAN;
    let problem = Problem::new(&Table::from_rows(cells).unwrap(), edges, &rules).unwrap();
    let route = route.chars().map(|place| (place != '-').then(|| place.to_string()));
    let windows = windows.iter().map(|&(first, last)| Window { first: Step(first - 1), last: Step(last - 1) });
    let error = problem.check(&GivenPlan::new(route, windows)).unwrap_err();
    error.message().text(Shell::CommandLine).strip_prefix("the plan is illegal").unwrap().to_owned()
}

fn ferry() -> Edges {
    Edges::list([Edge::new("1", "2").duration(2), Edge::new("1", "2").duration(3)])
}

#[test]
fn a_route_is_blamed_on_the_first_step_that_breaks_a_rule() {
    let line = Edges::line();
    let any = Rules::new;
    let starts = |count: usize| (2..2 + count).fold(any(), |rules, place| rules.start(place.to_string()));
    let cases = [
        (&line, starts(3), "111111", r#"1: it is at "1", but --start demands "2" or "3" or "4""#),
        (&line, starts(5), "111111", r#"1: it is at "1", but --start demands "2" or "3" or "4" or one of 2 more"#),
        (&line, any().end("2"), "111111", r#"6: it is at "1", but --end demands "2""#),
        (&ferry(), any().pin(Step(1), "1"), "1-2222", r#"2: it is in transit, but --pin demands "1""#),
        (&ferry(), any(), "11111-", "6: it is in transit, but a route must end at a place"),
        (&line, any().min_stay(3), "122333", r#"4: it leaves "2" after 2 steps, but --min-stay demands 3"#),
        (&line, any().max_moves(2), "122334", "6: it begins move 3, but --max-moves allows 2"),
        (&line, any(), "113333", r#"3: it moves from "1" to "3" in 1 step, but no edge leads there"#),
        (&ferry(), any(), "112222", r#"3: it moves from "1" to "2" in 1 step, but that takes 2 or 3"#),
        (&ferry(), any(), "11-111", r#"3: it moves from "1" to "1" in 2 steps, but a move ends at a different place"#),
        (
            &line,
            any().hops(2),
            "144444",
            r#"2: it moves from "1" to "4" in 1 step, but --hops allows one step and at most 2 edges"#,
        ),
        (&line, any().end("1").max_moves(0), "111333", "4: it begins move 1, but --max-moves allows 0"),
    ];
    for (edges, rules, route, said) in cases {
        assert_eq!(verdict(edges, rules, route, &[]), format!(" on step {said}"));
    }
    assert_eq!(verdict(&line, any(), "111", &[]), ": its route has 3 steps, but the table has 6");
}

#[test]
fn windows_are_blamed_on_the_first_step_that_breaks_a_rule() {
    let any = || Rules::new().windows(..);
    let cases: [(Rules, &str, &[_], &str); 9] = [
        (any().windows(2), "111111", &[(1, 1), (3, 3), (5, 6)], "5: it begins window 3, but --windows allows 2"),
        (any(), "111111", &[(1, 3), (3, 4)], "3: two windows share this step"),
        (any().rest(3), "111111", &[(1, 1), (4, 4)], "4: a window begins after 2 steps of rest, but --rest demands 3"),
        (any().quota(..=4), "111111", &[(1, 2), (4, 6)], "6: it has played 5 steps, but --quota allows 4"),
        (any().length(..=3), "111111", &[(2, 6)], "5: a window lasts 5 steps, but --length allows 3"),
        (any().length(3..), "111111", &[(2, 3)], "3: a window ends after 2 steps, but --length demands 3"),
        (any(), "111111", &[(5, 7)], "5: a window runs from step 5 to 7, but steps run from 1 to 6"),
        (any(), "1-2222", &[(2, 3)], "2: a window begins in transit"),
        (any().end("1"), "666666", &[(1, 6)], r#"4: it plays at "6", which is closed"#),
    ];
    for (rules, route, windows, said) in cases {
        assert_eq!(verdict(&ferry(), rules, route, windows), format!(" on step {said}"));
    }
}

#[test]
fn a_step_is_given_with_its_label() {
    let table = Table::from_rows([[1, 1]; 2]).unwrap().with_labels(Labels::text(["dawn", "dusk"])).unwrap();
    let problem = Problem::new(&table, &Edges::line(), &Rules::new().end("2")).unwrap();
    let error = problem.check(&GivenPlan::new([Some("1"); 2], [])).unwrap_err();
    assert!(error.message().text(Shell::CommandLine).contains("on step 2 (dusk): "), "{error}");
}

#[test]
fn a_minimum_that_is_missed_is_blamed_on_no_step() {
    let said = |rules, windows| verdict(&Edges::line(), rules, "111111", windows);
    assert_eq!(said(Rules::new().windows(2..), &[(1, 2)]), ": it has 1 window, but --windows demands 2");
    assert_eq!(said(Rules::new().quota(3..), &[(1, 2)]), ": it plays 2 steps, but --quota demands 3");
    assert_eq!(said(Rules::new().length(2), &[]), ": it has no window, but --length demands one");
}
