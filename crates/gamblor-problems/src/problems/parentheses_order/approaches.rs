//! All that matters about a prefix is how many `(` and `)` are still to be written. Counting its completions lets a
//! whole block of the list be skipped at once.

use dashu_int::UBig;

use super::{Answer, Case};
use crate::Approach;
use crate::approach::Work;
use crate::estimate::{Estimate, binomial};
use crate::workings::NumberedTable;

/// Writes out the strings in order, and stops at the k-th.
pub const ENUMERATION: Approach<Case, Answer> = Approach {
    name: "enumeration",
    cost: "O(n k)",
    unit: "strings",
    estimate: |case| {
        let pairs = case.pairs as f64;
        let catalan = binomial(2 * case.pairs as u64, case.pairs as u64) / (pairs + 1.0);
        Estimate::steps(2.0 * pairs * catalan.min(case.rank.to_f64().value())).depth(2.0 * pairs)
    },
    run: |case, work| {
        let mut string = String::new();
        let mut left = u64::try_from(&case.rank).unwrap_or(u64::MAX);
        Answer { string: enumerate(&mut string, case.pairs, case.pairs, &mut left, work).then_some(string) }
    },
};

/// Counts down `left` for each completion of `string`. If it reaches 0, `string` is left as that completion.
fn enumerate(string: &mut String, opens: usize, closes: usize, left: &mut u64, work: &mut Work) -> bool {
    work.visit((closes as u64, opens as u64), || format!("{opens} ( and {closes} ) left"));
    if closes == 0 {
        work.tick();
        *left -= 1;
        return *left == 0;
    }
    let mut extend = |symbol, opens, closes| {
        string.push(symbol);
        let found = enumerate(string, opens, closes, left, work);
        if !found {
            string.pop();
        }
        found
    };
    (opens > 0 && extend('(', opens - 1, closes)) || (closes > opens && extend(')', opens, closes - 1))
}

/// Writes `(` while the wanted string is among those that go on with it. Otherwise skips them all, and writes `)`.
pub(super) fn unrank(case: &Case, mut completions: impl FnMut(usize, usize) -> UBig) -> Answer {
    let mut opens = case.pairs;
    let mut closes = case.pairs;
    let mut rank = case.rank.clone();
    if rank > completions(opens, closes) {
        return Answer { string: None };
    }
    let mut string = String::new();
    while opens > 0 && closes > 0 {
        let with_open = completions(opens - 1, closes);
        if rank <= with_open {
            string.push('(');
            opens -= 1;
        } else {
            string.push(')');
            closes -= 1;
            rank -= with_open;
        }
    }
    Answer { string: Some(string + &")".repeat(closes)) }
}

/// Unranks, with the completions counted by dynamic programming.
pub const TABLE: Approach<Case, Answer> = Approach {
    name: "table",
    cost: "O(n^2)",
    unit: "counts",
    estimate: |case| {
        let cells = (case.pairs as f64).powi(2) / 2.0;
        let words = 4.0 + case.pairs as f64 / 48.0;
        Estimate::steps(cells * words).bytes(cells * words * 8.0)
    },
    run: table,
};

fn table(case: &Case, work: &mut Work) -> Answer {
    // ways[closes][opens]: the next symbol is `(`, or it is `)` if one is open.
    let mut ways: Vec<Vec<UBig>> = Vec::new();
    for closes in 0..=case.pairs {
        let mut row = vec![UBig::ONE];
        for opens in 1..=closes {
            work.tick();
            row.push(&row[opens - 1] + ways[closes - 1].get(opens).unwrap_or(&UBig::ZERO));
        }
        ways.push(row);
    }
    if work.draws(ways.iter().map(Vec::len).sum()) {
        let title = "the ways to finish, with o of `(` and c of `)` left to write:";
        let mut table = NumberedTable::new(title, "o", 0..=case.pairs);
        for (closes, row) in ways.iter().enumerate() {
            table = table.row(format!("c = {closes}"), row.iter().map(Some));
        }
        work.draw(&table);
    }
    unrank(case, |opens, closes| ways[closes][opens].clone())
}

/// Unranks, with the completions counted by the ballot formula.
pub const FORMULA: Approach<Case, Answer> = Approach {
    name: "formula",
    cost: "O(n)",
    unit: "counts",
    estimate: |case| Estimate::steps(case.pairs as f64 * (50.0 + case.pairs as f64 / 6.0)),
    run: |case, work| {
        let mut completions = by_formula();
        unrank(case, |opens, closes| {
            work.tick();
            completions(opens, closes)
        })
    },
};

/// Of the C(opens + closes, opens) ways to arrange what is left, a share of (closes − opens + 1) / (closes + 1) is
/// balanced. Each binomial is reached from the last, which is quick because unranking asks for near neighbours.
pub(super) fn by_formula() -> impl FnMut(usize, usize) -> UBig {
    let mut last_opens = 0;
    let mut last_closes = 0;
    let mut arrangements = UBig::ONE;
    move |opens, closes| {
        while (last_opens, last_closes) != (opens, closes) {
            let left = last_opens + last_closes;
            let moves_opens = last_opens != opens;
            let wanted = if moves_opens { opens } else { closes };
            let now = if moves_opens { &mut last_opens } else { &mut last_closes };
            if *now < wanted {
                *now += 1;
                arrangements = &arrangements * (left + 1) / *now;
            } else {
                arrangements = &arrangements * *now / left;
                *now -= 1;
            }
        }
        &arrangements * (closes + 1 - opens) / (closes + 1)
    }
}
