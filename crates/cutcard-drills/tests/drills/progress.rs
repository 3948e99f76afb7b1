//! What is remembered, and what comes back.

use cutcard_drills::{Drill, Options, Progress, Standing, Trainer};

use crate::support::{questions, sample, solution, trainer};

const VERSION_1: &str = include_str!("progress-v1.json");
const CASE: &str = "soft 13 v 9";

fn answer(trainer: &Trainer, progress: &mut Progress, case: &str, text: &str) {
    let question = questions(trainer, Drill::Strategy, case).next().unwrap();
    progress.record(&question, &question.mark(text).unwrap());
}

fn standing(trainer: &Trainer, progress: &Progress, case: &str) -> Standing {
    let report = trainer.report(Drill::Strategy, progress);
    report.cases.iter().find(|each| each.case == case).unwrap().standing
}

fn times_asked(trainer: &Trainer, progress: &Progress, case: &str) -> usize {
    let next = |seed| trainer.next(Drill::Strategy, &Options::default(), progress, seed).unwrap();
    (0..150).filter(|&seed| next(seed).case == case).count()
}

#[test]
fn a_case_is_known_after_two_right_answers_or_three_since_a_miss() {
    use Standing::*;
    let (trainer, mut progress) = (trainer("{}", "hi-lo"), Progress::default());
    assert_eq!(standing(&trainer, &progress, CASE), New);
    let standings = ["h", "h", "s", "h", "h", "h"].map(|text| {
        answer(&trainer, &mut progress, CASE, text);
        standing(&trainer, &progress, CASE)
    });
    assert_eq!(standings, [Learning, Known, Missed, Learning, Learning, Known]);
}

#[test]
fn a_missed_case_comes_back_often_but_not_at_once_until_it_is_known() {
    let (trainer, mut progress) = (trainer("{}", "hi-lo"), Progress::default());
    answer(&trainer, &mut progress, CASE, "s");
    assert_eq!(times_asked(&trainer, &progress, CASE), 0);
    answer(&trainer, &mut progress, "hard 5 v 2", "h");
    assert!((35..=65).contains(&times_asked(&trainer, &progress, CASE)));
    for case in [CASE, CASE, CASE, "hard 5 v 2"] {
        answer(&trainer, &mut progress, case, "h");
    }
    assert!(times_asked(&trainer, &progress, CASE) <= 1);
}

#[test]
fn a_question_can_be_made_again_from_its_case_and_seed() {
    let (trainer, options) = (trainer("{}", "hi-lo"), Options::default());
    for (drill, seed) in Drill::ALL.into_iter().zip(1..) {
        let question = trainer.next(drill, &options, &Progress::default(), seed).unwrap();
        assert_eq!(trainer.ask(drill, &options, &question.case, seed).unwrap(), question);
        assert_eq!(serde_json::to_value(drill).unwrap(), drill.name());
    }
}

#[test]
fn the_first_format_is_read_and_written_unchanged() {
    let progress: Progress = serde_json::from_str(VERSION_1).unwrap();
    let trainer = trainer("{}", "hi-lo");
    assert_eq!(standing(&trainer, &progress, "hard 11 v A"), Standing::Known);
    assert_eq!(trainer.report(Drill::Decks, &progress).count(Standing::Learning), 1);
    assert_eq!(serde_json::to_string(&progress).unwrap(), VERSION_1.trim());
}

#[test]
fn a_later_format_is_refused() {
    let error = serde_json::from_str::<Progress>(&VERSION_1.replacen(":1,", ":2,", 1)).unwrap_err();
    assert!(error.to_string().starts_with("this progress has format 2"), "{error}");
}

#[test]
fn new_rules_keep_what_still_holds_and_ask_the_rest_afresh() {
    let progress = serde_json::from_str(VERSION_1).unwrap();
    let trainer = trainer(r#"{"soft17":"hit"}"#, "hi-lo");
    assert_eq!(standing(&trainer, &progress, "soft 18 v 9"), Standing::Missed);
    assert_eq!(standing(&trainer, &progress, "hard 11 v A"), Standing::New);
}

#[test]
fn a_record_of_every_case_is_small_enough_to_go_with_each_request() {
    let (trainer, mut progress) = (trainer("{}", "hi-lo"), Progress::default());
    for question in Drill::ALL.into_iter().flat_map(|drill| sample(&trainer, drill, 1)) {
        progress.record(&question, &solution(&question));
    }
    assert!(serde_json::to_string(&progress).unwrap().len() < 12_000);
}
