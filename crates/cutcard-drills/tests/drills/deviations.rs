//! Deviations and insurance.

use std::collections::BTreeSet;

use cutcard_drills::Drill;

use crate::support::{cases, hand, questions, solution, trainer, trainer_of};

#[test]
fn each_index_is_asked_from_both_sides() {
    let trainer = trainer_of("count = 'hi-lo'\ndeviations = ['illustrious-18', 'fab-4']");
    assert_eq!(cases(&trainer, Drill::Deviations).len(), 18 + 4);
    let indices = [
        ("insurance", 3, "decline", "insure"),
        ("16 v T stand", 0, "hit", "stand"),
        ("T,T v 6 split", 4, "stand", "split"),
        ("13 v 2 hit", -1, "hit", "stand"),
        ("15 v T surrender", 0, "hit", "surrender"),
    ];
    for (case, index, below, at) in indices {
        let mut counts = BTreeSet::new();
        for question in questions(&trainer, Drill::Deviations, case).take(30) {
            let count = hand(&question).2.unwrap();
            assert_eq!(
                solution(&question).answer,
                if count >= index { at } else { below },
                "{case}"
            );
            counts.insert(count);
        }
        assert!(counts.contains(&index) && counts.contains(&(index - 1)), "{case}");
    }
}

#[test]
fn a_hand_that_would_surrender_is_dealt_a_third_card() {
    for (rules, cards) in [("{}", 3), (r#"{"surrender":"none"}"#, 2)] {
        let trainer = trainer(rules, "hi-lo");
        let question = questions(&trainer, Drill::Deviations, "16 v T stand").next().unwrap();
        assert_eq!(hand(&question).0.len(), cards);
    }
}

#[test]
fn an_index_that_the_rules_undo_is_not_taught() {
    let undone = [
        (r#"{"soft17":"hit"}"#, &["11 v A double"][..]),
        (r#"{"hole_card":"none"}"#, &["10 v T double", "11 v A double"]),
        (r#"{"surrender":"none","insurance":false}"#, &["14 v T surrender", "insurance"]),
    ];
    let usual = cases(&trainer("{}", "hi-lo"), Drill::Deviations);
    for (rules, names) in undone {
        let taught = cases(&trainer(rules, "hi-lo"), Drill::Deviations);
        for name in names.iter().map(ToString::to_string) {
            assert!(usual.contains(&name) && !taught.contains(&name), "{name} under {rules}");
        }
    }
}

#[test]
fn a_player_file_brings_its_own_and_another_count_has_its_own() {
    let own = trainer_of("count = 'zen'\ndeviations = ['soft 19 v 6 double at 2']");
    assert_eq!(cases(&own, Drill::Deviations), ["soft 19 v 6 double"]);
    let zen = trainer("{}", "zen").report(Drill::Deviations, &Default::default()).cases;
    assert_eq!((&*zen[0].case, zen[0].lesson.as_deref()), ("insurance", Some("at +5")));
}

#[test]
fn an_index_is_taught_as_it_is_at_this_table() {
    let lesson = |rules| {
        let cases = trainer(rules, "hi-lo").report(Drill::Deviations, &Default::default()).cases;
        cases.into_iter().find(|it| it.case == "14 v T surrender").unwrap().lesson.unwrap()
    };
    assert_eq!(["{}", r#"{"surrender":"early"}"#].map(lesson), ["at +3", "at -1"]);
}
