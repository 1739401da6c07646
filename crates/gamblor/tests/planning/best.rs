//! What it takes to be the best plan of a sample, ties included.

use gamblor::{Number, Plan, Step};

use crate::brute_force::{Route, Windows};
use crate::quarters::number;
use crate::sample::Sample;

pub fn total(sample: &Sample, score: i64) -> Number {
    number(if sample.minimize { -score } else { score })
}

pub fn parts(plan: &Plan) -> (Route, Windows) {
    let route = (0..plan.problem().table().steps()).map(|step| plan.place_on(Step(step)).map(|place| place.0));
    (route.collect(), plan.windows().iter().map(|window| (window.first.0, window.last.0)).collect())
}

/// Checks that the plan is legal and scores `best`, step by step too, and that it breaks ties as promised.
pub fn assert_is_best(sample: &Sample, plan: &Plan, best: i64, wanted: impl Fn(&Windows) -> bool) {
    let (route, windows) = parts(plan);
    let context = format!("{route:?} {windows:?} for {sample:?}");
    assert_eq!((sample.score(&route, &windows), plan.total()), (Some(best), total(sample, best)), "{context}");
    let entries: Vec<_> = plan.entries().map(Result::unwrap).collect();
    let net =
        |entry: &gamblor::Entry| entry.reward.to_f64() + if sample.minimize { 1.0 } else { -1.0 } * entry.cost.to_f64();
    assert_eq!(entries.iter().map(net).sum::<f64>(), plan.total().to_f64(), "{context}");
    assert_eq!(entries.last().unwrap().running, plan.total(), "{context}");
    assert_eq!(Vec::from_iter(entries.iter().map(|entry| entry.place.map(|place| place.0))), route, "{context}");
    for period in plan.periods().unwrap() {
        assert_eq!(entries[period.first.0..=period.last.0].iter().map(net).sum::<f64>(), period.total.to_f64());
    }
    let periods = plan.periods().unwrap().iter().map(|period| (period.first.0..period.last.0 + 1, period.is_planned));
    assert!(sample.schedule.per.is_none() || periods.eq(sample.periods()), "{context}");

    let is_late = sample.schedule.prefers_late;
    let is_as_good =
        |route: &[Option<usize>], windows: &Windows| wanted(windows) && sample.score(route, windows) == Some(best);
    let staying = |from: usize, to: usize| {
        Vec::from_iter((0..route.len()).map(|step| route[if (from..=to).contains(&step) { from } else { step }]))
    };
    // A late plan keeps the route of the early one.
    for from in (windows.last().map_or(0, |window| window.1)..route.len()).filter(|_| !is_late) {
        let resting = staying(from, route.len());
        assert!(resting == route || !is_as_good(&resting, &windows), "it moves after the last window: {context}");
    }
    for to in (0..=windows.first().map_or(route.len() - 1, |window| window.0)).filter(|_| !is_late) {
        for from in (0..to).filter(|&from| route[from] == route[to]) {
            assert!(staying(from, to) == route || !is_as_good(&staying(from, to), &windows), "it wanders: {context}");
        }
    }
    assert!(
        windows.is_empty() || sample.best(|set| set.is_empty() && wanted(set)) != Some(best),
        "it plays for nothing: {context}"
    );
    if let [(_, last)] = windows[..] {
        let in_its_period = |&step: &usize| sample.period_of(step) == sample.period_of(last);
        let ends =
            if is_late { Vec::from_iter((last + 1..route.len()).filter(in_its_period)) } else { (0..last).collect() };
        let mut others = ends.into_iter().flat_map(|last| (0..=last).map(move |first| vec![(first, last)]));
        assert!(!others.any(|window| is_as_good(&route, &window)), "an equal window is to be preferred: {context}");
    }
    for index in (1..windows.len()).filter(|&index| windows[index - 1].1 + 1 == windows[index].0) {
        let mut joined = windows.clone();
        joined[index - 1].1 = joined.remove(index).1;
        assert!(!is_as_good(&route, &joined), "touching windows could be one: {context}");
    }
}
