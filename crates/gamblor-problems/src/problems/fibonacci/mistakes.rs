use super::{Case, DOUBLING};
use crate::arithmetic::{MODULUS, OTHER_MODULUS};
use crate::definition::Mistake;

const P: i64 = MODULUS as i64;

pub(super) const ALL: &[Mistake<Case>] = &[
    Mistake {
        hint: "That is F(n+1). Here the sequence starts F(0) = 0, F(1) = 1, not 1, 1.",
        answer: |case| Some(DOUBLING.answer(&Case::new(case.n.checked_add(1)?)).to_string()),
    },
    Mistake {
        hint: "That is the whole of F(n). The answer is its remainder mod 1000000007.",
        answer: |case| (case.n <= 100_000).then(|| DOUBLING.answer(&Case { exact: true, ..*case }).to_string()),
    },
    Mistake {
        hint: "F(93) does not fit in a signed 64-bit integer. Take the remainder after every step, not once at the end.",
        answer: |case| Some((doubling(case.n, |number| number) % P).to_string()),
    },
    Mistake {
        hint: "After a subtraction, % gives a negative remainder in C, C++, Java and Rust. Add the modulus first.",
        answer: |case| Some(doubling(case.n, |number| number % P).to_string()),
    },
    Mistake { hint: OTHER_MODULUS, answer: modulo::<1_000_000_009> },
    Mistake { hint: OTHER_MODULUS, answer: modulo::<100_000_007> },
    Mistake { hint: OTHER_MODULUS, answer: modulo::<998_244_353> },
    Mistake { hint: OTHER_MODULUS, answer: modulo::<1_000_000_000> },
    Mistake {
        hint: "The product of two remainders does not fit in 32 bits. Multiply in 64.",
        answer: |case| Some(doubling(case.n, |number| i64::from(number as i32).rem_euclid(P)).to_string()),
    },
    Mistake { hint: "n itself does not fit in 32 bits.", answer: |case| right(case.n & u64::from(u32::MAX)) },
    Mistake {
        hint: "A double holds only 16 digits, and n has up to 19. Read it, and halve it, as an integer.",
        answer: |case| right(case.n as f64 as u64),
    },
    Mistake {
        hint: "The remainders do repeat, but not every 1000000007 numbers, so n can't be reduced by the modulus.",
        answer: |case| right(case.n % MODULUS),
    },
];

fn doubling(n: u64, reduce: fn(i64) -> i64) -> i64 {
    let step = |(a, b): (i64, i64), digit: u32| {
        let even = reduce(a.wrapping_mul(b.wrapping_mul(2).wrapping_sub(a)));
        let odd = reduce(a.wrapping_mul(a).wrapping_add(b.wrapping_mul(b)));
        if n >> digit & 1 == 0 { (even, odd) } else { (odd, reduce(even.wrapping_add(odd))) }
    };
    (0..u64::BITS).rev().fold((0, 1), step).0
}

fn right(n: u64) -> Option<String> {
    Some(DOUBLING.answer(&Case::new(n)).to_string())
}

fn modulo<const MODULUS: i64>(case: &Case) -> Option<String> {
    Some(doubling(case.n, |number| number.rem_euclid(MODULUS)).to_string())
}
