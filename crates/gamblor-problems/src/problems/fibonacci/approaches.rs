//! One recurrence at four speeds. Each function is generic over its arithmetic, so it serves for remainders and for
//! whole numbers.

use dashu_int::UBig;

use super::{Answer, Case};
use crate::Approach;
use crate::approach::Work;
use crate::arithmetic::{Count, Residue};
use crate::estimate::Estimate;
use crate::workings::NumberedTable;

/// The definition, called just as it is written.
pub const RECURSION: Approach<Case, Answer> = Approach {
    name: "recursion",
    cost: "O(1.618^n)",
    unit: "calls",
    estimate: |case| Estimate::steps(1.5 * 1.618_f64.powf(case.n as f64)).depth(case.n as f64),
    run: |&Case { n, exact }, work| {
        if exact { recursion::<UBig>(n, work).whole() } else { recursion::<Residue>(n, work).whole() }
    },
};

fn recursion<T: Count>(n: u64, work: &mut Work) -> T {
    work.call((n, 0), || format!("F({n})"));
    if n < 2 { T::from(n) } else { recursion::<T>(n - 1, work) + recursion(n - 2, work) }
}

/// The same, remembering each value.
pub const MEMOISED: Approach<Case, Answer> = Approach {
    name: "memoised",
    cost: "O(n)",
    unit: "calls",
    estimate: |case| {
        Estimate::steps(case.n as f64 * (4.0 + case.words())).bytes(case.n as f64 * (32.0 + 4.0 * case.words()))
    },
    run: |&Case { n, exact }, work| {
        if exact { memoised::<UBig>(n as usize, work).whole() } else { memoised::<Residue>(n as usize, work).whole() }
    },
};

/// The calls would nest n deep, so those that are waiting are kept in a vector in place of the stack.
fn memoised<T: Count>(n: usize, work: &mut Work) -> T {
    let mut memo: Vec<Option<T>> = vec![None; n + 2];
    memo[0] = Some(T::from(0));
    memo[1] = Some(T::from(1));
    let mut waiting = vec![n];
    while let Some(k) = waiting.pop_if(|k| *k >= 2) {
        work.tick();
        match (&memo[k - 1], &memo[k - 2]) {
            (Some(last), Some(before)) => memo[k] = Some(last.clone() + before.clone()),
            _ => waiting.extend([k, k - 1]),
        }
    }
    if work.draws(n + 1) {
        let values = memo[..=n].iter().map(|value| value.clone().map(T::whole));
        work.draw(&NumberedTable::new("the memo, each value worked out once:", "k", 0..=n).row("F(k)", values));
    }
    memo.swap_remove(n).expect("nothing is left waiting")
}

/// Counts upward, keeping only the last two values.
pub const BOTTOM_UP: Approach<Case, Answer> = Approach {
    name: "bottom-up",
    cost: "O(n)",
    unit: "additions",
    estimate: |case| Estimate::steps(case.n as f64 * (1.0 + case.words() / 8.0)),
    run: |&Case { n, exact }, work| {
        if exact { bottom_up::<UBig>(n, work).whole() } else { bottom_up::<Residue>(n, work).whole() }
    },
};

fn bottom_up<T: Count>(n: u64, work: &mut Work) -> T {
    let mut this = T::from(0);
    let mut next = T::from(1);
    let mut shown = work.draws(n as usize + 1).then(|| vec![this.clone().whole()]);
    for _ in 0..n {
        work.tick();
        let after = this + next.clone();
        this = next;
        next = after;
        if let Some(shown) = &mut shown {
            shown.push(this.clone().whole());
        }
    }
    if let Some(shown) = shown {
        let table = NumberedTable::new("each is the sum of the two before it:", "k", 0..=n);
        work.draw(&table.row("F(k)", shown.iter().map(Some)));
    }
    this
}

/// Goes from F(k) and F(k+1) straight to F(2k) and F(2k+1), once for each binary digit of n.
pub const DOUBLING: Approach<Case, Answer> = Approach {
    name: "doubling",
    cost: "O(log n)",
    unit: "doublings",
    estimate: |case| Estimate::steps(200.0 * case.words()),
    run: |&Case { n, exact }, work| {
        if exact {
            doubling::<UBig>(n, work, |_, _, _| ()).whole()
        } else {
            doubling::<Residue>(n, work, |_, _, _| ()).whole()
        }
    },
};

/// Shows `watch` each k on the way, with F(k) and F(k+1).
pub(super) fn doubling<T: Count>(n: u64, work: &mut Work, mut watch: impl FnMut(u64, &T, &T)) -> T {
    let mut this = T::from(0);
    let mut next = T::from(1);
    for k in (0..u64::BITS).rev().map(|digit| n >> digit).filter(|&k| k > 0) {
        work.tick();
        let even = this.clone() * (next.clone() + next.clone() - this.clone());
        let odd = this.power(2) + next.power(2);
        if k % 2 == 0 {
            this = even;
            next = odd;
        } else {
            this = odd.clone();
            next = even + odd;
        }
        watch(k, &this, &next);
    }
    this
}
