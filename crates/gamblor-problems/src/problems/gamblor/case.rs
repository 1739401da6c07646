//! A puzzle as the library reads it, and as the plain arrays that the textbook approaches work on.

use std::fmt;
use std::str::FromStr;

use gamblor::{Edges, Number, Place, Problem, Rules, Shell, Step, Table};

use crate::Error;
use crate::reader::{CaseReader, joined};

/// With no `adj` every pair of places adjoins, and the textbook approaches list the pairs.
const MOST_PLACES: usize = 5000;
/// In units of the last decimal place. It keeps every sum far inside 128 bits.
const LARGEST_REWARD: u128 = 10_u128.pow(27);

/// What each place pays on each step, and which places adjoin. Parse it from puzzle text, or use [`Case::new`].
#[derive(Debug, Clone)]
pub struct Case {
    text: String,
    pub(super) problem: Problem,
    /// By step, then place, scaled to whole numbers.
    pub(super) rewards: Vec<Vec<i128>>,
    decimals: u8,
    /// For each place, where the traveller can be a step later. Staying comes first.
    pub(super) next: Vec<Vec<usize>>,
    /// For each place, how many more steps a route can go on from it. It is short only where staying is forbidden.
    pub(super) longest_route: Vec<usize>,
}

impl Case {
    /// A puzzle from `wins[place][step]` and `adj[from][to]`.
    ///
    /// # Errors
    /// [`Error::Puzzle`] if the rows are empty or uneven, `adj` is not a square of that many places, or there are over
    /// 5,000 places. [`Error::NoAnswer`] if `adj` leaves no route from the first place that lasts to the end.
    pub fn new(wins: &[Vec<i64>], adj: &[Vec<bool>]) -> Result<Self, Error> {
        if wins.iter().any(Vec::is_empty) || adj.len() != wins.len() || adj.iter().any(Vec::is_empty) {
            return Err(Error::Puzzle("each place needs a row of wins and a row of adj".to_owned()));
        }
        let wins = (1..).zip(wins).map(|(place, row)| format!("wins{place} = [{}]\n", joined(row, ", ")));
        let adj = adj.iter().map(|row| format!("[{}]", joined(row.iter().map(|&edge| u8::from(edge)), ", ")));
        format!("{}adj = [{}]", wins.collect::<String>(), joined(adj, ",\n       ")).parse()
    }

    pub(super) fn steps(&self) -> usize {
        self.rewards.len()
    }

    pub(super) fn places(&self) -> usize {
        self.next.len()
    }

    /// A sum of rewards, written with the puzzle's decimals.
    pub(super) fn unscaled(&self, total: i128) -> String {
        let decimals = usize::from(self.decimals);
        let sign = if total < 0 { "-" } else { "" };
        let digits = format!("{:01$}", total.unsigned_abs(), decimals + 1);
        let (whole, fraction) = digits.split_at(digits.len() - decimals);
        format!("{sign}{whole}{}{fraction}", if decimals > 0 { "." } else { "" })
    }

    /// Whether a route that is at this cell can go on to the last step.
    pub(super) fn can_finish(&self, step: usize, place: usize) -> bool {
        step + self.longest_route[place] + 1 >= self.steps()
    }

    /// For each place, where the traveller can have been a step earlier.
    pub(super) fn previous(&self) -> Vec<Vec<usize>> {
        let mut previous = vec![Vec::new(); self.places()];
        for (place, next) in self.next.iter().enumerate() {
            for &next in next {
                previous[next].push(place);
            }
        }
        previous
    }
}

pub(super) fn read(input: &mut CaseReader) -> Result<Case, Error> {
    input.rest().parse()
}

impl FromStr for Case {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let table = gamblor::read::puzzle(text).map_err(not_a_puzzle)?;
        let places = table.places().count();
        if places > MOST_PLACES {
            return Err(beyond_the_catalogue(format!("{places} places, and the limit is {MOST_PLACES}")));
        }
        let problem = Problem::new(&table, &Edges::implied(), &Rules::new()).map_err(not_a_puzzle)?;
        let next: Vec<Vec<_>> = (0..places).map(|at| problem.successors(Place(at)).map(|to| to.0).collect()).collect();
        let longest_route = longest_route(&next, table.steps());
        let (rewards, decimals) = rewards(&table)?;
        let case = Self { text: text.trim_end().to_owned(), rewards, decimals, problem, next, longest_route };
        if !case.can_finish(0, 0) {
            let stuck = case.longest_route[0] + 1;
            return Err(Error::NoAnswer(format!(
                "no plan is legal: adj lets no route from place 1 go past step {stuck}"
            )));
        }
        Ok(case)
    }
}

fn not_a_puzzle(error: gamblor::Error) -> Error {
    Error::Puzzle(error.message().text(Shell::CommandLine).to_owned())
}

fn beyond_the_catalogue(what: String) -> Error {
    Error::Puzzle(format!("the puzzle has {what}; `gamblor plan` has no such limit"))
}

/// The rewards as whole numbers, and the decimal places that they were moved by.
fn rewards(table: &Table) -> Result<(Vec<Vec<i128>>, u8), Error> {
    let rows = || (0..table.steps()).map(|step| table.rewards(Step(step)).map_err(not_a_puzzle));
    let mut most = 0;
    for row in rows() {
        most = row?.iter().filter_map(|&reward| Some(reward?.as_exact()?.1)).fold(most, u8::max);
    }
    let scaled = |reward: Option<Number>| {
        let (units, decimals) = reward?.as_exact()?;
        units.checked_mul(10_i128.pow((most - decimals).into())).filter(|units| units.unsigned_abs() < LARGEST_REWARD)
    };
    let unfit = || beyond_the_catalogue("a reward of more than 27 digits or nine decimals".to_owned());
    let rows = rows().map(|row| row?.into_iter().map(scaled).collect::<Option<_>>().ok_or_else(unfit));
    Ok((rows.collect::<Result<_, _>>()?, most))
}

/// Starts from "long enough" everywhere, and lets each dead end shorten the places that lead only to it.
fn longest_route(next: &[Vec<usize>], steps: usize) -> Vec<usize> {
    let mut longest_route = vec![steps; next.len()];
    loop {
        let longest =
            |next: &Vec<usize>| next.iter().map(|&place| steps.min(longest_route[place] + 1)).max().unwrap_or(0);
        let shorter: Vec<usize> = next.iter().map(longest).collect();
        if shorter == longest_route {
            return longest_route;
        }
        longest_route = shorter;
    }
}

impl fmt::Display for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}
