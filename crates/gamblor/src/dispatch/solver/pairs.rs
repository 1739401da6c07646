//! Planning a few loads at a time, each time with the battery, while the other loads stay as they are.

use super::ascent::{Ascent, Climb};
use super::effort::{Effort, Halt};
use super::graph::Path;
use super::guide::Guide;
use super::joint::{Beam, search};
use super::relaxation::Relaxation;
use super::scene::{Scene, Schedule};

/// The iterations and the width with which a pair is planned.
const ITERATIONS: u32 = 15;
const WIDTH: usize = 24;

/// A first schedule: each load in turn, the most powerful first, around those before it.
///
/// A load that finds no room goes to the front, and all begin again. `None` if that does not help either.
pub fn one_by_one(scene: &Scene, deadline: u64, effort: &Effort) -> Result<Option<Schedule>, Halt> {
    let peaks: Vec<f64> = scene.loads.iter().map(|load| load.peak()).collect();
    let mut order: Vec<usize> = (0..peaks.len()).collect();
    order.sort_by(|&a, &b| peaks[b].total_cmp(&peaks[a]));
    'attempts: for _ in 0..2 * order.len() {
        let mut schedule = Schedule { paths: vec![Path::new(); order.len()], cost: 0.0 };
        for (position, &load) in order.iter().enumerate() {
            let Some(best) = search(&scene.part(&[load], &schedule.paths), Beam::exhaustive(), effort)?.best else {
                if position == 0 || effort.done() >= deadline {
                    break 'attempts;
                }
                order[..=position].rotate_right(1);
                continue 'attempts;
            };
            adopt(scene, &mut schedule, &[load], best);
        }
        return Ok(Some(schedule));
    }
    Ok(None)
}

/// Plans each pair of loads again, until none improves or the effort reaches `deadline`.
pub fn improve(
    scene: &Scene,
    relaxation: &Relaxation,
    multipliers: &[f64],
    schedule: &mut Schedule,
    deadline: u64,
    effort: &Effort,
) -> Result<(), Halt> {
    let count = scene.loads.len();
    // Neighbours come first, so that every load has had a turn if the work runs out.
    let pairs: Vec<[usize; 2]> =
        (1..count).flat_map(|distance| (distance..count).map(move |second| [second - distance, second])).collect();
    let mut untried = pairs.len();
    for pair in pairs.iter().cycle() {
        if untried == 0 || effort.done() >= deadline {
            break;
        }
        let part = scene.part(pair, &schedule.paths);
        let part_relaxation = Relaxation::new(&part, effort)?;
        let mut ascent = Ascent::new(&part, &part_relaxation, relaxation.for_part(multipliers, pair, &part_relaxation));
        let cutoff = scene.worth_seeking(schedule.cost) - fixed_cost(scene, schedule, pair);
        ascent.climb(Climb { iterations: ITERATIONS, enough: cutoff, deadline }, effort)?;
        let guide = Some(Guide::new(&part, &part_relaxation, &ascent.multipliers, effort)?);
        if let Some(better) = search(&part, Beam { guide, width: WIDTH, cutoff, deadline }, effort)?.best {
            adopt(scene, schedule, pair, better);
            untried = pairs.len();
        }
        untried -= 1;
    }
    Ok(())
}

/// The cost of the arcs of the loads that are not in `free`.
fn fixed_cost(scene: &Scene, schedule: &Schedule, free: &[usize]) -> f64 {
    let fixed = (0..scene.loads.len()).filter(|load| !free.contains(load));
    fixed.map(|load| scene.loads[load].cost(&schedule.paths[load])).sum()
}

/// Gives the loads in `free` the paths of `part`.
fn adopt(scene: &Scene, schedule: &mut Schedule, free: &[usize], part: Schedule) {
    schedule.cost = part.cost + fixed_cost(scene, schedule, free);
    for (&load, path) in free.iter().zip(part.paths) {
        schedule.paths[load] = path;
    }
}
