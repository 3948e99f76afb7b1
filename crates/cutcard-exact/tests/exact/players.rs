//! Players for the real engine, who do what a chart or the analyser says. None insures.

use std::cell::RefCell;
use std::collections::HashMap;

use cutcard_core::{Card, Move, PlayedHand, Question, Table};
use cutcard_exact::{Analyser, HandState, HandValues};
use cutcard_strategy::{Chart, Situation};

use crate::every_order::{Player, SEAT};

pub(crate) fn by_chart(chart: &Chart) -> impl Player {
    |table: &Table| {
        let play = Situation::at(table, SEAT).map(|hand| chart.decide(hand, table.rules()));
        let allowed = |play: &Move| table.legal(SEAT).any(|legal| legal == *play);
        Some(play.filter(allowed).unwrap_or(Move::Decline))
    }
}

/// Makes the legal move that is worth the most to the same cards unsplit, and resplits whenever it
/// may.
pub(crate) fn as_unsplit(analyser: &Analyser) -> impl Player {
    let adviser = Adviser::new(analyser);
    move |table: &Table| {
        if hands(table) > 1 && table.legal(SEAT).any(|play| play == Move::Split) {
            return Some(Move::Split);
        }
        let state = HandState { doubles: asked(table)?.doubles(), ..HandState::default() };
        adviser.best(table, None, state)
    }
}

/// Plays each hand of a split knowing only its own cards and the `pair`. A hand on an own stake
/// resplits up to the first of the `limits`, and a free one up to the second.
pub(crate) fn for_own_cards(adviser: &Adviser, pair: [Card; 2], limits: [u8; 2]) -> impl Player {
    move |table: &Table| {
        let (hand, hands) = (asked(table)?, hands(table));
        let may_split = table.legal(SEAT).any(|play| play == Move::Split);
        if hands == 1 {
            adviser.best(table, None, HandState::of(hand, 1))
        } else if may_split && hands < limits[usize::from(hand.free)] {
            Some(Move::Split)
        } else {
            let other = pair[usize::from(hand.cards.cards()[0] == pair[0])];
            adviser.best(table, Some(other), HandState::of(hand, table.rules().max_hands))
        }
    }
}

fn hands(table: &Table) -> u8 {
    table.spot(SEAT).unwrap().hands().len() as u8
}

pub(crate) fn asked(table: &Table) -> Option<&PlayedHand> {
    let spot = table.spot(SEAT)?;
    spot.hands().get(spot.prompt()?.1)
}

/// A hand's cards, the upcard and any other card seen, and its state.
type Asked = (Vec<Card>, Vec<Card>, HandState);

/// Asks the analyser once about each hand.
pub(crate) struct Adviser<'a> {
    analyser: &'a Analyser,
    known: RefCell<HashMap<Asked, Option<HandValues>>>,
}

impl Adviser<'_> {
    pub(crate) fn new(analyser: &Analyser) -> Adviser<'_> {
        Adviser { analyser, known: RefCell::default() }
    }

    fn best(&self, table: &Table, other: Option<Card>, state: HandState) -> Option<Move> {
        let (cards, upcard) = (asked(table)?.cards.cards(), table.upcard()?);
        let seen = Vec::from_iter(other.into_iter().chain([upcard]));
        let mut sorted = cards.to_vec();
        sorted[usize::from(other.is_some())..].sort();
        let mut known = self.known.borrow_mut();
        let values = known.entry((sorted, seen.clone(), state)).or_insert_with(|| {
            let unseen = self.analyser.shoe().without(cards).unwrap().without(&seen).unwrap();
            self.analyser.clone().with_shoe(unseen).live_hand(cards, upcard, state).ok()
        });
        let (values, legal) = (values.as_ref(), Vec::from_iter(table.legal(SEAT)));
        Some(match table.question(SEAT)? {
            Question::Play => {
                let moves = values?.ev.iter().filter(|(play, _)| legal.contains(play));
                moves.reduce(|best, next| if next.1 > best.1 + 1e-12 { next } else { best })?.0
            }
            // A hand has no values where the dealer is sure to have a natural.
            Question::EarlySurrender
                if values.is_none_or(|values| values.declining_early_surrender < Some(-0.5)) =>
            {
                Move::Surrender
            }
            _ => Move::Decline,
        })
    }
}
