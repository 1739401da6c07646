use super::Case;
use crate::definition::Corner;
use crate::random::Random;
use crate::{Size, shrink};

const THICKEST: u64 = 9_999_999;

pub(super) fn random(size: Size, random: &mut Random) -> Case {
    let books = size.pick(random.up_to(10), random.up_to(500), 1_000_000);
    let thickest = size.pick(random.magnitude(100), random.magnitude(THICKEST), THICKEST);
    Case { pages: random.numbers(books, 1..=thickest), runs: random.magnitude(books) as usize }
}

/// Thin books, which force ties, with a thick one here and there, in any number of runs.
pub(super) fn tricky(size: Size, random: &mut Random) -> Case {
    let books = if size == Size::Small { random.number(2..=10) } else { random.number(11..=60) };
    let unit = if random.one_in(4) { THICKEST / 9 } else { 1 };
    let mut book = |_| unit * if random.one_in(8) { random.number(4..=9) } else { random.number(1..=3) };
    Case { pages: (0..books).map(&mut book).collect(), runs: random.number(1..=books) as usize }
}

pub(super) fn corners() -> Vec<Corner<Case>> {
    let case = |pages: &[u64], runs| Case { pages: pages.to_vec(), runs };
    vec![
        Corner::small("one book", case(&[7], 1)),
        Corner::small("a run for each book", case(&[3, 1, 2], 3)),
        Corner::small("a tie between two splits", case(&[1, 1, 1], 2)),
        Corner::small("fewer runs would do", case(&[5, 1, 1, 1], 3)),
        Corner::small("one thick book sets the cap", case(&[1, 1, 1, 9], 3)),
        Corner::small("thin books beside a thick one", case(&[1, 1, 1, 1, 9], 3)),
        Corner::small("no split is even", case(&[1, 5, 1], 2)),
        Corner::small("a run that meets the cap exactly", case(&[2, 1, 1, 1, 2, 1], 3)),
        Corner::large("pages that add up past 32 bits", case(&[THICKEST; 500], 2)),
        Corner::large("the most runs", case(&[THICKEST; 500], 500)),
    ]
}

pub(super) fn smaller(case: &Case) -> impl Iterator<Item = Case> {
    let pages = shrink::positives(&case.pages).map(|pages| Case { runs: case.runs.min(pages.len()), pages });
    shrink::numbers(case.runs as u64, 1).map(|runs| Case { runs: runs as usize, ..case.clone() }).chain(pages)
}
