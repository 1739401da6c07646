//! Feeds [`gamblor_fuzz::time`].

#![no_main]

libfuzzer_sys::fuzz_target!(|input: &str| gamblor_fuzz::time(input));
