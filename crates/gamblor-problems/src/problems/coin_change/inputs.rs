use super::Case;
use crate::definition::Corner;
use crate::random::Random;
use crate::{Size, shrink};

fn case(coins: &[u64], target: u64) -> Case {
    Case { coins: coins.to_vec(), target, bare: false }
}

pub(super) fn random(size: Size, random: &mut Random) -> Case {
    let count = size.pick(random.up_to(4), random.up_to(100), 100);
    // Large inputs keep coins × target to 3×10⁶, so that the table is quick in an interpreted language too.
    let most = size.pick(30, 1_000_000.min(3_000_000 / count), 10_u64.pow(18));
    let target = size.pick(random.number(0..=most), random.number(most / 2..=most), most);
    let largest = size.pick(12, random.magnitude(target.clamp(1, 1_000_000)).max(2 * count), 1000);
    let mut coins = Vec::new();
    while coins.len() < count as usize {
        let coin = random.number(1..=largest);
        if !coins.contains(&coin) {
            coins.push(coin);
        }
    }
    case(&coins, target)
}

/// A few coins of much the same size, and a target that is made of the smaller ones.
pub(super) fn tricky(size: Size, random: &mut Random) -> Case {
    let largest = if size == Size::Small { random.number(4..=12) } else { 12 + random.magnitude(400) };
    let most = if size == Size::Small { 30 } else { 100_000 };
    let count = random.number(1..=size.pick(3, 7, 7));
    let mut coins = random.numbers(count, largest / 3..=largest - 1);
    let mut target = 0;
    for _ in 0..random.number(2..=largest) {
        let coin = coins[random.index(coins.len())];
        if target + coin <= most {
            target += coin;
        }
    }
    coins.push(largest);
    coins.sort_unstable();
    coins.dedup();
    random.shuffle(&mut coins);
    case(&coins, target)
}

pub(super) fn corners() -> Vec<Corner<Case>> {
    vec![
        Corner::small("nothing to pay", case(&[2, 3], 0)),
        Corner::small("a coin that is the target", case(&[7], 7)),
        Corner::small("a target that can't be made", case(&[4, 6], 7)),
        Corner::small("a coin above the target", case(&[30, 2], 4)),
        Corner::small("the largest coin is a bad start", case(&[1, 3, 4], 6)),
        Corner::small("the largest coin is a dead end", case(&[5, 3], 9)),
        Corner::small("no coin is taken as often as it fits", case(&[4, 3], 10)),
        Corner::small("the largest coin is no use", case(&[6, 7], 30)),
        Corner::small("a bare amount", Case::bare(30)),
        Corner::large("the largest coin is no use, far into the target", case(&[999, 1000], 999 * 999)),
        Corner::large("a million coins in the answer", case(&[1], 1_000_000)),
        Corner::large("the largest coin and target", case(&[999_999, 1_000_000, 2], 1_000_000)),
    ]
}

pub(super) fn smaller(original: &Case) -> impl Iterator<Item = Case> {
    let Case { coins, target, bare } = original;
    let targets = shrink::numbers(*target, 0).map(|target| Case { target, ..original.clone() });
    // Paying with a coin keeps the target's remainder, on which most failures depend.
    let paid = coins.iter().take(8).flat_map(move |&coin| {
        shrink::numbers(target / coin, 0)
            .map(move |times| Case { target: target % coin + times * coin, ..original.clone() })
    });
    let distinct = |coins: &Vec<u64>| (1..coins.len()).all(|at| !coins[..at].contains(&coins[at]));
    let other_coins =
        shrink::positives(coins).take_while(|_| !*bare).filter(distinct).map(|coins| case(&coins, *target));
    targets.chain(other_coins).chain(paid)
}
