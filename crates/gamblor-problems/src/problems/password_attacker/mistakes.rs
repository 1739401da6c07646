use super::{Case, INCLUSION_EXCLUSION};
use crate::arithmetic::{Count, MODULUS, Residue};
use crate::definition::Mistake;

const P: i64 = MODULUS as i64;

pub(super) const ALL: &[Mistake<Case>] = &[
    Mistake {
        hint: "M^N counts every string, but a password uses each of the M symbols at least once.",
        answer: |case| Some(Residue::from(case.symbols).power(case.length).whole().to_string()),
    },
    Mistake {
        hint: "That is the number of ways to group the positions. Each group also gets a symbol, in M! ways.",
        answer: |case| Some(INCLUSION_EXCLUSION.answer(case).stirling.to_string()),
    },
    Mistake {
        hint: "That is the whole count. The answer is its remainder mod 1000000007.",
        answer: |case| {
            (case.length <= 1000).then(|| INCLUSION_EXCLUSION.answer(&Case { exact: true, ..*case }).to_string())
        },
    },
    Mistake {
        hint: "A remainder times M does not fit in 32 bits. Multiply in 64.",
        answer: |case| table(case, |count| i64::from(count as i32) % P),
    },
    Mistake {
        hint: "The count overflows 64 bits. Take the remainder after every step, not once at the end.",
        answer: |case| table(case, |count| count),
    },
];

/// The usual table: a password ends in one of its symbols, which the rest of it has used or has not.
fn table(case: &Case, reduce: fn(i64) -> i64) -> Option<String> {
    let symbols = (case.length <= 1000).then_some(case.symbols as usize)?;
    let mut ways = vec![0_i64; symbols + 1];
    ways[0] = 1;
    for _ in 0..case.length {
        for used in (1..=symbols).rev() {
            ways[used] = reduce(ways[used].wrapping_add(ways[used - 1]).wrapping_mul(used as i64));
        }
        ways[0] = 0;
    }
    Some((ways[symbols] % P).to_string())
}
