//! Puzzle text: `wins1 = [53, -84, …]` for each place and perhaps `adj = [[1, 1, 0, …], …]`, among other text.

mod search;

pub(super) use search::is_in;
use search::{Array, Role, arrays, skip, strays};

use super::cell;
use super::records::Numbers;
use crate::wording::*;
use gamblor_table::{Edge, Edges, Number, Place, Table};

struct Puzzle<'a> {
    text: &'a str,
    file: &'a str,
}

pub(super) fn read(text: &str, file: &str) -> Result<Table> {
    let puzzle = Puzzle { text, file };
    let (matrices, rows): (Vec<_>, Vec<_>) = arrays(text).partition(|array| array.role == Role::Adjacency);
    let rows = puzzle.in_order(rows)?;
    puzzle.refuse_needed_strays(&rows, !matrices.is_empty())?;
    let mut wins = Numbers::default();
    let places = rows.len();
    let steps = puzzle.numbers(rows[0].name, &mut { rows[0].text }, &mut wins)?;
    for row in &rows[1..] {
        let found = puzzle.numbers(row.name, &mut { row.text }, &mut wins)?;
        if found != steps {
            let lengths = format!("{} has {}, but {} has {steps}", row.name, counted(found, "number"), rows[0].name);
            return puzzle.refuse(row.text, lengths);
        }
    }
    let implied_edges = match &matrices[..] {
        [] => (places == 9).then(|| {
            let note = "the puzzle has nine rows and no adj, so its places are taken as a 3×3 grid";
            Edges { notes: vec![note.into()], ..Edges::grid(3, 3) }
        }),
        [matrix, others @ ..] => {
            let adjacency = puzzle.matrix(matrix, places)?;
            for other in others {
                if puzzle.matrix(other, places)? != adjacency {
                    return puzzle.refuse(other.text, format!("{} differs from the {} above", other.name, matrix.name));
                }
            }
            Some(edges(&adjacency))
        }
    };
    let table = wins.transposed(places).into_table(places)?;
    let stray = |Array { name, text, .. }| {
        say!("passed over {name} on line {}, as it does not begin with a number", puzzle.line(text))
    };
    let notes = strays(text).take(3).map(stray);
    Ok(Table { notes: notes.collect(), implied_edges, is_puzzle: true, form: vec!["puzzle text".to_owned()], ..table })
}

impl Puzzle<'_> {
    /// The line where `rest`, which runs to the end of the text, begins.
    fn line(&self, rest: &str) -> u64 {
        1 + crate::container::text::breaks(&self.text[..self.text.len() - rest.len()])
    }

    fn refuse<T>(&self, rest: &str, what: String) -> Result<T> {
        Err(Error::input(what).at(format!("{}, line {}", self.file, self.line(rest))))
    }

    /// Numbered rows by their numbers, which count from 0 or 1, or unnumbered ones as they come.
    fn in_order<'a>(&self, mut rows: Vec<Array<'a>>) -> Result<Vec<Array<'a>>> {
        let number = |row: &Array| if let Role::Wins(number) = row.role { number } else { None };
        rows.sort_by_key(number);
        let Some(first) = rows.first() else {
            return Err(fault!("there is no row such as wins1 = [53, -84, 50]").at(self.file));
        };
        for (index, row) in rows.iter().enumerate() {
            let due = number(first).map(|first| first.min(1) + index);
            let fault = match (number(row), due) {
                (Some(_), None) => format!("{} has a number, but {} has none", row.name, first.name),
                (Some(found), Some(due)) if found < due => format!("{} is given twice", row.name),
                (Some(found), Some(due)) if found > due => format!("there is a {}, but no row {due}", row.name),
                _ => continue,
            };
            return self.refuse(row.text, fault);
        }
        Ok(rows)
    }

    /// Prose may hold arrays of words. But without the next row, or without its only `adj`, it would be another puzzle.
    fn refuse_needed_strays(&self, rows: &[Array], has_matrix: bool) -> Result<()> {
        let is_needed = |stray: &Array| match (stray.role, rows[rows.len() - 1].role) {
            (Role::Wins(Some(number)), Role::Wins(Some(last))) => number == last + 1,
            (Role::Adjacency, _) => !has_matrix && stray.holds_booleans(),
            _ => false,
        };
        match strays(self.text).find(is_needed) {
            Some(stray) => self.refuse(stray.text, format!("{} does not begin with a number", stray.name)),
            None => Ok(()),
        }
    }

    /// Takes `[1, 2, 3]` from the start of `rest`, adds it to `numbers`, and returns its length.
    fn numbers(&self, name: &str, rest: &mut &str, numbers: &mut Numbers) -> Result<usize> {
        let opening = *rest;
        let before = numbers.len();
        let unclosed = || self.refuse(opening, format!("{name} has no closing bracket"));
        let Some((items, _)) = opening.split_once(']') else { return unclosed() };
        // Spaces may stand in for all of the commas, but one comma too few is a slip.
        let has_commas = items.contains(',');
        let ends_item = |byte: u8| b",][=#/\\\n\r".contains(&byte) || (!has_commas && byte.is_ascii_whitespace());
        *rest = skip(&rest[1..]);
        while !rest.starts_with(']') {
            let end = rest.bytes().position(ends_item).filter(|&end| !rest[end..].starts_with('='));
            let Some(end) = end else { return unclosed() };
            let pushed = match cell::plain(&rest.as_bytes()[..end], b'.') {
                Some((units, decimals @ ..=9)) => numbers.push_exact(units, decimals),
                _ => {
                    let number = rest[..end].replace(['−', '–'], "-").replace("- ", "-").parse::<Number>();
                    number.and_then(|number| numbers.push(Some(number)))
                }
            };
            pushed.or_else(|error| self.refuse(rest, format!("in {name}, {error}")))?;
            *rest = skip(&rest[end..]);
            *rest = skip(rest.strip_prefix(',').unwrap_or(rest));
        }
        *rest = &rest[1..];
        Ok(numbers.len() - before)
    }

    fn matrix(&self, array: &Array, places: usize) -> Result<Vec<Vec<bool>>> {
        let name = array.name;
        let mut rest = skip(&array.text[1..]);
        let mut matrix = Vec::new();
        while rest.starts_with('[') {
            let start = rest;
            let mut numbers = Numbers::default();
            let length = self.numbers(name, &mut rest, &mut numbers)?;
            let row: Vec<Number> = (0..length).filter_map(|at| numbers.get(at)).collect();
            if row.len() != places {
                let number = matrix.len() + 1;
                let found = counted(row.len(), "number");
                return self.refuse(start, format!("row {number} of {name} has {found} for {places} places"));
            }
            if let Some(other) = row.iter().find(|&&number| number != 0.into() && number != 1.into()) {
                return self.refuse(start, format!("{name} holds {other}, but may hold only 0 and 1"));
            }
            matrix.push(row.iter().map(|&number| number == 1.into()).collect());
            rest = skip(rest);
            rest = skip(rest.strip_prefix([',', ';']).unwrap_or(rest));
        }
        if !rest.starts_with(']') {
            let found = rest.lines().next().map_or("the end of the text".to_owned(), quoted);
            self.refuse(rest, format!("in {name}, a row in brackets or a closing bracket is due, not {found}"))
        } else if matrix.len() != places {
            self.refuse(array.text, format!("{name} has {} for {places} places", counted(matrix.len(), "row")))
        } else {
            Ok(matrix)
        }
    }
}

fn edges(adjacency: &[Vec<bool>]) -> Edges {
    let places = 0..adjacency.len();
    let pairs = places.clone().flat_map(|from| (0..adjacency.len()).map(move |to| (from, to)));
    let listed = pairs.filter(|&(from, to)| adjacency[from][to]).map(|(from, to)| Edge::new(Place(from), Place(to)));
    let no_stay = places.filter(|&place| !adjacency[place][place]).map(Place).collect();
    Edges { no_stay, ..Edges::list(listed).directed() }
}
