//! Feeds [`gamblor_fuzz::rule`].

#![no_main]

libfuzzer_sys::fuzz_target!(|input: &str| gamblor_fuzz::rule(input));
