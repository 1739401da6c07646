use super::synopsis::Synopsis;
use super::*;
use crate::Error;
use crate::approach::Work;
use crate::random::Random;

/// With one-way roads, places where staying is forbidden, and dead ends.
fn tiny_cases() -> impl Iterator<Item = Case> {
    let mut random = Random::new(1);
    (0..1000).filter_map(move |_| {
        let places = random.number(1..=4);
        let steps = random.number(1..=5);
        let row = |random: &mut Random| random.numbers(steps, 0..=6).into_iter().map(|n| n as i64 - 3).collect();
        let wins: Vec<_> = (0..places).map(|_| row(&mut random)).collect();
        let adj: Vec<_> = (0..places).map(|_| (0..places).map(|_| random.one_in(2)).collect()).collect();
        match Case::new(&wins, &adj) {
            Err(Error::NoAnswer(_)) => None,
            case => Some(case.unwrap()),
        }
    })
}

#[test]
fn every_approach_prints_a_legal_plan_that_wins_as_much_as_the_search() {
    for case in tiny_cases() {
        let expected = SEARCH.answer(&case).plan.total();
        for approach in Case::APPROACHES {
            let line = approach.solve(&case).unwrap().to_string();
            let Synopsis { winnings: claimed, days: [n, m, _], path } = Synopsis::read(&line).unwrap();
            let route: Vec<usize> = path.iter().map(|place| place - 1).collect();
            assert!(route[0] == 0 && route.len() == case.steps(), "{line} on {case}");
            assert!(route.windows(2).all(|pair| case.next[pair[0]].contains(&pair[1])), "{line} on {case}");
            let total: i128 = (n..n + m).map(|step| case.rewards[step][route[step]]).sum();
            assert_eq!((claimed, Number::from(total)), (expected, expected), "{} on {case}", approach.name);
        }
    }
}

#[test]
fn pulling_and_pushing_fill_the_same_table() {
    for case in tiny_cases() {
        let mut pulled = Work::default();
        let mut pushed = Work::default();
        let table = approaches::pull(&case, &mut pulled);
        assert_eq!(approaches::push(&case, &mut pushed), table, "{case}");
        let unreachable = table.iter().flatten().filter(|cell| cell.is_none()).count();
        assert_eq!(pulled.count - pushed.count, unreachable as u64, "{case}");
    }
}

#[test]
fn decimals_are_summed_exactly() {
    let case: Case = "wins1 = [0.1, 0.2, -1]\nwins2 = [0, 0.15, -2]".parse().unwrap();
    for approach in Case::APPROACHES {
        assert_eq!(approach.answer(&case).to_string(), "winnings = 0.3, n = 0, m = 2, k = 1, path = [1,1,1]");
    }
}

#[test]
fn any_best_plan_is_right_and_no_other() {
    let case: Case =
        "wins1 = [1, 2, 0]\nwins2 = [0, 2, 0]\nwins3 = [0, 9, 0]\nadj = [[1,1,0],[1,1,1],[0,1,1]]".parse().unwrap();
    let right = PULL.answer(&case).to_string();
    let rescore = |given: &str| case.rescore(&right, given).unwrap();
    assert_eq!(rescore("winnings=3, n=0, m=3, k=0, path=[1, 2, 3]"), Ok(()));
    for (given, reason) in [
        ("winnings = 2, n = 1, m = 1, k = 1, path = [1,1,1]", "its plan wins 2, but the best wins 3"),
        ("winnings = 3, n = 1, m = 1, k = 1, path = [1,1,1]", "it claims 3, but its plan wins 2"),
        ("winnings = 10, n = 0, m = 2, k = 1, path = [1,3,3]", "at place 3 on day 2, but no road leads there from 1"),
        ("winnings = 3, n = 0, m = 2, k = 1, path = [1,1,0]", "at place 0 on day 3"),
        ("winnings = 2, n = 0, m = 2, k = 1, path = [2,2,2]", "begins at place 2, but you are at place 1 on day 1"),
        ("winnings = 3, n = 0, m = 2, k = 1, path = [1,1]", "has length 2, but must have 3"),
        ("winnings = 3, n = 0, m = 2, k = 0, path = [1,1,1]", "n + m + k must be 3"),
        ("3", "not of the form"),
    ] {
        assert!(rescore(given).unwrap_err().contains(reason), "{given}: {:?}", rescore(given));
    }
}

#[test]
fn the_page_gives_the_original_puzzle_and_both_of_its_answers() {
    let case = inputs::original();
    assert_eq!(case.to_string().lines().filter(|line| line.starts_with("wins")).count(), 9);
    assert_eq!(Case::key_part(&PULL.answer(&case).to_string()), "1745");
    assert_eq!(Case::key_part(&mistakes::moving_before_the_first_day(&case).unwrap()), "1759");
    assert!(["1745", "1759"].iter().all(|total| Case::FACTS.page.contains(total)));
}

#[test]
fn the_note_on_a_missing_adj_names_the_roads_that_are_used() {
    let notes = |places: usize| {
        let text: String = (1..=places).map(|place| format!("wins{place} = [1, 2]\n")).collect();
        text.parse::<Case>().unwrap().assumptions().join("; ")
    };
    assert!(notes(9).contains("3×3 grid") && !notes(9).contains("every other"), "{}", notes(9));
    assert_eq!(notes(4), "there is no `adj`, so every place adjoins every other");
    assert!(inputs::original().assumptions().is_empty());
}

#[test]
fn totals_are_drawn_with_the_puzzles_decimals() {
    let case: Case = "wins1 = [0.25, -1]".parse().unwrap();
    assert_eq!([25, -5, -175].map(|total| case.unscaled(total)), ["0.25", "-0.05", "-1.75"]);
}
