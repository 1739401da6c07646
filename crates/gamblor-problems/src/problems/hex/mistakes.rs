use super::{Answer, CUT_VERTICES, Case};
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
];
