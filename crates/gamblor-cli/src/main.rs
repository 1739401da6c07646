//! The `gamblor` command.

use std::process::ExitCode;

fn main() -> ExitCode {
    gamblor_cli::run(std::env::args_os()).into()
}
