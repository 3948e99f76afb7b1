//! The running count, the tray, the true count and the bet.

use cutcard_core::Card;
use cutcard_drills::{Drill, Options, Progress, Question, Scene};

use crate::support::{cases, questions, sample, solution, trainer, trainer_of};

fn number(question: &Question) -> f64 {
    solution(question).answer.parse().unwrap()
}

/// The running count for each deck that a question says is left.
fn quotient(question: &Question) -> f64 {
    let Scene::Tray { running: Some(running), left: Some(left), .. } = question.scene else {
        panic!("{question:?}")
    };
    running * 52.0 / f64::from(left)
}

#[test]
fn a_run_adds_up_by_the_system_that_is_being_learnt() {
    let systems = [
        ("hi-lo", [-1., 1., 1., 1., 1., 1., 0., 0., 0., -1.]),
        ("halves", [-1., 0.5, 1., 1., 1.5, 1., 0.5, 0., -0.5, -1.]),
    ];
    for (name, tags) in systems {
        for question in sample(&trainer("{}", name), Drill::RunningCount, 10) {
            let Scene::Run { start, cards } = &question.scene else { panic!() };
            let tag = |card: &Card| tags[usize::from(card.value()) - 1];
            let count = start + cards.iter().map(tag).sum::<f64>();
            assert_eq!((cards.len(), number(&question)), (12, count));
            assert_eq!(solution(&question).counts.last(), Some(&count));
            assert!(!question.mark(&(count + 1.0).to_string()).unwrap().right);
        }
    }
}

#[test]
fn an_unbalanced_count_starts_where_its_book_says_and_has_no_true_count() {
    let trainer = trainer("{}", "ko");
    let question = questions(&trainer, Drill::RunningCount, "KO from the shuffle").next().unwrap();
    assert!(matches!(question.scene, Scene::Run { start: -20.0, .. }));
    assert_eq!(question.hint, "KO counts +1 for 2 3 4 5 6 7; 0 for 8 9; -1 for 10 J Q K A.");
    let reason = trainer.report(Drill::TrueCount, &Progress::default()).unavailable.unwrap();
    assert!(reason.starts_with("KO is played by its running count"));
}

#[test]
fn a_run_never_takes_the_whole_shoe() {
    let (trainer, mut options) = (trainer(r#"{"decks":1}"#, "hi-lo"), Options::default());
    let mut next = |cards| {
        options.cards = cards;
        trainer.next(Drill::RunningCount, &options, &Progress::default(), 1)
    };
    assert!(matches!(next(104).unwrap().scene, Scene::Run { cards, .. } if cards.len() == 51));
    assert_eq!(next(417).unwrap_err().to_string(), "a run is 2 to 416 cards");
}

#[test]
fn the_tray_is_judged_to_half_a_deck_and_in_a_small_game_to_a_quarter() {
    for (rules, steps) in [(r#"{"decks":8}"#, 2.0), (r#"{"decks":1,"penetration":0.95}"#, 4.0)] {
        for question in sample(&trainer(rules, "hi-lo"), Drill::Decks, 10) {
            let Scene::Tray { decks, discards, left: None, .. } = question.scene else { panic!() };
            let left = f64::from(decks) - f64::from(discards) / 52.0;
            assert_eq!(number(&question), (left * steps).round() / steps);
            let is_right = |answer: &str| question.mark(answer).unwrap().right;
            assert_eq!(question.choices.iter().filter(|choice| is_right(&choice.label)).count(), 1);
        }
    }
}

#[test]
fn numbers_are_read_as_people_type_them() {
    let trainer = trainer("{}", "hi-lo");
    let question = questions(&trainer, Drill::Decks, "2½ decks left of 6").next().unwrap();
    for typed in ["2.5", "2,5", "+2.50", "2½", "2 1/2", " 2.5 Decks "] {
        assert!(question.mark(typed).unwrap().right, "{typed}");
    }
    assert!(!question.mark("−2.5").unwrap().right);
    for typed in ["", "-", "two", "nan", "inf", "1e1", "--2", "2.5.1"] {
        assert!(question.mark(typed).is_err(), "{typed}");
    }
}

#[test]
fn the_true_count_is_rounded_as_the_player_rounds_it() {
    let roundings = [f64::floor, f64::trunc, f64::round];
    for (name, round) in ["floor", "truncate", "nearest"].into_iter().zip(roundings) {
        let trainer = trainer_of(&format!("count = 'halves'\nrounding = '{name}'"));
        for question in sample(&trainer, Drill::TrueCount, 10) {
            assert_eq!(number(&question), round(quotient(&question)), "{question:?}");
        }
    }
}

#[test]
fn the_bet_follows_the_ramp_and_each_case_stays_on_its_own_line() {
    let trainer = trainer_of("count = 'hi-lo'\nbets = { -1 = 0, 0 = 1, 3 = 2.5 }");
    assert_eq!(
        cases(&trainer, Drill::Betting),
        ["count -1 or less", "count 0 to +2", "count +3 or more"]
    );
    for (place, question) in sample(&trainer, Drill::Betting, 20).iter().enumerate() {
        let line = [0.0, 3.0].iter().filter(|&&from| quotient(question) >= from).count();
        assert_eq!((place / 20, number(question)), (line, [0.0, 1.0, 2.5][line]));
    }
}

#[test]
fn every_drill_has_questions_however_deep_the_cut() {
    for rules in [r#"{"decks":1,"penetration":0.1}"#, r#"{"decks":1,"penetration":0.95}"#] {
        let trainer = trainer(rules, "hi-lo");
        for question in Drill::ALL[1..].iter().flat_map(|&drill| sample(&trainer, drill, 2)) {
            assert!(question.mark(&solution(&question).answer).unwrap().right, "{question:?}");
        }
    }
}

#[test]
fn a_continuous_shuffler_leaves_only_basic_strategy() {
    let trainer = trainer(r#"{"shuffle":"continuous"}"#, "hi-lo");
    let open = Drill::ALL.into_iter().filter(|&drill| !cases(&trainer, drill).is_empty());
    assert!(open.eq([Drill::Strategy]));
}
