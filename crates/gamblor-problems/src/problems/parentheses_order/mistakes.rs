use dashu_int::UBig;

use super::approaches::{by_formula, unrank};
use super::{Case, FORMULA};
use crate::definition::Mistake;

pub(super) const OVERFLOW: &str =
    "The counts overflow 64 bits from about n = 36. A count above the largest k can be capped there.";

pub(super) const ALL: &[Mistake<Case>] = &[
    Mistake {
        hint: "That is the string after the right one. k counts from 1.",
        answer: |case| Some(at_rank(case, &case.rank + 1_u8)),
    },
    Mistake {
        hint: "When k equals the number of strings, the answer is the last of them. Check for >= where > is meant.",
        answer: |case| {
            let is_last = case.rank == by_formula()(case.pairs, case.pairs);
            Some(at_rank(case, &case.rank + u8::from(is_last)))
        },
    },
    Mistake {
        hint: "That is the k-th string from the end. `(` comes before `)`.",
        answer: |case| {
            let total = by_formula()(case.pairs, case.pairs);
            Some(at_rank(case, if case.rank > total { case.rank.clone() } else { total + 1_u8 - &case.rank }))
        },
    },
    Mistake {
        hint: OVERFLOW,
        answer: |case| counting(case, |count| (((count & u64::MAX) as i64).max(0) as u64).into()),
    },
    Mistake { hint: OVERFLOW, answer: |case| counting(case, |count| (count & u64::MAX).into()) },
    Mistake {
        hint: "A cap on the counts must be at least the largest k, which is 10^18.",
        answer: |case| counting(case, |count| count.min(2_000_000_000_u64.into())),
    },
    Mistake {
        hint: "A double holds only 16 digits, and k has up to 19. Read it as an integer.",
        answer: |case| Some(at_rank(case, (case.rank.to_f64().value() as u128).into())),
    },
];

fn at_rank(case: &Case, rank: UBig) -> String {
    FORMULA.answer(&Case { rank, pairs: case.pairs }).to_string()
}

/// The right method, on counts that have been spoilt.
fn counting(case: &Case, spoil: fn(UBig) -> UBig) -> Option<String> {
    let mut completions = by_formula();
    Some(unrank(case, |opens, closes| spoil(completions(opens, closes))).to_string())
}
