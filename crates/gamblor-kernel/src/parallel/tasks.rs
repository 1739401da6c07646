//! Sharing independent tasks, such as the problems of a batch, among the threads of a pool.

use std::sync::{Mutex, PoisonError};

use super::pool::{LateParts, Pool};

/// The tasks that are left, and the error that ended the work, if any.
struct Queue<Tasks, E> {
    tasks: Tasks,
    first_error: Option<E>,
}

/// Calls `work` on up to `threads` threads, which take their tasks from one queue.
///
/// `work` is given the number of its worker, and an iterator over that worker's tasks. Worker 0 runs on the calling
/// thread. After the first error, which is returned, no more tasks are handed out.
pub fn share_tasks<Task, E: Send>(
    threads: usize,
    tasks: impl Iterator<Item = Task> + Send,
    work: impl Fn(usize, &mut dyn Iterator<Item = Task>) -> Result<(), E> + Sync,
) -> Result<(), E> {
    let queue = Mutex::new(Queue { tasks, first_error: None });
    let lock_queue = || queue.lock().unwrap_or_else(PoisonError::into_inner);
    let next_task = || {
        let mut queue = lock_queue();
        if queue.first_error.is_none() { queue.tasks.next() } else { None }
    };
    let run_worker = |worker: usize| {
        if let Err(error) = work(worker, &mut std::iter::from_fn(next_task)) {
            lock_queue().first_error.get_or_insert(error);
        }
    };
    Pool::new(threads).run(&run_worker, LateParts::Awaited);
    lock_queue().first_error.take().map_or(Ok(()), Err)
}
