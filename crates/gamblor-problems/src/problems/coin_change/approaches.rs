//! Some coin is the last, so fewest(amount) = 1 + the least fewest(amount − coin). Three approaches evaluate that. The
//! time of the fourth does not depend on the target.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::case::Purse;
use super::{Answer, Case};
use crate::Approach;
use crate::approach::Work;
use crate::estimate::Estimate;
use crate::workings::{NumberedTable, Workings};

/// The count for an amount that can't be made. A saturating addition leaves it unchanged.
const NEVER: u32 = u32::MAX;

/// Follows a function that gives the fewest coins for an amount down from the target, to find the coins themselves.
fn trace(case: &Case, mut fewest: impl FnMut(u64) -> u32) -> Answer {
    let coins = case.usable();
    let mut purse = Purse::new();
    let mut amount = case.target;
    let mut count = fewest(case.target);
    if count == NEVER {
        return Answer { coins: None };
    }
    while let Some(&coin) = coins.iter().find(|&&coin| coin <= amount && fewest(amount - coin) < count) {
        *purse.entry(coin).or_default() += 1;
        amount -= coin;
        count -= 1;
    }
    Answer { coins: Some(purse) }
}

fn draw(work: &mut Work, title: &str, fewest: impl ExactSizeIterator<Item = Option<u32>>) {
    if work.draws(fewest.len()) {
        let shown = |count: u32| if count == NEVER { "none".to_owned() } else { count.to_string() };
        let table = NumberedTable::new(title, "amount", 0..fewest.len());
        work.draw(&table.row("fewest", fewest.map(|count| count.map(shown))));
    }
}

/// The recurrence, called just as it is written.
pub const RECURSION: Approach<Case, Answer> = Approach {
    name: "recursion",
    cost: "O(coins^target)",
    unit: "calls",
    estimate: recursion_estimate,
    run: |case, work| {
        let coins = case.usable();
        trace(case, |amount| {
            let fewest = recursion(&coins, amount, work);
            work.workings.iter_mut().for_each(Workings::close_tally);
            fewest
        })
    },
};

fn recursion_estimate(case: &Case) -> Estimate {
    let coins = case.usable();
    let depth = coins.last().map_or(0, |smallest| case.target / smallest) as f64;
    let calls = if coins.len() > 1 { 4.0 * (growth_rate(&coins) * case.target as f64).exp() } else { depth * depth };
    Estimate::steps(calls * coins.len() as f64).depth(depth)
}

/// The calls grow as e^(rate × target), at the rate for which the coins' e^(−rate × coin) add up to 1. This finds it by
/// bisection, from above.
fn growth_rate(coins: &[u64]) -> f64 {
    let is_too_low = |rate: f64| coins.iter().map(|&coin| (-rate * coin as f64).exp()).sum::<f64>() > 1.0;
    let mut rate = 32.0;
    for halving in 0..80 {
        let lower = rate - 16.0 / f64::from(halving).exp2();
        if !is_too_low(lower) {
            rate = lower;
        }
    }
    rate
}

fn recursion(coins: &[u64], amount: u64, work: &mut Work) -> u32 {
    work.call((amount, 0), || format!("fewest({amount})"));
    if amount == 0 {
        return 0;
    }
    let rests = coins.iter().filter_map(|&coin| amount.checked_sub(coin));
    rests.map(|rest| recursion(coins, rest, work)).fold(NEVER, u32::min).saturating_add(1)
}

/// The same, remembering each amount. It visits only the amounts that the target leads to.
pub const MEMOISED: Approach<Case, Answer> = Approach {
    name: "memoised",
    cost: "O(coins × target)",
    unit: "coins tried",
    estimate: |case| table_estimate(case).then(table_estimate(case)).bytes(24.0 * case.target as f64),
    run: memoised,
};

/// The calls could nest as deep as the target, so those that are waiting are kept in a vector in place of the stack.
fn memoised(case: &Case, work: &mut Work) -> Answer {
    let coins = case.usable();
    let mut memo: Vec<Option<u32>> = vec![None; case.target as usize + 1];
    memo[0] = Some(0);
    let mut waiting = vec![case.target as usize];
    while let Some(amount) = waiting.pop_if(|amount| *amount > 0) {
        work.add(coins.len());
        match least_one_coin_back(amount, &coins, &memo) {
            Ok(least) => memo[amount] = Some(least.saturating_add(1)),
            Err(unknown) => waiting.extend([amount, unknown]),
        }
    }
    draw(work, "the memo, with - for an amount that was never asked for:", memo.iter().copied());
    trace(case, |amount| memo[amount as usize].unwrap_or(NEVER))
}

/// The least count among the amounts one coin back, or else the first of those amounts that is not yet in the memo.
fn least_one_coin_back(amount: usize, coins: &[u64], memo: &[Option<u32>]) -> Result<u32, usize> {
    let mut least = NEVER;
    for rest in coins.iter().rev().map_while(|&coin| amount.checked_sub(coin as usize)) {
        least = least.min(memo[rest].ok_or(rest)?);
    }
    Ok(least)
}

/// Fills a table of every amount up to the target, one coin at a time.
pub const BOTTOM_UP: Approach<Case, Answer> = Approach {
    name: "bottom-up",
    cost: "O(coins × target)",
    unit: "coins tried",
    estimate: table_estimate,
    run: bottom_up,
};

fn table_estimate(case: &Case) -> Estimate {
    Estimate::steps(case.usable().len() as f64 * case.target as f64).bytes(4.0 * case.target as f64)
}

fn bottom_up(case: &Case, work: &mut Work) -> Answer {
    let fewest = table(&case.usable(), case.target as usize, work);
    draw(work, "each is 1 more than the least of those one coin back:", fewest.iter().copied().map(Some));
    trace(case, |amount| fewest[amount as usize])
}

/// The fewest coins for each amount up to `target`.
pub(super) fn table(coins: &[u64], target: usize, work: &mut Work) -> Vec<u32> {
    let mut fewest = vec![NEVER; target + 1];
    fewest[0] = 0;
    for coin in coins.iter().map(|&coin| coin as usize) {
        work.add((target + 1).saturating_sub(coin));
        for amount in coin..=target {
            fewest[amount] = fewest[amount].min(fewest[amount - coin].saturating_add(1));
        }
    }
    fewest
}

/// Shortest paths over the remainders mod the largest coin. Below that coin's square it uses the table.
pub const RESIDUES: Approach<Case, Answer> = Approach {
    name: "residues",
    cost: "O(coins × largest)",
    unit: "coins tried",
    estimate: |case| match case.usable()[..] {
        [] => Estimate::default(),
        [largest, ..] if case.target / largest < largest => table_estimate(case),
        [largest, ref rest @ ..] => {
            Estimate::steps(largest as f64 * (30.0 + 4.0 * rest.len() as f64)).bytes(72.0 * largest as f64)
        }
    },
    run: |case, work| match case.usable()[..] {
        [] => Answer { coins: (case.target == 0).then(Purse::new) },
        [largest, ..] if case.target / largest < largest => bottom_up(case, work),
        [largest, ref rest @ ..] => Answer { coins: residues(largest, rest, case.target, work) },
    },
};

/// The smaller coins must reach the target's remainder, and the largest coin pays the rest. Then largest × count =
/// target + the sum of (largest − coin), so each smaller coin is an edge of that length, and Dijkstra's algorithm finds
/// the best. Its path has fewer than `largest` edges, so its coins add up to less than largest².
fn residues(largest: u64, smaller: &[u64], target: u64, work: &mut Work) -> Option<Purse> {
    let paths = shortest_paths(largest, smaller, work);
    if work.draws(paths.len()) {
        let lengths = paths.iter().map(|path| path.map(|path| path.length));
        let title = format!("the least sum of ({largest} - coin) over smaller coins that reach each remainder:");
        work.draw(&NumberedTable::new(title, "remainder", 0..largest).row("length", lengths));
    }
    let mut purse = Purse::new();
    let mut amount = target;
    while !amount.is_multiple_of(largest) {
        let coin = paths[(amount % largest) as usize]?.last_coin;
        *purse.entry(coin).or_default() += 1;
        amount -= coin;
    }
    purse.insert(largest, amount / largest);
    Some(purse)
}

#[derive(Clone, Copy)]
struct Path {
    length: u64,
    last_coin: u64,
}

/// Dijkstra's algorithm: the shortest path from 0 to each remainder that has one.
fn shortest_paths(largest: u64, smaller: &[u64], work: &mut Work) -> Vec<Option<Path>> {
    let mut paths = vec![None; largest as usize];
    paths[0] = Some(Path { length: 0, last_coin: 0 });
    let mut frontier = BinaryHeap::from([(Reverse(0), 0)]);
    while let Some((Reverse(length), residue)) = frontier.pop() {
        if paths[residue as usize].is_some_and(|best| best.length < length) {
            continue;
        }
        work.add(smaller.len());
        for &coin in smaller {
            let next = (residue + coin) % largest;
            let length = length + largest - coin;
            if paths[next as usize].is_none_or(|best| length < best.length) {
                paths[next as usize] = Some(Path { length, last_coin: coin });
                frontier.push((Reverse(length), next));
            }
        }
    }
    paths
}
