//! Any text is rejected with a reason, or establishes something.
#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    let words = grundy_verify::verify(text).map_or_else(|rejection| rejection.to_string(), |found| found.to_string());
    assert!(!words.is_empty());
});
