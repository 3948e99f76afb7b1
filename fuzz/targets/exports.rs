//! An export passes only if it has all that the signed original has.

#![no_main]

use cutcard_table::verify::{AuditReport, Evidence, Verifier};

const ORIGINAL: &str = include_str!("../../crates/cutcard/tests/data/export-1.jsonl");

fn verify(text: &str) -> Option<AuditReport> {
    let mut verifier = Verifier::new(Evidence::default());
    text.lines().try_for_each(|line| verifier.line(line)).ok()?;
    Some(verifier.finish())
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Some(passed) = verify(text).filter(|report| report.findings.is_empty()) {
        assert_eq!(Some(passed), verify(ORIGINAL));
    }
});
