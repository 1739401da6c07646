use super::greedy::greedy;
use super::{Case, RESIDUES};
use crate::definition::Mistake;

pub(super) const ALL: &[Mistake<Case>] = &[
    Mistake {
        hint: "Taking the largest coin that fits works for everyday coins, but not for all. Try each coin as the last.",
        answer: |case| Some(greedy(&case.usable(), case.target).to_string()),
    },
    Mistake { hint: "Each coin may be used any number of times.", answer: each_coin_once },
    Mistake {
        hint: "A target of 0 takes no coins, so its answer is 0. Only a target that can't be made gives -1.",
        answer: |case| if case.target == 0 { Some("-1".to_owned()) } else { right(case) },
    },
    Mistake {
        hint: "An answer can be as large as the target, so the value that stands for \"can't be made\" must be larger.",
        answer: |case| right(case).map(|count| if count == "1000000" { "-1".to_owned() } else { count }),
    },
];

fn right(case: &Case) -> Option<String> {
    RESIDUES.solve(case).ok().map(|answer| answer.to_string())
}

fn each_coin_once(case: &Case) -> Option<String> {
    let target = (case.target <= 1_000_000).then_some(case.target as usize)?;
    let mut fewest = vec![u32::MAX; target + 1];
    fewest[0] = 0;
    for coin in case.usable().into_iter().map(|coin| coin as usize) {
        for amount in (coin..=target).rev() {
            fewest[amount] = fewest[amount].min(fewest[amount - coin].saturating_add(1));
        }
    }
    Some(if fewest[target] == u32::MAX { "-1".to_owned() } else { fewest[target].to_string() })
}
