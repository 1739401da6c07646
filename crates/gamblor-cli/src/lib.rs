//! The `gamblor` command as a function, so that the binary and the Python package can both be it.
//!
//! Each command is a file in `commands/`: arguments in, a call to the library, output.

mod catalogue;
mod commands;
mod dispatch_output;
mod failure;
mod home;
mod input;
mod interrupt;
mod machine;
mod output;
mod output_file;
mod question;
mod rules;
mod settings;
mod site_flags;
mod terminal;

use std::ffi::OsString;

use clap::{CommandFactory, Parser};

use commands::Command;
use failure::{CommandFailure, Outcome};
// The tests run a site by a clock of their own.
pub use home::{Config, LiveSite};

const AFTER_HELP: &str = "\
Examples:
  gamblor plan examples/gamblor.txt
  gamblor plan prices.csv --minimize --length 72h --move-cost 20 --report plan.html
  gamblor check prices.csv --minimize --plan mine.csv

Exit status: 0 done; 1 the answer is no (no legal plan, an illegal plan, a failed solution); 2 bad usage or input.";

/// The provably best route and window, given what each place pays on each step
#[derive(Parser)]
#[command(name = "gamblor", bin_name = "gamblor", version, max_term_width = 120, after_help = AFTER_HELP)]
struct Gamblor {
    #[command(subcommand)]
    command: Command,
}

/// Runs the command, and returns its exit status. The first argument is the program's name, as in
/// [`std::env::args_os`].
///
/// It writes to standard output and standard error, and from then on Ctrl-C ends the process, whatever handler a host
/// such as Python had installed.
pub fn run(arguments: impl IntoIterator<Item = impl Into<OsString>>) -> u8 {
    interrupt::restore();
    match Gamblor::try_parse_from(arguments.into_iter().map(Into::<OsString>::into)) {
        Ok(Gamblor { command }) => command.run(Gamblor::command).map_or_else(terminal::announce, |()| 0),
        Err(usage) => match usage.print() {
            Ok(()) if usage.use_stderr() => failure::BAD_INPUT,
            Ok(()) => 0,
            Err(error) => terminal::announce(error.into()),
        },
    }
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    #[test]
    fn the_options_are_consistent() {
        super::Gamblor::command().debug_assert();
    }

    #[test]
    fn every_command_has_examples_in_its_help() {
        for command in super::Gamblor::command().get_subcommands() {
            let after = command.get_after_help().map(ToString::to_string).unwrap_or_default();
            assert!(after.contains(&format!("gamblor {}", command.get_name())), "{}", command.get_name());
        }
    }
}
