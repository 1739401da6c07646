//! `gamblor completions`.

use crate::{Outcome, terminal};

const EXAMPLES: &str = "\
Examples:
  gamblor completions bash > ~/.local/share/bash-completion/completions/gamblor
  gamblor completions zsh > ~/.zfunc/_gamblor
  gamblor completions fish > ~/.config/fish/completions/gamblor.fish";

/// Print a script that completes commands and options in a shell
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct CompletionsCommand {
    /// The shell that will run the script
    shell: clap_complete::Shell,
}

impl CompletionsCommand {
    pub(crate) fn run(self, mut definition: clap::Command) -> Outcome {
        // The generator panics if a write fails, so it writes to memory.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut definition, "gamblor", &mut script);
        terminal::print(|out| Ok(out.write_all(&script)?))
    }
}
