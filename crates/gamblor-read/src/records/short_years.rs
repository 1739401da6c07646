//! Dates such as `24-03-13`, whose year may come first or last.
//!
//! Read the wrong way round, days pass as years, so the reading that spans much less time is the right one.

use jiff::civil::Date;

use crate::DateOrder;
use crate::wording::*;
use gamblor_table::labels::calendar::tick;

pub(super) struct ShortYears {
    /// The first date, for the note.
    first: String,
    /// Each record's day if its year is first, and if it is last. `None` once a date shows that it is not first.
    days: Option<Vec<[Date; 2]>>,
}

impl ShortYears {
    pub(super) fn new(may_be_first: bool) -> Self {
        Self { first: String::new(), days: may_be_first.then(Vec::new) }
    }

    pub(super) fn push(&mut self, cell: &str) {
        let Some(days) = &mut self.days else { return };
        if days.is_empty() {
            self.first = cell.to_owned();
        }
        match readings(cell) {
            Some(readings) => days.push(readings),
            None => self.days = None,
        }
    }

    /// Corrects ticks that were read with the day first, if the year is first. Says whether it did.
    pub(super) fn put_year_first_if_better(&self, ticks: &mut [i64], notes: &mut Vec<Message>) -> bool {
        let Some(days) = &self.days else { return false };
        let cell = &self.first;
        let span = |way: usize| {
            let all = || days.iter().map(|day| tick(day[way].into()));
            all().max().unwrap_or(0) - all().min().unwrap_or(0)
        };
        // `31/12/20`, `31/12/21` are the ends of years, and not two days in 2031.
        let is_edge = |day: &Date| day.day() == 1 || day.day() == day.days_in_month();
        let is_yearly = days.iter().all(|[_, day]| day.month() == days[0][1].month() && is_edge(day));
        let is_first = span(0) * 2 < span(1) && !is_yearly;
        if is_first {
            for (wall, [right, wrong]) in ticks.iter_mut().zip(days) {
                *wall += tick((*right).into()) - tick((*wrong).into());
            }
            let remedy = say!("otherwise give {}", setting("date-order", DateOrder::Dmy));
            notes.push(say!("\"{cell}\" is read with the year first, which keeps the dates together; {}", remedy));
        } else if span(1) * 2 >= span(0) && !days.is_empty() && !cell.contains('.') {
            notes.push(say!("\"{cell}\" is read with the year last; if it is first, write it in four digits"));
        }
        is_first
    }
}

fn readings(cell: &str) -> Option<[Date; 2]> {
    let mut parts =
        cell.splitn(4, |c: char| !c.is_ascii_digit()).map(|part| part.parse().ok().filter(|_| part.len() == 2));
    let [left, month, right]: [i8; 3] = [parts.next()??, parts.next()??, parts.next()??];
    let is_parted = [2, 5].iter().all(|&at| b"-/.".contains(&cell.as_bytes()[at]));
    let date = |year: i8, day| Date::new(2000 + i16::from(year), month, day).ok().filter(|_| is_parted);
    Some([date(left, right)?, date(right, left)?])
}
