//! Basic strategy.

use cutcard_core::{Hand, Move};
use cutcard_drills::{Drill, Hands, Options, Progress, Question};

use crate::support::{cases, hand, questions, sample, solution, trainer};

const PUBLISHED: &str = include_str!("../../../../tests/data/charts/shoe-h17.csv");

/// The published chart's cell for the cards that a question shows.
fn published(question: &Question) -> &'static str {
    let (cards, upcard, _) = hand(question);
    let mut held = Hand::default();
    cards.iter().for_each(|&card| held.push(card));
    let row = match cards {
        [first, second] if first.rank == second.rank => {
            format!("pair {}", first.rank).replace(['J', 'Q', 'K'], "T")
        }
        _ => format!("{} {}", if held.is_soft() { "soft" } else { "hard" }, held.total()),
    };
    assert!(question.case.starts_with(&format!("{row} v ")), "{question:?}");
    let line = PUBLISHED.lines().find(|line| line.starts_with(&format!("{row},"))).unwrap();
    line.split(',').nth(1 + (usize::from(upcard.value()) + 8) % 10).unwrap()
}

#[test]
fn every_cell_is_taught_as_the_published_chart_has_it() {
    let asked = sample(&trainer(r#"{"soft17":"hit"}"#, "hi-lo"), Drill::Strategy, 4);
    assert_eq!(asked.len(), 340 * 4);
    assert!(asked.iter().any(|question| hand(question).0.len() == 3));
    for question in asked {
        let expected = match (published(&question), hand(&question).0.len()) {
            ("Dh" | "Ds", 2) => "double",
            ("Rh" | "Rs" | "Rp", 2) => "surrender",
            ("P" | "Ph", _) => "split",
            ("S" | "Ds" | "Rs", _) => "stand",
            _ => "hit",
        };
        assert_eq!(solution(&question).answer, expected, "{question:?}");
        assert!(question.mark(expected).unwrap().right);
    }
}

#[test]
fn the_moves_on_offer_are_those_that_the_rules_allow() {
    let games = [
        r#"{"decks":1,"double":"10-11","max_hands":1,"surrender":"none"}"#,
        r#"{"decks":2,"hole_card":"none","split":"value","double_any_cards":true,"surrender":"early-ten"}"#,
    ];
    for question in
        games.iter().flat_map(|game| sample(&trainer(game, "hi-lo"), Drill::Strategy, 1))
    {
        let mut valued: Vec<Move> =
            solution(&question).values.iter().map(|value| value.play).collect();
        valued.sort();
        let offered = question.choices.iter().map(|choice| choice.answer.clone());
        assert!(offered.eq(valued.iter().map(Move::to_string)), "{question:?}");
    }
}

#[test]
fn a_wrong_move_is_told_its_price() {
    let trainer = trainer("{}", "hi-lo");
    let mut asked = questions(&trainer, Drill::Strategy, "soft 18 v 9");
    let marking = asked.find(|it| hand(it).0.len() == 2).unwrap().mark(" S\r").unwrap();
    assert_eq!((marking.right, &*marking.answer), (false, "hit"));
    assert!(marking.explanation.starts_with("Soft 18 against a 9: hit."));
    assert!(marking.explanation.ends_with("Stand costs 8.4% of the bet, on average."));
}

#[test]
fn a_move_that_beats_the_chart_with_these_very_cards_is_right_too() {
    let trainer = trainer("{}", "hi-lo");
    let is_ten_two =
        |question: &Question| matches!(hand(question).0, [a, b] if a.value().max(b.value()) == 10);
    let (ten_two, others): (Vec<_>, Vec<_>) = questions(&trainer, Drill::Strategy, "hard 12 v 4")
        .take(30)
        .filter(|question| hand(question).0.len() == 2)
        .partition(is_ten_two);
    let marking = ten_two[0].mark("hit").unwrap();
    assert!(marking.right && marking.explanation.contains("hit is better still"));
    assert!(ten_two[0].mark("stand").unwrap().right);
    assert!(!others[0].mark("hit").unwrap().right);
}

#[test]
fn early_surrender_is_valued_before_the_peek() {
    let trainer = trainer(r#"{"surrender":"early"}"#, "hi-lo");
    let mut asked = questions(&trainer, Drill::Strategy, "hard 7 v A");
    let marking = asked.next().unwrap().mark("hit").unwrap();
    assert_eq!((marking.right, &*marking.answer), (false, "surrender"));
    assert_eq!((marking.values[0].play, marking.values[0].ev), (Move::Surrender, -0.5));
}

#[test]
fn a_move_that_is_not_on_offer_is_not_marked() {
    let trainer = trainer("{}", "hi-lo");
    let question = questions(&trainer, Drill::Strategy, "hard 5 v 6").next().unwrap();
    let refusal = question.mark("split").unwrap_err().to_string();
    assert_eq!(refusal, "answer with hit (h), stand (s), double (d) or surrender (r)");
}

#[test]
fn one_part_of_the_chart_can_be_chosen_where_the_rules_have_it() {
    let options = Options { hands: Some(Hands::Pairs), ..Options::default() };
    let next = |trainer, seed| {
        cutcard_drills::Trainer::next(
            trainer,
            Drill::Strategy,
            &options,
            &Progress::default(),
            seed,
        )
    };
    let (usual, unsplit) = (trainer("{}", "hi-lo"), trainer(r#"{"max_hands":1}"#, "hi-lo"));
    assert!((0..10).all(|seed| next(&usual, seed).unwrap().case.starts_with("pair")));
    assert!(next(&unsplit, 0).is_err());
    assert!(cases(&unsplit, Drill::Strategy).contains(&"soft 12 v 5".into()));
}
