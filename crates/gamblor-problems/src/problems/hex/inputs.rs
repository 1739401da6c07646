use super::stones::Stones;
use super::{Case, Player};
use crate::Size;
use crate::definition::Corner;
use crate::random::Random;

pub(super) fn random(size: Size, random: &mut Random) -> Case {
    game(size.pick(random.up_to(10), random.up_to(100), 2000) as usize, size, random)
}

/// A crowded board, on which chains branch, rejoin and end blindly.
pub(super) fn tricky(size: Size, random: &mut Random) -> Case {
    let side = if size == Size::Small { random.number(3..=7) } else { random.number(11..=20) } as usize;
    let mut board = game(side, size, random);
    let mut empty: Vec<usize> = (0..side * side).filter(|&at| board.cells[at] == b'.').collect();
    random.shuffle(&mut empty);
    for pair in empty.chunks_exact(2).take(random.magnitude((side * side) as u64) as usize) {
        board.cells[pair[0]] = b'R';
        board.cells[pair[1]] = b'B';
    }
    board
}

/// A random game, stopped at the first join, before it or after it.
fn game(side: usize, size: Size, random: &mut Random) -> Case {
    let mut turn_of: Vec<u32> = (0..(side * side) as u32).collect();
    random.shuffle(&mut turn_of);
    let first = random.index(2);
    let after = |turns: u32| {
        let stone = |&turn: &u32| if turn < turns { Player::BOTH[(turn as usize + first) % 2].stone() } else { b'.' };
        Case { side, cells: turn_of.iter().map(stone).collect() }
    };
    let joined = |board: Case| Player::BOTH.iter().any(|&player| Stones::of(&board, player).chain().is_some());
    let turns: Vec<u32> = (0..=turn_of.len() as u32).collect();
    let end = turns.partition_point(|&turn| !joined(after(turn))) as u64;
    let turns = match random.number(if size == Size::Huge { 0..=0 } else { 0..=5 }) {
        0..=2 => end,
        3 => end + random.magnitude(turn_of.len() as u64),
        4 => end - 1,
        _ => random.number(0..=end),
    };
    let mut board = after(turns as u32);
    if size != Size::Huge && random.one_in(8) {
        board.cells[random.index(side * side)] = b"RB."[random.index(3)];
    }
    board
}

pub(super) fn corners() -> Vec<Corner<Case>> {
    let case = |rows: &[&str]| Case { side: rows.len(), cells: rows.concat().into_bytes() };
    vec![
        Corner::small("one empty cell", case(&["."])),
        Corner::small("one stone that touches both sides", case(&["B"])),
        Corner::small("two moves in a row", case(&["R.", ".R"])),
        Corner::small("a join along the diagonal that touches", case(&["RB", "BR"])),
        Corner::small("the diagonal that does not touch", case(&["RB", ".R"])),
        Corner::small("a winner with fewer stones", case(&["BBB", "RRR", "R.."])),
        Corner::small("two separate joins", case(&["RRBB"; 4])),
        Corner::small("two joins through one stone", case(&["RBRB", "RRBB", "RBBB", "RRR."])),
        Corner::small("a chain that turns back", case(&["RBBBB", "RBBBB", "R.RR.", "RR.R.", "...R."])),
        Corner::large("a chain that winds over the whole board", snake(100)),
    ]
}

/// For an even side. Red fills every other row, and links the rows at alternate ends.
pub(super) fn snake(side: usize) -> Case {
    let red = |row: usize, column: usize| match row % 4 {
        1 => column == side - 2,
        3 => column == 0,
        _ => column < side - 1,
    };
    Case { side, cells: (0..side * side).map(|at| if red(at / side, at % side) { b'R' } else { b'B' }).collect() }
}

/// Smaller boards, then emptier ones. Most changes to a board upset the counts, so these restore them.
pub(super) fn smaller(case: &Case) -> impl Iterator<Item = Case> {
    cropped(case).chain(emptier(case))
}

/// The board without a band of rows and an equally wide band of columns.
fn cropped(case: &Case) -> impl Iterator<Item = Case> {
    let side = case.side;
    let widths = [side / 2, side / 8, 1].into_iter().filter(move |&width| 0 < width && width < side);
    let bands = widths.flat_map(move |width| {
        let starts = move || (0..=side - width).step_by(width.max(side / 5));
        starts().flat_map(move |row| starts().map(move |column| (row..row + width, column..column + width)))
    });
    bands.map(move |(rows, columns)| {
        let kept = (0..side * side).filter(|at| !rows.contains(&(at / side)) && !columns.contains(&(at % side)));
        with_lead_of(case, Case { side: side - rows.len(), cells: kept.map(|at| case.cells[at]).collect() })
    })
}

/// The board without one stone, if it is small enough to try each.
fn emptier(case: &Case) -> impl Iterator<Item = Case> {
    let stones = (0..case.cells.len()).filter(|&at| case.side <= 8 && case.cells[at] != b'.');
    stones.flat_map(|at| {
        let mut board = case.clone();
        board.cells[at] = b'.';
        [with_lead_of(case, board.clone()), board]
    })
}

/// Removes stones until Red's lead over Blue is what it is on `model`, sparing a winning chain.
fn with_lead_of(model: &Case, mut board: Case) -> Case {
    let lead = |board: &Case| board.count(Player::Red) as isize - board.count(Player::Blue) as isize;
    let surplus = lead(&board) - lead(model);
    let player = if surplus > 0 { Player::Red } else { Player::Blue };
    let mut spare: Vec<bool> = board.cells.iter().map(|&cell| cell == player.stone()).collect();
    for (row, column) in Stones::of(&board, player).chain().unwrap_or_default() {
        spare[row * board.side + column] = false;
    }
    for at in (0..spare.len()).filter(|&at| spare[at]).take(surplus.unsigned_abs()) {
        board.cells[at] = b'.';
    }
    board
}
