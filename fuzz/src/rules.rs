//! The values of rules, and what the planner makes of them.

use gamblor::{Limit, Rules, Span};

use crate::planning::{MARKETS, survives_saving};

/// A limit reads back as it is printed, and any rules can be planned. Each line is a rule, such as `length=4..12`.
pub fn rule(text: &str) {
    let stated = text.lines().filter_map(|line| line.split_once('='));
    let rules = stated.fold(Rules::new(), |rules, (name, value)| {
        if let Ok(limit) = value.parse::<Limit>() {
            assert_eq!(limit.to_string().parse::<Limit>().unwrap(), limit);
        }
        with_rule(rules.clone(), name, value).unwrap_or(rules)
    });
    survives_saving(&MARKETS.0, &MARKETS.1, &rules);
}

fn with_rule(rules: Rules, name: &str, value: &str) -> Option<Rules> {
    let (limit, span) = (|| value.parse::<Limit>().ok(), || value.parse::<Span>().ok());
    let (cost, count) = (|| value.parse::<gamblor::Number>().ok(), || value.parse().ok());
    Some(match name {
        "start" => rules.start(value),
        "end" => rules.end(value),
        "pin" => value.split_once('=').map(|(step, place)| rules.pin(step, place))?,
        "length" => rules.length(limit()?),
        "quota" => rules.quota(limit()?),
        "windows" => rules.windows(limit()?),
        "rest" => rules.rests(limit()?).ok()?,
        "per" => rules.per(value.parse::<gamblor::Per>().ok()?),
        "short" => rules.skip_short(),
        "profile" => rules.profile(value.parse::<gamblor::Profile>().ok()?),
        "window-cost" => rules.window_cost(cost()?),
        "prefer" => rules.prefer_late(),
        "power" => rules.power(value.parse().ok()?),
        "energy" => rules.energy(value.parse().ok()?),
        "unit" => rules.unit(value.parse().ok()?),
        "running" => rules.running(span()?),
        "rested" => rules.rested(span()?),
        "min-stay" => rules.min_stay(span()?),
        "step-cost" => rules.step_cost(cost()?),
        "move-cost" => rules.move_cost(cost()?),
        "edge-cost" => rules.edge_cost(cost()?),
        "hops" => rules.hops(count()?),
        "max-moves" => rules.max_moves(count()?),
        "alternatives" => rules.alternatives(count()?),
        "minimize" => rules.minimize(),
        _ => return None,
    })
}
