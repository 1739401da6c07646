//! Starting and stopping a program on Windows. It runs in a job object, which holds all its descendants.

use std::io;
use std::process::Command;
use std::time::Duration;

use process_wrap::std::{ChildWrapper, CommandWrap, JobObject};

use super::family::ProcessFamily;
use super::run::{Termination, Usage};

pub(super) struct Child(Box<dyn ChildWrapper>);

impl Child {
    /// The size of a Windows program's stack is fixed when it is linked, so the memory limit has no say in it.
    pub(super) fn spawn(command: Command, _memory_limit: u64) -> io::Result<Self> {
        CommandWrap::from(command).wrap(JobObject).spawn().map(Self)
    }

    pub(super) fn id(&self) -> u32 {
        self.0.id()
    }

    pub(super) fn has_ended(&mut self) -> bool {
        !matches!(self.0.inner_mut().try_wait(), Ok(None))
    }

    /// Stops it and its descendants, and gives its end. Its peak memory is known only from the samples.
    pub(super) fn finish(mut self, _: &ProcessFamily) -> io::Result<Usage> {
        self.0.start_kill()?;
        let end = Termination::Status(self.0.inner_mut().wait()?.code().unwrap_or(-1));
        Ok(Usage { end, peak_memory: None, processor_time: Duration::ZERO })
    }
}
