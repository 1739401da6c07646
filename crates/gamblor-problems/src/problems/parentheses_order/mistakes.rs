use dashu_int::UBig;

use super::approaches::{by_formula, unrank};
use super::{Case, FORMULA};
use crate::definition::Mistake;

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
        hint: "The counts overflow 64 bits from about n = 36. A count above the largest k can be capped there.",
        answer: |case| {
            let mut completions = by_formula();
            let wrapped = |opens, closes| UBig::from(((completions(opens, closes) & u64::MAX) as i64).max(0) as u64);
            Some(unrank(case, wrapped).to_string())
        },
    },
];

fn at_rank(case: &Case, rank: UBig) -> String {
    FORMULA.answer(&Case { rank, pairs: case.pairs }).to_string()
}
