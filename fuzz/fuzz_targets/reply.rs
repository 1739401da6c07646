//! Feeds [`gamblor_fuzz::reply`].

#![no_main]

libfuzzer_sys::fuzz_target!(|input: &str| gamblor_fuzz::reply(input));
