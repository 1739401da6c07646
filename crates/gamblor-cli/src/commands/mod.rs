//! The list of commands. Each is a file with a `clap::Args` struct, whose doc comment is its help, and whose
//! `run(self) -> Outcome` does the work.

mod check;
mod completions;
mod control;
mod dispatch;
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
    ($($command:ident($arguments:ty),)*) => {
        #[derive(clap::Subcommand)]
        pub(crate) enum Command {
            $($command(Box<$arguments>),)*
            Completions(completions::CompletionsCommand),
        }

        impl Command {
            /// `definition` makes the whole command line's definition, from which the completions are written.
            pub(crate) fn run(self, definition: fn() -> clap::Command) -> Outcome {
                match self {
                    $(Self::$command(command) => command.run(),)*
                    Self::Completions(command) => command.run(definition()),
                }
            }
        }
    };
}

// In the order that `--help` shows them.
commands! {
    Plan(plan::PlanCommand),
    Dispatch(dispatch::DispatchCommand),
    Control(control::ControlCommand),
    Check(check::CheckCommand),
    Inspect(inspect::InspectCommand),
    Quiz(quiz::QuizCommand),
    Problems(problems::ProblemsCommand),
    Solve(solve::SolveCommand),
    Explain(explain::ExplainCommand),
    Generate(generate::GenerateCommand),
    Judge(judge::JudgeCommand),
}
