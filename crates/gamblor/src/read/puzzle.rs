//! Puzzle text: `wins1 = [53, -84, …]` for each place and perhaps `adj = [[1, 1, 0, …], …]`, among other text.

use crate::names::quoted;
use crate::{Edge, Edges, Error, Number, Place, Result, Table};

/// `name = [`, where the name is that of a place's row or of the adjacency matrix.
struct Array<'a> {
    name: &'a str,
    role: Role,
    /// The text from the opening bracket on.
    text: &'a str,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    /// With the number in its name, if it has one.
    Wins(Option<usize>),
    Adjacency,
}

/// Whether the text holds a row of a puzzle.
pub(super) fn is_in(text: &str) -> bool {
    arrays(text).any(|array| array.role != Role::Adjacency)
}

fn arrays(text: &str) -> impl Iterator<Item = Array<'_>> {
    text.match_indices('=').filter_map(|(at, _)| {
        let text_after = text[at + 1..].trim_start();
        let inside = text_after.strip_prefix('[')?;
        let before = text[..at].trim_end_matches(':').trim_end();
        let name = &before[before.trim_end_matches(|c: char| c.is_alphanumeric() || c == '_').len()..];
        let lower = name.to_lowercase();
        let role = match lower.strip_prefix("wins").or(lower.strip_prefix("win")) {
            Some("") => Role::Wins(None),
            Some(number) => Role::Wins(Some(number.trim_start_matches('_').parse().ok()?)),
            None => lower.starts_with("adj").then_some(Role::Adjacency)?,
        };
        let mut first = skip(inside);
        if role == Role::Adjacency {
            first = skip(first.strip_prefix('[').unwrap_or(first));
        }
        let digits = first.trim_start_matches(['-', '−', '–', '+', ' ']);
        let is_number = digits.strip_prefix('.').unwrap_or(digits).starts_with(|c: char| c.is_ascii_digit());
        let line = before[before.rfind('\n').map_or(0, |end| end + 1)..].trim_start();
        (is_number && !line.starts_with(['#']) && !line.starts_with("//")).then_some(Array {
            name,
            role,
            text: text_after,
        })
    })
}

/// Passes over spaces, and over the comments and line continuations of a program.
fn skip(mut text: &str) -> &str {
    loop {
        text = text.trim_start_matches(|c: char| c.is_whitespace() || c == '\\');
        if !text.starts_with('#') && !text.starts_with("//") {
            return text;
        }
        text = text.trim_start_matches(|c| c != '\n' && c != '\r');
    }
}

struct Puzzle<'a> {
    text: &'a str,
    file: &'a str,
}

pub(super) fn read(text: &str, file: &str) -> Result<Table> {
    let puzzle = Puzzle { text, file };
    let (matrices, rows): (Vec<_>, Vec<_>) = arrays(text).partition(|array| array.role == Role::Adjacency);
    let rows = puzzle.in_order(rows)?;
    let wins = rows.iter().map(|row| puzzle.numbers(row.name, &mut { row.text })).collect::<Result<Vec<_>>>()?;
    let steps = wins[0].len();
    if let Some((row, numbers)) = rows.iter().zip(&wins).find(|(_, numbers)| numbers.len() != steps) {
        let lengths = format!("{} has {} numbers, but {} has {steps}", row.name, numbers.len(), rows[0].name);
        return Err(puzzle.error(row.text, lengths));
    }
    let implied_edges = match &matrices[..] {
        [] => (wins.len() == 9).then(|| {
            let note = "the puzzle has nine rows and no adj, so its places are taken as a 3×3 grid";
            Edges { notes: vec![note.into()], ..Edges::grid(3, 3) }
        }),
        [matrix, others @ ..] => {
            let adjacency = puzzle.matrix(matrix, wins.len())?;
            for other in others {
                if puzzle.matrix(other, wins.len())? != adjacency {
                    return Err(
                        puzzle.error(other.text, format!("{} differs from the {} above", other.name, matrix.name))
                    );
                }
            }
            Some(edges(&adjacency))
        }
    };
    let table = Table::from_rows((0..steps).map(|step| wins.iter().map(move |row| row[step])))?;
    Ok(Table { implied_edges, is_puzzle: true, form: Some("puzzle text".to_owned()), ..table })
}

impl Puzzle<'_> {
    /// An error on the line where `rest`, which runs to the end of the text, begins.
    fn error(&self, rest: &str, what: String) -> Error {
        let before = &self.text[..self.text.len() - rest.len()];
        let line = 1 + before.matches('\n').count().max(before.matches('\r').count());
        Error::input(what).at(format!("{}, line {line}", self.file))
    }

    /// Numbered rows by their numbers, which count from 0 or 1, or unnumbered ones as they come.
    fn in_order<'a>(&self, mut rows: Vec<Array<'a>>) -> Result<Vec<Array<'a>>> {
        let number = |row: &Array| if let Role::Wins(number) = row.role { number } else { None };
        rows.sort_by_key(number);
        let Some(first) = rows.first() else {
            return Err(Error::input("there is no row such as wins1 = [53, -84, 50]").at(self.file));
        };
        for (index, row) in rows.iter().enumerate() {
            let due = number(first).map(|first| first.min(1) + index);
            let fault = match (number(row), due) {
                (Some(_), None) => format!("{} has a number, but {} has none", row.name, first.name),
                (Some(found), Some(due)) if found < due => format!("{} is given twice", row.name),
                (Some(found), Some(due)) if found > due => format!("there is a {}, but no row {due}", row.name),
                _ => continue,
            };
            return Err(self.error(row.text, fault));
        }
        Ok(rows)
    }

    /// Takes `[1, 2, 3]` from the start of `rest`.
    fn numbers(&self, name: &str, rest: &mut &str) -> Result<Vec<Number>> {
        let (opening, mut numbers) = (*rest, Vec::new());
        *rest = skip(&rest[1..]);
        while !rest.starts_with(']') {
            let end = rest.find([',', ']', '[', '=', '#', '\n', '\r']).filter(|&end| !rest[end..].starts_with('='));
            let end = end.ok_or_else(|| self.error(opening, format!("{name} has no closing bracket")))?;
            let item = rest[..end].split("//").next().unwrap_or_default().trim_end_matches(['\\', ' ']);
            let number = |text: &str| text.replace(['−', '–'], "-").replace("- ", "-").parse::<Number>();
            let wrong = |error: Error| self.error(rest, format!("in {name}, {error}"));
            // Spaces may stand in for all of the commas, but one comma too few is a slip.
            if numbers.is_empty() && item.contains(' ') && !opening[..opening.find(']').unwrap_or(0)].contains(',') {
                let close =
                    rest.find(']').ok_or_else(|| self.error(opening, format!("{name} has no closing bracket")))?;
                numbers = rest[..close].split_whitespace().map(number).collect::<Result<_>>().map_err(wrong)?;
                *rest = &rest[close..];
                break;
            }
            numbers.push(number(item).map_err(wrong)?);
            *rest = skip(&rest[item.len()..]);
            *rest = skip(rest.strip_prefix(',').unwrap_or(rest));
        }
        *rest = &rest[1..];
        Ok(numbers)
    }

    fn matrix(&self, array: &Array, places: usize) -> Result<Vec<Vec<bool>>> {
        let (name, mut rest, mut matrix) = (array.name, skip(&array.text[1..]), Vec::new());
        while rest.starts_with('[') {
            let start = rest;
            let row = self.numbers(name, &mut rest)?;
            if row.len() != places {
                let (number, found) = (matrix.len() + 1, row.len());
                return Err(
                    self.error(start, format!("row {number} of {name} has {found} numbers for {places} places"))
                );
            }
            if let Some(other) = row.iter().find(|&&number| number != 0.into() && number != 1.into()) {
                return Err(self.error(start, format!("{name} holds {other}, but may hold only 0 and 1")));
            }
            matrix.push(row.iter().map(|&number| number == 1.into()).collect());
            rest = skip(rest);
            rest = skip(rest.strip_prefix([',', ';']).unwrap_or(rest));
        }
        if !rest.starts_with(']') {
            let found = rest.lines().next().map_or("the end of the text".to_owned(), quoted);
            return Err(
                self.error(rest, format!("in {name}, a row in brackets or a closing bracket is due, not {found}"))
            );
        }
        if matrix.len() != places {
            return Err(self.error(array.text, format!("{name} has {} rows for {places} places", matrix.len())));
        }
        Ok(matrix)
    }
}

fn edges(adjacency: &[Vec<bool>]) -> Edges {
    let places = 0..adjacency.len();
    let pairs = places.clone().flat_map(|from| (0..adjacency.len()).map(move |to| (from, to)));
    let listed = pairs.filter(|&(from, to)| adjacency[from][to]).map(|(from, to)| Edge::new(Place(from), Place(to)));
    let no_stay = places.filter(|&place| !adjacency[place][place]).map(Place).collect();
    Edges { no_stay, ..Edges::list(listed).directed() }
}
