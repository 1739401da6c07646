//! Threads and memory, and the watcher that hears Ctrl-C.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Instant;

use bytesize::ByteSize;
use gamblor::Progress;
use pyo3::prelude::*;

use crate::errors::{INTERRUPTION, InputError};

/// Milliseconds between visits to Python. Each may wait five for the interpreter lock, if another thread is busy.
const INTERVAL: u64 = 100;

#[pyclass(frozen, module = "gamblor._native")]
pub(crate) struct Resources(pub(crate) gamblor::Resources);

#[pymethods]
impl Resources {
    /// `progress(task, done, total)` is called now and then on the calling thread.
    #[new]
    fn new(threads: usize, memory: Option<&str>, progress: Option<Py<PyAny>>) -> PyResult<Self> {
        let mut resources = gamblor::Resources::new().threads(threads);
        if let Some(memory) = memory {
            let wrong = |_| InputError::new_err(format!("`memory`: {memory:?} is not a size such as \"256M\""));
            resources = resources.memory(memory.parse::<ByteSize>().map_err(wrong)?.as_u64());
        }
        let began = Instant::now();
        let visited = AtomicU64::new(0);
        Ok(Self(resources.watch(move |Progress { task, done, total, .. }| {
            let interval = began.elapsed().as_millis() as u64 / INTERVAL;
            if visited.swap(interval, Ordering::Relaxed) == interval {
                return ControlFlow::Continue(());
            }
            let visit = Python::attach(|py| {
                py.check_signals()?;
                progress.as_ref().map_or(Ok(()), |progress| progress.call1(py, (task, done, total)).map(drop))
            });
            match visit {
                Ok(()) => ControlFlow::Continue(()),
                Err(raised) => {
                    INTERRUPTION.set(Some(raised));
                    ControlFlow::Break(())
                }
            }
        })))
    }

    fn affords(&self, bytes: u64) -> bool {
        self.0.afford(bytes).is_ok()
    }
}
