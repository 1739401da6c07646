//! Sharing independent tasks, such as the problems of a batch, among the threads of a pool.

use std::sync::{Mutex, PoisonError};

use super::pool::Crew;

/// Calls `work` on up to `threads` threads, which take their tasks from one queue.
///
/// `work` is given the number of its worker, and an iterator over that worker's tasks. Worker 0 runs on the calling
/// thread. The first error empties the queue, so the other workers stop after their current tasks.
pub fn share_tasks<Task, E: Send + 'static>(
    threads: usize,
    mut tasks: impl Iterator<Item = Task> + Send,
    work: impl Fn(usize, &mut dyn Iterator<Item = Task>) -> Result<(), E> + Sync,
) -> Result<(), E> {
    let queue: Mutex<Option<&mut (dyn Iterator<Item = Task> + Send)>> = Mutex::new(Some(&mut tasks));
    let lock_queue = || queue.lock().unwrap_or_else(PoisonError::into_inner);
    let run_worker = |worker: usize| {
        let mut own_tasks = std::iter::from_fn(|| lock_queue().as_mut()?.next());
        work(worker, &mut own_tasks).inspect_err(|_| *lock_queue() = None)
    };
    Crew::new(threads).run(&run_worker, Result::and, false)
}
