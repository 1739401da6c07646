//! The values of rules, and what the planner makes of them.

use gamblor::{Limit, Rules};

use crate::planning::{MARKETS, survives_saving};

/// A limit reads back as it is printed, and any rules can be planned. Each line is a rule, such as
/// `length=4..12`.
pub fn rule(text: &str) {
    let mut rules = Rules::new();
    for (name, value) in text.lines().filter_map(|line| line.split_once('=')) {
        if let Ok(limit) = value.parse::<Limit>() {
            assert_eq!(limit.to_string().parse::<Limit>().unwrap(), limit);
        }
        // A series that names a file of this machine is not read.
        rules = rules.clone().set(name, value).ok().filter(|changed| changed.paths().is_empty()).unwrap_or(rules);
    }
    survives_saving(&MARKETS.0, &MARKETS.1, &rules);
}
