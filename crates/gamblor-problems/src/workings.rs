//! How an approach got to its answer, recorded as it runs: the table that it filled, or the calls that it made.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt::Display;

/// Enough for the 270 cells of the original gamblor puzzle.
const MOST_CELLS: usize = 400;
const MOST_CALLS: u64 = 3_000_000;
const MOST_SUBPROBLEMS: usize = 40;
const WIDTH: usize = 96;

/// A table with numbered columns.
pub(crate) struct NumberedTable {
    title: String,
    /// The first is the heading.
    rows: Vec<(String, Vec<String>)>,
}

impl NumberedTable {
    pub(crate) fn new(title: impl Into<String>, heading: &str, columns: impl Iterator<Item = impl Display>) -> Self {
        Self { title: title.into(), rows: Vec::new() }.row(heading, columns.map(Some))
    }

    /// A cell that holds nothing is drawn as `-`.
    pub(crate) fn row(mut self, name: impl Display, cells: impl Iterator<Item = Option<impl Display>>) -> Self {
        let cells = cells.map(|cell| cell.map_or("-".to_owned(), |cell| cell.to_string()));
        self.rows.push((name.to_string(), cells.collect()));
        self
    }

    /// Columns that don't fit on a line go on below.
    fn drawn(&self) -> String {
        let margin = self.rows.iter().map(|(name, _)| name.len()).max().unwrap_or(0);
        let width = 2 + self.rows.iter().flat_map(|(_, cells)| cells).map(String::len).max().unwrap_or(0);
        let across = (WIDTH.saturating_sub(margin) / width).max(1);
        let mut text = format!("{}\n", self.title);
        for first in (0..self.rows[0].1.len()).step_by(across) {
            if first > 0 {
                text.push('\n');
            }
            for (name, cells) in self.rows.iter().filter(|(_, cells)| first < cells.len()) {
                let cells: String =
                    cells.iter().skip(first).take(across).map(|cell| format!("{cell:>width$}")).collect();
                text += &format!("  {name:margin$}{cells}\n");
            }
        }
        text
    }
}

#[derive(Debug)]
struct Subproblem {
    name: String,
    calls: u64,
}

#[derive(Debug, Default)]
pub(crate) struct Workings {
    text: String,
    /// The keys give the order in which to list them.
    tally: BTreeMap<(u64, u64), Subproblem>,
    calls: u64,
    closed: bool,
}

impl Workings {
    /// Whether a table of this many cells is small enough to draw. If not, that is said in its place.
    pub(crate) fn has_room(&mut self, cells: usize) -> bool {
        if cells > MOST_CELLS {
            self.text += &format!("its table has {cells} cells, and only one of up to {MOST_CELLS} is drawn\n");
        }
        cells <= MOST_CELLS
    }

    pub(crate) fn draw(&mut self, table: &NumberedTable) {
        self.text += &table.drawn();
    }

    pub(crate) fn visit(&mut self, key: (u64, u64), name: impl FnOnce() -> String) {
        self.calls += 1;
        if !self.closed && self.calls <= MOST_CALLS {
            self.tally.entry(key).or_insert_with(|| Subproblem { name: name(), calls: 0 }).calls += 1;
        }
    }

    /// Writes out the tally. Later calls, such as those that recover a witness, are left out of it.
    pub(crate) fn close_tally(&mut self) {
        if self.closed {
            return;
        }
        self.closed = true;
        if self.calls > MOST_CALLS {
            self.text += &format!("it made {} calls, and only up to {MOST_CALLS} are tallied\n", self.calls);
        } else if self.calls > 0 {
            self.text += &self.tally_text();
        }
    }

    fn tally_text(&self) -> String {
        let calls = self.calls;
        let count = self.tally.len();
        let listed = self.most_often_met();
        let which =
            if listed.len() < count { format!(", for the {} most often met", listed.len()) } else { String::new() };
        let mut text = format!("calls: {calls}; different subproblems: {count}; how often each was solved{which}:\n");
        let margin = listed.iter().map(|subproblem| subproblem.name.len()).max().unwrap_or(0);
        let width = calls.to_string().len();
        for Subproblem { name, calls } in listed {
            text += &format!("  {name:margin$}  {calls:>width$}\n");
        }
        text
    }

    /// As many subproblems as are listed, in the order of their keys.
    fn most_often_met(&self) -> Vec<&Subproblem> {
        let mut entries = Vec::from_iter(&self.tally);
        entries.sort_by_key(|(_, subproblem)| Reverse(subproblem.calls));
        entries.truncate(MOST_SUBPROBLEMS);
        entries.sort_by_key(|&(key, _)| key);
        entries.into_iter().map(|(_, subproblem)| subproblem).collect()
    }

    pub(crate) fn into_text(mut self) -> String {
        self.close_tally();
        self.text
    }
}

#[cfg(test)]
mod tests {
    use crate::Problem;

    fn explained(problem: &str, approach: &str, input: &str) -> String {
        Problem::named(problem).unwrap().read(input).unwrap().explain(approach).unwrap().output()
    }

    #[test]
    fn each_approach_shows_its_own_table_or_calls() {
        let puzzle = "wins1 = [-4, 2]\nwins2 = [7, 1]";
        for (problem, approach, input, shown) in [
            (
                "fibonacci",
                "recursion",
                "5",
                "calls: 15; different subproblems: 6; * F(0) 3 F(1) 5 F(2) 3 F(3) 2 F(4) 1",
            ),
            ("fibonacci", "memoised", "5", "k 0 1 2 3 4 5 F(k) 0 1 1 2 3 5"),
            ("fibonacci", "bottom-up", "5", "k 0 1 2 3 4 5 F(k) 0 1 1 2 3 5"),
            ("fibonacci", "bottom-up", "999", "its table has 1000 cells"),
            ("fibonacci", "recursion", "31", "it made 4356617 calls"),
            ("coin-change", "recursion", "2 3 1 2", "calls: 7; * fewest(0) 3 fewest(1) 2 fewest(2) 1 fewest(3) 1"),
            ("coin-change", "memoised", "2 6 3 4", "fewest 0 - none 1 - - 2"),
            ("coin-change", "bottom-up", "2 6 3 4", "fewest 0 none none 1 1 none 2"),
            ("coin-change", "residues", "2 99 3 4", "remainder 0 1 2 3 length 0 3 2 1"),
            ("gamblor", "search", puzzle, "calls: 3; * day 2, place 2 1"),
            ("gamblor", "pull", puzzle, "day 1 2 place 1 -4 2 place 2 - 1"),
            ("gamblor", "push", puzzle, "day 1 2 place 1 -4 2 place 2 - 1"),
            ("gamblor", "engine", puzzle, "day 1 2 place 1 -4 2 place 2 - 1"),
            ("copying-books", "search", "1 4 3 1 2 3 4", "k = 1, from book 4 2"),
            ("copying-books", "table", "1 3 2 1 2 3", "books 1 2 3 k = 1 1 3 6 k = 2 - 2 3"),
            ("kingdom-rush", "search", "1 2 0 2 0 2", "ratings 11 2"),
            ("kingdom-rush", "memoised", "1 1 0 1", "ratings 0 1 plays 2 1"),
            ("parentheses-order", "enumeration", "1 3 5", "0 ( and 0 ) left 5"),
            ("parentheses-order", "table", "1 3 1", "c = 2 1 2 2 c = 3 1 3 5 5"),
            ("password-attacker", "recursion", "1 2 4", "f(1, 2) 2"),
            ("password-attacker", "memoised", "1 2 4", "R = 1 3 2 0 R = 2 7 4 0"),
        ] {
            let text = explained(problem, approach, input).split_whitespace().collect::<Vec<_>>().join(" ");
            assert!(shown.split(" * ").all(|part| text.contains(part)), "{problem} {approach}: {text}");
            assert!(!text.contains("doubles"), "{text}");
        }
    }

    #[test]
    fn a_wide_table_goes_on_below() {
        let text = explained("fibonacci", "bottom-up", "30");
        assert!(text.lines().all(|line| line.len() <= 100) && text.ends_with("832040\n"), "{text}");
    }
}
