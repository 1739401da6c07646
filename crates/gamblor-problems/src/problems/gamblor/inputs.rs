use super::Case;
use crate::definition::Corner;
use crate::random::Random;
use crate::{Size, shrink};

/// Staying is allowed everywhere, as the page promises of the judge's inputs.
fn case(wins: &[impl AsRef<[i64]>], road: impl Fn(usize, usize) -> bool) -> Case {
    let wins: Vec<_> = wins.iter().map(|row| row.as_ref().to_vec()).collect();
    let row = |from| (0..wins.len()).map(|to| from == to || road(from, to)).collect();
    Case::new(&wins, &(0..wins.len()).map(row).collect::<Vec<_>>()).expect("the rows are even, and staying is allowed")
}

fn grid(columns: usize) -> impl Fn(usize, usize) -> bool {
    move |a, b| (a / columns).abs_diff(b / columns) + (a % columns).abs_diff(b % columns) == 1
}

pub(super) fn random(size: Size, random: &mut Random) -> Case {
    let side = size.pick(2, 3, 20);
    let steps = size.pick(random.up_to(8), 30, 5000);
    // With even odds the best plan plays every day, so most puzzles lean towards losses, and have some dreadful days.
    let most = if size == Size::Huge { 99 } else { random.number(5..=99) };
    let ceilings: Vec<u64> = (0..steps).map(|_| if random.one_in(6) { 40 } else { 99 + most }).collect();
    let mut row = |_| ceilings.iter().map(|&ceiling| random.number(0..=ceiling) as i64 - 99).collect();
    let wins: Vec<Vec<i64>> = (0..side * side).map(&mut row).collect();
    case(&wins, grid(if size == Size::Small && random.one_in(2) { side * side } else { side }))
}

/// Small numbers, which force ties, on roads of any shape, and a few prizes whose ways in look the worst.
pub(super) fn tricky(size: Size, random: &mut Random) -> Case {
    let places = if size == Size::Small { random.number(2..=4) } else { 9 };
    let steps = if size == Size::Small { random.number(2..=8) } else { 30 };
    let count = places as usize;
    let odds = random.number(2..=places);
    let shape = random.index(3);
    let mut road = |at: usize| match (shape, at / count, at % count) {
        (0, from, to) => grid(count.isqrt())(from, to),
        (1, from, to) => (from + 1) % count == to,
        _ => random.one_in(odds),
    };
    let roads: Vec<bool> = (0..count * count).map(&mut road).collect();
    let ceiling = random.number(1..=5);
    let mut row = |_| random.numbers(steps, 0..=ceiling).into_iter().map(|number| number as i64 - 3).collect();
    let mut wins: Vec<Vec<i64>> = (0..count).map(&mut row).collect();
    for _ in 0..random.magnitude(3) {
        let place = random.index(count);
        let step = random.number(1..=steps - 1) as usize;
        for from in (0..count).filter(|&from| from == place || roads[from * count + place]) {
            wins[from][step - 1] = -(random.number(4..=30) as i64);
        }
        wins[place][step] = random.number(20..=99) as i64;
    }
    case(&wins, |from, to| roads[from * count + to])
}

/// The figures are the third block of the page, after the example's input and output.
pub(super) fn original() -> Case {
    let block = include_str!("README.md").split("```text\n").nth(3).and_then(|rest| rest.split("```").next());
    block.and_then(|block| block.parse().ok()).expect("the page holds the original puzzle")
}

pub(super) fn corners() -> Vec<Corner<Case>> {
    let line = || grid(usize::MAX);
    let mut far_prize = [[-99; 30]; 9];
    far_prize[8][3] = 99;
    far_prize[8][4] = 50;
    let mut last_prize = [-1, -1, -1, -1, -1, -2, -1, -2, -2].map(|loss| [loss; 30]);
    last_prize[8][29] = 99;
    let mut prize_at_home = [-2, -1, -1, -1, -1, -1, -1, -1, -1].map(|loss| [loss; 30]);
    prize_at_home[0][29] = 99;
    vec![
        Corner::small("one day", case(&[[5]], line())),
        Corner::small("nothing but losses", case(&[[-3, -1], [-2, -2]], line())),
        Corner::small("it pays to wait", case(&[[-5, 4]], line())),
        Corner::small("it pays to stop", case(&[[4, -5]], line())),
        Corner::small("a loss worth playing through", case(&[[4, -1, 4]], line())),
        Corner::small("a prize that can't be reached in time", case(&[[1, 1], [9, 0], [0, 9]], line())),
        Corner::small("a prize two roads away on the first day", case(&[[1], [0], [9]], line())),
        Corner::small("the best road is not the best next day", case(&[[0, 2, 0], [0, 1, 0], [0, 0, 9]], line())),
        Corner::small("a one-way road", case(&[[1, 0, 3], [0, 5, 1]], |from, to| from < to)),
        Corner::large("the original puzzle", original()),
        Corner::large("the far corner, a day late", case(&far_prize, grid(3))),
        Corner::large("one prize, on the last day, behind small losses", case(&last_prize, grid(3))),
        Corner::large("one prize, at home, and no road back", case(&prize_at_home, |from, to| from < to)),
    ]
}

/// Fewer days, then fewer places, then one reward nearer to 0.
pub(super) fn smaller(original: &Case) -> impl Iterator<Item = Case> {
    let steps = original.steps();
    let places = original.places();
    let all = |count: usize| Vec::from_iter(0..count);
    let sublists = |count| Vec::from_iter(shrink::sublists(&all(count))).into_iter();
    let shorter = sublists(steps).map(move |steps| part(original, &steps, &all(places)));
    let fewer = sublists(places).map(move |places| part(original, &all(steps), &places));
    let cells = if steps * places <= 24 { steps * places } else { 0 };
    let plainer = (0..cells).flat_map(move |cell| with_smaller_reward(original, cell / places, cell % places));
    shorter.chain(fewer).chain(plainer)
}

/// A reward as a number of up to three digits.
fn short_reward(original: &Case, step: usize, place: usize) -> i64 {
    original.rewards[step][place].clamp(-999, 999) as i64
}

/// The puzzle on only these steps and places.
fn part(original: &Case, steps: &[usize], places: &[usize]) -> Case {
    let row = |&place: &usize| Vec::from_iter(steps.iter().map(|&step| short_reward(original, step, place)));
    case(&Vec::from_iter(places.iter().map(row)), |from, to| original.next[places[from]].contains(&places[to]))
}

fn with_smaller_reward(original: &Case, step: usize, place: usize) -> impl Iterator<Item = Case> {
    let row = |place| Vec::from_iter((0..original.steps()).map(|step| short_reward(original, step, place)));
    let mut wins = Vec::from_iter((0..original.places()).map(row));
    let reward = wins[place][step];
    shrink::numbers(reward.unsigned_abs(), 0).map(move |size| {
        wins[place][step] = reward.signum() * size as i64;
        case(&wins, |from, to| original.next[from].contains(&to))
    })
}
