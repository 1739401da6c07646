//! One player's stones as a graph.
//!
//! Blue's board is transposed, which keeps neighbours together, so both players join top to bottom. A row of extra
//! stones lies along each of the two sides, so "the sides are joined" means "`start` reaches `goal`". An empty frame
//! lies around it all, so a neighbour is a fixed offset away and needs no test for the edge.

use std::collections::VecDeque;

use super::{Case, Cell, Player};
use crate::approach::Work;

pub(super) struct Stones {
    player: Player,
    side: usize,
    width: usize,
    pub(super) present: Vec<bool>,
    pub(super) start: usize,
    pub(super) goal: usize,
}

impl Stones {
    pub(super) fn of(case: &Case, player: Player) -> Self {
        let side = case.side;
        let width = case.side + 2;
        let start = width + 1;
        let goal = (side + 2) * width + 1;
        let mut present = vec![false; (side + 4) * width];
        present[start..][..side].fill(true);
        present[goal..][..side].fill(true);
        let down = if player == Player::Red { width } else { 1 };
        let across = if player == Player::Red { 1 } else { width };
        for (row, cells) in case.cells.chunks(side).enumerate() {
            for (column, &cell) in cells.iter().enumerate() {
                present[start + width + row * down + column * across] = cell == player.stone();
            }
        }
        Self { player, side, width, present, start, goal }
    }

    pub(super) fn around(&self, node: usize) -> [usize; 6] {
        let width = self.width;
        [node + width, node + width - 1, node + 1, node - 1, node - width + 1, node - width]
    }

    /// Where a node is on the board, unless it is one of the extra stones.
    pub(super) fn cell(&self, node: usize) -> Option<Cell> {
        let down = (node / self.width).checked_sub(2)?;
        let across = node % self.width - 1;
        (down < self.side).then_some(if self.player == Player::Red { (down, across) } else { (across, down) })
    }

    /// A shortest chain between the sides, if they are joined.
    pub(super) fn chain(&self) -> Option<Vec<Cell>> {
        self.search(&mut Work::default())
    }

    /// Breadth-first search, from the whole of one side at once.
    pub(super) fn search(&self, work: &mut Work) -> Option<Vec<Cell>> {
        let mut unseen = self.present.clone();
        let mut came_by = vec![0_u8; unseen.len()];
        let mut queue: VecDeque<usize> = (self.start..self.start + self.side).collect();
        unseen[self.start..][..self.side].fill(false);
        while let Some(node) = queue.pop_front() {
            work.tick();
            if node >= self.goal {
                // Opposite directions stand at opposite ends of `around`.
                let back = |&node: &usize| Some(self.around(node)[5 - usize::from(came_by[node])]);
                return Some(std::iter::successors(back(&node), back).map_while(|node| self.cell(node)).collect());
            }
            for (direction, next) in (0..).zip(self.around(node)) {
                if unseen[next] {
                    unseen[next] = false;
                    came_by[next] = direction;
                    queue.push_back(next);
                }
            }
        }
        None
    }
}
