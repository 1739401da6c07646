//! The provably best route and window, given what each place pays on each step.
