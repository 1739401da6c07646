//! The tempting wrong answer, "always take the largest coin that fits", and the first amount on which it fails.
//!
//! If it fails at all, it fails below the sum of the two largest coins. Take an amount past that sum, with greedy right
//! on all smaller ones. Remove any coin but the largest from a best answer: what is left is still worth the largest
//! coin, so greedy makes it best by taking that coin. So some best answer holds the largest coin, as greedy's does.

use super::approaches::table;
use super::case::Purse;
use super::{Answer, BOTTOM_UP, Case};
use crate::approach::Work;

/// Bounds on the table, which are enough for 100 coins of up to 10⁶.
const MOST_STEPS: u64 = 200_000_000;
const MOST_AMOUNTS: u64 = 20_000_000;

/// Takes as many of each coin as fit, in the order given.
pub(super) fn greedy(coins: &[u64], mut amount: u64) -> Answer {
    let mut purse = Purse::new();
    for &coin in coins {
        if coin <= amount {
            purse.insert(coin, amount / coin);
            amount %= coin;
        }
    }
    Answer { coins: (amount == 0).then_some(purse) }
}

/// The smallest amount up to `most` that can be made with fewer coins than greedy takes, or on which it gets stuck.
pub(super) fn first_failure(case: &Case, most: u64) -> Option<u64> {
    let coins = case.coins_up_to(most);
    let fewest = table(&coins, most as usize, &mut Work::default());
    // Up to the first failure the table holds greedy's own counts, so only its first coin needs checking.
    (1..=most).find(|&amount| {
        let first = coins.get(coins.partition_point(|&coin| coin > amount));
        first.is_some_and(|coin| fewest[(amount - coin) as usize].saturating_add(1) > fewest[amount as usize])
    })
}

pub(super) fn verdict(case: &Case) -> String {
    let coins = case.coins_up_to(u64::MAX);
    let bound = if let [largest, second, ..] = coins[..] { largest + second } else { 0 };
    let checked = bound.min(MOST_STEPS / coins.len() as u64).min(MOST_AMOUNTS);
    let Some(amount) = first_failure(case, checked) else {
        let extent = if checked == bound {
            "with these coins".to_owned()
        } else {
            format!("up to {checked}, the last amount checked")
        };
        return format!("greedy (the largest coin first) never fails {extent}");
    };
    let taken = greedy(&coins, amount);
    let outcome = if taken.coins.is_some() { format!("takes {}", taken.sum()) } else { "gets stuck".to_owned() };
    let best = BOTTOM_UP.answer(&Case { target: amount, ..case.clone() });
    format!("greedy (the largest coin first) first fails on {amount}: it {outcome}, where {} will do", best.sum())
}
