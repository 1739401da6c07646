//! Feeds [`gamblor_fuzz::saved_plan`].

#![no_main]

libfuzzer_sys::fuzz_target!(|input: &str| gamblor_fuzz::saved_plan(input));
