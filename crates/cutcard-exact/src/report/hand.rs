//! The value of each move of one hand.

use cutcard_core::{Card, Move};
use serde::{Serialize, Serializer};

use super::insurance::insurance_gain;
use crate::cards::ACE;
use crate::dealer::{BUST, ByEnd, NATURAL};
use crate::holding::Holding;
use crate::play::{Matchup, Opening, Origin, Pair, Policy, Solution, best, most_hands};
use crate::{Analyser, AnalysisError};

/// What each move of a hand is worth, in antes, when it is followed by the best play.
///
/// Where the dealer has peeked, these are the values once no natural was found.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct HandValues {
    /// The move that is worth the most. That is surrender where it is better before the peek.
    pub best: Move,
    /// The expected gain of each legal move. A hand of 21 can only stand.
    #[serde(serialize_with = "as_map")]
    #[cfg_attr(feature = "openapi", schema(value_type = HashMap<String, f64>))]
    pub ev: Vec<(Move, f64)>,
    /// How the dealer's hand ends if this one stands.
    pub dealer: DealerOutcomes,
    /// Where surrender is offered before the peek: the expected gain of declining it, dealer naturals
    /// included. Below -0.5, surrender early.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub declining_early_surrender: Option<f64>,
    /// Where insurance is offered: the expected gain of each unit staked on it, before the peek.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub insurance: Option<f64>,
}

/// The chance of each end to the dealer's hand.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct DealerOutcomes {
    /// 17, 18, 19, 20, and 21 on three or more cards.
    pub totals: [f64; 5],
    /// A natural: zero where the dealer has peeked.
    pub natural: f64,
    /// Over 21.
    pub bust: f64,
}

impl HandValues {
    /// The expected gain of a move, if it is legal.
    pub fn of(&self, play: Move) -> Option<f64> {
        self.ev.iter().find(|(legal, _)| *legal == play).map(|(_, ev)| *ev)
    }
}

impl Analyser {
    /// Deals a hand and an upcard out of the shoe, and values the hand's moves.
    pub fn hand(&self, cards: &[Card], upcard: Card) -> Result<HandValues, AnalysisError> {
        let unseen = self.shoe().without(cards)?.without(&[upcard])?;
        self.clone().with_shoe(unseen).live_hand(cards, upcard, 1)
    }

    /// Values a hand whose cards and upcard have left the shoe already: the analyser's shoe is all
    /// that the player has not seen, the hole card included.
    ///
    /// `hands` is how many hands the seat has. With more than one, this hand came from a split, and its
    /// first card is the pair's. A resplit is valued as if the seat's other hands never resplit.
    pub fn live_hand(
        &self,
        cards: &[Card],
        upcard: Card,
        hands: u8,
    ) -> Result<HandValues, AnalysisError> {
        let &[first, second, ..] = cards else { return Err(AnalysisError::TooFewCards) };
        let holding =
            Holding::of(cards.iter().map(|card| card.value())).ok_or(AnalysisError::Bust)?;
        if !(1..=self.rules.max_hands).contains(&hands) {
            return Err(AnalysisError::HandsOutOfRange(self.rules.max_hands));
        }
        let (unseen, value) = (self.shoe(), first.value());
        let origin = if hands == 1 { Origin::Dealt } else { Origin::Split(value) };
        let most_hands = most_hands(&self.rules, value).saturating_sub(hands - 1);
        let splits = cards.len() == 2 && unseen.alike(first.rank, second.rank) && most_hands > 1;
        let pair = splits.then(|| Pair { value, matching: unseen.count(first.rank), most_hands });

        // A pair's split hands hold just one of its cards.
        let root = if splits { Holding::single(value) } else { holding };
        let shoe = cards.iter().fold(unseen, |shoe, card| shoe.with(card.rank)).cards();
        let matchup = Matchup::new(&self.rules, upcard.value(), shoe, root)?;
        let opening = Opening { holding, origin, pair };
        values(&Solution::new(&matchup, Policy::Best, origin), &opening)
    }
}

fn values(solution: &Solution, opening: &Opening) -> Result<HandValues, AnalysisError> {
    let matchup = solution.matchup;
    let unseen = matchup.unseen(opening.holding);
    let ends = matchup.dealer.ends(&[unseen])[0];
    let natural = matchup.natural(opening.holding);
    let ruled_out = if matchup.is_peeked() { natural } else { 0.0 };
    if ruled_out == 1.0 {
        return Err(AnalysisError::CertainNatural);
    }
    let played = 1.0 - ruled_out;
    let gain = |(play, returned): (Move, f64)| match play {
        Move::Surrender if matchup.is_peeked() => (play, -0.5),
        _ if opening.is_natural() => (play, (returned - ruled_out) / played - 1.0),
        _ => (play, returned / played - 1.0),
    };
    let ev: Vec<(Move, f64)> = solution.moves(opening)?.into_iter().map(gain).collect();
    let (best, best_gain) = best(ev.iter().copied());

    let before_peek = matchup.is_peeked() && matchup.surrenders_early();
    let untouched = opening.origin == Origin::Dealt && opening.holding.len() == 2;
    let declining_early_surrender = (before_peek && opening.situation(matchup).can_surrender)
        .then_some(played * best_gain - ruled_out);
    Ok(HandValues {
        best: if declining_early_surrender.is_some_and(|it| it < -0.5) {
            Move::Surrender
        } else {
            best
        },
        ev,
        dealer: DealerOutcomes::given(ends, matchup.is_peeked()),
        declining_early_surrender,
        insurance: (untouched && matchup.rules.insurance && matchup.dealer.upcard == ACE)
            .then(|| insurance_gain(natural)),
    })
}

impl DealerOutcomes {
    fn given(ends: ByEnd<f64>, peeked: bool) -> DealerOutcomes {
        let played = if peeked { 1.0 - ends[NATURAL] } else { 1.0 };
        DealerOutcomes {
            totals: std::array::from_fn(|end| ends[end] / played),
            natural: if peeked { 0.0 } else { ends[NATURAL] },
            bust: ends[BUST] / played,
        }
    }
}

fn as_map<S: Serializer>(moves: &[(Move, f64)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(moves.iter().copied())
}
