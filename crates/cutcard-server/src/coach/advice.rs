//! The exact value of each answer to a question.

use std::collections::BTreeMap;

use cutcard_core::{Card, Money, Move, Question, Seat};
use cutcard_exact::AnalysisError;
use serde::Serialize;
use utoipa::ToSchema;

use super::Position;

/// What each legal move is worth, for the cards seen so far.
#[derive(Clone, Serialize, ToSchema)]
pub(crate) struct Advice {
    seat: Seat,
    pub(super) question: Question,
    /// The hand that is asked about.
    cards: Vec<Card>,
    upcard: Card,
    /// The unit of `values`.
    pub(super) ante: Money,
    /// The move that is worth the most.
    pub(super) best: Move,
    /// Each legal move's expected gain, in antes. Insurance is valued apart from the hand.
    pub(super) values: BTreeMap<Move, f64>,
}

impl Position {
    /// Advice for the question that this seat is being asked, if it is asked one. `barred` are
    /// moves that the rules allow and the player's own limits do not.
    pub(crate) fn advise(
        &self,
        seat: Seat,
        barred: &[Move],
    ) -> Result<Option<Advice>, AnalysisError> {
        let table = &self.table;
        let (Some(spot), Some(question), Some(hand), Some(upcard)) =
            (table.spot(seat), table.question(seat), table.active_hand(seat), table.upcard())
        else {
            return Ok(None);
        };
        let analyser = self.analyser()?;
        let unseen = analyser.shoe().values().map(f64::from);
        let ten_in_the_hole = unseen[9] / unseen.iter().sum::<f64>();
        let hand_values = || analyser.live_hand(hand.cards(), upcard, spot.hands().len() as u8);
        let all = match question {
            Question::Insurance => {
                vec![(Move::Insure, (3.0 * ten_in_the_hole - 1.0) / 2.0), (Move::Decline, 0.0)]
            }
            Question::EvenMoney => {
                vec![(Move::EvenMoney, 1.0), (Move::Decline, 1.5 * (1.0 - ten_in_the_hole))]
            }
            Question::EarlySurrender => {
                let declining =
                    hand_values()?.declining_early_surrender.map(|value| (Move::Decline, value));
                declining.into_iter().chain([(Move::Surrender, -0.5)]).collect()
            }
            _ => hand_values()?.ev,
        };
        let is_legal = |(chosen, _): &(Move, f64)| {
            table.check(seat, (*chosen).into()).is_ok() && !barred.contains(chosen)
        };
        let values: BTreeMap<Move, f64> = all.into_iter().filter(is_legal).collect();
        let best =
            values.iter().max_by(|one, other| one.1.total_cmp(other.1)).map(|(best, _)| *best);
        let (cards, ante) = (hand.cards().to_vec(), spot.wager().unwrap_or_default().ante);
        Ok(best.map(|best| Advice { seat, question, cards, upcard, ante, best, values }))
    }
}
