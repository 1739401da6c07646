//! Results go to standard output; notes, errors and progress go to standard error.

use std::fmt::Display;
use std::io::{self, BufWriter, IsTerminal, Write};

use anstream::{AutoStream, ColorChoice};
use anstyle::{AnsiColor, Style};
use gamblor::{Message, Shell};

use super::progress;
use crate::failure::{CommandFailure, NO, Outcome};

/// Gives `write` a buffered standard output, and flushes it.
pub(crate) fn print(write: impl FnOnce(&mut dyn Write) -> gamblor::Result<()>) -> Outcome {
    let stdout = io::stdout().lock();
    let mut out = BufWriter::with_capacity(1 << 16, Results { is_terminal: stdout.is_terminal(), stdout });
    write(&mut out)?;
    Ok(out.flush()?)
}

pub(crate) fn print_text(text: impl Display) -> Outcome {
    print(|out| Ok(write!(out, "{text}")?))
}

/// Standard output, which takes the progress bar away before it writes to the same screen.
struct Results {
    stdout: io::StdoutLock<'static>,
    is_terminal: bool,
}

impl Write for Results {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.is_terminal {
            progress::hide();
        }
        self.stdout.write(bytes).map_err(name_standard_output)
    }

    fn flush(&mut self) -> io::Result<()> {
        progress::hide();
        self.stdout.flush().map_err(name_standard_output)
    }
}

fn name_standard_output(error: io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("cannot write to standard output: {error}"))
}

/// How to write text for standard output: in colour if it is a terminal, unless `NO_COLOR` is set.
pub(crate) fn style() -> gamblor::write::Style {
    // On Windows, making the stream is what switches the console's colours on.
    let coloured = AutoStream::auto(io::stdout()).current_choice() == ColorChoice::AlwaysAnsi;
    gamblor::write::Style::new(Shell::CommandLine).coloured(coloured)
}

/// Prints notes on standard error.
pub(crate) fn notes(notes: &[Message]) {
    notes.iter().cloned().for_each(note);
}

pub(crate) fn note(note: impl Into<Message>) {
    say(AnsiColor::Cyan.on_default(), "note: ", note.into().text(Shell::CommandLine));
}

/// Prints a failure's message on standard error, and gives the exit status.
pub(crate) fn announce(failure: CommandFailure) -> u8 {
    match failure.message.as_ref().map(|message| message.text(Shell::CommandLine)) {
        // An answer of no is not an error.
        Some(reason) if failure.status == NO => aside(reason),
        Some(cause) => say(AnsiColor::Red.on_default().bold(), "error: ", cause),
        None => {}
    }
    failure.status
}

/// Prints on standard error something that is neither a note nor an error, such as timings.
pub(crate) fn aside(text: &str) {
    say(Style::new(), "", text);
}

fn say(style: Style, kind: &str, text: &str) {
    progress::hide();
    // If standard error is closed, there is nowhere left to say so.
    let _ = writeln!(anstream::stderr().lock(), "{style}{kind}{style:#}{text}");
}
