//! Counting stones and finding a chain are quick. The approaches differ in how they find a stone that could have been
//! played last: one whose removal breaks every chain.

use super::stones::Stones;
use super::{Answer, Case, Cell, Player};
use crate::Approach;
use crate::approach::Work;
use crate::estimate::Estimate;

fn decide(case: &Case, work: &mut Work, last_stone: fn(Stones, &mut Work) -> Option<Cell>) -> Answer {
    if case.count(Player::Red).abs_diff(case.count(Player::Blue)) > 1 {
        return Answer::UnevenCounts;
    }
    // One player's chain walls off the other's sides, so at most one of them has joined.
    for player in Player::BOTH {
        let stones = Stones::of(case, player);
        let Some(chain) = stones.search(work) else { continue };
        if case.count(player) < case.count(player.other()) {
            return Answer::WinnerHasFewer(player);
        }
        return match last_stone(stones, work) {
            Some(last) => Answer::Wins { player, chain, last },
            None => Answer::JoinedTwice(player),
        };
    }
    Answer::NobodyWins
}

/// Removes each stone in turn, and searches again.
pub const REMOVAL: Approach<Case, Answer> = Approach {
    name: "removal",
    cost: "O(N^4)",
    unit: "visits to a stone",
    estimate: |case| {
        let winner = Player::BOTH.into_iter().find(|&player| Stones::of(case, player).chain().is_some());
        let searches = 2 + winner.map_or(0, |player| case.count(player));
        Estimate::steps(searches as f64 * case.cells.len() as f64)
    },
    run: |case, work| decide(case, work, removal),
};

fn removal(mut stones: Stones, work: &mut Work) -> Option<Cell> {
    for node in 0..stones.present.len() {
        if stones.present[node]
            && let Some(cell) = stones.cell(node)
        {
            stones.present[node] = false;
            if stones.search(work).is_none() {
                return Some(cell);
            }
            stones.present[node] = true;
        }
    }
    None
}

/// Finds the stones that separate the two sides in one depth-first search.
pub const CUT_VERTICES: Approach<Case, Answer> = Approach {
    name: "cut-vertices",
    cost: "O(N^2)",
    unit: "visits to a stone",
    estimate: |case| Estimate::steps(10.0 * case.cells.len() as f64).bytes(20.0 * case.cells.len() as f64),
    run: |case, work| decide(case, work, cut_vertex),
};

/// Hopcroft and Tarjan's search for cut vertices. `order` numbers the stones as the search reaches them, and `low` is
/// the earliest stone that a stone's subtree touches. A stone cuts off a child's subtree if that touches nothing earlier
/// than the stone itself. It separates the sides if the goal is in that subtree. The path is kept in a vector, as it can
/// be millions of stones long.
fn cut_vertex(stones: Stones, work: &mut Work) -> Option<Cell> {
    let mut order = vec![0_u32; stones.present.len()];
    let mut low = vec![0_u32; stones.present.len()];
    let mut reached = 1;
    order[stones.start] = reached;
    low[stones.start] = reached;
    let mut path = vec![(stones.start, 0)];
    while let Some((node, tried)) = path.pop() {
        if let Some(&next) = stones.around(node).get(tried) {
            path.push((node, tried + 1));
            if order[next] > 0 {
                low[node] = low[node].min(order[next]);
            } else if stones.present[next] {
                work.tick();
                reached += 1;
                order[next] = reached;
                low[next] = reached;
                path.push((next, 0));
            }
        } else if let Some(&(parent, _)) = path.last() {
            let holds_goal = order[stones.goal] >= order[node];
            if holds_goal && low[node] >= order[parent] && stones.cell(parent).is_some() {
                return stones.cell(parent);
            }
            low[parent] = low[parent].min(low[node]);
        }
    }
    None
}
