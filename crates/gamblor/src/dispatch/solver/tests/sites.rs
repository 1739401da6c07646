//! Whole sites, against the plain method.

use std::cell::Cell;

use super::super::ascent::{Ascent, Climb};
use super::super::conflict::{Limit, explain};
use super::super::effort::{Effort, Halt};
use super::super::graph::Graph;
use super::super::guide::Guide;
use super::super::joint::{Beam, search};
use super::super::model::{Battery, Model};
use super::super::pairs;
use super::super::relaxation::Relaxation;
use super::super::scene::Scene;
use super::super::solution::Solution;
use super::super::solve::{Answer, solve};
use super::super::strategy::Patience;
use super::plain::Plain;
use super::sample::{Sample, UNIT};

const SLACK: f64 = 1e-9;

fn unlimited() -> Effort<'static> {
    Effort::new(&|_| true, &|_| true)
}

/// The solution with the arcs' costs added, or `None` if the site is infeasible.
fn solved(model: &Model, graphs: &[Graph]) -> Option<Solution> {
    match solve(model, graphs, Patience::ENDLESS, &unlimited()).unwrap() {
        Answer::Solved(solution, paths) => {
            assert_eq!(solution.bound, solution.total);
            let arcs: f64 = graphs.iter().zip(&paths).map(|(graph, path)| graph.cost(path)).sum();
            Some(Solution { total: solution.total + arcs, ..solution })
        }
        Answer::Infeasible => None,
        Answer::Undecided => panic!("an endless search must decide"),
    }
}

fn site(seed: u64, most_steps: usize, loads: u64) -> (Model, Vec<Graph>) {
    let mut sample = Sample::new(seed);
    let model = sample.model(most_steps);
    let graphs = (0..loads).map(|_| sample.graph(model.steps.len())).collect();
    (model, graphs)
}

fn is_near(a: f64, b: f64) -> bool {
    a == b || (a - b).abs() < SLACK
}

#[test]
fn a_battery_alone_has_the_least_total_and_breaks_ties_toward_the_house() {
    let mut legal = 0;
    for seed in 0..1500 {
        let (model, _) = site(seed, if seed % 10 == 0 { 80 } else { 8 }, 0);
        let mut plain = Plain::new(&model, &[]);
        let Some(solution) = solved(&model, &[]) else {
            assert_eq!(plain.total(), f64::INFINITY, "seed {seed}");
            continue;
        };
        legal += 1;
        assert!(is_near(solution.total, plain.total()), "seed {seed}");
        for (step, (flows, power)) in solution.steps.iter().zip(plain.powers()).enumerate() {
            assert!(is_near(flows.battery, power), "seed {seed}, step {step}: {} kW, not {power}", flows.battery);
        }
    }
    assert!(legal > 700, "{legal}");
}

#[test]
fn the_stored_value_is_what_a_little_more_energy_saves() {
    let mut compared = 0;
    for seed in 0..400 {
        let (model, _) = site(seed, 8, 0);
        let Some(battery) = model.battery.filter(|battery| battery.initial < battery.max_level) else { continue };
        // Two points beyond the initial level, since the cost may jump there.
        let to_go = |more: f64| {
            let fuller =
                Model { battery: Some(Battery { initial: battery.initial + more, ..battery }), ..model.clone() };
            Some(solved(&fuller, &[])?.total - battery.final_value * more)
        };
        let little = UNIT / 1000.0;
        let [Some(here), Some(near), Some(far)] = [0.0, little, 2.0 * little].map(to_go) else { continue };
        if is_near(here - near, near - far) && battery.charge_power + battery.discharge_power > 0.0 {
            let stored_value = solved(&model, &[]).unwrap().stored_value.unwrap();
            assert!(is_near(stored_value, (here - near) / little), "seed {seed}");
            compared += 1;
        }
    }
    assert!(compared > 100, "{compared}");
}

#[test]
fn loads_together_have_the_least_total() {
    let mut legal = 0;
    for seed in 0..250 {
        let (model, graphs) = site(seed, 7, 1 + seed % 3);
        let total = solved(&model, &graphs).map_or(f64::INFINITY, |solution| solution.total);
        assert!(is_near(total, Plain::new(&model, &graphs).total()), "seed {seed}");
        legal += usize::from(total.is_finite());
    }
    assert!(legal > 100, "{legal}");
}

#[test]
fn every_bound_is_below_the_least_total_and_every_schedule_costs_what_it_says() {
    let effort = &unlimited();
    let mut improved = 0;
    for seed in 0..200 {
        let (model, graphs) = site(seed, 10, 3 + seed % 2);
        let scene = &Scene::new(&model, &graphs);
        let Some(best) = search(scene, Beam::exhaustive(), effort).unwrap().best else { continue };
        let relaxation = Relaxation::new(scene, effort).unwrap();
        let mut ascent = Ascent::new(scene, &relaxation, relaxation.at_buying_prices());
        ascent.climb(Climb { iterations: 12, enough: f64::INFINITY, deadline: u64::MAX }, effort).unwrap();
        assert!(ascent.bound < best.cost + SLACK && best.cost < relaxation.worst_cost() + SLACK, "seed {seed}");

        let guide = Some(Guide::new(scene, &relaxation, &ascent.multipliers, effort).unwrap());
        let narrow = search(scene, Beam { guide, width: 2, ..Beam::exhaustive() }, effort).unwrap();
        let found = narrow.best.as_ref().map_or(f64::INFINITY, |schedule| schedule.cost);
        assert!(narrow.unseen.min(found) < best.cost + SLACK, "seed {seed}");

        let Some(mut schedule) = pairs::one_by_one(scene, u64::MAX, effort).unwrap() else { continue };
        let first_cost = schedule.cost;
        pairs::improve(scene, &relaxation, &ascent.multipliers, &mut schedule, u64::MAX, effort).unwrap();
        improved += usize::from(schedule.cost < first_cost);
        for schedule in narrow.best.iter().chain([&schedule]) {
            let battery = search(&scene.part(&[], &schedule.paths), Beam::exhaustive(), effort).unwrap().best.unwrap();
            let arcs: f64 = graphs.iter().zip(&schedule.paths).map(|(graph, path)| graph.cost(path)).sum();
            assert!(
                best.cost - SLACK < battery.cost + arcs && battery.cost + arcs < schedule.cost + SLACK,
                "seed {seed}"
            );
        }
    }
    assert!(improved >= 5, "{improved}");
}

#[test]
fn a_search_that_is_cut_off_has_an_honest_bound() {
    let mut cut_off = 0;
    for seed in 0..40 {
        let (mut model, graphs) = site(seed, 20, 5);
        model.grid.import_limit += 10.0;
        let hasty = Patience { to_prove: 0, ..Patience::ENDLESS };
        let Answer::Solved(solution, paths) = solve(&model, &graphs, hasty, &unlimited()).unwrap() else { continue };
        let arcs: f64 = graphs.iter().zip(&paths).map(|(graph, path)| graph.cost(path)).sum();
        let least = solved(&model, &graphs).unwrap().total;
        assert!(solution.bound + arcs < least + SLACK && least < solution.total + arcs + SLACK, "seed {seed}");
        cut_off += usize::from(solution.bound < solution.total);
    }
    assert!(cut_off >= 3, "{cut_off}");
}

#[test]
fn a_conflict_is_the_first_blocked_step_and_needs_all_its_loads() {
    let mut limits = Vec::new();
    for seed in 0..300 {
        let (model, graphs) = site(seed, 6, seed % 3);
        if solved(&model, &graphs).is_some() {
            continue;
        }
        let conflict = explain(&model, &graphs, &unlimited()).unwrap();
        let is_final = matches!(conflict.limit, Limit::FinalLevel(_));
        let is_blocked = |steps: usize, loads: &[usize], keeps_final: bool| {
            let mut part = Model { steps: model.steps[..steps].to_vec(), ..model };
            part.battery.iter_mut().filter(|_| !keeps_final).for_each(|battery| battery.final_level = 0.0);
            let graphs: Vec<Graph> = loads.iter().map(|&load| graphs[load].clone()).collect();
            Plain::new(&part, &graphs).total().is_infinite()
        };
        let all: Vec<usize> = (0..graphs.len()).collect();
        assert!(is_blocked(conflict.step + 1, &conflict.loads, is_final), "seed {seed}");
        assert!(!is_blocked(conflict.step + usize::from(is_final), &all, false), "seed {seed}");
        let may_export_too_much = model.steps.iter().any(|step| step.demand < 0.0);
        for position in (0..conflict.loads.len()).filter(|_| !may_export_too_much) {
            let mut fewer = conflict.loads.clone();
            fewer.remove(position);
            assert!(!is_blocked(conflict.step + 1, &fewer, is_final), "seed {seed}");
        }
        limits.push(conflict.limit);
    }
    assert!(limits.contains(&Limit::Import) && limits.contains(&Limit::Export));
    assert!(limits.iter().any(|limit| matches!(limit, Limit::FinalLevel(Some(_)))));
}

#[test]
fn the_watcher_and_the_limit_of_memory_stop_a_search() {
    let (model, graphs) = site(1, 20, 2);
    let asked = Cell::new(0);
    let refuse = |bytes: u64| {
        asked.set(bytes);
        false
    };
    let outcome = solve(&model, &graphs, Patience::USUAL, &Effort::new(&|_| true, &refuse));
    assert_eq!(outcome.unwrap_err(), Halt::Memory(asked.get()));
    let outcome = solve(&model, &graphs, Patience::USUAL, &Effort::new(&|_| false, &|_| true));
    assert_eq!(outcome.unwrap_err(), Halt::Cancelled);
}
