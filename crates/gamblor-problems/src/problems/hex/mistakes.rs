use super::{Answer, CUT_VERTICES, Case, Player};
use crate::definition::Mistake;

pub(super) const ALL: &[Mistake<Case>] = &[
    Mistake {
        hint: "Play stops at the first join. Was the board already won before the winner's last stone, whichever it was?",
        answer: |case| match CUT_VERTICES.answer(case) {
            Answer::JoinedTwice(player) => Some(format!("{player:?} wins")),
            right => Some(right.to_string()),
        },
    },
    Mistake {
        hint: "The winner made the last move, so the winner can't have fewer stones than the loser.",
        answer: |case| match CUT_VERTICES.answer(case) {
            Answer::WinnerHasFewer(player) => Some(format!("{player:?} wins")),
            right => Some(right.to_string()),
        },
    },
    Mistake {
        hint: "Check the six neighbours: (r, c) touches (r-1, c+1) and (r+1, c-1), but not the other two diagonals.",
        answer: |case| {
            let cells = case.cells.chunks(case.side).flat_map(|row| row.iter().rev()).copied().collect();
            Some(CUT_VERTICES.answer(&Case { cells, side: case.side }).to_string())
        },
    },
    Mistake {
        hint: "Red joins top to bottom, and Blue joins left to right. Are they swapped?",
        answer: |case| {
            let side = case.side;
            let cells = (0..side * side).map(|at| case.cells[at % side * side + at / side]).collect();
            Some(CUT_VERTICES.answer(&Case { cells, side }).to_string())
        },
    },
    Mistake {
        hint: "The players take turns, so their counts of stones can't differ by more than one, even if nobody has won.",
        answer: |case| match CUT_VERTICES.answer(case) {
            Answer::UnevenCounts => Some(Answer::NobodyWins.to_string()),
            right => Some(right.to_string()),
        },
    },
    Mistake {
        hint: "Either player may move first, so Blue can be a stone ahead.",
        answer: |case| {
            let blue_leads = case.count(Player::Blue) > case.count(Player::Red);
            Some(if blue_leads { Answer::UnevenCounts } else { CUT_VERTICES.answer(case) }.to_string())
        },
    },
    Mistake {
        hint: "The winner may have moved second, and so have as many stones as the loser.",
        answer: |case| match CUT_VERTICES.answer(case) {
            Answer::Wins { .. } if case.count(Player::Red) == case.count(Player::Blue) => Some("Impossible".to_owned()),
            right => Some(right.to_string()),
        },
    },
    Mistake {
        hint: "A chain may turn back towards the side that it came from, so one sweep across the board can miss it.",
        answer: |case| match CUT_VERTICES.answer(case) {
            Answer::Wins { player, .. } if !joins_in_one_sweep(case, player) => Some(Answer::NobodyWins.to_string()),
            right => Some(right.to_string()),
        },
    },
];

/// Goes a line at a time from the player's first side, and spreads along each line but never back.
fn joins_in_one_sweep(&Case { side, ref cells }: &Case, player: Player) -> bool {
    let down = if player == Player::Red { side } else { 1 };
    let across = if player == Player::Red { 1 } else { side };
    let mut reached = vec![true; side + 1];
    for line in 0..side {
        let owned: Vec<bool> = (0..side).map(|at| cells[line * down + at * across] == player.stone()).collect();
        let mut next = Vec::new();
        for run in owned.chunk_by(|a, b| a == b) {
            let touches = run[0] && reached[next.len()..=next.len() + run.len()].contains(&true);
            next.extend(run.iter().map(|_| touches));
        }
        next.push(false);
        reached = next;
    }
    reached.contains(&true)
}
