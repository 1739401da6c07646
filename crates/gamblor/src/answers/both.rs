//! Two independent searches of one problem, on a thread each. They never meet, as threads that share a step must.

use std::ops::ControlFlow::{Break, Continue};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::thread;
use std::time::Duration;

use crate::{ErrorKind, Problem, Result};

/// A search of fewer cells than this is over about as soon as a thread has started.
const LEAST_CELLS: usize = 1 << 20;

/// How often the watcher is asked whether to go on, while the calling thread has only to wait.
const POLL_EVERY: Duration = Duration::from_millis(10);

pub(super) type ProblemSearch<T> = fn(&Problem) -> Result<T>;

/// What each search gives, just as if they had run in turn.
pub(super) fn both<T: Send>(problem: &Problem, searches: [ProblemSearch<T>; 2]) -> Result<[Result<T>; 2]> {
    let mut outcomes = side_by_side(problem, searches)?.map_or([None, None], |outcomes| outcomes.map(Some));
    let mut settle = |index: usize| match outcomes[index].take() {
        // It had only half of the memory.
        Some(Err(error)) if error.kind() == ErrorKind::TooLarge => searches[index](problem),
        outcome => outcome.unwrap_or_else(|| searches[index](problem)),
    };
    match settle(0) {
        Err(error) if error.kind() != ErrorKind::TooLarge => Err(error),
        first => Ok([first, settle(1)]),
    }
}

/// `None` if a second thread is not allowed, not to be had, or not worth while.
fn side_by_side<T: Send>(problem: &Problem, [ours, theirs]: [ProblemSearch<T>; 2]) -> Result<Option<[Result<T>; 2]>> {
    let Problem { table, resources, .. } = problem;
    if table.steps().saturating_mul(table.places.count()) < LEAST_CELLS {
        return Ok(None);
    }
    let cores = thread::available_parallelism().map_or(1, usize::from);
    let threads = resources.thread_limit().map_or(cores, |limit| cores.min(limit.get()));
    if threads < 2 {
        return Ok(None);
    }
    let (half, is_over) = (resources.clone().threads(threads / 2).memory(resources.budget() / 2), Arc::default());
    // The caller's watcher is for the calling thread alone.
    let heard: Arc<AtomicBool> = Arc::clone(&is_over);
    let apart = half.clone().watch(move |_| if heard.load(Relaxed) { Break(()) } else { Continue(()) });
    let ((sender, receiver), apart) = (channel(), problem.clone().with_resources(apart));
    thread::scope(|scope| {
        if thread::Builder::new().spawn_scoped(scope, move || sender.send(theirs(&apart)).is_ok()).is_err() {
            return Ok(None);
        }
        let wait = |first: Result<T>| match first {
            Err(error) if error.kind() != ErrorKind::TooLarge => Err(error),
            first => loop {
                match receiver.recv_timeout(POLL_EVERY) {
                    Ok(second) => break Ok(Some([first, second])),
                    Err(RecvTimeoutError::Timeout) => resources.report("planning", 1, 1)?,
                    // The thread has panicked, which the scope passes on.
                    Err(RecvTimeoutError::Disconnected) => break Ok(None),
                }
            },
        };
        let outcomes = wait(ours(&problem.clone().with_resources(half)));
        is_over.store(true, Relaxed);
        outcomes
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Edges, Error, Resources, Rules, Table};

    fn large(resources: Resources) -> Problem {
        let table = Table::from_rows(vec![vec![1; 1 << 10]; 1 << 10]).unwrap();
        Problem::new(&table, &Edges::line(), &Rules::new()).unwrap().with_resources(resources)
    }

    fn needs_it_all(problem: &Problem) -> Result<u64> {
        problem.resources.afford(1 << 30).map(|()| 1).map_err(|_| Error::new(ErrorKind::TooLarge, "too large"))
    }

    fn runs_until_stopped(problem: &Problem) -> Result<u64> {
        loop {
            problem.resources.report("planning", 0, 1)?;
            thread::yield_now();
        }
    }

    #[test]
    fn a_search_that_needs_all_the_memory_gets_it() {
        let outcomes = both(&large(Resources::new().memory(1 << 30)), [needs_it_all, |_| Ok(2)]).unwrap();
        assert_eq!(outcomes.map(Result::unwrap), [1, 2]);
        let outcomes = both(&large(Resources::new().memory(1 << 29)), [|_| Ok(2), needs_it_all]).unwrap();
        assert_eq!(outcomes.map(|outcome| outcome.map_err(|error| error.kind())), [Ok(2), Err(ErrorKind::TooLarge)]);
    }

    #[test]
    fn the_watcher_stops_both_from_the_calling_thread() {
        let caller = thread::current().id();
        let problem = large(Resources::new().watch(move |_| {
            assert_eq!(thread::current().id(), caller);
            Break(())
        }));
        for first in [runs_until_stopped, |_: &Problem| Ok(1)] {
            let outcome = both(&problem, [first, runs_until_stopped]).and_then(|[_, second]| second);
            assert_eq!(outcome.unwrap_err().kind(), ErrorKind::Cancelled);
        }
    }
}
