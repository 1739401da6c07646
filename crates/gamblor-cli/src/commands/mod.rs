//! The list of commands. Each is a file with a `clap::Args` struct, whose doc comment is its help, and whose
//! `run(self) -> Outcome` does the work.

mod check;
mod completions;
mod explain;
mod generate;
mod inspect;
mod judge;
mod plan;
mod problems;
mod quiz;
mod solve;

use crate::Outcome;

macro_rules! commands {
    ($($file:ident::$command:ident,)*) => {
        #[derive(clap::Subcommand)]
        pub(crate) enum Command {
            $($command(Box<$file::$command>),)*
        }

        impl Command {
            pub(crate) fn run(self) -> Outcome {
                match self {
                    $(Self::$command(command) => command.run(),)*
                }
            }
        }
    };
}

// In the order that `--help` shows them.
commands! {
    plan::Plan,
    check::Check,
    inspect::Inspect,
    quiz::Quiz,
    problems::Problems,
    solve::Solve,
    explain::Explain,
    generate::Generate,
    judge::Judge,
    completions::Completions,
}
