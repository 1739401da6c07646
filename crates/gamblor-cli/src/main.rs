//! The `gamblor` command.

fn main() {}
