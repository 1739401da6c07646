//! Feeds [`gamblor_fuzz::series`].

#![no_main]

libfuzzer_sys::fuzz_target!(|input: &str| gamblor_fuzz::series(input));
