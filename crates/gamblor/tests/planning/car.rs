//! A car that is switched at the printed times, second by second, while it is planned again at random minutes.
//!
//! The car knows only the summary that a script would read. It has no meter that stops it when it is full.

use std::ops::Range;

use gamblor::{Edges, Problem, Rules, read, write};
use jiff::civil::date;
use jiff::{Timestamp, ToSpan};
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::Value;

const ZONE: &str = "Europe/Berlin";
const MINUTE: i64 = 60;
const JOULES_A_MEGAWATT_HOUR: f64 = 3.6e9;

/// The prices of a night, in €/MWh. They are few, so that there are ties.
const PRICES: Range<i64> = -5..25;

/// All times are seconds since 1970.
struct Night {
    begins: i64,
    step: i64,
    prices: Vec<i64>,
    arrival: i64,
    deadline: i64,
    watts: i64,
    joules_needed: i64,
}

impl Night {
    /// The prices run from 18:00 until 08:00. The clocks change in the first two nights.
    fn random(rng: &mut ChaCha8Rng, index: i64, step: i64) -> Self {
        let first_days = [date(2025, 3, 29), date(2025, 10, 25)];
        let day = first_days[index as usize % 2] + (index / 2).days();
        let second =
            |days: i64, hour| (day + days.days()).at(hour, 0, 0, 0).in_tz(ZONE).unwrap().timestamp().as_second();
        let begins = second(0, 18);
        let deadline = second(1, 7) - [0, 0, 30].choose(rng).unwrap() * MINUTE;
        let arrival = begins + rng.random_range(0..600) * MINUTE;
        let watts = *[3700, 7000, 11_000].choose(rng).unwrap();
        let most_watt_hours = watts * (deadline - arrival) / 3600;
        Self {
            begins,
            step,
            prices: (0..(second(1, 8) - begins) / step).map(|_| rng.random_range(PRICES)).collect(),
            arrival,
            deadline,
            watts,
            joules_needed: rng.random_range(1..=most_watt_hours) * 3600,
        }
    }

    fn price_at(&self, second: i64) -> i64 {
        self.prices[((second - self.begins) / self.step) as usize]
    }

    fn file(&self) -> String {
        let starts = (self.begins..).step_by(self.step as usize);
        let rows = starts.zip(&self.prices).map(|(start, price)| format!("{},{price}\n", spelt(start)));
        format!("time,price [€/MWh]\n{}", String::from_iter(rows))
    }

    /// What the cheapest seconds of the night cost, in €.
    fn least_cost(&self) -> f64 {
        let mut seconds_by_price = vec![0; PRICES.count()];
        for second in self.arrival..self.deadline {
            seconds_by_price[(self.price_at(second) - PRICES.start) as usize] += 1;
        }
        let mut joules_left = self.joules_needed;
        let mut cost = 0;
        for (price, seconds) in PRICES.zip(seconds_by_price) {
            let joules = joules_left.min(seconds * self.watts);
            cost += joules * price;
            joules_left -= joules;
        }
        cost as f64 / JOULES_A_MEGAWATT_HOUR
    }

    /// The summary of a plan for what is left to do. The car reports that in whole milliwatt hours.
    fn summary(&self, now: i64, joules_left: i64) -> Value {
        let options = read::Options::new().tz(ZONE).at(spelt(now)).until(spelt(self.deadline));
        let table = options.tables_in_memory(&[("prices", &self.file())]).unwrap();
        let milliwatt_hours = joules_left.max(0) * 1000 / 3600;
        let energy = format!("{}.{:03}Wh", milliwatt_hours / 1000, milliwatt_hours % 1000);
        let power = format!("{}W", self.watts);
        let rules = Rules::new().minimize().energy(energy.parse().unwrap()).power(power.parse().unwrap());
        let plan = Problem::new(&table, &Edges::implied(), &rules).and_then(|problem| problem.plan());
        let plan = plan.unwrap_or_else(|error| panic!("{energy} at {}: {error}", spelt(now)));
        let mut text = Vec::new();
        write::summary(&plan, None, &mut text).unwrap();
        serde_json::from_slice(&text).unwrap()
    }
}

fn spelt(second: i64) -> String {
    Timestamp::from_second(second).unwrap().to_string()
}

/// The seconds from each window's `from` to its `until`.
fn switched_on(summary: &Value) -> Vec<Range<i64>> {
    let second = |time: &Value| time.as_str().unwrap().parse::<Timestamp>().unwrap().as_second();
    let windows = summary["windows"].as_array().unwrap();
    windows.iter().map(|window| second(&window["from"])..second(&window["until"])).collect()
}

/// Charges through a night, and holds each plan's total against the cost of the cheapest seconds.
fn charge(rng: &mut ChaCha8Rng, night: &Night) {
    let least_cost = night.least_cost();
    // A printed time is rounded up to a whole second.
    let cost_of_a_second = (night.watts * PRICES.end) as f64 / JOULES_A_MEGAWATT_HOUR;
    let mut joules = 0;
    let mut paid = 0.0;
    let mut now = night.arrival;
    while now < night.deadline {
        let summary = night.summary(now, night.joules_needed - joules);
        let promised = paid + summary["total"].as_f64().unwrap();
        assert!((promised - least_cost).abs() <= 2.0 * cost_of_a_second, "{least_cost} at {}: {summary}", spelt(now));

        let windows = switched_on(&summary);
        let is_on = |second: &i64| windows.iter().any(|window| window.contains(second));
        assert_eq!(summary["now"]["playing"], is_on(&now), "at {}: {summary}", spelt(now));
        assert!(windows.iter().all(|window| now <= window.start && window.end <= night.deadline), "{summary}");

        let next = night.deadline.min(now + rng.random_range(1..=120) * MINUTE);
        for second in (now..next).filter(is_on) {
            joules += night.watts;
            paid += (night.watts * night.price_at(second)) as f64 / JOULES_A_MEGAWATT_HOUR;
        }
        now = next;
    }
    // It may lack less than the milliwatt hour that it does not report, or have drawn for less than a second too long.
    let surplus = joules - night.joules_needed;
    assert!((-3..night.watts).contains(&surplus), "{surplus} J too much by {}", spelt(night.deadline));
    assert!((paid - least_cost).abs() <= 2.0 * cost_of_a_second, "it paid {paid}, not {least_cost}");
}

fn charge_every_night(step: i64) {
    let mut rng = ChaCha8Rng::seed_from_u64(step as u64);
    for index in 0..30 {
        let night = Night::random(&mut rng, index, step);
        charge(&mut rng, &night);
    }
}

#[test]
fn on_hourly_prices_the_car_is_full_at_the_cost_of_one_plan() {
    charge_every_night(60 * MINUTE);
}

#[test]
fn on_quarter_hourly_prices_the_car_is_full_at_the_cost_of_one_plan() {
    charge_every_night(15 * MINUTE);
}
