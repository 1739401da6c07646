//! What brute force cannot reach: the calendar, units, and the words of refusals and verdicts.

use std::time::Duration;

use gamblor::{Edges, GivenPlan, Labels, Number, Per, Place, Places, Plan, Problem, Rules, Shell, Step, Table, Window};

/// One place, whose steps last so many minutes from this hour since 1970.
fn series(heading: &str, costs: &[f64], first_hour: i64, minutes: i64, zone: Option<&str>) -> Table {
    let times = (0..costs.len() as i64).map(|step| first_hour * 60 + step * minutes);
    let table = Table::from_rows(costs.iter().map(|&cost| [cost])).unwrap();
    let labels = Labels::times(times, Duration::from_mins(1), zone).unwrap();
    table.with_labels(labels).unwrap().with_places(Places::named([heading]).unwrap()).unwrap()
}

fn problem(table: &Table, rules: Rules) -> Problem {
    Problem::new(table, &Edges::line(), &rules.minimize()).unwrap()
}

/// Checks a plan that plays these steps, counted from 1.
fn check(problem: &Problem, windows: &[(usize, usize)]) -> gamblor::Result<Plan> {
    let windows = windows.iter().map(|&(first, last)| Window { first: Step(first - 1), last: Step(last - 1) });
    problem.check(&GivenPlan::new(vec![Some(Place(0)); problem.table().steps()], windows))
}

fn per(text: &str) -> Rules {
    Rules::new().per(text.parse::<Per>().unwrap())
}

fn power(text: &str) -> Rules {
    Rules::new().power(text.parse().unwrap())
}

fn profile(text: &str) -> Rules {
    Rules::new().profile(text.parse::<gamblor::Profile>().unwrap())
}

fn number(text: &str) -> Number {
    text.parse().unwrap()
}

/// 30 March and 26 October 2024, 00:00 UTC: the days before Europe's clocks changed.
const SPRING: i64 = 475_488;
const AUTUMN: i64 = 480_528;

#[test]
fn periods_follow_the_local_clock_through_its_changes() {
    let cases: [(&str, i64, i64, usize, &[usize]); 8] = [
        ("day", SPRING, 60, 72, &[23, 23, 24, 2]),
        ("day", AUTUMN, 60, 72, &[22, 25, 24, 1]),
        // Clocks skip this time in spring, and show it twice in autumn.
        ("day@02:30", SPRING, 15, 200, &[6, 94, 94, 6]),
        ("day@02:30", AUTUMN, 15, 200, &[2, 96, 100, 2]),
        ("day@07:30", SPRING, 60, 40, &[7, 23, 10]),
        ("week@18:00", SPRING, 60, 240, &[64, 168, 8]),
        ("month", SPRING, 60, 800, &[46, 720, 34]),
        ("6h", SPRING, 60, 15, &[6, 6, 3]),
    ];
    for (period, first, minutes, steps, lengths) in cases {
        let table = series("A", &vec![1.0; steps], first, minutes, Some("Europe/Berlin"));
        let plan = check(&problem(&table, per(period)), &[]).unwrap();
        let found = plan.periods().unwrap().iter().map(|period| period.last.0 + 1 - period.first.0);
        assert_eq!(Vec::from_iter(found), lengths, "{period} from {first}");
    }
}

#[test]
fn a_running_window_ends_with_the_day_before_but_not_with_a_number_of_steps() {
    let table = series("A", &[5.0, 7.0, 1.0], SPRING, 60, None);
    let total = |period: &str, windows| {
        check(&problem(&table, per(period).profile([9, 1]).running(1)), windows).map(|plan| plan.total()).ok()
    };
    assert_eq!((total("day", &[(1, 2)]), total("day", &[(1, 1)])), (Some(52.into()), None));
    assert_eq!((total("day@23:00", &[(1, 1)]), total("3", &[(1, 1)])), (Some(5.into()), Some(5.into())));
}

#[test]
fn a_power_gives_the_same_money_at_any_spacing_and_in_any_unit() {
    for (heading, price, minutes) in [("[€/kWh]", 0.3, 60), ("(€/MWh)", 300.0, 15), ("€/Wh", 0.0003, 20)] {
        let steps = 120 / minutes as usize;
        let table = series(heading, &vec![price; steps], 0, minutes, None);
        let plan = check(&problem(&table, power("7500W").window_cost(1)), &[(1, steps)]).unwrap();
        assert_eq!((plan.total().to_string().as_str(), plan.unit()), ("5.5", Some("€")), "{heading}");
        assert!(plan.total().as_exact().is_some());
        assert_eq!((plan.energy().unwrap(), plan.average().unwrap()), (Some(15.into()), Some(number("0.3"))));
    }
}

#[test]
fn sums_with_weights_are_exact_to_eighteen_places_and_else_doubles() {
    let total = |minutes, rules: Rules| {
        let table = series("€/kWh", &[0.400000001, 0.100000001, 0.200000001, 0.3], 0, minutes, None);
        problem(&table, rules).plan().unwrap().total()
    };
    assert_eq!(total(60, profile("1.000000001,0")).to_string(), "0.100000001100000001");
    assert_eq!(total(60, power("7kW").energy("10kWh".parse().unwrap())), number("1.30000001"));
    let thirds = total(20, power("1kW").quota(1));
    assert!(thirds.as_exact().is_none() && (thirds.to_f64() - 0.100000001 / 3.0).abs() < 1e-16);
    // What 0.1 + 0.2 comes to in doubles takes no fourth step.
    let noisy = power("100W").energy(gamblor::Energy::kilowatt_hours(0.1 + 0.2)).step_cost(1);
    assert!((total(60, noisy).to_f64() - 3.06).abs() < 1e-8);
}

#[test]
fn a_duration_gone_by_is_rounded_down_to_whole_steps() {
    let table = series("A", &[1.0; 3], 0, 60, None);
    for (minutes, weight) in [(1, 1), (60, 2), (119, 2), (120, 3)] {
        let rules = Rules::new().profile([1, 2, 3]).running(Duration::from_mins(minutes));
        let plan = check(&problem(&table, rules), &[(1, 4 - weight)]).unwrap();
        assert_eq!(plan.entries().next().unwrap().unwrap().reward, (weight as u64).into());
    }
}

#[test]
fn a_contradiction_or_a_wrong_value_names_its_options() {
    let timed = series("€/kWh", &[1.0; 4], 0, 60, None);
    let plain = Table::from_rows([[1]; 4]).unwrap();
    let mixed = Table::from_rows([[1, 1]; 4]).unwrap().with_labels(timed.labels().clone()).unwrap();
    let mixed = mixed.with_places(Places::named(["A [€/kWh]", "B"]).unwrap()).unwrap();
    let any = Rules::new;
    let energy = |text: &str| text.parse().unwrap();
    let cases = [
        (&timed, profile("1,2").length(2), "--profile cannot go with --length"),
        (&timed, profile("1kW").power("1kW".parse().unwrap()), "--profile cannot go with --power"),
        (&timed, power("1kW").energy(energy("1kWh")).quota(1), "--energy cannot go with --quota"),
        (&timed, power("1kW").energy(energy("1kWh")).profile([1]), "--energy cannot go with --profile"),
        (&timed, per("2").length(gamblor::Limit::All), "--per cannot go with --length"),
        (&timed, any().running(1).rested(1), "--running cannot go with --rested"),
        (&timed, any().energy(energy("1kWh")), "--energy needs --power"),
        (&timed, any().unit("kWh".parse().unwrap()), "--unit needs --power"),
        (&timed, any().short(gamblor::Short::Skip), "--short needs --per"),
        (&timed, profile("1,-2"), "--profile: -2 is negative"),
        (&timed, profile("1kW,-2W"), "--profile: -2W is negative"),
        (&timed, any().profile([f64::NAN]), "--profile: NaN is out of range"),
        (&timed, any().profile(Vec::<i32>::new()), "--profile: it must have at least one weight"),
        (&timed, power("0kW"), "--power: it is 0kW, but must be above 0"),
        (&timed, power("1kW").energy(energy("-1kWh")), "--energy: -1kWh is negative"),
        (&timed, any().window_cost(-1), "--window-cost: the cost is -1"),
        (
            &timed,
            any().rest("3..2".parse::<gamblor::Limit>().unwrap()),
            "--rest: the minimum, 3, is above the maximum, 2",
        ),
        (&timed, any().rested(0), "--rested: it must be at least 1"),
        (&timed, per("0"), "--per: it must be at least 1"),
        (&plain, per("day"), "--per: the steps are not times"),
        (&plain, power("1kW"), "--power: a power needs evenly spaced times"),
        (&mixed, power("1kW"), "differ on it; give --unit kWh"),
    ];
    for (table, rules, words) in cases {
        let error = Problem::new(table, &Edges::line(), &rules.minimize()).unwrap_err();
        assert!(error.message().text(Shell::CommandLine).contains(words), "{error}");
    }
}

#[test]
fn a_schedule_is_blamed_on_the_first_step_that_breaks_a_rule() {
    let table = Table::from_rows([[1.0], [1.0], [1.0], [1.0], [1.0], [f64::NAN]]).unwrap();
    let any = Rules::new;
    let cases: [(Rules, &[_], &str); 9] = [
        (per("3"), &[(3, 4)], "4: a window goes on into the next period of --per"),
        (per("3"), &[(1, 1), (3, 3)], "3: it begins window 2 in this period, but --windows allows 1"),
        (per("3").quota(2), &[(1, 1), (4, 5)], "3: it plays 1 step in this period, but --quota demands 2"),
        (
            per("3").quota(3).short(gamblor::Short::Skip),
            &[(1, 3), (4, 4)],
            "4: it plays in a period that is passed over",
        ),
        (per("3").rest(1), &[(3, 3), (4, 4)], "4: a window begins after 0 steps of rest, but --rest demands 1"),
        (any().rest(..=3).rested(2), &[(3, 5)], "2: it has rested for 4 steps, but --rest allows 3"),
        (any().rest(..=3), &[(1, 1)], "5: it has rested for 4 steps, but --rest allows 3"),
        (profile("1,1,1").running(2), &[(1, 3)], "2: the running window lasts 5 steps, but --profile allows 3"),
        (any().length(3..).running(2), &[], "1: the running window ends after 2 steps, but --length demands 3"),
    ];
    for (rules, windows, said) in cases {
        let error = check(&problem(&table, rules), windows).unwrap_err();
        assert_eq!(error.message().text(Shell::CommandLine), format!("the plan is illegal on step {said}"));
    }
}

#[test]
fn steps_that_are_played_across_a_boundary_make_two_windows() {
    let problem = problem(&Table::from_rows([[9], [1], [1], [9]]).unwrap(), per("2").length(1));
    let flags = GivenPlan::from_playing([Some(Place(0)); 4], [false, true, true, false]);
    for given in [flags, GivenPlan::parse("place,playing\n1,no\n1,yes\n1,yes\n1,no\n").unwrap()] {
        assert_eq!(problem.check(&given).unwrap().windows().len(), 2);
    }
}

#[test]
fn a_running_windows_past_counts_against_joining_only_that_window() {
    let lengths = |costs: &[f64]| {
        let rules = Rules::new().length(..=3).rest(0).windows(..=9).running(2);
        let plan = problem(&series("A", costs, 0, 60, None), rules).plan().unwrap();
        Vec::from_iter(plan.windows().iter().map(|window| window.length()))
    };
    // It has room for one more step.
    assert_eq!(lengths(&[-1.0, -1.0]), [1, 1]);
    assert_eq!(lengths(&[9.0, -1.0, -1.0, -1.0]), [3]);
}

#[test]
fn prices_that_are_still_blank_make_a_plan_incomplete() {
    let is_incomplete = |last_prices: [&str; 2], hours: &str| {
        let [two, three] = last_prices;
        let file = format!("time,price\n2025-03-04 01:00,3\n2025-03-04 02:00,{two}\n2025-03-04 03:00,{three}\n");
        let options = gamblor::read::Options::new().until("2025-03-04 04:00").hours(hours);
        problem(&options.tables_in_memory(&[("prices", file)]).unwrap(), Rules::new().quota(1)).is_incomplete()
    };
    assert!(is_incomplete(["1", ""], "00:00..06:00"));
    assert!(is_incomplete(["", "1"], "00:00..03:00"));
    assert!(!is_incomplete(["", "1"], "00:00..06:00"));
    assert!(!is_incomplete(["1", ""], "00:00..03:00"));
}
