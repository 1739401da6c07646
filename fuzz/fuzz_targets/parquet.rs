//! Feeds [`gamblor_fuzz::parquet`].

#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| gamblor_fuzz::parquet(input));
