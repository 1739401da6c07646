//! The limits of one run of a command, and how it went.

use std::time::Duration;

use crate::judge::report::Verdict;

/// What a program may write beyond the length of the right answer, to each of its two outputs.
pub(in crate::judge) const SPARE_OUTPUT: u64 = 64 << 20;

#[derive(Debug, Clone, Copy)]
pub(in crate::judge) struct RunLimits {
    pub(in crate::judge) time: Duration,
    pub(in crate::judge) memory: u64,
    pub(in crate::judge) output: u64,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::judge) enum Termination {
    Status(i32),
    Signal(i32),
    /// It went over this limit.
    Stopped(Verdict),
}

impl Termination {
    pub(in crate::judge) fn is_segmentation_fault(self) -> bool {
        // The number of SIGSEGV is the same on every Unix.
        self == Self::Signal(11)
    }

    /// What happened, in a sentence about "it".
    pub(in crate::judge) fn reason(self, limits: RunLimits) -> String {
        match self {
            Self::Status(status) => format!("it ended with status {status}"),
            Self::Signal(signal) => format!("it was ended by {}", signal_name(signal)),
            Self::Stopped(Verdict::TimeLimit) => format!("it ran for more than {} s", limits.time.as_secs_f64()),
            Self::Stopped(Verdict::MemoryLimit) => {
                format!("it held more than {}, the stack included", shown_bytes(limits.memory))
            }
            Self::Stopped(_) => format!("it wrote over {} MiB more than the right answer", SPARE_OUTPUT >> 20),
        }
    }
}

/// What the system says of a program that has ended.
pub(super) struct Usage {
    pub(super) end: Termination,
    pub(super) peak_memory: Option<u64>,
    pub(super) processor_time: Duration,
}

#[derive(Debug)]
pub(in crate::judge) struct Run {
    pub(in crate::judge) end: Termination,
    pub(in crate::judge) time: Duration,
    pub(in crate::judge) memory: Option<u64>,
    pub(in crate::judge) stdout: String,
    pub(in crate::judge) stderr: String,
    /// The name of a file that it left in its scratch folder.
    pub(in crate::judge) file_written: Option<String>,
}

/// A limit on memory, in the kind of unit that it was most likely given in.
pub(in crate::judge) fn shown_bytes(bytes: u64) -> String {
    let size = bytesize::ByteSize(bytes).display();
    if bytes.is_multiple_of(1 << 20) { size.iec() } else { size.si() }.to_string()
}

#[cfg(unix)]
fn signal_name(signal: i32) -> String {
    let meaning = match signal {
        libc::SIGSEGV => "SIGSEGV: a bad index or pointer, or a full stack",
        libc::SIGBUS => "SIGBUS: a bad index or pointer",
        libc::SIGABRT => "SIGABRT: a failed assertion or an uncaught exception",
        libc::SIGFPE => "SIGFPE: an integer divided by zero",
        libc::SIGILL => "SIGILL: an illegal instruction, as after a missing return",
        libc::SIGTRAP => "SIGTRAP: a trap, as after a missing return",
        libc::SIGKILL => "SIGKILL: perhaps the machine ran out of memory",
        libc::SIGTERM => "SIGTERM",
        libc::SIGINT => "SIGINT",
        libc::SIGPIPE => "SIGPIPE",
        _ => return format!("signal {signal}"),
    };
    format!("signal {signal} ({meaning})")
}

#[cfg(not(unix))]
fn signal_name(signal: i32) -> String {
    format!("signal {signal}")
}
