//! Telling luck from skill, after play.

use std::sync::Arc;

use cutcard_core::{Event, Money, Move, Question, Rules, Seat};
use cutcard_exact::{Analyser, AnalysisError, Play, SideBetOdds, SuitedShoe};
use cutcard_table::{PlayerId, SeenRound, Sight};
use serde::Serialize;

use super::advice::{Advice, advice, analyser};
use super::learner::{Learner, LearnerStrategy};
use crate::ask::LabError;

/// Each game's indices take a while, so a counter's review goes back through so many games at most.
const MOST_GAMES: usize = 4;

/// Some rounds of one player. The result is what their strategy expected, less the price of the
/// errors, plus luck. Expectations are in currency units, and are not whole cents.
#[derive(Default, Serialize, utoipa::ToSchema)]
pub struct Review {
    /// The finished rounds that it covers.
    rounds: u32,
    /// The decisions made in them, and in a round still in progress.
    decisions: u32,
    /// What was won or lost.
    net: Money,
    /// What the strategy expected of the same bets, given the cards seen.
    expected: f64,
    /// What the errors cost.
    errors: f64,
    /// The rest.
    luck: f64,
    /// The moves that left the strategy and lost by it, in the order that they were made.
    mistakes: Vec<Mistake>,
    /// The other moves for which the strategy and the cards seen did not agree. They cost nothing.
    remarks: Vec<Mistake>,
}

/// A move, beside the strategy's and the best.
#[derive(Serialize, utoipa::ToSchema)]
#[schema(as = PlayMistake)]
struct Mistake {
    round: u64,
    /// The move that was made.
    action: Move,
    /// What it cost against the strategy's move, in currency units.
    cost: f64,
    #[serde(flatten)]
    advice: Advice,
}

/// Reviews a player's rounds. Each takes some ten milliseconds.
pub fn review(
    rounds: &[Arc<SeenRound>],
    player: PlayerId,
    learner: &Learner,
) -> Result<Review, LabError> {
    let (mut games, mut judged) = (Vec::<(&Rules, LearnerStrategy)>::new(), Vec::new());
    for round in rounds.iter().rev() {
        let rules = round.before.game.rules();
        let game = match games
            .iter()
            .position(|(game, _)| rules == *game || rules.odds_key() == game.odds_key())
        {
            Some(known) => known,
            None if games.len() == MOST_GAMES && learner.has_indices() => break,
            None => {
                games.push((rules, learner.strategy(rules)?));
                games.len() - 1
            }
        };
        judged.push((round, game));
    }
    let mut review = Review::default();
    for (round, game) in judged.into_iter().rev() {
        review.add(round, &Vec::from_iter(round.before.seats_of(player)), &games[game].1)?;
    }
    Ok(review)
}

impl Review {
    fn add(
        &mut self,
        round: &SeenRound,
        seats: &[Seat],
        strategy: &LearnerStrategy,
    ) -> Result<(), AnalysisError> {
        let (mut sight, mut net, mut expected, mut errors) =
            (round.before.clone(), Money::ZERO, 0.0, 0.0);
        for event in &round.events {
            match *event {
                // With the shoe all but dry, a hand may have no exact value.
                Event::Acted { seat, action, stake, .. } if seats.contains(&seat) => {
                    if let Ok(Some(advice)) = advice(&sight, strategy, seat, &[]) {
                        let (gain, cost) = self.judge(advice, action, stake, sight.game.round());
                        (expected, errors) = (expected + gain, errors + cost);
                    }
                }
                Event::Settled(ref bet) if seats.contains(&bet.seat) => net += bet.net(),
                _ => {}
            }
            sight.apply(event);
        }
        if round.is_finished() {
            self.rounds += 1;
            self.net += net;
            self.expected += expected + by_best_play(&round.before, seats)?;
            self.errors += errors;
            self.luck = units(self.net) - self.expected + self.errors;
        }
        Ok(())
    }

    /// Notes a decision. Returns what it adds to the expectation of best play, but for its cost as
    /// a mistake, and that cost.
    fn judge(&mut self, advice: Advice, action: Move, stake: Money, round: u64) -> (f64, f64) {
        let ante = units(advice.ante);
        let best = advice.values.get(&advice.best).copied().unwrap_or_default() * ante;
        let (made, cost) =
            (advice.value_of(action, stake) * ante, advice.cost_of(action, stake) * ante);
        // Best play's edge leaves insurance out.
        let counted = if advice.question == Question::Insurance { 0.0 } else { best };
        self.decisions += 1;
        if cost > 0.0 {
            self.mistakes.push(Mistake { round, action, cost, advice });
        } else if advice.reason.is_some() {
            self.remarks.push(Mistake { round, action, cost, advice });
        }
        (made + cost - counted, cost)
    }
}

/// What best play expects of a round. Side bets are valued off the top of the shoe.
fn by_best_play(before: &Sight, seats: &[Seat]) -> Result<f64, AnalysisError> {
    let rules = before.game.rules();
    let wagers = Vec::from_iter(seats.iter().filter_map(|&seat| before.game.spot(seat)?.wager()));
    let edge = |analyser: Analyser| analyser.edge(Play::CompositionDependent);
    let edge = analyser(before).and_then(edge).or_else(|_| edge(Analyser::new(rules)))?;
    let side_bets = wagers.iter().flat_map(|wager| wager.side.iter()).filter_map(|(bet, stake)| {
        Some(
            SideBetOdds::of(rules.side_bets.get(&bet)?, rules, &SuitedShoe::full(rules)).ok()?.ev
                * units(stake),
        )
    });
    Ok(wagers.iter().map(|wager| edge * units(wager.ante)).chain(side_bets).sum())
}

fn units(amount: Money) -> f64 {
    amount.cents() as f64 / 100.0
}
