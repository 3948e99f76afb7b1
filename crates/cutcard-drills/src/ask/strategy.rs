//! Basic strategy: the chart's move for a hand.

use cutcard_core::Move;
use cutcard_exact::{Analyser, HandValues};
use cutcard_strategy::{Row, UPCARDS, value_symbol};

use super::deal::{Deal, can_deal};
use super::reasons;
use crate::case::{Case, Posed};
use crate::dice::Dice;
use crate::question::Solution;
use crate::words::{capitalised, spoken};
use crate::{Choice, DrillError, MoveValue, Scene, Trainer};

pub(super) fn cases(trainer: &Trainer) -> Vec<Case<'_>> {
    let dealt = |&row: &Row| [2, 3].iter().any(|&length| can_deal(&trainer.rules, row, length));
    let case = |row, upcard| Case {
        name: format!("{row} v {}", value_symbol(upcard)),
        lesson: Some(trainer.chart().cell(row, upcard).to_string()),
        cell: Some((row, upcard)),
        play: None,
        pose: Box::new(move |_, dice| pose(trainer, row, upcard, dice)),
    };
    Row::all().filter(dealt).flat_map(|row| UPCARDS.map(|upcard| case(row, upcard))).collect()
}

fn pose(trainer: &Trainer, row: Row, upcard: u8, dice: &mut Dice) -> Result<Posed, DrillError> {
    let Trainer { rules, player, .. } = trainer;
    // A third card takes away doubling and surrender, which tests the other half of a cell.
    let lengths = if dice.one_in(4) { [3, 2] } else { [2, 3] };
    let deal = lengths.into_iter().find_map(|length| Deal::new(rules, row, upcard, length, dice));
    let deal = deal.ok_or(DrillError::NoHands)?;
    let values = Analyser::new(rules).hand(&deal.cards, deal.upcard)?;

    let taught = player.chart.decide(deal.situation, rules);
    let wanted = player.chart.cell(row, upcard).choose(true, true, rules.das);
    let instead = if deal.situation.allows(wanted) {
        String::new()
    } else {
        format!(", as this hand may not {wanted}")
    };
    let why = format!(
        "{} against {}: {taught}{instead}. {}",
        named(row),
        spoken(upcard),
        reasons::why(taught, deal.situation, values.dealer.bust)
    );
    let legal = deal.legal();
    let is_early = values.declining_early_surrender.is_some();
    Ok(Posed {
        prompt: if is_early {
            "The dealer has yet to peek. What is your move?"
        } else {
            "What is your move?"
        },
        choices: legal.iter().copied().map(Choice::play).collect(),
        hint: reasons::rule_of_thumb(row).to_owned(),
        solution: Solution::Play { taught, legal, values: comparable(&values), why },
        scene: Scene::Hand { cards: deal.cards, upcard: deal.upcard, count: None },
    })
}

pub(super) fn named(row: Row) -> String {
    match row {
        Row::Pair(1) => "A pair of aces".to_owned(),
        Row::Pair(value) => format!("A pair of {value}s"),
        total => capitalised(total),
    }
}

/// The moves, best first. Early surrender comes before the peek, so the others must be charged
/// with the dealer's naturals that it escapes.
fn comparable(values: &HandValues) -> Vec<MoveValue> {
    let after_the_peek = values.ev.iter().map(|&(_, ev)| ev).reduce(f64::max);
    let no_natural = match (values.declining_early_surrender, after_the_peek) {
        (Some(declining), Some(best)) => (declining + 1.0) / (best + 1.0),
        _ => 1.0,
    };
    let value = |&(play, ev): &(Move, f64)| match play {
        Move::Surrender => MoveValue { play, ev },
        _ => MoveValue { play, ev: no_natural * (ev + 1.0) - 1.0 },
    };
    let mut moves: Vec<MoveValue> = values.ev.iter().map(value).collect();
    moves.sort_by(|a, b| b.ev.total_cmp(&a.ev));
    moves
}
