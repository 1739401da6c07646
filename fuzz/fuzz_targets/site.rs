//! Feeds [`gamblor_fuzz::site`].

#![no_main]

libfuzzer_sys::fuzz_target!(|input: &str| gamblor_fuzz::site(input));
