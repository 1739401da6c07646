//! A program's answer: what its line states, and whether that is true. Faults are put in the statement's words.

use gamblor::Number;

use super::{Case, route};

pub(super) struct Synopsis {
    pub(super) winnings: Number,
    /// n, m and k.
    pub(super) days: [usize; 3],
    /// The places, from 1.
    pub(super) path: Vec<usize>,
}

impl Synopsis {
    pub(super) fn read(line: &str) -> Option<Self> {
        let line: String = line.split_whitespace().collect();
        let (winnings, rest) = line.strip_prefix("winnings=")?.split_once(",n=")?;
        let (n, rest) = rest.split_once(",m=")?;
        let (m, rest) = rest.split_once(",k=")?;
        let (k, path) = rest.split_once(",path=[")?;
        let path = path.strip_suffix(']')?;
        let places = path.split(',').filter(|_| !path.is_empty()).map(|place| place.parse().ok());
        let days = [n.parse().ok()?, m.parse().ok()?, k.parse().ok()?];
        Some(Self { winnings: winnings.parse().ok()?, days, path: places.collect::<Option<_>>()? })
    }

    pub(super) fn misreading(&self, days: usize) -> Option<&'static str> {
        if self.path.len() < days {
            Some("The path gives the place on every day, played or not. After the last day played, you can stay put.")
        } else {
            (self.path.first() == Some(&0)).then_some("Places are numbered from 1.")
        }
    }
}

impl Case {
    /// The total of the plan that a synopsis line states, if the plan is legal and the line's winnings are true.
    pub(super) fn score(&self, line: &str) -> Result<Number, String> {
        let form = "the output is not of the form `winnings = 7, n = 0, m = 2, k = 1, path = [1,2,2]`";
        let Synopsis { winnings, days: [n, m, k], path } = Synopsis::read(line).ok_or(form)?;
        let days = self.steps();
        if n.saturating_add(m).saturating_add(k) != days {
            return Err(format!("n + m + k must be {days}, the number of days"));
        }
        if path.len() != days {
            return Err(format!("its path has length {}, but must have {days}, the number of days", path.len()));
        }
        if path[0] != 1 {
            return Err(format!("its path begins at place {}, but you are at place 1 on day 1", path[0]));
        }
        // Each place is checked as the end of a road before it is looked up as the start of the next.
        let is_road = |pair: &[usize]| self.next[pair[0] - 1].iter().any(|next| next + 1 == pair[1]);
        if let Some((day, pair)) = (2..).zip(path.windows(2)).find(|(_, pair)| !is_road(pair)) {
            return Err(format!(
                "its path is at place {} on day {day}, but no road leads there from {}",
                pair[1], pair[0]
            ));
        }
        let route: Vec<usize> = path.iter().map(|place| place - 1).collect();
        match route::scored(self, &route, n..n + m).plan.total() {
            total if total == winnings => Ok(total),
            total => Err(format!("it claims {winnings}, but its plan wins {total}")),
        }
    }
}
