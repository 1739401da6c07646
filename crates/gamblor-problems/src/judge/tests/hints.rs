use super::{judged, mistaken, right};
use crate::{Input, Problem, Size};

fn hints(name: &str, function: impl FnMut(&Input) -> Option<String>) -> String {
    judged(Problem::named(name).unwrap(), Size::Large, 0, function).failure.unwrap().hints.concat()
}

#[test]
fn a_slow_program_is_told_which_sizes_passed_and_which_hint_to_read() {
    let hint = hints("fibonacci", |input| Some(input.solve("bottom-up").ok()?.output()));
    assert!(hint.contains("passed the small inputs, and ran out of time on a large one"), "{hint}");
    assert!(hint.contains("`gamblor explain fibonacci --hint 3`"), "{hint}");
}

#[test]
fn right_answers_in_the_wrong_form_are_named_as_such() {
    let reformed = |change: fn(String) -> String| hints("hex", |input| Some(change(right(input))));
    assert!(reformed(|output| output.replace("Case #1: ", "")).contains("must follow `Case #x: `"));
    assert!(reformed(|output| output.replace("#1", "#0")).contains("numbered from 1"));
    assert!(reformed(|output| output.to_uppercase()).contains("Only capitals"));
    assert!(reformed(|output| format!("Enter the board: {output}")).contains("nothing but the answers"));
    assert!(reformed(|_| String::new()).contains("printed nothing"));
}

#[test]
fn a_program_that_matches_a_mistake_by_chance_gets_no_hint() {
    assert_eq!(hints("coin-change", |_| Some("-1".to_owned())), "");
}

#[test]
fn a_right_total_on_a_wrong_route_is_blamed_on_no_mistake_in_the_total() {
    assert_eq!(hints("gamblor", |input| Some(right(input).replace("[1", "[7"))), "");
}

#[test]
fn a_failure_that_needs_two_cases_keeps_two() {
    let stale = |input: &Input| Some(right(&input.with(vec![input.cases[0].clone(); input.cases.len()])));
    let failure = judged(Problem::named("osmos").unwrap(), Size::Small, 0, stale).failure.unwrap();
    assert!(failure.input.starts_with("2\n") && failure.hints[0].contains("left over"), "{failure}");
}

#[test]
fn a_path_that_stops_early_or_counts_from_zero_is_told_so() {
    let stops_early = |input: &Input| {
        let line = right(input);
        let left_over: usize = line.split_once("k = ")?.1.split_once(',')?.0.parse().ok()?;
        Some(format!("{}]", line.trim_end().trim_end_matches(']').rsplitn(left_over + 1, ',').last()?))
    };
    assert!(hints("gamblor", stops_early).contains("on every day, played or not"));
    assert!(hints("gamblor", |input| Some(right(input).replace("[1", "[0"))).contains("numbered from 1"));
}

#[test]
fn a_pitfall_is_named_only_to_a_program_that_passes_the_case_without_it() {
    let unless = |fails: fn(&str) -> bool| {
        move |input: &Input| Some(if fails(&input.to_string()) { "x".into() } else { right(input) })
    };
    assert!(hints("coin-change", unless(|text| !text.contains(' '))).contains("one bare amount"));
    assert_eq!(hints("coin-change", unless(|text| text.trim() == "30" || text.contains("4 30\n"))), "");
    let many_pairs =
        |text: &str| text.lines().skip(1).any(|line| line.split(' ').next().unwrap().parse::<u8>().unwrap() > 36);
    assert!(hints("parentheses-order", unless(many_pairs)).contains("overflow 64 bits"));
}

#[test]
fn overflow_is_blamed_only_where_the_number_shows_it() {
    let spoilt = |spoil: fn(i64) -> i64| {
        hints("fibonacci", |input| {
            let answer: i64 = right(input).trim().parse().ok()?;
            Some(if answer > 1 << 24 { spoil(answer) } else { answer }.to_string())
        })
    };
    assert_eq!(spoilt(|answer| answer + 3), "");
    assert!(spoilt(|answer| answer + (1 << 32)).contains("cut to 32 or 64 bits"));
    assert!(spoilt(|answer| -answer).contains("far below 0"));
    let sentinel = |input: &Input| Some(right(input).replace("-1", "9223372036854775807"));
    assert!(hints("coin-change", sentinel).contains("limit of a type"));
}

#[test]
fn greed_is_mentioned_only_to_a_greedy_program() {
    let problem = Problem::named("coin-change").unwrap();
    for (mistake, hint) in (problem.mistakes)().into_iter().enumerate().take(3) {
        let report = judged(problem, Size::Small, 0, |input| mistaken(input, mistake)).to_string();
        assert_eq!(report.contains("greedy"), hint.starts_with("Taking the largest coin"), "{report}");
    }
}

#[test]
fn sums_of_pages_that_overflow_are_named_however_the_program_then_fails() {
    for (limit, outcome) in [(1 << 31, Some("1 / 2")), (1 << 30, Some("")), (1 << 30, None)] {
        let hint = hints("copying-books", |input| {
            let sum_of = |case: String| case.split_whitespace().skip(2).flat_map(str::parse::<u64>).sum::<u64>();
            let overflows = input.cases.iter().any(|case| sum_of(case.to_string()) >= limit);
            if overflows { outcome.map(|output| format!("{output} /")) } else { Some(right(input)) }
        });
        assert!(hint.contains("does not fit in 32 bits"), "{outcome:?}: {hint}");
    }
}
