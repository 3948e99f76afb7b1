//! Generated charts, their exceptions, and the grading of others.

use cutcard_core::Move;
use cutcard_exact::{Play, chart_svg};
use cutcard_strategy::{Cell, Row};
use serde_json::json;

use crate::support::{analyser, assert_near, chart};

#[test]
fn basic_strategy_is_the_published_chart() {
    for soft17 in ["stand", "hit"] {
        for decks in [1, 4, 5, 6, 7, 8] {
            let name = if decks == 1 { "single" } else { "shoe" };
            let published = chart(&format!("charts/{name}-{}17.csv", &soft17[..1]));
            let generated = analyser(json!({"decks": decks, "soft17": soft17})).basic_strategy();
            assert_eq!(generated.unwrap().to_csv(), published.to_csv(), "{decks} decks, {soft17}");
        }
    }
}

#[test]
fn basic_strategy_follows_the_rules() {
    let cell = |keys, row, upcard| analyser(keys).basic_strategy().unwrap().cell(row, upcard);
    assert_eq!(cell(json!({"das": false}), Row::Pair(4), 5), Cell::Hit);
    assert_eq!(cell(json!({"double": "10-11"}), Row::Soft(18), 5), Cell::Stand);
    assert_eq!(cell(json!({"hole_card": "none"}), Row::Hard(11), 10), Cell::Hit);
    assert_eq!(cell(json!({"surrender": "early"}), Row::Hard(7), 1), Cell::SurrenderElseHit);
    assert_eq!(cell(json!({"max_hands": 1}), Row::Pair(8), 6), Cell::Stand);
}

#[test]
fn no_other_cell_beats_basic_strategy() {
    let analyser = analyser(json!({"decks": 2, "surrender": "none", "hole_card": "none"}));
    let basic = analyser.basic_strategy().unwrap();
    for cell in [Cell::Hit, Cell::Stand, Cell::DoubleElseHit] {
        let mut chart = basic.clone();
        let close_calls = [(Row::Hard(12), 4), (Row::Hard(16), 10), (Row::Soft(18), 1)];
        for (row, upcard) in close_calls.into_iter().chain([(Row::Soft(13), 5), (Row::Hard(9), 2)])
        {
            chart.set(row, upcard, cell);
        }
        let differing = Row::all()
            .flat_map(|row| (1..=10).map(move |upcard| (row, upcard)))
            .filter(|&(row, upcard)| chart.cell(row, upcard) != basic.cell(row, upcard));
        assert_eq!(analyser.grade(&chart).unwrap().mistakes.len(), differing.count(), "{cell}");
    }
}

#[test]
fn a_mistake_costs_what_it_takes_from_the_edge() {
    let (analyser, right) = (analyser(json!({})), chart("charts/shoe-s17.csv"));
    let mut wrong = right.clone();
    wrong.set(Row::Hard(12), 2, Cell::Stand);
    wrong.set(Row::Pair(10), 6, Cell::Split);
    let grade = analyser.grade(&wrong).unwrap();
    let found: Vec<_> =
        grade.mistakes.iter().map(|cell| (cell.row, cell.upcard, cell.basic)).collect();
    assert_eq!(found, [(Row::Hard(12), 2, Cell::Hit), (Row::Pair(10), 6, Cell::Stand)]);

    let [right, wrong] = [&right, &wrong].map(|chart| analyser.edge(Play::Chart(chart)).unwrap());
    assert_eq!((grade.basic_ev, grade.ev), (right, wrong));
    assert_near(grade.mistakes.iter().map(|cell| cell.cost).sum(), right - wrong, 1e-14, "costs");
}

#[test]
fn a_cell_that_plays_the_same_is_no_mistake() {
    let grade =
        analyser(json!({"surrender": "none"})).grade(&chart("charts/shoe-s17.csv")).unwrap();
    assert_eq!(grade.mistakes, []);
}

#[test]
fn the_exceptions_are_all_that_separates_a_chart_from_the_best_play() {
    let analyser = analyser(json!({"decks": 1, "max_hands": 1}));
    let exceptions = analyser.exceptions(&analyser.basic_strategy().unwrap()).unwrap();
    let [best, basic] = [Play::CompositionDependent, Play::Basic].map(|play| analyser.edge(play));
    let worth = exceptions.iter().map(|exception| exception.worth).sum();
    assert_near(worth, best.unwrap() - basic.unwrap(), 1e-12, "their worth");

    let twelve = exceptions.iter().find(|found| (found.hand.as_str(), found.upcard) == ("T 2", 4));
    assert_eq!(twelve.map(|found| (found.chart, found.best)), Some((Move::Stand, Move::Hit)));
}

#[test]
fn a_picture_has_every_cell_and_keeps_its_text_as_text() {
    let (chart, rules) = (chart("charts/shoe-s17.csv"), cutcard_core::Rules::default());
    let svg =
        chart_svg(cutcard_strategy::StrategyCard::new(&chart, &rules), "<b>Mine</b>", "Q&A\u{7}");
    assert_eq!(cutcard_strategy::Chart::from_text(&svg), Ok(chart));
    assert!(svg.contains("&lt;b&gt;Mine&lt;/b&gt;") && svg.contains(">Q&amp;A<"));
    // Four cells and the legend's key.
    assert_eq!(svg.matches(">Rh<").count(), 5);
}
