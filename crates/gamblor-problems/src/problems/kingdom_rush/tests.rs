use super::*;
use crate::random::Random;

fn replay(case: &Case, plays: &[Play]) {
    let mut ratings = vec![0; case.levels.len()];
    for &Play { level, rating } in plays {
        let needed = if rating == 1 { case.levels[level].a } else { case.levels[level].b };
        assert!(ratings.iter().sum::<u64>() >= needed && ratings[level] < rating.into(), "{plays:?} on {case}");
        ratings[level] = rating.into();
    }
    assert!(ratings.iter().all(|&rating| rating == 2), "{plays:?} on {case}");
}

fn agree(case: &Case, approaches: &[Approach<Case, Answer>]) {
    let expected = approaches[0].answer(case).to_string();
    for approach in approaches {
        let answer = approach.solve(case).unwrap();
        assert_eq!(answer.to_string(), expected, "{} on {case}", approach.name);
        answer.plays.inspect(|plays| replay(case, plays));
    }
}

#[test]
fn every_approach_finds_a_legal_order_as_short_as_the_search_does() {
    let mut random = Random::new(1);
    for _ in 0..2000 {
        let count = random.number(1..=4);
        let level = |_| {
            let b = random.number(0..=2 * count);
            (random.number(0..=b / 2), b)
        };
        agree(&Case::new((0..count).map(level)).unwrap(), Case::APPROACHES);
    }
}

#[test]
fn the_quick_approaches_agree_on_games_too_long_to_search() {
    let mut random = Random::new(2);
    (0..200).for_each(|_| agree(&Case::random(Size::Small, &mut random), &[MEMOISED, SCAN, HEAP]));
    (0..3).for_each(|_| agree(&Case::random(Size::Large, &mut random), &[SCAN, HEAP]));
}

#[test]
fn the_search_takes_small_games_that_have_billions_of_orders() {
    agree(&Case::new((0..10).map(|level| (0, level))).unwrap(), &[HEAP, SEARCH]);
    let input = crate::Problem::named("kingdom-rush").unwrap().generate(Size::Small, 0);
    assert!(input.solve("search").unwrap().agrees_with(&input.solve("heap").unwrap()));
}

#[test]
fn a_lost_game_says_where_play_stops() {
    let case = Case::new([(0, 1), (2, 5), (4, 4)]).unwrap();
    assert_eq!(
        case.witness(&HEAP.answer(&case)),
        "everything within reach brings the stars to 3, and the next needs 4"
    );
}
