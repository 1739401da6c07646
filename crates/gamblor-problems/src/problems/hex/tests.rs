use std::collections::HashSet;

use super::*;
use crate::random::Random;
use crate::reader::CaseReader;

fn touch((r, c): Cell, (s, d): Cell) -> bool {
    r.abs_diff(s) + c.abs_diff(d) == 1 || (r.abs_diff(s) == 1 && r + c == s + d)
}

/// How far a cell is from the first of the player's two sides.
fn depth(player: Player, (row, column): Cell) -> usize {
    if player == Player::Red { row } else { column }
}

fn joins(case: &Case, player: Player) -> bool {
    let owned = (0..case.cells.len()).filter(|&at| case.cells[at] == player.stone());
    let cells = owned.map(|at| (at / case.side, at % case.side));
    let (mut reached, mut rest): (Vec<_>, Vec<_>) = cells.partition(|&cell| depth(player, cell) == 0);
    while let Some(at) = rest.iter().position(|&cell| reached.iter().any(|&other| touch(cell, other))) {
        reached.push(rest.swap_remove(at));
    }
    reached.iter().any(|&cell| depth(player, cell) == case.side - 1)
}

fn verify(case: &Case, answer: &Answer) {
    let Answer::Wins { player, ref chain, last } = *answer else { return };
    assert!(chain.iter().all(|(row, column)| case.cells[row * case.side + column] == player.stone()), "{case}");
    assert!(chain.windows(2).all(|pair| touch(pair[0], pair[1])) && chain.contains(&last), "{case}");
    assert!([0, case.side - 1].iter().all(|&end| chain.iter().any(|&cell| depth(player, cell) == end)), "{case}");
    let mut before = case.clone();
    before.cells[last.0 * case.side + last.1] = b'.';
    assert!(!joins(&before, player), "{case}");
}

#[test]
fn a_board_is_possible_exactly_when_some_game_reaches_it() {
    let empty = Case::new(&["..."; 3]).unwrap();
    let mut seen = HashSet::new();
    let mut pending = Player::BOTH.map(|player| (empty.clone(), player)).to_vec();
    while let Some((board, mover)) = pending.pop() {
        if seen.insert((board.cells.clone(), mover.stone())) && !joins(&board, mover.other()) {
            for at in (0..9).filter(|&at| board.cells[at] == b'.') {
                let mut next = board.clone();
                next.cells[at] = mover.stone();
                pending.push((next, mover.other()));
            }
        }
    }
    for code in 0..3_usize.pow(9) {
        let case = Case { side: 3, cells: (0..9).map(|at| b"RB."[code / 3_usize.pow(at) % 3]).collect() };
        let possible = Player::BOTH.iter().any(|mover| seen.contains(&(case.cells.clone(), mover.stone())));
        let winner = Player::BOTH.into_iter().find(|&player| joins(&case, player));
        let state = winner.map_or("Nobody wins".to_owned(), |player| format!("{player:?} wins"));
        assert_eq!(CUT_VERTICES.answer(&case).to_string(), if possible { &state } else { "Impossible" }, "{case}");
    }
}

#[test]
fn the_approaches_agree_and_their_last_stones_break_every_join() {
    let mut random = Random::new(1);
    for _ in 0..500 {
        let case = Case::random(Size::Small, &mut random);
        let [slow, quick] = [REMOVAL, CUT_VERTICES].map(|approach| approach.solve(&case).unwrap());
        assert_eq!(slow.to_string(), quick.to_string(), "{case}");
        verify(&case, &slow);
        verify(&case, &quick);
    }
}

#[test]
fn a_very_long_chain_needs_no_stack() {
    let Answer::Wins { chain, .. } = CUT_VERTICES.answer(&inputs::snake(500)) else { panic!("Red should win") };
    assert!(chain.len() > 120_000);
}

#[test]
fn boards_are_drawn_slanted_and_can_be_read_that_way() {
    let case = Case::read(&mut CaseReader::new("3\n. R B\n . R B\n  R . .")).unwrap();
    let drawing = ". * b\n . R b\n  R . .\nthe chain is in capitals, and * (row 1, column 2) may be the last stone";
    assert_eq!(case.witness(&REMOVAL.answer(&case)), drawing);
}
