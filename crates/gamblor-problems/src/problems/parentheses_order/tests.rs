use super::*;
use crate::Whole;
use crate::random::Random;

/// Every balanced string, found by sifting all strings.
fn sorted_strings(pairs: usize) -> Vec<String> {
    let spell = |bits: u32| (0..2 * pairs).map(|at| if bits >> at & 1 == 0 { '(' } else { ')' }).collect();
    let balanced = |string: &String| (0..pairs).fold(string.clone(), |rest, _| rest.replace("()", "")).is_empty();
    let mut strings: Vec<String> = (0..1 << (2 * pairs)).map(spell).filter(balanced).collect();
    strings.sort();
    strings
}

#[test]
fn every_approach_gives_each_string_of_the_sorted_list_and_no_more() {
    for pairs in 1..=6 {
        let strings = sorted_strings(pairs);
        for index in 0..strings.len() + 2 {
            let case = Case::new(pairs, index as u64 + 1).unwrap();
            for approach in Case::APPROACHES {
                assert_eq!(approach.solve(&case).unwrap().string.as_ref(), strings.get(index), "{}", approach.name);
            }
        }
    }
}

#[test]
fn the_formula_agrees_with_the_table_past_64_bits() {
    let mut random = Random::new(1);
    let long_rank = Case::new(150, "7".repeat(80).parse::<Whole>().unwrap()).unwrap();
    for case in (0..50).map(|_| Case::random(Size::Large, &mut random)).chain([long_rank]) {
        assert_eq!(FORMULA.answer(&case), TABLE.answer(&case), "{case}");
    }
}

#[test]
fn each_count_in_the_witness_is_that_of_the_list() {
    let strings = sorted_strings(5);
    for (string, rank) in strings.iter().zip(1_u64..) {
        let case = Case::new(5, rank).unwrap();
        let witness = case.witness(&FORMULA.answer(&case));
        assert_eq!(witness.lines().count(), 11);
        for (at, line) in witness.lines().skip(1).enumerate() {
            let count = strings.iter().filter(|other| other.starts_with(&format!("{}(", &string[..at]))).count();
            assert!(line.starts_with(&string[at..=at]) && line.ends_with(&format!(": {count}")), "{witness}");
        }
    }
}
