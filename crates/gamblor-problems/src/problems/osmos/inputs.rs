use super::Case;
use crate::definition::Corner;
use crate::random::Random;
use crate::{Size, shrink};

pub(super) fn random(size: Size, random: &mut Random) -> Case {
    let largest = size.pick(100, 1_000_000, 1_000_000);
    let count = size.pick(random.up_to(10), random.up_to(100), 1_000_000);
    // Gaps between the sizes are what call for operations, so some cases have no small motes.
    let least = if random.one_in(2) { 1 } else { random.magnitude(largest) };
    let motes = (0..count).map(|_| random.magnitude(largest).max(least)).collect();
    let ceiling = random.magnitude(largest);
    Case { yours: random.magnitude(ceiling), motes }
}

/// Each mote is at, or just beside, the size that yours has reached after a few additions.
pub(super) fn tricky(size: Size, random: &mut Random) -> Case {
    let (largest, count) =
        if size == Size::Small { (100, random.number(1..=10)) } else { (1_000_000, random.number(5..=30)) };
    let yours = 1 + random.magnitude(8);
    let mut motes = Vec::new();
    let mut grown = yours;
    while motes.len() < count as usize {
        grown = (1..random.magnitude(4)).fold(grown, |grown, _| 2 * grown - 1);
        let mote = (grown + random.number(0..=2) - 1).min(largest);
        let copies = random.magnitude(count - motes.len() as u64);
        motes.extend((0..copies).map(|_| mote));
        grown = largest.min(grown + mote * copies);
    }
    random.shuffle(&mut motes);
    Case { yours, motes }
}

pub(super) fn corners() -> Vec<Corner<Case>> {
    let case = |yours, motes: &[u64]| Case { yours, motes: motes.to_vec() };
    vec![
        Corner::small("a mote as large as yours", case(2, &[2])),
        Corner::small("motes out of order", case(3, &[6, 4, 2])),
        Corner::small("one mote far too large", case(2, &[100])),
        Corner::small("additions that pay off later", case(2, &[8, 8, 8, 8])),
        Corner::small("additions that never pay off", case(2, &[4, 100, 100])),
        Corner::small("an addition that falls one short", case(2, &[3, 3, 3])),
        Corner::small("your mote has size 1", case(1, &[1, 1])),
        Corner::large("the most motes, all of the largest size", case(2, &[1_000_000; 100])),
    ]
}

pub(super) fn smaller(case: &Case) -> impl Iterator<Item = Case> {
    let motes = shrink::positives(&case.motes).map(|motes| Case { motes, yours: case.yours });
    motes.chain(shrink::numbers(case.yours, 1).map(|yours| Case { yours, ..case.clone() }))
}
