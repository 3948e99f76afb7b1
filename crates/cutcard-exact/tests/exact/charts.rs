//! Generated charts, their exceptions, and the grading of others.

use cutcard_core::{Move, Preset, Rules};
use cutcard_exact::{Analyser, Play, chart_svg};
use cutcard_strategy::{Cell, Chart, Entry, Row, Section, UPCARDS};
use serde_json::{Value, json};

use crate::support::{analyser, assert_near, chart, rules};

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

fn spanish(keys: Value) -> Rules {
    Preset::Spanish21.rules().with(keys.as_object().unwrap()).unwrap()
}

#[test]
fn basic_strategy_is_close_to_the_best_play_in_every_game() {
    let games = [
        Preset::Spanish21.rules(),
        Preset::FreeBet.rules(),
        spanish(json!({"soft17": "hit", "max_doubles": 3})),
        spanish(json!({"charlie": 6, "hole_card": "none", "dealer_22": "push"})),
        spanish(json!({"double_rescue": false, "free_doubles": true, "free_splits": true})),
        spanish(json!({"charlie": 5, "max_doubles": 2})),
        rules(json!({"charlie": 5})),
        rules(json!({"max_doubles": 2, "double_rescue": true})),
    ];
    for rules in games {
        let analyser = Analyser::new(&rules);
        let [best, basic] = [Play::CompositionDependent, Play::Basic].map(|it| analyser.edge(it));
        let loss = best.unwrap() - basic.unwrap();
        assert!((0.0..0.0003).contains(&loss), "basic strategy loses {loss} under {rules}");
    }
}

#[test]
fn a_chart_has_sections_and_exceptions_only_where_the_rules_call_for_them() {
    let shape = |rules: Rules| {
        let chart = Analyser::new(&rules).basic_strategy().unwrap();
        (Vec::from_iter(chart.sections()), !excepting(&chart).is_empty())
    };
    assert_eq!(shape(rules(json!({"decks": 1}))), (vec![Section::Main], false));
    assert_eq!(shape(rules(json!({"charlie": 7}))), (vec![Section::Main], true));
    assert_eq!(shape(Preset::FreeBet.rules()), (vec![Section::Main, Section::Free], false));
    assert_eq!(shape(Preset::Spanish21.rules()), (vec![Section::Main, Section::Doubled], true));
}

/// The rows and upcards of the main section whose entries have exceptions.
fn excepting(chart: &Chart) -> Vec<(Row, u8)> {
    let cells = Row::all().flat_map(|row| UPCARDS.map(|upcard| (row, upcard)));
    cells
        .filter(|&(row, up)| chart.entry(Section::Main, row, up) != chart.cell(row, up).into())
        .collect()
}

#[test]
fn every_exception_and_rescue_of_spanish_21_gains_something() {
    let analyser = Analyser::new(&Preset::Spanish21.rules());
    let basic = analyser.basic_strategy().unwrap();
    let rescues =
        |&(row, up): &(Row, u8)| basic.entry(Section::Doubled, row, up).cell != Cell::Stand;
    let reached = (12..=20).flat_map(|total| UPCARDS.map(|upcard| (Row::Hard(total), upcard)));
    let plain = Chart::from_fn(|row, upcard| basic.cell(row, upcard))
        .with_section(Section::Doubled, |_, _| Entry::from(Cell::Stand));
    let mistakes = analyser.grade(&plain).unwrap().mistakes;
    let count = |section| mistakes.iter().filter(|mistake| mistake.section == section).count();
    assert_eq!(count(Section::Main), excepting(&basic).len());
    assert_eq!(count(Section::Doubled), reached.filter(rescues).count());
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
        grade.mistakes.iter().map(|cell| (cell.row, cell.upcard, cell.basic.cell)).collect();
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

    let spanish = Analyser::new(&spanish(json!({"max_hands": 1, "max_doubles": 2, "decks": 1})));
    let all = spanish.exceptions(&spanish.basic_strategy().unwrap()).unwrap();
    let [best, basic] =
        [Play::CompositionDependent, Play::Basic].map(|it| spanish.edge(it).unwrap());
    assert_near(all.iter().map(|it| it.worth).sum(), best - basic, 1e-12, "in Spanish 21");
    assert!(all.iter().any(|exception| exception.hand.ends_with(" doubled")));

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
