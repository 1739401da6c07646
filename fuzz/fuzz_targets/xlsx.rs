//! Feeds [`gamblor_fuzz::xlsx`].

#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| gamblor_fuzz::xlsx(input));
