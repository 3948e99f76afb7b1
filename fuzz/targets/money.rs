//! Amounts and ratios that are read are within their limits, and are written without loss.

#![no_main]

use cutcard_core::{Money, Ratio};

libfuzzer_sys::fuzz_target!(|text: &str| {
    for amount in text.parse::<Money>().ok().into_iter().chain(serde_json::from_str(text).ok()) {
        assert!(amount.max(-amount) <= Money::LIMIT);
        assert_eq!(amount.to_string().parse(), Ok(amount));
    }
    if let Ok(ratio) = text.parse::<Ratio>() {
        assert_eq!(ratio.to_string().parse(), Ok(ratio));
    }
});
