use super::greedy::greedy;
use super::{Answer, Case, RESIDUES};
use crate::definition::Mistake;

pub(super) const GREEDY: &str =
    "Taking the largest coin that fits works for everyday coins, but not for all. Try each coin as the last.";
const WRAPS: &str = "INT_MAX + 1 wraps round to a negative number, which then wins every minimum. Test for \"can't be made\" \
                     before you add.";

pub(super) const ALL: &[Mistake<Case>] = &[
    Mistake { hint: GREEDY, answer: |case| Some(greedy(&case.usable(), case.target).to_string()) },
    Mistake { hint: "Each coin may be used any number of times.", answer: each_coin_once },
    Mistake {
        hint: "A target of 0 takes no coins, so its answer is 0. Only a target that can't be made gives -1.",
        answer: |case| if case.target == 0 { Some("-1".to_owned()) } else { right(case) },
    },
    Mistake {
        hint: "An answer can be as large as the target, so the value that stands for \"can't be made\" must be larger.",
        answer: |case| right(case).map(|count| if count == "1000000" { "-1".to_owned() } else { count }),
    },
    Mistake {
        hint: "Starting from each coin in turn is still greedy: the best answer may take no coin as often as it fits.",
        answer: |case| {
            let coins = case.usable();
            let tries = (0..=coins.len()).filter_map(|first| greedy(&coins[first..], case.target).coins);
            Some(Answer { coins: tries.min_by_key(|purse| purse.values().sum::<u64>()) }.to_string())
        },
    },
    Mistake {
        hint: "The first way to pay that a search finds, largest coins first, need not have the fewest coins.",
        answer: first_found,
    },
    Mistake {
        hint: "Paying with the largest coin first is safe only while the rest is at least the square of that coin.",
        answer: |case| {
            let largest = case.usable().first().copied().unwrap_or(1);
            let paid = (case.target / largest).saturating_sub(2);
            let rest: i64 = right(&Case { target: case.target - paid * largest, ..case.clone() })?.parse().ok()?;
            Some(if rest < 0 { rest } else { rest + paid as i64 }.to_string())
        },
    },
    Mistake {
        hint: "The coins come in any order, so one that is too large does not mean that the next is.",
        answer: |case| by_amount(case, true, i32::saturating_add).map(|count| or_none(count, count < i32::MAX)),
    },
    Mistake {
        hint: WRAPS,
        answer: |case| by_amount(case, false, i32::wrapping_add).map(|count| or_none(count, count < i32::MAX)),
    },
    Mistake {
        hint: WRAPS,
        answer: |case| {
            by_amount(case, false, i32::wrapping_add).map(|count| or_none(count, (0..i32::MAX).contains(&count)))
        },
    },
];

/// The target, if a table can reach it quickly.
fn small_target(case: &Case) -> Option<u64> {
    (case.target <= 1_000_000).then_some(case.target)
}

fn right(case: &Case) -> Option<String> {
    RESIDUES.solve(case).ok().map(|answer| answer.to_string())
}

fn each_coin_once(case: &Case) -> Option<String> {
    let target = small_target(case)? as usize;
    let mut fewest = vec![u32::MAX; target + 1];
    fewest[0] = 0;
    for coin in case.usable().into_iter().map(|coin| coin as usize) {
        for amount in (coin..=target).rev() {
            fewest[amount] = fewest[amount].min(fewest[amount - coin].saturating_add(1));
        }
    }
    Some(if fewest[target] == u32::MAX { "-1".to_owned() } else { fewest[target].to_string() })
}

fn or_none(count: i32, can_be_made: bool) -> String {
    if can_be_made { count } else { -1 }.to_string()
}

/// The usual table, in 32 bits, with their largest value for "can't be made".
fn by_amount(case: &Case, stops_at_a_large_coin: bool, add: fn(i32, i32) -> i32) -> Option<i32> {
    let mut fewest = vec![0];
    for amount in 1..=small_target(case)? {
        let coins = case.coins.iter().take_while(|&&coin| coin <= amount || !stops_at_a_large_coin);
        let counts = coins.filter_map(|&coin| Some(add(fewest[amount.checked_sub(coin)? as usize], 1)));
        fewest.push(counts.min().unwrap_or(i32::MAX));
    }
    fewest.pop()
}

/// Takes the largest coin that leaves an amount that can be made, as a search that backs out of dead ends does.
fn first_found(case: &Case) -> Option<String> {
    let coins = case.usable();
    let mut taken = vec![Some(0)];
    for amount in 1..=small_target(case)? {
        taken.push(coins.iter().find_map(|&coin| Some(taken[amount.checked_sub(coin)? as usize]? + 1)));
    }
    Some(taken.pop()?.unwrap_or(-1).to_string())
}
