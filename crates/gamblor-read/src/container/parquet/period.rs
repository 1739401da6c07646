//! pandas' periods, which a Parquet file holds as their ordinals: 648 for January 2024.

use gamblor_table::labels::calendar::{DAY, HOUR, MINUTE, SECOND, tick};
use jiff::civil::Date;

const MONTHS: [&str; 12] = ["JAN", "FEB", "MAR", "APR", "MAY", "JUN", "JUL", "AUG", "SEP", "OCT", "NOV", "DEC"];
const WEEKDAYS: [&str; 7] = ["SUN", "MON", "TUE", "WED", "THU", "FRI", "SAT"];

/// How the ordinals of a frequency count.
#[derive(Clone, Copy)]
pub(super) enum Period {
    /// Period `n` begins `first + n × length` months after 1970 did.
    Months {
        first: i64,
        length: i64,
    },
    /// The same, in ticks.
    Ticks {
        first: i64,
        length: i64,
    },
    BusinessDays,
}

impl Period {
    /// The frequency of a type such as `period[M]`, `period[15min]` or `period[Q-MAR]`.
    pub(super) fn of_type(name: &str) -> Option<Self> {
        let frequency = name.strip_prefix("period[")?.strip_suffix(']')?;
        // The ordinals of `15min` count single minutes.
        let frequency = frequency.trim_start_matches(char::is_numeric);
        // The anchor is the month that ends the year, or the day that ends the week.
        let (unit, anchor) = frequency.split_once('-').unwrap_or((frequency, ""));
        let months_early = MONTHS.iter().rev().position(|month| *month == anchor).unwrap_or(0) as i64;
        let days_late = WEEKDAYS.iter().position(|day| *day == anchor).unwrap_or(0) as i64;
        let ticks = |length| Self::Ticks { first: 0, length };
        Some(match unit {
            "Y" | "A" => Self::Months { first: -months_early, length: 12 },
            "Q" => Self::Months { first: -months_early, length: 3 },
            "M" => Self::Months { first: 0, length: 1 },
            "W" => Self::Ticks { first: (days_late - 10) * DAY, length: 7 * DAY },
            "B" => Self::BusinessDays,
            "D" => ticks(DAY),
            "h" | "H" => ticks(HOUR),
            "min" | "T" => ticks(MINUTE),
            "s" | "S" => ticks(SECOND),
            "ms" | "L" => ticks(1000),
            "us" | "U" => ticks(1),
            _ => return None,
        })
    }

    /// The tick at which a period begins, unless that overflows.
    pub(super) fn start(self, ordinal: i64) -> Option<i64> {
        match self {
            Self::Months { first, length } => {
                let months = ordinal.checked_mul(length)?.checked_add(first)?;
                let year = i16::try_from(months.div_euclid(12) + 1970).ok()?;
                let date = Date::new(year, months.rem_euclid(12) as i8 + 1, 1).ok()?;
                Some(tick(date.into()))
            }
            Self::Ticks { first, length } => ordinal.checked_mul(length)?.checked_add(first),
            Self::BusinessDays => {
                // 1970 began on a Thursday, three days after a Monday.
                let since_monday = i64::from(i32::try_from(ordinal).ok()?) + 3;
                (since_monday.div_euclid(5) * 7 + since_monday.rem_euclid(5) - 3).checked_mul(DAY)
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use gamblor_table::labels::calendar::civil;

    use super::*;

    #[test]
    fn a_period_begins_when_pandas_says() {
        let cases = [
            ("Y-DEC", 54, "2024-01-01T00:00:00"),
            ("Y-JUN", 54, "2023-07-01T00:00:00"),
            ("Q-DEC", 216, "2024-01-01T00:00:00"),
            ("Q-MAR", 219, "2024-01-01T00:00:00"),
            ("M", 650, "2024-03-01T00:00:00"),
            ("W-SUN", 2_829, "2024-03-11T00:00:00"),
            ("W-WED", 2_829, "2024-03-14T00:00:00"),
            ("B", 14_140, "2024-03-14T00:00:00"),
            ("D", 19_796, "2024-03-14T00:00:00"),
            ("h", 475_121, "2024-03-14T17:00:00"),
            ("15min", 28_507_290, "2024-03-14T17:30:00"),
            ("s", 1_710_437_400, "2024-03-14T17:30:00"),
        ];
        for (frequency, ordinal, expected) in cases {
            let period = Period::of_type(&format!("period[{frequency}]")).unwrap();
            assert_eq!(civil(period.start(ordinal).unwrap()).to_string(), expected, "{frequency}");
        }
    }
}
