//! Renaming the symbols turns one password into M! of them, and in just one of those the symbols first appear in order.
//! Those are counted by the Stirling number S(N, M), which each function here returns. The functions are generic over
//! their arithmetic, so they serve for remainders and for whole numbers.

use dashu_int::UBig;

use super::{Answer, Case};
use crate::Approach;
use crate::approach::Work;
use crate::arithmetic::{Count, Residue};
use crate::estimate::{Estimate, binomial};
use crate::workings::NumberedTable;

type Stirling<T> = fn(&Case, &mut Work) -> T;

fn answer(case: &Case, work: &mut Work, whole: Stirling<UBig>, remainder: Stirling<Residue>) -> Answer {
    fn times_orders<T: Count>(stirling: T, symbols: u64) -> Answer {
        let orders = factorial::<T>(symbols);
        let passwords = (orders.clone() * stirling.clone()).whole();
        Answer { passwords, orders: orders.whole(), stirling: stirling.whole() }
    }
    if case.exact {
        times_orders(whole(case, work), case.symbols)
    } else {
        times_orders(remainder(case, work), case.symbols)
    }
}

fn factorial<T: Count>(n: u64) -> T {
    (1..=n).fold(T::from(1), |product, factor| product * T::from(factor))
}

/// Writes out all Mᴺ strings, and counts those that use every symbol.
pub const ENUMERATION: Approach<Case, Answer> = Approach {
    name: "enumeration",
    cost: "O(M^N)",
    unit: "strings",
    estimate: |case| Estimate::steps(2.0 * (case.symbols as f64).powf(case.length as f64)).depth(case.length as f64),
    run: |case, work| answer(case, work, enumeration, enumeration),
};

fn enumeration<T: Count>(case: &Case, work: &mut Work) -> T {
    /// `used` has a bit for each symbol so far.
    fn endings(symbols: u64, left: u64, used: u64, work: &mut Work) -> u64 {
        if left == 0 {
            work.tick();
            return u64::from(u64::from(used.count_ones()) == symbols);
        }
        (0..symbols).map(|symbol| endings(symbols, left - 1, used | 1 << symbol, work)).sum()
    }
    T::from(endings(case.symbols, case.length, 0, work)) / factorial(case.symbols)
}

/// The recurrence f(R, C) = C·f(R−1, C) + f(R, C+1), on the repeats left and the symbols used.
pub const RECURSION: Approach<Case, Answer> = Approach {
    name: "recursion",
    cost: "O(C(N, M))",
    unit: "calls",
    estimate: |case| {
        Estimate::steps(3.0 * binomial(case.length, case.symbols) * case.words()).depth(case.length as f64)
    },
    run: |case, work| answer(case, work, recursion, recursion),
};

fn recursion<T: Count>(case: &Case, work: &mut Work) -> T {
    fn f<T: Count>(symbols: u64, repeats: u64, used: u64, work: &mut Work) -> T {
        work.call((repeats, used), || format!("f({repeats}, {used})"));
        match (repeats, used) {
            _ if used > symbols => T::from(0),
            (0, _) => T::from(1),
            _ => T::from(used) * f(symbols, repeats - 1, used, work) + f(symbols, repeats, used + 1, work),
        }
    }
    f(case.symbols, case.length - case.symbols, 1, work)
}

/// The same recurrence, remembering each value.
pub const MEMOISED: Approach<Case, Answer> = Approach {
    name: "memoised",
    cost: "O(N M)",
    unit: "calls",
    estimate: |case| {
        let states = ((case.length - case.symbols) as f64 + 1.0) * (case.symbols as f64 + 2.0);
        Estimate::steps(states * (8.0 + case.words())).bytes(states * (32.0 + 8.0 * case.words()))
    },
    run: |case, work| answer(case, work, memoised, memoised),
};

/// The calls would nest N deep, so those that are waiting are kept in a vector in place of the stack.
fn memoised<T: Count>(case: &Case, work: &mut Work) -> T {
    let symbols = case.symbols as usize;
    let spare = (case.length - case.symbols) as usize;
    let at = |repeats: usize, used: usize| repeats * (symbols + 1) + used - 1;
    let mut memo: Vec<Option<T>> = vec![None; at(spare + 1, 1)];
    let mut waiting = vec![(spare, 1)];
    while let Some((repeats, used)) = waiting.pop() {
        work.tick();
        if used > symbols || repeats == 0 {
            memo[at(repeats, used)] = Some(T::from(u64::from(used <= symbols)));
            continue;
        }
        match (&memo[at(repeats - 1, used)], &memo[at(repeats, used + 1)]) {
            (None, _) => waiting.extend([(repeats, used), (repeats - 1, used)]),
            (_, None) => waiting.extend([(repeats, used), (repeats, used + 1)]),
            (Some(old), Some(new)) => memo[at(repeats, used)] = Some(T::from(used as u64) * old.clone() + new.clone()),
        }
    }
    if work.draws(memo.len()) {
        work.draw(&memo_table(&memo, symbols + 1));
    }
    memo.swap_remove(at(spare, 1)).expect("nothing is left waiting")
}

fn memo_table<T: Count>(memo: &[Option<T>], columns: usize) -> NumberedTable {
    let title = "the memo of f(R, C), for R repeats left and C symbols used:";
    let mut table = NumberedTable::new(title, "C", 1..=columns);
    for (repeats, row) in memo.chunks(columns).enumerate() {
        table = table.row(format!("R = {repeats}"), row.iter().map(|value| value.clone().map(T::whole)));
    }
    table
}

/// All strings, less those that miss one symbol, plus those that miss two, and so on.
pub const INCLUSION_EXCLUSION: Approach<Case, Answer> = Approach {
    name: "inclusion-exclusion",
    cost: "O(M log N)",
    unit: "terms",
    estimate: |case| Estimate::steps(case.symbols as f64 * (100.0 + case.words().powf(1.5))),
    run: |case, work| answer(case, work, inclusion_exclusion, inclusion_exclusion),
};

fn inclusion_exclusion<T: Count>(&Case { symbols, length, .. }: &Case, work: &mut Work) -> T {
    let mut added = T::from(0);
    let mut taken = T::from(0);
    let mut choices = T::from(1);
    for missing in 0..symbols {
        work.tick();
        let term = choices.clone() * T::from(symbols - missing).power(length);
        if missing % 2 == 0 {
            added = added + term
        } else {
            taken = taken + term
        }
        choices = choices * T::from(symbols - missing) / T::from(missing + 1);
    }
    (added - taken) / factorial(symbols)
}
