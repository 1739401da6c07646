//! Starting and stopping a program on Unix. It leads a process group of its own, so one signal reaches its children.

#![expect(unsafe_code, reason = "the standard library neither sets a child's limits nor reports its peak memory")]

use std::io;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Command, ExitStatus};
use std::time::Duration;

use rustix::process::{self, Pid, Resource, Rlimit, Signal, WaitId, WaitIdOptions, WaitOptions};

use super::family::ProcessFamily;
use super::run::{Termination, Usage};

/// Bounds the sweep for orphans, against one that can't be killed.
const MOST_SWEEPS: usize = 200;
/// Asks about a child without waiting for it and without reaping it.
const PEEK: WaitIdOptions = WaitIdOptions::EXITED.union(WaitIdOptions::NOHANG).union(WaitIdOptions::NOWAIT);

pub(super) struct Child(Pid);

impl Child {
    pub(super) fn spawn(mut command: Command, stack_limit: u64) -> io::Result<Self> {
        let maximum = process::getrlimit(Resource::Stack).maximum;
        let stack = Rlimit { current: Some(stack_limit.min(maximum.unwrap_or(u64::MAX))), maximum };
        let prepare = move || {
            // If the system refuses any of these, the program can still be judged.
            let _ = process::setrlimit(Resource::Stack, stack);
            let _ = process::setrlimit(Resource::Core, Rlimit { current: Some(0), maximum: Some(0) });
            #[cfg(target_os = "linux")]
            let _ = process::set_parent_process_death_signal(Some(Signal::KILL));
            Ok(())
        };
        // SAFETY: between fork and exec, `prepare` makes only system calls. It neither allocates nor takes a lock.
        unsafe { command.pre_exec(prepare) };
        Ok(Self(Pid::from_child(&command.process_group(0).spawn()?)))
    }

    pub(super) fn id(&self) -> u32 {
        self.0.as_raw_nonzero().get().unsigned_abs()
    }

    /// It stays unreaped, so its id, which is also its group's, can't pass to another process before we signal it.
    pub(super) fn has_ended(&mut self) -> bool {
        !matches!(process::waitid(WaitId::Pid(self.0), PEEK), Ok(None))
    }

    /// Stops it and its descendants, and gives its end and what it used.
    pub(super) fn finish(mut self, family: &ProcessFamily) -> io::Result<Usage> {
        if !self.has_ended() {
            kill(&family.members(Some(self.id())));
            let _ = process::kill_process(self.0, Signal::KILL);
        }
        // Failing means that none of the group is left.
        let _ = process::kill_process_group(self.0, Signal::KILL);
        let reaped = self.reap();
        for _ in 0..MOST_SWEEPS {
            let any_children = family.adopts() && process::waitid(WaitId::All, PEEK).is_ok();
            let orphans = if any_children { family.members(None) } else { Vec::new() };
            if orphans.is_empty() {
                break;
            }
            kill(&orphans);
            std::thread::sleep(Duration::from_millis(1));
            pids(&orphans).for_each(|orphan| _ = process::waitpid(Some(orphan), WaitOptions::NOHANG));
        }
        reaped
    }

    fn reap(&self) -> io::Result<Usage> {
        let mut status = 0;
        // SAFETY: `rusage` is a struct of integers, so all zeros is a value of it.
        let mut theirs: libc::rusage = unsafe { std::mem::zeroed() };
        let mut ours = theirs;
        // SAFETY: both pointers are to live values of the types that `wait4` writes.
        while unsafe { libc::wait4(self.0.as_raw_nonzero().get(), &mut status, 0, &mut theirs) } < 0 {
            let error = io::Error::last_os_error();
            if error.kind() != io::ErrorKind::Interrupted {
                return Err(error);
            }
        }
        // SAFETY: the pointer is to a live `rusage`.
        unsafe { libc::getrusage(libc::RUSAGE_SELF, &mut ours) };
        // A child's peak includes the copy of this process that it began as, so only a higher one is its own.
        let unit = if cfg!(target_vendor = "apple") { 1 } else { 1024 };
        let peak_memory = (theirs.ru_maxrss > ours.ru_maxrss).then_some(theirs.ru_maxrss as u64 * unit);
        let status = ExitStatus::from_raw(status);
        let end = status.signal().map_or(Termination::Status(status.code().unwrap_or(-1)), Termination::Signal);
        let span = |time: libc::timeval| Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
        Ok(Usage { end, peak_memory, processor_time: span(theirs.ru_utime) + span(theirs.ru_stime) })
    }
}

fn pids(ids: &[u32]) -> impl Iterator<Item = Pid> {
    ids.iter().filter_map(|&id| Pid::from_raw(id.try_into().ok()?))
}

fn kill(ids: &[u32]) {
    pids(ids).for_each(|pid| _ = process::kill_process(pid, Signal::KILL));
}
