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
    let (side, steps) = size.pick((2, random.up_to(8)), (3, 30), (20, 5000));
    // With even odds the best plan plays every day, so most puzzles lean towards losses, and have some dreadful days.
    let most = if size == Size::Huge { 99 } else { random.number(5..=99) };
    let ceilings: Vec<u64> = (0..steps).map(|_| if random.one_in(6) { 40 } else { 99 + most }).collect();
    let mut row = |_| ceilings.iter().map(|&ceiling| random.number(0..=ceiling) as i64 - 99).collect();
    let wins: Vec<Vec<i64>> = (0..side * side).map(&mut row).collect();
    case(&wins, grid(if size == Size::Small && random.one_in(2) { side * side } else { side }))
}

pub(super) fn corners() -> Vec<Corner<Case>> {
    let line = || grid(usize::MAX);
    let mut far_prize = [[-99; 30]; 9];
    (far_prize[8][3], far_prize[8][4]) = (99, 50);
    vec![
        Corner::small("one day", case(&[[5]], line())),
        Corner::small("nothing but losses", case(&[[-3, -1], [-2, -2]], line())),
        Corner::small("it pays to wait", case(&[[-5, 4]], line())),
        Corner::small("it pays to stop", case(&[[4, -5]], line())),
        Corner::small("a loss worth playing through", case(&[[4, -1, 4]], line())),
        Corner::small("a prize that can't be reached in time", case(&[[1, 1], [9, 0], [0, 9]], line())),
        Corner::small("the best road is not the best next day", case(&[[0, 2, 0], [0, 1, 0], [0, 0, 9]], line())),
        Corner::small("a one-way road", case(&[[1, 0, 3], [0, 5, 1]], |from, to| from < to)),
        Corner::large("the far corner, a day late", case(&far_prize, grid(3))),
    ]
}

pub(super) fn smaller(original: &Case) -> impl Iterator<Item = Case> {
    let part = move |steps: &[usize], places: &[usize], change: &dyn Fn(usize, usize, i64) -> i64| {
        let reward =
            |step: usize, place: usize| change(step, place, original.rewards[step][place].clamp(-999, 999) as i64);
        let wins: Vec<Vec<i64>> = places.iter().map(|&p| steps.iter().map(|&s| reward(s, p)).collect()).collect();
        case(&wins, |from, to| original.next[places[from]].contains(&places[to]))
    };
    let all = |count: usize| (0..count).collect::<Vec<_>>();
    let (steps, places) = (original.steps(), original.places());
    let sublists = |count| shrink::sublists(&all(count)).collect::<Vec<_>>().into_iter();
    let shorter = sublists(steps).map(move |steps| part(&steps, &all(places), &|_, _, reward| reward));
    let fewer = sublists(places).map(move |places| part(&all(steps), &places, &|_, _, reward| reward));
    let cells = (0..steps * places).filter(move |_| steps * places <= 24).map(move |at| (at / places, at % places));
    let plainer = cells.flat_map(move |cell| {
        let size = original.rewards[cell.0][cell.1].unsigned_abs().min(999) as u64;
        shrink::numbers(size, 0).map(move |size| {
            let change = |s, p, reward: i64| if (s, p) == cell { reward.signum() * size as i64 } else { reward };
            part(&all(steps), &all(places), &change)
        })
    });
    shorter.chain(fewer).chain(plainer)
}
