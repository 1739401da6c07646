//! Short steps, ranges of energy and tariffs, in random combination with every other rule, against brute force.

use gamblor::{ErrorKind, GivenPlan, Number, Place, Plan, Step, Window};
use rand::prelude::*;

use crate::best::parts;
use crate::load_brute_force::{Outcome, Switching};
use crate::load_sample::{Load, WHOLE};
use crate::sample::seeds;

type Scored = (Switching, Outcome);

fn switching(plan: &Plan) -> Switching {
    let (route, windows) = parts(plan);
    let quarters = plan.entries().map(|entry| entry.unwrap().share.to_f64() * WHOLE as f64);
    let quarters = quarters.inspect(|quarters| assert_eq!(quarters.fract(), 0.0));
    Switching { route, windows, quarters: quarters.map(|quarters| quarters as usize).collect() }
}

fn given(plan: &Switching) -> GivenPlan {
    let windows = plan.windows.iter().map(|&(first, last)| Window { first: Step(first), last: Step(last) });
    let shares = plan.quarters.iter().map(|&quarters| quarters as f64 / WHOLE as f64);
    GivenPlan::new(plan.route.iter().map(|place| place.map(Place)), windows).with_shares(shares).unwrap()
}

fn best_objective<'a>(plans: impl IntoIterator<Item = &'a Scored>) -> Option<f64> {
    plans.into_iter().map(|(_, outcome)| outcome.objective).reduce(f64::max)
}

/// With `--short fill`, each period's demand is settled once, by the best plan. Other plans may share the lack out in
/// another way, so only a single period has one set of rivals.
fn has_one_set_of_rivals(load: &Load) -> bool {
    !load.fills || load.periods().len() == 1
}

fn assert_is_best_of(load: &Load, plan: &Plan, rivals: &[&Scored]) {
    let found = switching(plan);
    let context = format!("{found:?} for {load:?}");
    let (_, outcome) = rivals.iter().find(|(rival, _)| *rival == found).unwrap_or_else(|| panic!("illegal: {context}"));
    assert_eq!(Some(outcome.objective), best_objective(rivals.iter().copied()), "{context}");
    assert_eq!(plan.total().to_f64(), outcome.total, "{context}");
    assert_eq!(plan.energy().unwrap().map(Number::to_f64), Some(outcome.kilowatt_hours), "{context}");

    let steps_lacking = outcome.lacking as f64 / WHOLE as f64;
    let lacking = steps_lacking * if load.energy.is_some() { load.kilowatts * load.efficiency } else { 1.0 };
    assert_eq!(plan.short().unwrap().map_or(0.0, Number::to_f64), lacking, "{context}");
    assert_switches_as_planned(load, plan, &found);
}

/// Switched at the plan's times, the load is on for just the quarters that the plan counts.
fn assert_switches_as_planned(load: &Load, plan: &Plan, found: &Switching) {
    let quarter = |time: &str| {
        let [hour, minute] = [11, 14].map(|at| time[at..at + 2].parse::<usize>().unwrap());
        hour * WHOLE + minute / 15
    };
    let mut quarters = vec![0; found.quarters.len()];
    let mut earliest = load.elapsed;
    for window in 0..found.windows.len() {
        let (from, until) = plan.switching_times(window).unwrap();
        assert!(earliest <= quarter(&from), "it begins at {from} for {load:?}");
        earliest = quarter(&until);
        (quarter(&from)..quarter(&until)).for_each(|quarter| quarters[quarter / WHOLE] += 1);
    }
    assert_eq!(quarters, found.quarters, "{load:?}");
}

#[test]
fn a_loads_plan_and_alternatives_are_the_best_of_all_ways_to_switch_it() {
    let mut with_a_cut = 0;
    for (_, mut rng) in seeds(1_500) {
        let load = Load::random(&mut rng);
        let legal = load.legal_plans();
        let plan = match load.problem().plan() {
            Ok(plan) => plan,
            Err(error) => {
                assert_eq!((error.kind(), legal.first()), (ErrorKind::NoLegalPlan, None), "{error} for {load:?}");
                continue;
            }
        };
        assert_is_best_of(&load, &plan, &Vec::from_iter(&legal));
        let mut taken = switching(&plan).quarters;
        with_a_cut += usize::from(taken.iter().enumerate().any(|(step, on)| (1..load.left_of(step)).contains(on)));

        for index in (0..load.sample.alternatives).filter(|_| has_one_set_of_rivals(&load)) {
            let shares_a_step = |rival: &Switching| rival.quarters.iter().zip(&taken).any(|(own, its)| own * its > 0);
            let is_apart = |(rival, _): &&Scored| !rival.windows.is_empty() && !shares_a_step(rival);
            let rivals = Vec::from_iter(legal.iter().filter(is_apart));
            let alternative = plan.alternatives().get(index);
            assert_eq!(alternative.is_some(), !rivals.is_empty(), "{load:?}");
            let Some(alternative) = alternative else { break };
            assert_is_best_of(&load, alternative, &rivals);
            taken.iter_mut().zip(switching(alternative).quarters).for_each(|(taken, more)| *taken += more);
        }
    }
    assert!(with_a_cut > 150, "only {with_a_cut} plans cut a step short");
}

#[test]
fn a_loads_regret_is_what_pinning_each_cell_loses() {
    let loads = seeds(400).map(|(_, mut rng)| Load::random(&mut rng));
    for load in loads.filter(has_one_set_of_rivals) {
        let legal = load.legal_plans();
        let Some(best) = best_objective(&legal) else { continue };
        let checked = load.problem().regret(|Step(step), row| {
            let through = |place| best_objective(legal.iter().filter(|(plan, _)| plan.route[step] == Some(place)));
            let expected = Vec::from_iter((0..row.len()).map(|place| Some(best - through(place)?)));
            let found = Vec::from_iter(row.iter().map(|regret| regret.map(Number::to_f64)));
            assert_eq!(found, expected, "on step {step} of {load:?}");
            Ok(())
        });
        checked.unwrap();
    }
}

#[test]
fn the_checker_agrees_on_which_switchings_are_legal_and_what_they_cost() {
    for (_, mut rng) in seeds(400) {
        let load = Load::random(&mut rng);
        let problem = load.problem();
        let legal = load.legal_plans();
        let every_plan = load.every_plan();
        let some_legal = legal.choose_multiple(&mut rng, 10).map(|(plan, _)| plan);
        for plan in some_legal.chain(every_plan.choose_multiple(&mut rng, 20)) {
            let checked = problem.check(&given(plan));
            // The checker parts a window at a gap where that is allowed, so it is its own reading that must be legal.
            let as_read = checked.as_ref().map_or_else(|_| plan.clone(), switching);
            assert_eq!(as_read.quarters, plan.quarters, "{load:?}");
            let expected = legal.iter().find(|(legal, _)| *legal == as_read).map(|(_, outcome)| outcome);
            let context = format!("{plan:?} gives {:?} for {load:?}", checked.as_ref().err());
            assert_eq!(
                checked.as_ref().ok().map(|plan| plan.total().to_f64()),
                expected.map(|it| it.total),
                "{context}"
            );
            if let Some((checked, outcome)) = checked.ok().zip(expected) {
                let shortfall = best_objective(&legal).unwrap() - outcome.objective;
                assert_eq!(checked.shortfall().unwrap().to_f64(), shortfall, "{context}");
            }
        }
    }
}

#[test]
fn a_batch_of_loads_gives_each_the_switching_that_it_gets_alone() {
    let mut later_cuts = 0;
    for (_, mut rng) in seeds(500) {
        let mut loads = vec![Load::random(&mut rng); 3];
        for load in &mut loads {
            load.sample.alternatives = 0;
            load.sample.rewards.shuffle(&mut rng);
        }
        let plans = loads[0].batch(&loads).plan().unwrap();
        let steps = loads[0].sample.steps();
        for (index, load) in loads.iter().enumerate() {
            let alone = load.problem().plan().ok();
            assert_eq!(plans.totals[index], alone.as_ref().map(Plan::total), "{load:?}");
            let Some(alone) = alone else { continue };
            let whole = |step: usize| if step == 0 { WHOLE - load.elapsed } else { WHOLE };
            let mut quarters = Vec::from_iter(
                (0..steps).map(|step| if plans.playing[index * steps + step] { whole(step) } else { 0 }),
            );
            for (_, step, share) in plans.short_steps.iter().filter(|(problem, ..)| *problem == index) {
                quarters[step.0] = (share.to_f64() * WHOLE as f64) as usize;
                later_cuts += index.min(1);
            }
            assert_eq!(quarters, switching(&alone).quarters, "{load:?}");
        }
    }
    assert!(later_cuts > 50, "only {later_cuts} steps were cut");
}
