//! Feeds [`gamblor_fuzz::number`].

#![no_main]

libfuzzer_sys::fuzz_target!(|input: &str| gamblor_fuzz::number(input));
