//! Feeds [`gamblor_fuzz::zip`].

#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| gamblor_fuzz::zip(input));
