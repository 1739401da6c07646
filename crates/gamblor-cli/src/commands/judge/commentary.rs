//! A line for each test as it ends, but one line for a whole series of generated inputs that pass.

use gamblor_problems::judge::{Trial, Verdict};

use crate::terminal;

#[derive(Default)]
pub(super) struct Commentary {
    series: Option<Series>,
}

struct Series {
    first: Trial,
    last: String,
    count: usize,
}

impl Commentary {
    pub(super) fn tried(&mut self, trial: &Trial) {
        let joins_a_series = trial.seed.is_some() && trial.verdict == Verdict::Accepted;
        match &mut self.series {
            Some(Series { first, last, count }) if joins_a_series && first.size == trial.size => {
                first.time = first.time.max(trial.time);
                *count += 1;
                last.clone_from(&trial.name);
            }
            _ if joins_a_series => {
                self.end_series();
                self.series = Some(Series { first: trial.clone(), last: String::new(), count: 1 });
            }
            _ => {
                self.end_series();
                show(trial);
            }
        }
    }

    /// Prints the series so far, with the time of its slowest.
    pub(super) fn end_series(&mut self) {
        let Some(Series { mut first, last, count }) = self.series.take() else { return };
        if count > 1 {
            first.name = format!("{count} inputs, up to \"{last}\"");
        }
        show(&first);
    }
}

fn show(trial: &Trial) {
    // An output that has been closed must not change the verdict.
    let _ = terminal::print_text(format!("{trial}\n"));
}
