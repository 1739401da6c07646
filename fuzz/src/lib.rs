//! What must hold of each parser, whatever it is given. Each function is a fuzz target, and panics on a fault.
//!
//! An error is a fine answer to bad input. A panic, a hang or a huge allocation is not, and libFuzzer reports those.

mod file;
mod package;
mod packed;
mod planning;
mod reply;
mod rules;
mod series;
mod site;
mod values;

use gamblor::{Edges, GivenPlan, Problem, Rules, read};

pub use file::table;
pub use package::package;
pub use packed::{parquet, xlsx, zip};
pub use reply::reply;
pub use rules::rule;
pub use series::series;
pub use site::site;
pub use values::{number, time};

/// Puzzle text that reads can be planned.
pub fn puzzle(text: &str) {
    if let Ok(table) = read::puzzle(text) {
        planning::survives_saving(&table, &Edges::implied(), &Rules::new());
    }
}

/// A saved plan that passes `check` is no better than the best, and passes again once it is saved anew.
pub fn saved_plan(text: &str) {
    let Ok(given) = GivenPlan::parse(text) else { return };
    let (table, edges) = &*planning::MARKETS;
    let rules = [Rules::new(), Rules::new().windows(..).rest(0).min_stay(2).max_moves(3).step_cost(0.5).minimize()];
    for rules in rules {
        let problem = Problem::new(table, edges, &rules).unwrap().with_resources(planning::resources());
        if let Ok(plan) = problem.check(&given) {
            assert!(plan.shortfall().unwrap() >= 0.into());
            planning::reads_back(&plan);
        }
    }
}

/// A problem's input that reads is printed in a form that reads as the same. Every problem is given every input.
pub fn problem(bytes: &[u8]) {
    for problem in gamblor_problems::Problem::all() {
        if let Ok(input) = problem.read(bytes) {
            let printed = input.to_string();
            assert_eq!(problem.read(&printed).unwrap().to_string(), printed, "{}", problem.name());
        }
    }
}
