//! A saved run that is accepted can be reported on, priced and saved again.

#![no_main]

use cutcard_sim::{Circumstances, Run};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(run) = Run::from_json(text) else { return };
    let _ = run.report(&Circumstances::default());
    let mut again = Run::from_json(&run.to_json()).expect("a saved run reads");
    assert!(again.merge(&run).is_err(), "the same shoes count once");
});
