//! Collects what a program writes.
//!
//! Its outputs are pipes, because a file would be emptied by a program that opens `/dev/stdout` again. A thread drains
//! each, so the program never waits for the loop that watches it, and that loop never waits for the program.

use std::io::{self, PipeReader, PipeWriter, Read};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

/// How long to wait for the end of a pipe that a child who has escaped us may hold open.
const LINGER: Duration = Duration::from_secs(2);

/// Which bytes of an output are worth keeping.
#[derive(Clone, Copy)]
pub(super) enum Keep {
    First(usize),
    Last(usize),
}

#[derive(Default)]
struct Received {
    kept: Vec<u8>,
    length: u64,
}

pub(super) struct CapturedOutput {
    received: Arc<Mutex<Received>>,
    /// Nothing is sent: the thread drops the other end when it is done.
    drained: Receiver<()>,
}

impl CapturedOutput {
    /// The output, and the end of it to give to the program.
    pub(super) fn open(keep: Keep) -> io::Result<(Self, PipeWriter)> {
        let (reader, writer) = io::pipe()?;
        let (alive, drained) = mpsc::channel();
        let received = Arc::default();
        let shared = Arc::clone(&received);
        std::thread::Builder::new().spawn(move || {
            drain(reader, keep, &shared);
            drop(alive);
        })?;
        Ok((Self { received, drained }, writer))
    }

    /// The bytes written so far, kept or not.
    pub(super) fn length(&self) -> u64 {
        locked(&self.received).length
    }

    /// Waits for the last of it, once the program has been stopped.
    pub(super) fn finish(&self) {
        let _ = self.drained.recv_timeout(LINGER);
    }

    pub(super) fn into_bytes(self) -> Vec<u8> {
        std::mem::take(&mut locked(&self.received).kept)
    }
}

fn drain(mut pipe: PipeReader, keep: Keep, received: &Mutex<Received>) {
    let mut buffer = vec![0; 1 << 16];
    loop {
        let bytes = match pipe.read(&mut buffer) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
            Ok(0) | Err(_) => return,
            Ok(count) => &buffer[..count],
        };
        let Received { kept, length } = &mut *locked(received);
        *length += bytes.len() as u64;
        kept.extend_from_slice(bytes);
        match keep {
            Keep::First(most) => kept.truncate(most),
            Keep::Last(most) => drop(kept.drain(..kept.len().saturating_sub(most))),
        }
    }
}

fn locked(received: &Mutex<Received>) -> MutexGuard<'_, Received> {
    received.lock().unwrap_or_else(PoisonError::into_inner)
}
