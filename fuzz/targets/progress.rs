//! A learner's progress that is accepted can be drilled from, added to and saved again.

#![no_main]

use std::sync::LazyLock;

use cutcard_core::Rules;
use cutcard_drills::{Drill, Options, Progress, Trainer};
use cutcard_strategy::{Cell, Chart, Player};

static TRAINER: LazyLock<Trainer> = LazyLock::new(|| {
    Trainer::new(Rules::default(), Player::hi_lo(Chart::from_fn(|_, _| Cell::Hit)))
});

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(mut progress) = serde_json::from_str::<Progress>(text) else { return };
    let question = TRAINER.next(Drill::TrueCount, &Options::default(), &progress, 0);
    let question = question.expect("a question");
    progress.record(&question, &question.mark("1").expect("a number is an answer"));
    TRAINER.report(Drill::TrueCount, &progress);
    let saved = serde_json::to_string(&progress).expect("progress can be saved");
    assert_eq!(serde_json::from_str::<Progress>(&saved).ok(), Some(progress));
});
