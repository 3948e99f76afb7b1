//! Telling luck from skill, after play.

use cutcard_core::{Event, Money, Move, Question, Seat, Wager};
use cutcard_exact::{Analyser, AnalysisError, Play, SideBetOdds, SideBetsOdds};
use cutcard_house::PlayerId;
use cutcard_house::record::TableEvent;
use serde::Serialize;
use utoipa::ToSchema;

use super::{Advice, Position};

/// A move within this many antes of the best is as good.
const TOO_CLOSE_TO_CALL: f64 = 1e-9;

/// Some rounds of one player. The result is what best play expected, less the price of the
/// errors, plus luck. Expectations are in currency units, and are not whole cents.
#[derive(Default, Serialize, ToSchema)]
pub(crate) struct Review {
    /// The finished rounds that it covers.
    rounds: u32,
    /// The decisions made in them, and in a round still in progress.
    decisions: u32,
    /// What was won or lost.
    net: Money,
    /// What best play expected of the same bets, given the cards seen before each deal.
    expected: f64,
    /// What the errors cost.
    errors: f64,
    /// The rest.
    luck: f64,
    /// The errors, in the order that they were made.
    mistakes: Vec<Mistake>,
}

/// A move that was worth less than the best.
#[derive(Serialize, ToSchema)]
#[schema(as = PlayMistake)]
struct Mistake {
    round: u64,
    /// The move that was made.
    action: Move,
    /// What it cost, in currency units.
    cost: f64,
    #[serde(flatten)]
    advice: Advice,
}

/// One player's part in one round.
pub(crate) struct Round {
    before_deal: Position,
    wagers: Vec<Wager>,
    decisions: Vec<Decision>,
    net: Money,
    is_finished: bool,
}

struct Decision {
    position: Position,
    seat: Seat,
    action: Move,
    stake: Money,
}

/// The rounds that `player` was dealt into, leaving out void ones.
pub(crate) fn rounds_of(player: PlayerId, events: &[TableEvent]) -> Vec<Round> {
    let (mut position, mut rounds) = (Position::default(), Vec::<Round>::new());
    for event in events {
        let is_theirs = |seat| position.is_held_by(seat, player);
        match (event, rounds.last_mut().filter(|round| !round.is_finished)) {
            (TableEvent::Game(Event::RoundStarted { .. }), _) => {
                let spots = position.table.spots().filter(|(seat, _)| is_theirs(*seat));
                let wagers = spots.filter_map(|(_, spot)| spot.wager()).collect();
                let before_deal = position.clone();
                rounds.push(Round {
                    before_deal,
                    wagers,
                    decisions: Vec::new(),
                    net: Money::ZERO,
                    is_finished: false,
                });
            }
            (&TableEvent::Game(Event::Acted { seat, action, stake, .. }), Some(round))
                if is_theirs(seat) =>
            {
                round.decisions.push(Decision { position: position.clone(), seat, action, stake });
            }
            (TableEvent::Game(Event::Settled(bet)), Some(round)) if is_theirs(bet.seat) => {
                round.net += bet.net()
            }
            (TableEvent::Game(Event::RoundVoided), Some(round)) => round.wagers.clear(),
            (TableEvent::Game(Event::PhaseChanged { phase }), Some(round)) => {
                round.is_finished = !phase.in_round()
            }
            _ => {}
        }
        position.watch(event);
    }
    rounds.retain(|round| !round.wagers.is_empty());
    rounds
}

impl Review {
    /// The review with one more round. Each takes some ten milliseconds.
    pub(crate) fn with(mut self, round: &Round) -> Result<Review, AnalysisError> {
        let (mut expected, mut errors) = (0.0, 0.0);
        for decision in &round.decisions {
            // With the shoe all but dry, a hand may have no exact value.
            let Ok(Some(advice)) = decision.position.advise(decision.seat, &[]) else { continue };
            let value = |action| advice.values.get(&action).copied().unwrap_or_default();
            let (ante, best) = (units(advice.ante), value(advice.best));
            let share = if decision.action == Move::Insure {
                2.0 * units(decision.stake) / ante
            } else {
                1.0
            };
            let shortfall = best - share * value(decision.action);
            self.decisions += 1;
            if advice.question == Question::Insurance {
                expected += best * ante;
            }
            if shortfall > TOO_CLOSE_TO_CALL {
                errors += shortfall * ante;
                let (round, action) = (decision.position.table.round(), decision.action);
                self.mistakes.push(Mistake { round, action, cost: shortfall * ante, advice });
            }
        }
        if round.is_finished {
            self.rounds += 1;
            self.net += round.net;
            self.expected += expected + round.expectation()?;
            self.errors += errors;
            self.luck = units(self.net) - self.expected + self.errors;
        }
        Ok(self)
    }
}

impl Round {
    /// Side bets are valued off the top of the shoe.
    fn expectation(&self) -> Result<f64, AnalysisError> {
        let rules = self.before_deal.table.rules();
        let edge = |analyser: Analyser| analyser.edge(Play::CompositionDependent);
        let edge =
            self.before_deal.analyser().and_then(edge).or_else(|_| edge(Analyser::new(rules)))?;
        let has_side_bets = self.wagers.iter().any(|wager| wager.total() > wager.ante);
        let (pairs, three_cards) =
            has_side_bets.then(|| SideBetsOdds::new(rules)).map_or((0.0, 0.0), |bets| {
                let ev = |bet: Option<SideBetOdds>| bet.map_or(0.0, |bet| bet.ev);
                (ev(bets.perfect_pairs), ev(bets.twenty_one_three))
            });
        let of = |wager: &Wager| {
            edge * units(wager.ante)
                + pairs * units(wager.perfect_pairs)
                + three_cards * units(wager.twenty_one_three)
        };
        Ok(self.wagers.iter().map(of).sum())
    }
}

fn units(amount: Money) -> f64 {
    amount.cents() as f64 / 100.0
}
