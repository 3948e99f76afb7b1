//! Spanish 21, Free Bet and Charlie.

use std::collections::BTreeSet;

use cutcard_core::{Preset, Rank, Rules};
use cutcard_drills::{Drill, Hands, Options, Progress, Question, Scene, Trainer};
use cutcard_sim::basic_strategy;
use cutcard_strategy::{Count, Counting, Player};

use crate::support::{cases, hand, questions, solution};

/// Teaches basic strategy and Hi-Lo, without the wait for indices.
fn trainer(rules: Rules) -> Trainer {
    let flat = Player::flat(basic_strategy(&rules).unwrap());
    Trainer::new(rules, Player { counting: Some(Counting::new(Count::hi_lo())), ..flat })
}

fn with(preset: Preset, keys: &str) -> Trainer {
    let keys: serde_json::Map<_, _> = serde_json::from_str(keys).unwrap();
    trainer(preset.rules().with(&keys).unwrap())
}

fn labels(question: &Question) -> Vec<&str> {
    question.choices.iter().map(|choice| &*choice.label).collect()
}

/// The explanation of the first question on a case that has this answer.
fn explained(trainer: &Trainer, case: &str, answer: &str) -> String {
    let mut markings = questions(trainer, Drill::Strategy, case).take(40).map(|it| solution(&it));
    markings.find(|marking| marking.answer == answer).unwrap().explanation
}

#[test]
fn every_row_is_dealt_with_the_moves_that_the_analyser_values() {
    let games = [
        with(Preset::Spanish21, r#"{"max_doubles":3,"soft17":"hit"}"#),
        with(Preset::FreeBet, "{}"),
        with(Preset::FreeBet, r#"{"decks":1,"max_hands":2,"charlie":5,"double":"10-11"}"#),
    ];
    for trainer in games {
        // A step of 7 comes to every row and every upcard.
        for (case, seed) in cases(&trainer, Drill::Strategy).iter().step_by(7).zip(0..) {
            let question = trainer.ask(Drill::Strategy, &Options::default(), case, seed).unwrap();
            let marking = solution(&question);
            let valued = BTreeSet::from_iter(marking.values.iter().map(|it| it.play.to_string()));
            let offered = question.choices.iter().map(|choice| choice.answer.clone());
            assert_eq!(BTreeSet::from_iter(offered), valued, "{question:?}");
            let (cards, upcard, _) = hand(&question);
            let has_ten = cards.iter().chain([&upcard]).any(|card| card.rank == Rank::Ten);
            assert!(!(has_ten && trainer.rules().spanish_decks), "{question:?}");
        }
    }
}

#[test]
fn an_exception_is_asked_from_both_sides_and_explained() {
    let spanish = trainer(Preset::Spanish21.rules());
    assert!(
        explained(&spanish, "hard 17 v 9", "hit").contains("a 21 of seven or more pays 3 to 1")
    );
    assert!(explained(&spanish, "hard 17 v 9", "stand").contains("Most cards would bust 17"));
    assert!(explained(&spanish, "hard 11 v 2", "hit").contains("A double would give that up"));
    let mut asked = questions(&spanish, Drill::Strategy, "hard 15 v 2").take(40);
    assert!(asked.any(|it| solution(&it).explanation.contains("makes 6-7-8, which pays 3 to 2")));
    let charlie = trainer(serde_json::from_str(r#"{"charlie":5}"#).unwrap());
    assert!(explained(&charlie, "soft 19 v 7", "hit").contains("makes a Charlie"));
}

#[test]
fn a_doubled_hand_is_asked_about_a_rescue() {
    let trainer = trainer(Preset::Spanish21.rules());
    let question = questions(&trainer, Drill::Strategy, "doubled hard 14 v T").next().unwrap();
    assert!(matches!(question.scene, Scene::Hand { doubles: 1, .. }));
    assert_eq!(labels(&question), ["Stand", "Rescue"]);
    let marking = question.mark("rescue").unwrap();
    assert!(
        marking.right && marking.explanation.starts_with("A doubled hard 14 against a 10: rescue.")
    );
    assert_eq!(marking.values[0].ev, -1.0);
}

#[test]
fn a_free_hand_plays_by_its_own_section() {
    let trainer = trainer(Preset::FreeBet.rules());
    let options = Options { hands: Some(Hands::Free), ..Options::default() };
    let question = trainer.next(Drill::Strategy, &options, &Progress::default(), 1).unwrap();
    assert!(matches!(question.scene, Scene::Hand { free: true, .. }));
    assert!(explained(&trainer, "free hard 17 v 8", "hit").contains("play to win"));
    assert!(explained(&trainer, "hard 17 v 8", "stand").contains("bust 17"));
    let eights = questions(&trainer, Drill::Strategy, "pair 8 v 6").next().unwrap();
    assert_eq!(labels(&eights), ["Hit", "Stand", "Double", "Free split"]);
}

#[test]
fn spanish_decks_are_counted_as_48_cards_from_below_zero() {
    let trainer = trainer(Preset::Spanish21.rules());
    let run = questions(&trainer, Drill::RunningCount, "Hi-Lo from the shuffle").next().unwrap();
    assert!(matches!(run.scene, Scene::Run { start: -24.0, .. }));
    assert!(run.hint.contains("-1 for J Q K A") && run.hint.contains("a true count of -4"));
    for question in questions(&trainer, Drill::TrueCount, "rich ÷ 5 decks").take(20) {
        let Scene::Tray { running: Some(running), left, .. } = question.scene else { panic!() };
        assert!(left == Some(240) && (-19.0..0.0).contains(&running), "{question:?}");
        assert_eq!(solution(&question).answer, (running / 5.0).floor().to_string());
    }
}
