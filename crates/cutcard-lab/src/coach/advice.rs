//! The learner's answer to a question, and the exact value of each answer.

use std::collections::BTreeMap;

use cutcard_core::{Card, Money, Move, Question, Seat};
use cutcard_exact::{Analyser, AnalysisError, Composition, HandState};
use cutcard_strategy::Situation;
use cutcard_table::Sight;
use serde::Serialize;

use super::learner::{Counts, Learner, LearnerStrategy};
use crate::ask::LabError;

/// A move within this many antes of another is as good.
const TOO_CLOSE_TO_CALL: f64 = 1e-9;

/// The move that the learner's strategy calls for, and what each legal move is worth.
#[derive(Clone, Serialize, utoipa::ToSchema)]
pub struct Advice {
    seat: Seat,
    pub(super) question: Question,
    /// The hand that is asked about.
    cards: Vec<Card>,
    upcard: Card,
    /// How often the hand has doubled. After that, a surrender is a rescue.
    doubles: u8,
    /// Whether the house put up the hand's stake.
    free: bool,
    /// The unit of `values`.
    pub(super) ante: Money,
    /// The move that the learner's strategy calls for.
    pub(super) play: Move,
    /// The move that is worth the most, for the cards seen so far.
    pub(super) best: Move,
    /// Where those differ, why the cards favour `best`, as a clause.
    pub(super) reason: Option<String>,
    /// Each legal move's expected gain, in antes. Insurance is valued apart from the hand.
    pub(super) values: BTreeMap<Move, f64>,
}

impl Advice {
    /// What a move is worth, in antes. Insurance may be taken for less than half of one.
    pub(super) fn value_of(&self, made: Move, stake: Money) -> f64 {
        let part = 2.0 * stake.cents() as f64 / self.ante.cents() as f64;
        let value = self.values.get(&made).copied().unwrap_or_default();
        if made == Move::Insure { value * part } else { value }
    }

    /// What a move loses against the strategy's, in antes; nothing if it is as good.
    pub(super) fn cost_of(&self, made: Move, stake: Money) -> f64 {
        let due = self.values.get(&self.play).copied().unwrap_or_default();
        let shortfall = due - self.value_of(made, stake);
        if made != self.play && shortfall > TOO_CLOSE_TO_CALL { shortfall } else { 0.0 }
    }
}

/// An analyser of the cards that have not been seen.
pub(super) fn analyser(sight: &Sight) -> Result<Analyser, AnalysisError> {
    let rules = sight.game.rules();
    Ok(Analyser::new(rules).with_shoe(Composition::full(rules).without(sight.seen.cards())?))
}

/// What the coach tells a learner.
#[derive(Serialize, utoipa::ToSchema)]
pub struct Coaching {
    count: Counts,
    /// `null` where the seat is not being asked anything.
    advice: Option<Advice>,
}

/// Gives the count, and advises a seat if there is one. `barred` are moves that the rules allow and
/// the player's own limits do not.
pub fn advise(
    sight: &Sight,
    learner: &Learner,
    seat: Option<Seat>,
    barred: &[Move],
) -> Result<Coaching, LabError> {
    let strategy = learner.strategy(sight.game.rules())?;
    let advice = seat.map_or(Ok(None), |seat| advice(sight, &strategy, seat, barred))?;
    Ok(Coaching { count: strategy.counts(sight), advice })
}

/// Advice for the question that this seat is being asked, if it is asked one.
pub(super) fn advice(
    sight: &Sight,
    strategy: &LearnerStrategy,
    seat: Seat,
    barred: &[Move],
) -> Result<Option<Advice>, AnalysisError> {
    let table = &sight.game;
    let asked = table.spot(seat).and_then(|spot| {
        let (question, place) = spot.prompt()?;
        Some((spot, question, spot.hands().get(place)?, table.upcard()?))
    });
    let Some((spot, question, played, upcard)) = asked else { return Ok(None) };
    let (hand, state) = (&played.cards, HandState::of(played, spot.hands().len() as u8));
    let is_legal = |play: Move| table.check(seat, play.into()).is_ok() && !barred.contains(&play);
    let values_from = |analyser: &Analyser| {
        let all = values(analyser, question, hand.cards(), upcard, state)?;
        Ok::<_, AnalysisError>(BTreeMap::from_iter(
            all.into_iter().filter(|&(play, _)| is_legal(play)),
        ))
    };
    let analyser = analyser(sight)?;
    let values = values_from(&analyser)?;
    let Some(best) = best_of(&values) else { return Ok(None) };
    let situation = Situation::at(table, seat).map(|it| it.without(barred));
    let play = strategy.player.as_ref().map_or(best, |player| {
        let play = player.answer(
            question,
            situation,
            strategy.counter(sight).playing_count(),
            table.rules(),
        );
        if is_legal(play) { play } else { question.default_action().kind() }
    });
    let differs = values.get(&play).is_some_and(|value| values[&best] - value > TOO_CLOSE_TO_CALL);
    let reason = differs.then(|| {
        let full = Composition::full(table.rules())
            .without(hand.cards())
            .and_then(|it| it.without(&[upcard]));
        let off_the_top = full.and_then(|shoe| values_from(&analyser.clone().with_shoe(shoe)));
        let is_best_off_the_top = off_the_top.is_ok_and(|it| best_of(&it) == Some(best));
        reason(question, [analyser.shoe(), Composition::full(table.rules())], is_best_off_the_top)
    });
    let HandState { doubles, free, .. } = state;
    let (cards, ante) = (hand.cards().to_vec(), spot.wager().unwrap_or_default().ante);
    Ok(Some(Advice {
        seat,
        question,
        cards,
        upcard,
        doubles,
        free,
        ante,
        play,
        best,
        reason,
        values,
    }))
}

fn values(
    analyser: &Analyser,
    question: Question,
    cards: &[Card],
    upcard: Card,
    state: HandState,
) -> Result<Vec<(Move, f64)>, AnalysisError> {
    let ten_in_the_hole = share(analyser.shoe(), 10..=10);
    Ok(match question {
        Question::Insurance => {
            vec![(Move::Insure, (3.0 * ten_in_the_hole - 1.0) / 2.0), (Move::Decline, 0.0)]
        }
        Question::EvenMoney => {
            vec![(Move::EvenMoney, 1.0), (Move::Decline, 1.5 * (1.0 - ten_in_the_hole))]
        }
        Question::EarlySurrender => {
            let declining = analyser.live_hand(cards, upcard, state)?.declining_early_surrender;
            let declining = declining.map(|value| (Move::Decline, value));
            declining.into_iter().chain([(Move::Surrender, -0.5)]).collect()
        }
        Question::Play => analyser.live_hand(cards, upcard, state)?.ev,
    })
}

fn best_of(values: &BTreeMap<Move, f64>) -> Option<Move> {
    values.iter().max_by(|one, other| one.1.total_cmp(other.1)).map(|(best, _)| *best)
}

/// The share of a shoe's cards that have some values.
fn share(shoe: Composition, values: std::ops::RangeInclusive<usize>) -> f64 {
    let counts = shoe.values().map(f64::from);
    values.map(|value| counts[value - 1]).sum::<f64>() / counts.iter().sum::<f64>()
}

/// Why another move than the learner's is the best.
fn reason(
    question: Question,
    [unseen, full]: [Composition; 2],
    is_best_off_the_top: bool,
) -> String {
    let shares = |shoe| (100.0 * share(shoe, 10..=10), 100.0 * share(shoe, 2..=6));
    let ((tens, small), (usual_tens, usual_small)) = (shares(unseen), shares(full));
    match question {
        Question::Insurance | Question::EvenMoney => {
            format!("{tens:.1}% of the unseen cards are tens, and it breaks even at a third")
        }
        _ if is_best_off_the_top => "these very cards favour it, even off a full shoe".into(),
        _ => format!(
            "the unseen cards are {tens:.0}% tens and {small:.0}% twos to sixes, where a full shoe has {usual_tens:.0}% and {usual_small:.0}%"
        ),
    }
}
