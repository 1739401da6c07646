//! Sites whose figures share no unit, at any size and length. The forward and the backward pass round differently, so
//! each checks the other.

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::super::battery::cheapest;
use super::super::effort::Effort;
use super::super::joint::{Beam, search};
use super::super::model::{Battery, Conditions, Model};
use super::super::scene::Scene;
use super::sample::Sample;

/// Solves a site both ways, and checks that the steps add up. Returns the bytes that the backward pass asked for.
#[track_caller]
fn assert_consistent(model: &Model, seed: u64) -> Option<u64> {
    let bytes = std::cell::Cell::new(0);
    let grant = |asked: u64| bytes.replace(asked) <= asked;
    let scene = Scene::new(model, &[]);
    let backward = cheapest(model, &scene.store, &scene.fixed, &Effort::new(&|_| true, &grant)).unwrap();
    let forward = search(&scene, Beam::exhaustive(), &Effort::new(&|_| true, &|_| true)).unwrap().best;
    assert_eq!(backward.is_some(), forward.is_some(), "seed {seed}");
    let solution = backward?;

    let battery = scene.store.battery;
    let mut level = battery.initial;
    let mut money = scene.store.tolerance.money * 1e9;
    for (step, flows) in model.steps.iter().zip(&solution.steps) {
        level += scene.store.stored(flows.battery * step.hours);
        money += flows.cost.abs() + (battery.final_value * flows.battery * step.hours).abs();
        let size = battery.capacity + step.demand.abs() + step.solar;
        assert!((level - flows.level).abs() <= 1e-9 * size, "seed {seed}: {level} and {}", flows.level);
        assert!((0.0..=battery.capacity).contains(&flows.level), "seed {seed}: {}", flows.level);
    }
    let least = forward?.cost;
    assert!((solution.total - least).abs() <= 1e-9 * money, "seed {seed}: {} and {least}", solution.total);
    Some(bytes.get())
}

#[test]
fn batteries_houses_and_prices_may_differ_in_size_a_millionfold() {
    let mut legal = 0;
    for seed in 0..400 {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let mut model = Sample::new(seed).model(25);
        let [house, store, power, money] = [(); 4].map(|()| 10_f64.powi(random.random_range(-1..=1) * 3));
        let mut about = |size: f64| size * random.random_range(0.5..1.0);
        for step in &mut model.steps {
            let spike = if about(1.0) > 0.98 { 1e5 } else { 1.0 };
            step.hours = about(0.25);
            step.buy *= about(money * spike);
            step.sell *= about(money);
            step.demand *= about(house);
            step.solar *= about(house);
        }
        model.grid.import_limit *= house;
        model.grid.export_limit *= house;
        model.battery = model.battery.map(|battery| Battery {
            capacity: battery.capacity * store,
            charge_power: battery.charge_power * about(power),
            discharge_power: battery.discharge_power * about(power),
            charge_efficiency: about(1.0),
            discharge_efficiency: about(1.0),
            min_level: battery.min_level * store,
            max_level: battery.max_level * store,
            initial: battery.initial * store,
            final_level: battery.final_level * store,
            final_value: battery.final_value * money,
            wear: battery.wear * money,
            ..battery
        });
        legal += usize::from(assert_consistent(&model, seed).is_some());
    }
    assert!(legal > 150, "{legal}");
}

#[test]
fn rounding_does_not_build_up_and_memory_grows_no_faster_than_the_steps() {
    let mut random = ChaCha8Rng::seed_from_u64(0);
    let mut model = Sample::new(0).model(1);
    model.grid.import_limit = f64::INFINITY;
    model.grid.export_limit = 3.0;
    model.battery = Some(Battery {
        capacity: 2.7,
        charge_power: 5.0,
        discharge_power: 4.3,
        charge_efficiency: 0.93,
        discharge_efficiency: 0.96,
        min_level: 0.1,
        max_level: 2.7,
        initial: 1.0,
        final_level: 1.0,
        final_value: 0.0,
        wear: 0.0,
        no_grid_charging: false,
        no_export: false,
    });
    let conditions = |_| {
        let buy = random.random_range(-0.05..0.4);
        let demand = random.random_range(0.0..3.0);
        Conditions { hours: 1.0 / 12.0, buy, sell: 0.08, demand, solar: random.random_range(0.0..4.0) }
    };
    model.steps = (0..8000).map(conditions).collect();
    let long = assert_consistent(&model, 0).unwrap();
    model.steps.truncate(1000);
    let short = assert_consistent(&model, 0).unwrap();
    // Memory is asked for in doubling amounts.
    assert!(long <= 2 * 8 * short, "{short} and {long} bytes");
}
