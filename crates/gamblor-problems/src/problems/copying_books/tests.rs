use super::*;
use crate::random::Random;

fn tiny_cases() -> impl Iterator<Item = Case> {
    let mut random = Random::new(1);
    (0..2000).map(move |_| {
        let books = random.number(1..=8);
        let thickest = random.magnitude(12);
        Case::new(random.numbers(books, 1..=thickest), random.number(1..=books) as usize).unwrap()
    })
}

#[test]
fn every_approach_gives_the_split_that_the_search_does() {
    for case in tiny_cases() {
        let expected = SEARCH.answer(&case);
        assert_eq!(expected.runs.concat(), case.pages);
        assert_eq!(expected.runs.iter().filter(|run| !run.is_empty()).count(), case.runs);
        for approach in Case::APPROACHES {
            assert_eq!(approach.solve(&case).unwrap(), expected, "{} on {case}", approach.name);
        }
    }
}

#[test]
fn the_witness_proves_that_one_page_less_would_not_do() {
    for case in tiny_cases() {
        let answer = BINARY_SEARCH.answer(&case);
        let largest: u64 = answer.runs.iter().map(|run| run.iter().sum()).max().unwrap();
        let witness = case.witness(&answer);
        assert!(witness.contains(&format!("the largest is {largest}\n")), "{witness}");
        let Some((_, runs)) = witness.split_once(" runs: ") else {
            assert!(case.pages.contains(&largest), "{witness}");
            continue;
        };
        let numbers = |run: &str| run.split(' ').map(|pages| pages.parse().unwrap()).collect();
        let runs: Vec<Vec<u64>> = runs.split(" / ").map(numbers).collect();
        assert!(runs.len() > case.runs && runs.concat() == case.pages, "{witness}");
        assert!(runs.iter().all(|run| run.iter().sum::<u64>() < largest), "{witness}");
        assert!(runs.windows(2).all(|pair| pair[0].iter().sum::<u64>() + pair[1][0] >= largest), "{witness}");
    }
}
