//! Whether a search fits in memory and in its numbers, and what to say if it does not.

use bytesize::ByteSize;
use gamblor_kernel::{Stop, least_memory};

use crate::message::{counted, listed};
use crate::planner::query::Query;
use crate::planner::rules::RuleSet;
use crate::problem::Bounds;
use crate::stop::carried;
use crate::{Error, ErrorKind, Message, Number, Shell};

/// What a state and its arcs take while they are being built, in bytes, for each kind of arc.
const STATE_BYTES: u64 = 400;

/// Refuses at once if the automaton's states cannot fit in memory.
pub(in crate::planner) fn afford<T>(query: &Query, rule_set: &RuleSet) -> Result<(), Stop> {
    let steps = query.problem.table.steps();
    let states = rule_set.state_count();
    // That count has a state after the last window, which is often not needed.
    let frame = (states - 1).max(1).saturating_mul((query.problem.network.places * size_of::<T>()) as u64);
    let arc_kinds = (1 + query.durations().len() as u64) * query.rules.periods.len().min(3) as u64;
    let automaton = states.saturating_mul(STATE_BYTES * arc_kinds);
    // Each step within the longest rest of the end has its own list of the states that may finish.
    let endings = Some(rule_set.longest_rest()).filter(|&rest| rest < usize::MAX).unwrap_or(0);
    let final_states = states.saturating_mul(endings.min(steps) as u64 * 4);
    let bytes = least_memory(steps, query.depth(), frame).saturating_add(automaton).saturating_add(final_states);
    query.problem.resources.afford(bytes).map_err(|_| Stop::Memory(bytes))
}

/// Says why the kernel stopped, once there is no wider type to try.
pub(super) fn explain(query: &Query, rule_set: &RuleSet, stop: Stop) -> Error {
    let message = match stop {
        Stop::Caller(error) => return carried(error),
        Stop::Memory(bytes) => Message::new(|shell| too_much_memory(query, rule_set, bytes, shell)),
        Stop::TooNarrow => Message::new(|shell| too_large_costs(query, shell)),
    };
    Error::new(ErrorKind::TooLarge, message)
}

fn too_large_costs(query: &Query, shell: Shell) -> String {
    let rules = query.rules;
    let costs = [
        ("step-cost", rules.step_cost),
        ("window-cost", rules.window_cost),
        ("move-cost", rules.move_cost),
        ("edge-cost", rules.edge_cost),
    ];
    let stated = costs.iter().filter(|(_, cost)| *cost != Number::ZERO).map(|(name, cost)| shell.setting(name, cost));
    let causes = listed(stated.chain(["the edges' own costs".to_owned()]));
    format!("the costs are too large: over all the steps their sum might not fit in 128 bits; see {causes}")
}

fn too_much_memory(query: &Query, rule_set: &RuleSet, bytes: u64, shell: Shell) -> String {
    let problem = query.problem;
    let steps = counted(problem.table.steps(), "step");
    let places = counted(problem.network.places, "place");
    let needed = format!("{} {}", if bytes == u64::MAX { "over" } else { "about" }, ByteSize(bytes));
    let budget = ByteSize(problem.resources.budget());
    let memory = shell.option("memory");
    let advice = match multipliers(query, rule_set, shell) {
        causes if causes.is_empty() => format!("raise {memory}"),
        causes => format!("the work is multiplied by {causes}; loosen that, or raise {memory}"),
    };
    format!("planning {steps} and {places} needs {needed} of memory, but {budget} is at hand: {advice}")
}

/// Lists what multiplies the work.
fn multipliers(query: &Query, rule_set: &RuleSet, shell: Shell) -> String {
    let rules = query.rules;
    let quota = if query.problem.rules.energy.is_some() { "energy" } else { "quota" };
    let as_stated = |option| match option {
        "length" if !rules.weights.profile.is_empty() => "profile",
        // A quota on a single window is counted as its length.
        "length" if rules.length == Bounds::ANY => quota,
        "quota" => quota,
        _ => option,
    };
    let factors = rule_set.factors().map(|(option, factor)| format!("{} (×{factor})", shell.option(as_stated(option))));
    let slow = (query.depth() > 1).then(|| format!("an edge that takes {} steps", query.depth()));
    let hops = (rules.hops > 1).then(|| shell.setting("hops", rules.hops));
    listed(factors.chain(slow).chain(hops))
}
