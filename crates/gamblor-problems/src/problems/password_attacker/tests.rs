use dashu_int::UBig;

use super::*;
use crate::Whole;

#[test]
fn every_approach_agrees_with_the_enumeration() {
    for (symbols, length) in (1..=6).flat_map(|length| (1..=length).map(move |symbols| (symbols, length))) {
        for case in [Case::new(symbols, length).unwrap(), Case::exact(symbols, length).unwrap()] {
            for approach in Case::APPROACHES {
                assert_eq!(approach.solve(&case).unwrap(), ENUMERATION.answer(&case), "{} on {case}", approach.name);
            }
        }
    }
}

#[test]
fn the_factors_are_the_factorial_and_the_stirling_number() {
    let mut row = vec![UBig::ONE];
    for length in 1..=30 {
        row.push(UBig::ZERO);
        row = (0..=length).map(|k| if k == 0 { UBig::ZERO } else { &row[k] * k + &row[k - 1] }).collect();
        for (symbols, stirling) in (0..).zip(&row).skip(1) {
            let orders: UBig = (1..=symbols).map(UBig::from).product();
            let wholes = [&orders * stirling, orders, stirling.clone()];
            for approach in [MEMOISED, INCLUSION_EXCLUSION] {
                let parts = |case: Result<Case, Error>| {
                    let Answer { passwords, orders, stirling } = approach.answer(&case.unwrap());
                    [passwords.0, orders.0, stirling.0]
                };
                assert_eq!(parts(Case::exact(symbols, length as u64)), wholes);
                assert_eq!(parts(Case::new(symbols, length as u64)), wholes.clone().map(|n| UBig::from(n % MODULUS)));
            }
        }
    }
}

#[test]
fn a_long_password_needs_no_stack() {
    let case = Case::new(2, 200_000).unwrap();
    assert_eq!(MEMOISED.solve(&case), INCLUSION_EXCLUSION.solve(&case));
    assert!(RECURSION.solve(&Case::new(1, 200_000).unwrap()).unwrap_err().to_string().contains("calls deep"));
}

#[test]
fn lengths_that_differ_by_the_period_of_powers_agree() {
    let count = |length| INCLUSION_EXCLUSION.answer(&Case::new(3, length).unwrap()).passwords;
    assert_eq!(count(4 + 999_999_937 * (MODULUS - 1)), Whole::from(36));
}
