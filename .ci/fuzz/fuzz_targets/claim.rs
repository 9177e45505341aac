//! Any bytes are an error or a claim.
#![no_main]

use grundy_checker::{Claim, Overrides, Source, decode};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(text) = decode(bytes) else { return };
    if let Ok(claim) = Claim::read(Source::new("fuzz.toml", &text), &Overrides { deep: true, sets: Vec::new() }) {
        assert!(claim.line() >= 1 && !claim.statement().is_empty() && !claim.scope().contains('\n'));
    }
});
