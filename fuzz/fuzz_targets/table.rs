//! Feeds [`gamblor_fuzz::table`].

#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| gamblor_fuzz::table(input));
