//! Every decision that a mixed policy meets, how often, and what each of its moves is worth.

use cutcard_core::Move;
use cutcard_strategy::Situation;

use super::mix::{Mix, Mixer};
use super::{Beside, ByStakes, Decision, Hand, MOVES, Opening, Origin, Returns, Solution};
use crate::AnalysisError;

/// One hand's part in a decision. Both figures are for each round against the upcard.
pub(crate) struct Meeting {
    pub(crate) decision: Decision,
    /// How often the hand is asked.
    pub(crate) chance: f64,
    /// The hand's gain by each of the [`MOVES`] that it may make, times that chance.
    pub(crate) gains: [Option<f64>; MOVES.len()],
}

/// Hands of one origin, about to be followed to their ends.
struct Flow<'a, const N: usize> {
    returns: &'a Returns<'a, N>,
    mixer: &'a Mixer<'a>,
    origin: Origin,
    /// The [weights](Beside::weights) of the hands that have drawn, by the place of the holding.
    drawn: Vec<ByStakes<Option<Beside<N>>>>,
}

impl Solution<'_> {
    /// Shows `each` all that rounds with these openings come to. `mixer` is the solution's policy.
    /// A round that ends with no choice is met once, as a decision that can only stand.
    pub(crate) fn meetings(
        &self,
        openings: &[(Opening, f64)],
        mixer: &Mixer,
        each: &mut dyn FnMut(Meeting),
    ) -> Result<(), AnalysisError> {
        let (matchup, mut splits) = (self.matchup, Vec::new());
        let mut dealt = Flow::new(self.returns(), mixer, Origin::Dealt);
        for &(opening, chance) in openings {
            let decision = dealt.decision(&opening);
            let is_peeked =
                matchup.is_peeked && !matchup.surrenders_early() && !opening.is_natural();
            let lost = if is_peeked { matchup.natural(opening.hand.holding) } else { 0.0 };
            if lost > 0.0 {
                each(Meeting::lost(decision, chance * lost));
            }
            let mut gains = [None; _];
            for (play, returned) in self.moves(&opening)? {
                gains[place(play)] = Some(chance * (returned - (1.0 - lost)));
            }
            each(Meeting { decision, chance: chance * (1.0 - lost), gains });
            let mix = Mix::new(mixer, decision);
            dealt.draw(opening.hand, mix, Beside([chance]));
            splits.extend(opening.pair.map(|pair| (pair, chance * mix.keeps_and_splits()[1])));
        }
        dealt.finish(each);

        splits.retain(|&(_, chance)| chance > 0.0);
        for pairs in splits.chunk_by(|first, second| first.0.value == second.0.value) {
            let split = self.split(pairs[0].0.value);
            let mut flow = Flow::new(&split.returns, mixer, Origin::Split(split.value));
            for (pair, chance) in pairs {
                split.starts(self, pair, &mut |start| {
                    flow.meet(start.opening, start.weights * *chance, start.resplit * chance, each);
                });
            }
            flow.finish(each);
        }
        Ok(())
    }
}

impl Meeting {
    /// A hand that the peek has beaten.
    fn lost(Decision { situation, split }: Decision, chance: f64) -> Meeting {
        let plain = Situation::new(situation.row().as_total(), situation.upcard);
        let decision = Decision { situation: Situation { can_hit: false, ..plain }, split };
        Meeting { decision, chance, gains: MOVES.map(|it| (it == Move::Stand).then_some(-chance)) }
    }
}

impl<'a, const N: usize> Flow<'a, N> {
    fn new(returns: &'a Returns<'a, N>, mixer: &'a Mixer<'a>, origin: Origin) -> Self {
        Flow { returns, mixer, origin, drawn: vec![[None; _]; returns.finishes.holdings.len()] }
    }

    fn decision(&self, opening: &Opening) -> Decision {
        Decision::new(opening.situation(self.returns.matchup), self.origin)
    }

    /// Meets any hand but a seat's first two cards. `resplit` is what a pair gains by splitting.
    fn meet(
        &mut self,
        opening: Opening,
        weights: Beside<N>,
        resplit: f64,
        each: &mut dyn FnMut(Meeting),
    ) {
        let (Opening { hand, draw, .. }, decision) = (opening, self.decision(&opening));
        if !decision.situation.has_choice() {
            return;
        }
        let (returns, mix) = (self.returns, Mix::new(self.mixer, decision));
        let (risk, asked) = (returns.risk(hand.holding), returns.asked(hand.holding));
        // A natural that spares added stakes still takes the ante.
        let ante = if self.origin == Origin::Dealt { asked - risk } else { Beside::ZERO };
        let gain = |play| returns.opening(hand, play, draw) - risk * hand.stakes.own() - ante;
        let gain = |play| match play {
            Move::Split => mix.kept().average(gain).weighed(weights) + resplit,
            _ => gain(play).weighed(weights),
        };
        let gains = MOVES.map(|play| decision.situation.allows(play).then(|| gain(play)));
        each(Meeting { decision, chance: asked.weighed(weights), gains });
        self.draw(hand, mix, weights);
    }

    fn draw(&mut self, hand: Hand, mix: Mix, weights: Beside<N>) {
        let Returns { matchup, finishes, .. } = self.returns;
        let unseen = finishes.shoe.less(&hand.holding.cards);
        for (play, share) in mix.iter() {
            let stakes = match play {
                Move::Hit => hand.stakes,
                Move::Double => matchup.doubled(hand),
                _ => continue,
            };
            for (value, next) in hand.holding.draws().filter(|it| unseen.count(it.0) > 0) {
                let drawn = &mut self.drawn[finishes.place(next)][stakes as usize];
                *drawn =
                    Some(drawn.unwrap_or(Beside::ZERO) + weights * (share * unseen.chance(value)));
            }
        }
    }

    fn finish(mut self, each: &mut dyn FnMut(Meeting)) {
        let Returns { matchup, finishes, .. } = self.returns;
        for (place, &holding) in finishes.holdings.iter().enumerate().skip(1) {
            for &stakes in &matchup.asked {
                if let Some(weights) = self.drawn[place][stakes as usize] {
                    self.meet(
                        Opening::plain(Hand { holding, stakes }, self.origin),
                        weights,
                        0.0,
                        each,
                    );
                }
            }
        }
    }
}

fn place(play: Move) -> usize {
    MOVES.iter().position(|&it| it == play).unwrap_or_default()
}
