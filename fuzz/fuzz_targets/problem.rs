//! Feeds [`gamblor_fuzz::problem`].

#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| gamblor_fuzz::problem(input));
