//! Feeds [`gamblor_fuzz::package`].

#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| gamblor_fuzz::package(input));
