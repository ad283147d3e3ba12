#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| mapwright_fuzz_targets::edits(input));
