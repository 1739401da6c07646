//! Feeds [`gamblor_fuzz::puzzle`].

#![no_main]

libfuzzer_sys::fuzz_target!(|input: &str| gamblor_fuzz::puzzle(input));
