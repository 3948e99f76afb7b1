//! Holds the analyser's edge of a small shoe to the average of every order of its cards.

use std::collections::BTreeMap;

use cutcard_core::{Card, Command, Move, Rules};
use cutcard_exact::{Analyser, AnalysisError, Composition, Play, Splits};
use cutcard_strategy::Chart;

use crate::every_order::{Player, Round, Sums};
use crate::players::{Adviser, as_unsplit, by_chart, for_own_cards};
use crate::support::assert_near;

pub(crate) const ROUNDING: f64 = 1e-11;

pub(crate) fn analyser(rules: &Rules, shoe: &[Card]) -> Analyser {
    Analyser::new(rules).with_shoe(Composition::from_cards(shoe.iter().copied()).unwrap())
}

pub(crate) fn played(rules: &Rules, shoe: &[Card], player: &impl Player) -> Sums {
    played_after(rules, &[], shoe, player)
}

fn played_after(rules: &Rules, deal: &[Card], shoe: &[Card], player: &impl Player) -> Sums {
    let sums = Round::new(rules).every_order(Command::Deal, deal, shoe, player);
    assert!(!sums.ran_dry, "{shoe:?} ran dry under {rules}");
    assert_near(sums.chance, 1.0, ROUNDING, "the chance of all orders");
    sums
}

/// The edge of a chart, which the engine agrees with.
pub(crate) fn checked_edge(
    rules: &Rules,
    shoe: &[Card],
    chart: &Chart,
) -> Result<f64, AnalysisError> {
    let edge = analyser(rules, shoe).edge(Play::Chart(chart))?;
    let sums = played(rules, shoe, &by_chart(chart));
    assert_near(edge, sums.gain, ROUNDING, format_args!("by a chart: {shoe:?}, {rules}"));
    Ok(edge)
}

/// The edge of composition-dependent play, which the engine agrees with.
pub(crate) fn check_best_play(
    rules: &Rules,
    shoe: &[Card],
    splits: Splits,
) -> Result<f64, AnalysisError> {
    let analyser = analyser(rules, shoe).with_splits(splits);
    let edge = analyser.edge(Play::CompositionDependent)?;
    let gain = match splits {
        Splits::Cdz => played(rules, shoe, &as_unsplit(&analyser)).gain,
        Splits::Own => with_the_best_resplits(rules, shoe, &analyser),
    };
    assert_near(edge, gain, ROUNDING, format_args!("{splits:?}: {shoe:?}, {rules}"));
    Ok(edge)
}

/// Plays each pair that is split with every limit on its hands, and counts the best.
fn with_the_best_resplits(rules: &Rules, shoe: &[Card], analyser: &Analyser) -> f64 {
    let adviser = Adviser::new(analyser);
    let gain = |(deal, left, chance): (Vec<Card>, Vec<Card>, f64)| {
        let pair = [deal[0], deal[2]];
        let values = analyser.hand(&pair, deal[1]);
        let most = if values.is_ok_and(|it| it.best == Move::Split) { rules.max_hands } else { 2 };
        let most_free = if rules.splits_free(pair[0].value()) { most } else { 2 };
        let limits = (2..=most).flat_map(|own| (2..=most_free).map(move |free| [own, free]));
        let gains = limits
            .map(|it| played_after(rules, &deal, &left, &for_own_cards(&adviser, pair, it)).gain);
        chance * gains.fold(f64::NEG_INFINITY, f64::max)
    };
    deals(shoe, 3).into_iter().map(gain).sum()
}

/// Each run of so many cards off a shoe, with the cards left and its chance.
fn deals(shoe: &[Card], cards: usize) -> Vec<(Vec<Card>, Vec<Card>, f64)> {
    let Some(fewer) = cards.checked_sub(1) else { return vec![(Vec::new(), shoe.to_vec(), 1.0)] };
    let mut all = Vec::new();
    for (deal, left, chance) in deals(shoe, fewer) {
        let places = BTreeMap::from_iter(left.iter().copied().zip(0..));
        for (card, place) in places {
            let share = left.iter().filter(|&&it| it == card).count() as f64 / left.len() as f64;
            let mut left = left.clone();
            left.remove(place);
            all.push(([&deal[..], &[card]].concat(), left, chance * share));
        }
    }
    all
}
