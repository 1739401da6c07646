use super::{Case, INCLUSION_EXCLUSION};
use crate::arithmetic::{Count, MODULUS, OTHER_MODULUS, Residue};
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
        answer: |case| table(case, |count| i64::from(count as i32) % P).map(remainder),
    },
    Mistake {
        hint: "The count overflows 64 bits. Take the remainder after every step, not once at the end.",
        answer: |case| table(case, |count| count).map(remainder),
    },
    Mistake { hint: OTHER_MODULUS, answer: modulo::<1_000_000_009> },
    Mistake { hint: OTHER_MODULUS, answer: modulo::<100_000_007> },
    Mistake { hint: OTHER_MODULUS, answer: modulo::<998_244_353> },
    Mistake {
        hint: "Placing each symbol once and filling the rest freely counts a password again for each choice of those places.",
        answer: |&Case { symbols, length, .. }| {
            let placed = (0..symbols).fold(Residue::from(1), |ways, taken| ways * Residue::from(length - taken));
            Some((placed * Residue::from(symbols).power(length - symbols)).whole().to_string())
        },
    },
    Mistake {
        hint: "Taking away the strings that miss each symbol takes those that miss two away twice. Go on alternating.",
        answer: |case| Some(alternating(case, 2)?.rem_euclid(P).to_string()),
    },
    Mistake {
        hint: "After a subtraction, % gives a negative remainder in C, C++, Java and Rust. Add the modulus first.",
        answer: |case| Some(alternating(case, u64::MAX)?.to_string()),
    },
];

/// The usual table: a password ends in one of its symbols, which the rest of it has used or has not.
fn table(case: &Case, reduce: fn(i64) -> i64) -> Option<i64> {
    let symbols = (case.length <= 1000).then_some(case.symbols as usize)?;
    let mut ways = vec![0_i64; symbols + 1];
    ways[0] = 1;
    for _ in 0..case.length {
        for used in (1..=symbols).rev() {
            ways[used] = reduce(ways[used].wrapping_add(ways[used - 1]).wrapping_mul(used as i64));
        }
        ways[0] = 0;
    }
    Some(ways[symbols])
}

fn remainder(count: i64) -> String {
    (count % P).to_string()
}

fn modulo<const MODULUS: i64>(case: &Case) -> Option<String> {
    table(case, |count| count % MODULUS).map(|count| count.to_string())
}

/// The first terms of inclusion and exclusion, with the remainder that C gives.
fn alternating(&Case { symbols, length, .. }: &Case, terms: u64) -> Option<i64> {
    let mut sum = 0;
    let mut choices = Residue::from(1);
    for missing in 0..symbols.min(terms) {
        let term = i64::try_from((choices * Residue::from(symbols - missing).power(length)).whole().0).ok()?;
        sum = (sum + if missing % 2 == 0 { term } else { -term }) % P;
        choices = choices * Residue::from(symbols - missing) / Residue::from(missing + 1);
    }
    Some(sum)
}
