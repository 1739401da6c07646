use super::*;
use crate::Whole;
use crate::arithmetic::MODULUS;

#[test]
fn every_approach_agrees_with_the_recursion() {
    for case in (0..=20).flat_map(|n| [Case::new(n), Case::exact(n).unwrap()]) {
        for approach in Case::APPROACHES {
            assert_eq!(approach.solve(&case).unwrap(), RECURSION.answer(&case), "{} on {case}", approach.name);
        }
    }
}

#[test]
fn remainders_are_those_of_the_whole_numbers() {
    for n in 0..300 {
        let whole = BOTTOM_UP.answer(&Case::exact(n).unwrap());
        for approach in &Case::APPROACHES[1..] {
            assert_eq!(approach.answer(&Case::exact(n).unwrap()), whole);
            assert_eq!(approach.answer(&Case::new(n)), Whole::from(&whole.0 % MODULUS));
        }
    }
}

#[test]
fn a_deep_memo_needs_no_stack() {
    assert_eq!(MEMOISED.solve(&Case::new(500_000)), DOUBLING.solve(&Case::new(500_000)));
}

#[test]
fn each_doubling_step_states_true_values() {
    let case = Case::new(1000);
    let witness = case.witness(&DOUBLING.answer(&case));
    let claims: Vec<_> = witness.split("F(").skip(1).map(|claim| claim.split_once(") = ").unwrap()).collect();
    assert_eq!(claims[claims.len() - 2].0, "1000");
    for (k, value) in claims {
        let value = value.split([',', '\n']).next().unwrap();
        assert_eq!(BOTTOM_UP.answer(&Case::new(k.parse().unwrap())).to_string(), value);
    }
}
