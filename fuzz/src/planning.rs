//! The planner, the writers and the scorer, held against each other on whatever was read.

use std::sync::LazyLock;
use std::time::Duration;

use gamblor::{
    Edge, Edges, ErrorKind, GivenPlan, Labels, Number, Places, Plan, Problem, Resources, Rules, Table, write,
};

/// A few rows of times can stand for many steps, and writing those out would slow the search to a crawl.
const MOST_CELLS: usize = 2000;

/// A week at the places of `examples/markets.csv`, with a closed cell and an edge that takes two steps.
pub(crate) static MARKETS: LazyLock<(Table, Edges)> = LazyLock::new(|| {
    let cells = (0..21).map(|cell| if cell == 10 { f64::NAN } else { f64::from(cell * 37 % 13 - 4) });
    let second_of_june_2025 = 20_241;
    let days = Labels::times((second_of_june_2025..).take(7), Duration::from_secs(86_400), None).unwrap();
    let table = Table::from_cells(cells.collect::<Vec<_>>(), 3).unwrap();
    let table = table.with_places(Places::named(["Harbour", "Square", "Park"]).unwrap()).unwrap();
    let edges = [Edge::new("Harbour", "Square").cost(5), Edge::new("Harbour", "Park").cost(0).duration(2)];
    (table.with_labels(days).unwrap(), Edges::list(edges))
});

pub(crate) fn resources() -> Resources {
    Resources::new().threads(1).memory(64 << 20)
}

/// If there is a plan, it passes `check` with the same total in each saved form.
pub(crate) fn survives_saving(table: &Table, edges: &Edges, rules: &Rules) {
    if table.steps() * table.places().count() > MOST_CELLS {
        return;
    }
    let Ok(problem) = Problem::new(table, edges, rules) else { return };
    match problem.with_resources(resources()).plan() {
        Ok(plan) => reads_back(&plan),
        Err(error) => assert!(matches!(error.kind(), ErrorKind::TooLarge | ErrorKind::NoLegalPlan), "{error}"),
    }
}

pub(crate) fn reads_back(plan: &Plan) {
    let mut json = Vec::new();
    let mut csv = Vec::new();
    write::json(plan, &mut json).unwrap();
    write::csv(plan, &mut csv).unwrap();
    for saved in [json, csv] {
        let saved = String::from_utf8(saved).unwrap();
        let checked = GivenPlan::parse(&saved).and_then(|given| plan.problem().check(&given));
        let total = checked.unwrap_or_else(|error| panic!("{error}\n{saved}")).total();
        assert!(same(total, plan.total()), "it scores {total}, not {}\n{saved}", plan.total());
    }
}

/// Sums in `f64` depend on their order.
fn same(a: Number, b: Number) -> bool {
    let exact = a.as_exact().is_some() && b.as_exact().is_some();
    a == b || !exact && (a.to_f64() - b.to_f64()).abs() <= 1e-9 * a.to_f64().abs().max(1.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// If the markets were refused, the targets that use them would pass without planning anything.
    #[test]
    fn the_markets_can_be_planned() {
        let (table, edges) = &*MARKETS;
        reads_back(&Problem::new(table, edges, &Rules::new()).unwrap().plan().unwrap());
    }
}
