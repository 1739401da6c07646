//! The time, which tests can set.

use std::ops::ControlFlow;
use std::thread;
use std::time::Duration;

use jiff::Timestamp;

/// Tells the time, and waits.
pub trait Clock {
    /// The present.
    fn now(&self) -> Timestamp;

    /// Waits until a time. It breaks off if the controller is to stop.
    fn wait_until(&mut self, time: Timestamp) -> ControlFlow<()>;
}

/// The machine's clock.
pub struct SystemClock {
    /// Whether the process has been asked to stop.
    pub should_stop: fn() -> bool,
}

impl Clock for SystemClock {
    fn now(&self) -> Timestamp {
        Timestamp::now()
    }

    /// Short naps notice a signal, and also a clock that is set or a machine that wakes from sleep.
    fn wait_until(&mut self, time: Timestamp) -> ControlFlow<()> {
        const NAP: Duration = Duration::from_millis(200);
        let began = self.now();
        while !(self.should_stop)() {
            let now = self.now();
            if !(began..time).contains(&now) {
                return ControlFlow::Continue(());
            }
            thread::sleep(now.duration_until(time).unsigned_abs().min(NAP));
        }
        ControlFlow::Break(())
    }
}
