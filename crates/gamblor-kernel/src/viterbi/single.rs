//! One problem, by whichever of the small frame's programs and the large frame's layouts is the cheaper.

use crate::meter::Meter;
use crate::simd::Value;
use crate::stop::Stop;
use crate::viterbi::large::{forward, recover};
use crate::viterbi::search::Search;
use crate::viterbi::small::{Programs, Replay};
use crate::viterbi::traceback::path::{Legs, Path};

pub(crate) fn best_total<T: Value>(search: Search<T>) -> Result<Option<T>, Stop> {
    let meter = Meter::new(search.steps());
    match Programs::new(&search, false) {
        Some(programs) => Replay::for_a_total(search, programs, &meter)?.best_total(),
        None => Ok(forward::run(&mut forward::brief_pass(search, &meter)?, |_, _| ())?.map(|finish| finish.total)),
    }
}

pub(crate) fn best_path<T: Value>(search: Search<T>) -> Result<Option<Path<T>>, Stop> {
    let mut legs = Legs::new(search.steps(), 0);
    let total = match Programs::new(&search, false) {
        Some(programs) => Replay::for_paths(search, programs, &Meter::new(search.steps()), 1)?.best_path(&mut legs)?,
        None => recover::best_path(search, &mut legs)?,
    };
    Ok(total.map(|total| legs.into_path(total)))
}
