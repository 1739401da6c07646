use super::*;
use crate::Error;
use crate::random::Random;

fn random_case(random: &mut Random, largest: u64, target: u64) -> Case {
    let count = random.number(1..=4);
    Case::new(random.numbers(count, 1..=largest), random.number(0..=target)).unwrap()
}

fn agree(case: &Case, approaches: &[Approach<Case, Answer>]) {
    let expected = approaches[0].answer(case).to_string();
    for approach in approaches {
        let answer = approach.solve(case).unwrap();
        assert_eq!(answer.to_string(), expected, "{} on {case}", approach.name);
        if let Some(purse) = answer.coins {
            assert!(purse.iter().all(|(coin, &count)| case.coins.contains(coin) && count > 0), "{case}");
            assert_eq!(purse.iter().map(|(coin, count)| coin * count).sum::<u64>(), case.target, "{case}");
        }
    }
}

#[test]
fn every_approach_pays_the_target_with_as_few_coins_as_the_recursion() {
    let mut random = Random::new(1);
    (0..1000).for_each(|_| agree(&random_case(&mut random, 6, 14), Case::APPROACHES));
}

#[test]
fn residues_agree_with_the_table_on_both_sides_of_the_square() {
    let mut random = Random::new(2);
    (0..1000).for_each(|_| agree(&random_case(&mut random, 14, 300), &[BOTTOM_UP, MEMOISED, RESIDUES]));
}

#[test]
fn a_deep_amount_needs_no_stack() {
    let case = Case::new(vec![1], 300_000).unwrap();
    agree(&case, &[BOTTOM_UP, MEMOISED, RESIDUES]);
    assert!(matches!(RECURSION.solve(&case), Err(Error::Refused { .. })));
}

#[test]
fn the_amount_on_which_greedy_fails_is_the_smallest() {
    let mut random = Random::new(3);
    for _ in 0..200 {
        let case = random_case(&mut random, 12, 0);
        let fails = |&target: &u64| {
            let case = Case { target, ..case.clone() };
            greedy::greedy(&case.usable(), target).to_string() != BOTTOM_UP.answer(&case).to_string()
        };
        let expected =
            (0..80).find(fails).map_or("never fails with".to_owned(), |amount| format!("fails on {amount}:"));
        assert!(greedy::verdict(&case).contains(&expected), "{case}");
    }
}
