//! What is said when no plan is legal, or when the answer may surprise.

use gamblor::{Edge, Edges, Limit, Per, Problem, Rules, Shell, Step, Table};

use crate::sample::{Sample, seeds};

fn reason(problem: &Problem) -> String {
    problem.plan().unwrap_err().message().text(Shell::CommandLine).to_owned()
}

/// The sample with only the rules whose spellings `keeps` accepts.
fn keeping(sample: &Sample, keeps: impl Fn(&str) -> bool) -> Sample {
    let pin = |&(step, place): &(usize, usize)| keeps(&format!("--pin {}={}", step + 1, place + 1));
    // Dropping the quota would also bring back the default of one window, which blocks nothing by itself.
    let windows = sample.windows.filter(|_| keeps("--windows"));
    Sample {
        start: if keeps("--start") { sample.start.clone() } else { Vec::new() },
        end: if keeps("--end") { sample.end.clone() } else { Vec::new() },
        pins: sample.pins.iter().copied().filter(pin).collect(),
        length: sample.length.filter(|_| keeps("--length")),
        quota: sample.quota.filter(|_| keeps("--quota")),
        rest: sample.rest.filter(|&rest| rest == 0 || keeps("--rest")),
        min_stay: if keeps("--min-stay") { sample.min_stay } else { 1 },
        max_moves: sample.max_moves.filter(|_| keeps("--max-moves")),
        windows,
        ..sample.clone()
    }
}

#[test]
fn the_rules_that_are_named_block_every_plan_and_none_can_be_dropped() {
    let mut blocked = 0;
    for (_, mut rng) in seeds(700) {
        let sample = Sample::random(&mut rng);
        if sample.best(|_| true).is_some() {
            continue;
        }
        let said = reason(&sample.problem());
        assert_eq!(keeping(&sample, |rule| said.contains(rule)).best(|_| true), None, "{said} for {sample:?}");
        let pins = sample.pins.iter().map(|(step, place)| format!("--pin {}={}", step + 1, place + 1));
        let others = ["start", "end", "length", "quota", "windows", "rest", "min-stay", "max-moves"]
            .map(|name| format!("--{name}"));
        for dropped in pins.chain(others).filter(|rule| said.contains(rule)) {
            let rest = keeping(&sample, |rule| said.contains(rule) && rule != dropped);
            assert!(rest.best(|_| true).is_some(), "{dropped} is not needed in: {said} for {sample:?}");
        }
        blocked += 1;
    }
    assert!(blocked > 100, "only {blocked} samples have no legal plan");
}

#[test]
fn each_kind_of_block_is_put_in_its_own_words() {
    let closed = f64::NAN;
    let table = Table::from_rows([[1.0; 5], [1.0; 5], [closed; 5], [1.0; 5]]).unwrap();
    let slow = Edges::list([Edge::new("1", "2").duration(7), Edge::new("4", "5")]);
    let cases = [
        (
            Edges::line(),
            Rules::new().start("1").end("5"),
            "no route reaches 5 by step 4: the start, 1, is 4 moves away (--start 1 and --end 5)",
        ),
        (
            Edges::line(),
            Rules::new().start("1").start("2").pin(Step(1), "4"),
            "no route reaches 4 by step 2: the nearest start is 2 moves away (--start 1 --start 2 and --pin 2=4)",
        ),
        (
            Edges::line(),
            Rules::new().hops(2).pin(Step(2), "1").end("5"),
            "no route reaches 5 by step 4: 1, where it is on step 3, is 2 moves away (--pin 3=1 and --end 5)",
        ),
        (
            slow.clone(),
            Rules::new().start("1").end("2"),
            "no route reaches 2 by step 4: the start, 1, is 7 steps away (--start 1 and --end 2)",
        ),
        (
            slow,
            Rules::new().start("1").end("5"),
            "no route reaches 5 by step 4: the start, 1, has no way there (--start 1 and --end 5)",
        ),
        (
            Edges::line(),
            Rules::new().start("1").end("4").min_stay(2),
            "--start 1, --end 4 and --min-stay 2 cannot hold together in 4 steps, though any 2 of them can",
        ),
        (
            Edges::complete(),
            Rules::new().start("1").pin(Step(0), "2"),
            "--start 1 and --pin 1=2 put the route in two places on step 1",
        ),
        (
            Edges::line(),
            Rules::new().length(usize::MAX).min_stay(2),
            &format!("--length {0} needs {0} steps, but there are only 4", usize::MAX),
        ),
        (
            Edges::line(),
            Rules::new().length(Limit::All),
            "--length all needs a window of 4 steps, but on every route a closed cell cuts it short",
        ),
        (
            Edges::line(),
            Rules::new().quota(4),
            "--quota 4 needs 4 steps of play, but no route passes that many open cells",
        ),
        (
            Edges::line(),
            Rules::new().windows(3..),
            "--windows 3.. needs more windows than the open cells of 4 steps leave room for",
        ),
        (
            Edges::line(),
            Rules::new().windows(2..).rest(3),
            "--windows 2.. and --rest 3 cannot hold together in 4 steps, though either can alone",
        ),
        (
            Edges::line(),
            Rules::new().start("1").end("2").max_moves(0),
            "--start 1, --end 2 and --max-moves 0 cannot hold together in 4 steps, though any 2 of them can",
        ),
    ];
    for (edges, rules, why) in cases {
        assert_eq!(reason(&Problem::new(&table, &edges, &rules).unwrap()), format!("no plan is legal: {why}"));
    }
}

#[test]
fn distance_is_not_blamed_where_there_is_time_to_arrive() {
    let swapping = gamblor::read::puzzle("wins1 = [1, 1, 1]\nwins2 = [1, 1, 1]\nadj = [[0, 1], [1, 0]]").unwrap();
    let said = reason(&Problem::new(&swapping, &Edges::implied(), &Rules::new().start("1").end("2")).unwrap());
    assert!(said.contains("--start 1 and --end 2 cannot hold together"), "{said}");
}

#[test]
fn answers_that_may_surprise_come_with_a_note() {
    let notes = |reward: i32, edges: Edges, rules: Rules| {
        let plan = Problem::new(&Table::from_rows([[reward; 2]; 3]).unwrap(), &edges, &rules).unwrap().plan().unwrap();
        plan.notes().iter().map(|note| note.text(Shell::CommandLine)).collect::<Vec<_>>().join("\n")
    };
    let slow = || Edges::list([Edge::new("1", "2").duration(2)]);
    assert!(notes(-1, Edges::line(), Rules::new()).contains("--length, --windows or --quota"));
    assert!(notes(1, Edges::line(), Rules::new().length(2).alternatives(3)).starts_with("0 alternatives of the 3"));
    assert_eq!(notes(-1, Edges::line(), Rules::new().windows(0)), "");
    assert_eq!(notes(1, slow(), Rules::new().length(3)), "");
    assert_eq!(notes(1, slow(), Rules::new().minimize().length(3).quota(3)), "");
    assert_eq!(notes(1, Edges::line(), Rules::new().minimize().length(1).alternatives(2)), "");
}

#[test]
fn travel_that_would_pass_for_work_is_refused() {
    let slow = Edges::list([Edge::new("1", "2").duration(2)]);
    let error = Problem::new(&Table::from_rows([[1; 2]; 3]).unwrap(), &slow, &Rules::new().minimize().length(3));
    assert!(error.unwrap_err().message().text(Shell::CommandLine).contains("give --quota 3 --windows 1"));
}

#[test]
fn with_nothing_left_to_do_a_running_window_may_end_early() {
    let rules = Rules::new().length(3).running(1).quota(0);
    let plan = Problem::new(&Table::from_rows([[1]; 6]).unwrap(), &Edges::line(), &rules).unwrap().plan().unwrap();
    assert_eq!(plan.windows(), []);
}

#[test]
fn a_running_window_and_a_period_that_is_passed_over_are_named() {
    let table = Table::from_rows([[1]; 6]).unwrap();
    let said = |rules: Rules| reason(&Problem::new(&table, &Edges::line(), &rules).unwrap());
    let cases = [
        (Rules::new().windows(0).running(1), "--windows 0 and --running 1 cannot hold together"),
        (
            Rules::new().per(Per::Every(4.into())).quota(3).short(gamblor::Short::Skip).rest(..=1),
            "periods that are passed over force",
        ),
        (
            Rules::new().per(Per::Every(4.into())).quota(3),
            "in the period from step 5, --quota 3 needs 3 steps, but there are only 2",
        ),
    ];
    for (rules, expected) in cases {
        assert!(said(rules.clone()).contains(expected), "{}", said(rules));
    }
}

#[test]
fn the_default_of_one_window_is_named_where_a_longest_rest_needs_more() {
    let table = Table::from_rows([[1]; 8]).unwrap();
    let rules = Rules::new().length(..=2).rest(..=1);
    let said = reason(&Problem::new(&table, &Edges::line(), &rules).unwrap());
    assert!(said.contains("--length ..2, the default --windows 1 and --rest ..1 cannot hold together"), "{said}");
}
