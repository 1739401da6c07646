//! Some coin is the last, so fewest(amount) = 1 + the least fewest(amount − coin). Three approaches evaluate that. The
//! fourth gets away from the size of the target.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::{Answer, Case, Purse};
use crate::Approach;
use crate::approach::Work;
use crate::estimate::Estimate;
use crate::workings::{NumberedTable, Workings};

/// The count for an amount that can't be made. Adding to it saturates, so it stays so.
const NEVER: u32 = u32::MAX;

/// Follows a function that gives the fewest coins for an amount down from the target, to find the coins themselves.
fn trace(case: &Case, mut fewest: impl FnMut(u64) -> u32) -> Answer {
    let (coins, mut purse) = (case.usable(), Purse::new());
    let (mut amount, mut count) = (case.target, fewest(case.target));
    while let Some(&coin) =
        coins.iter().find(|&&coin| coin <= amount && count != NEVER && fewest(amount - coin) < count)
    {
        *purse.entry(coin).or_default() += 1;
        (amount, count) = (amount - coin, count - 1);
    }
    Answer { coins: (amount == 0).then_some(purse) }
}

fn draw(work: &mut Work, title: &str, fewest: impl ExactSizeIterator<Item = Option<u32>>) {
    if work.draws(fewest.len()) {
        let shown = |count: u32| if count == NEVER { "none".to_owned() } else { count.to_string() };
        work.draw(
            &NumberedTable::new(title, "amount", 0..fewest.len()).row("fewest", fewest.map(|count| count.map(shown))),
        );
    }
}

/// The recurrence as it stands.
pub const RECURSION: Approach<Case, Answer> = Approach {
    name: "recursion",
    cost: "O(coins^target)",
    unit: "calls",
    estimate: |case| {
        let coins = case.usable();
        let depth = coins.last().map_or(0, |smallest| case.target / smallest) as f64;
        // The calls grow as e^(rate × target), at the rate for which the coins' e^(−rate × coin) add up to 1.
        let too_slow = |rate: f64| coins.iter().map(|&coin| (-rate * coin as f64).exp()).sum::<f64>() > 1.0;
        let rate = (0..80).fold(32.0, |rate, halving| {
            let lower = rate - 16.0 / f64::from(halving).exp2();
            if too_slow(lower) { rate } else { lower }
        });
        let calls = if coins.len() > 1 { 4.0 * (rate * case.target as f64).exp() } else { depth * depth };
        Estimate::steps(calls * coins.len() as f64).depth(depth)
    },
    run: |case, work| {
        let coins = case.usable();
        trace(case, |amount| {
            let fewest = recursion(&coins, amount, work);
            work.workings.iter_mut().for_each(Workings::close_tally);
            fewest
        })
    },
};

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
        let mut rests = coins.iter().rev().map_while(|&coin| amount.checked_sub(coin as usize));
        match rests.try_fold(NEVER, |least, rest| memo[rest].map(|count| least.min(count)).ok_or(rest)) {
            Ok(least) => memo[amount] = Some(least.saturating_add(1)),
            Err(unknown) => waiting.extend([amount, unknown]),
        }
    }
    draw(work, "the memo, with - for an amount that was never asked for:", memo.iter().copied());
    trace(case, |amount| memo[amount as usize].unwrap_or(NEVER))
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
            Estimate::steps(largest as f64 * (30.0 + 4.0 * rest.len() as f64)).bytes(64.0 * largest as f64)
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
    let mut shortest = vec![(u64::MAX, 0); largest as usize];
    shortest[0].0 = 0;
    let mut frontier = BinaryHeap::from([(Reverse(0), 0)]);
    while let Some((Reverse(length), residue)) = frontier.pop() {
        if length > shortest[residue as usize].0 {
            continue;
        }
        work.add(smaller.len());
        for &coin in smaller {
            let (next, length) = ((residue + coin) % largest, length + largest - coin);
            if length < shortest[next as usize].0 {
                shortest[next as usize] = (length, coin);
                frontier.push((Reverse(length), next));
            }
        }
    }
    if work.draws(shortest.len()) {
        let lengths = shortest.iter().map(|&(length, _)| (length < u64::MAX).then_some(length));
        let title = format!("the least sum of ({largest} - coin) over smaller coins that reach each remainder:");
        work.draw(&NumberedTable::new(title, "remainder", 0..largest).row("length", lengths));
    }
    let (mut purse, mut amount) = (Purse::new(), target);
    while !amount.is_multiple_of(largest) {
        let (_, coin) = Some(shortest[(amount % largest) as usize]).filter(|&(length, _)| length < u64::MAX)?;
        *purse.entry(coin).or_default() += 1;
        amount -= coin;
    }
    purse.insert(largest, amount / largest);
    Some(purse)
}
