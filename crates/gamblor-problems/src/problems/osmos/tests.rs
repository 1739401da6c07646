use super::*;
use crate::random::Random;

/// Whether every mote can be absorbed once the operations are done.
fn clears(case: &Case, operations: &[Operation]) -> bool {
    let mut motes = case.motes.clone();
    for &operation in operations {
        match operation {
            Operation::Add(size) => motes.push(size),
            Operation::Remove(size) => _ = motes.remove(motes.iter().position(|&mote| mote == size).unwrap()),
        }
    }
    let mut size = u128::from(case.yours);
    while let Some(at) = motes.iter().position(|&mote| mote > 0 && u128::from(mote) < size) {
        size += u128::from(motes.swap_remove(at));
    }
    motes.is_empty()
}

#[test]
fn every_approach_clears_the_motes_in_as_few_operations_as_the_search() {
    let mut random = Random::new(1);
    for _ in 0..2000 {
        let count = random.number(1..=6);
        let largest = random.magnitude(40);
        let case = Case::new(random.number(1..=5), random.numbers(count, 1..=largest)).unwrap();
        let fewest = SEARCH.answer(&case).operations.len();
        for approach in Case::APPROACHES {
            let operations = approach.solve(&case).unwrap().operations;
            assert!(clears(&case, &operations), "{} on {case}", approach.name);
            assert_eq!(operations.len(), fewest, "{} on {case}", approach.name);
        }
    }
}

#[test]
fn sizes_that_add_up_past_64_bits_do_not_wrap() {
    let case = Case::new(2, vec![10_u64.pow(18); 100]).unwrap();
    let operations = GREEDY.answer(&case).operations;
    assert_eq!(operations.len(), 60);
    assert!(clears(&case, &operations));
}
