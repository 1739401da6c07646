//! `--threads` and `--memory`.

use std::ops::ControlFlow;

use bytesize::ByteSize;
use gamblor::Resources;

use crate::{interrupt, terminal};

#[derive(clap::Args)]
#[command(next_help_heading = "Resources (these never change a result)")]
pub(crate) struct Machine {
    /// Use at most this many threads [default: every core]
    #[arg(long, value_name = "N")]
    threads: Option<usize>,

    /// Keep within this much memory, such as 256M or 4GiB [default: three quarters of what is free]
    #[arg(long, value_name = "SIZE")]
    memory: Option<ByteSize>,
}

impl Machine {
    /// The limits, with a watcher that shows progress and heeds Ctrl-C.
    pub(crate) fn resources(&self) -> Resources {
        terminal::start_clock();
        let resources = Resources::new().threads(self.threads.unwrap_or(0)).watch(|progress| {
            terminal::show(progress);
            if interrupt::is_pending() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        match self.memory {
            Some(size) => resources.memory(size.as_u64()),
            None => resources,
        }
    }
}
