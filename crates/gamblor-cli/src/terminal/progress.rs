//! A bar with the time left, once a run has taken a second, and only on a terminal.

use std::io::{self, IsTerminal};
use std::sync::{LazyLock, Mutex, MutexGuard};
use std::time::{Duration, Instant};

use gamblor::Progress;
use indicatif::{ProgressBar, ProgressStyle};

/// How long the screen must have been still before a bar appears.
const PATIENCE: Duration = Duration::from_secs(1);

static METER: LazyLock<Option<Mutex<ProgressLine>>> = LazyLock::new(|| {
    io::stderr().is_terminal().then(|| Mutex::new(ProgressLine { still_since: Instant::now(), bar: None }))
});

struct ProgressLine {
    still_since: Instant,
    bar: Option<(&'static str, ProgressBar)>,
}

fn meter() -> Option<MutexGuard<'static, ProgressLine>> {
    METER.as_ref()?.lock().ok()
}

pub(crate) fn start_clock() {
    LazyLock::force(&METER);
}

pub(crate) fn show(Progress { task, done, total, .. }: Progress) {
    let Some(mut meter) = meter().filter(|meter| meter.still_since.elapsed() >= PATIENCE) else { return };
    match &meter.bar {
        Some((shown, bar)) if *shown == task && bar.length() == Some(total) && bar.position() <= done => {
            bar.set_position(done);
        }
        _ => {
            meter.clear();
            let style = ProgressStyle::with_template("{msg} [{bar:30}] {percent:>3}%, {eta} left")
                .expect("the template is well formed")
                .progress_chars("=> ");
            let bar = ProgressBar::new(total).with_style(style).with_message(task).with_position(done);
            // The work done before the bar appeared must not count toward its rate.
            bar.reset_eta();
            bar.tick();
            meter.bar = Some((task, bar));
        }
    }
}

/// Makes way for other output.
pub(crate) fn hide() {
    if let Some(mut meter) = meter() {
        meter.clear();
        meter.still_since = Instant::now();
    }
}

impl ProgressLine {
    fn clear(&mut self) {
        if let Some((_, bar)) = self.bar.take() {
            bar.finish_and_clear();
        }
    }
}
