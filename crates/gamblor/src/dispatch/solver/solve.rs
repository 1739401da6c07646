//! The solver's entry: schedule the loads, and then plan the battery around them.

use super::battery;
use super::effort::{Effort, Halt};
use super::graph::{Graph, Path};
use super::model::Model;
use super::scene::Scene;
use super::solution::Solution;
use super::strategy::{Patience, Verdict, schedule};

#[derive(Clone, Debug)]
pub enum Answer {
    /// The solution leaves out the costs of the loads' arcs, in its total, its bound and its steps alike.
    Solved(Solution, Vec<Path>),
    /// It is proven that no dispatch is legal.
    Infeasible,
    /// No dispatch was found, but there may be one.
    Undecided,
}

/// The dispatch that costs the least, the loads' arcs included.
pub fn solve(model: &Model, graphs: &[Graph], patience: Patience, effort: &Effort) -> Result<Answer, Halt> {
    let scene = Scene::new(model, graphs);
    let mut paths = Vec::new();
    let mut gap = 0.0;
    if !graphs.is_empty() {
        match schedule(&scene, patience, effort)? {
            Verdict::Scheduled { schedule, gap: left_open } => {
                paths = schedule.paths;
                gap = left_open;
            }
            Verdict::Infeasible => return Ok(Answer::Infeasible),
            Verdict::Undecided => return Ok(Answer::Undecided),
        }
    }
    let draws = scene.part(&[], &paths).fixed;
    let Some(mut solution) = battery::cheapest(model, &scene.store, &draws, effort)? else {
        return Ok(Answer::Infeasible);
    };
    solution.bound = solution.total - gap;
    for (graph, path) in graphs.iter().zip(&paths) {
        solution.loads.push(graph.layers.iter().zip(path).map(|(layer, &arc)| layer.draw_of(arc).mean).collect());
    }
    Ok(Answer::Solved(solution, paths))
}
