//! A chart in any layout is refused with a message, or is written in a form that reads the same.

#![no_main]

use cutcard_strategy::Chart;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| match Chart::from_bytes(bytes) {
    Ok(chart) => assert_eq!(Chart::from_bytes(chart.to_csv().as_bytes()), Ok(chart)),
    Err(refusal) => assert!(refusal.to_string().len() < 2_000),
});
