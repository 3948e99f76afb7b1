//! The second pass: plays every shoe of a vector in step, with no branch on any card.
//!
//! A round starts at the step of its first card, and reads the whole deal ahead. Then each seat and
//! the dealer take a step to look at their two cards, and one more for each card that they draw.
//! That is fewer steps than the round has cards, so the lane waits until the steps catch up with
//! it. Whoever draws is thus always the same distance ahead of the step, in every lane, and finds
//! the card with a plain load.

use cutcard_core::Seat;
use fearless_simd::Simd;

use super::Features;
use super::felt::{Ahead, Felt};
use super::players::SeatState;
use super::record::{Line, Record};
use super::turn::Turn;
use crate::fast::lanes::{Bytes, Mask};
use crate::fast::plan::{MOST_CARDS, Plan};

/// How the play of a vector ended.
pub(super) struct Played {
    pub(super) steps: usize,
    /// A bit for each lane whose last round needed more cards than were laid out, or in which
    /// a net could have outgrown its byte.
    pub(super) unfinished: u64,
    /// A bit for each lane whose shoe somebody left.
    pub(super) left_early: u64,
}

/// What stops a shoe: the cut card, and the players who leave when the count falls.
struct Stops<'a, S: Simd> {
    cut: usize,
    /// Before each card: a running count, and the limit that it must be above.
    leavers: Vec<(&'a [Bytes<S>], &'a [i8])>,
    left_early: u64,
}

impl<'a, S: Simd> Stops<'a, S> {
    fn new(plan: &'a Plan, counts: &'a [Box<Line<Bytes<S>>>]) -> Self {
        let betting_counts = plan.players.iter().filter_map(|player| player.betting_count.as_ref());
        let leavers = betting_counts
            .filter_map(|count| Some((&counts[count.source][..], count.stays_above.as_deref()?)));
        Stops { cut: plan.pace.cut, leavers: leavers.collect(), left_early: 0 }
    }

    /// Of the lanes whose round ends before `card`, those that start another.
    #[inline(always)]
    fn go_on<F: Features>(&mut self, card: usize, mut lanes: Mask<S>) -> Mask<S> {
        if F::COUNTING {
            for (running, stays_above) in &self.leavers {
                let stays = running[card].above(stays_above[card]);
                self.left_early |= (lanes & !stays).bits();
                lanes &= stays;
            }
        }
        lanes
    }
}

#[inline(always)]
pub(super) fn play<S: Simd, F: Features>(
    simd: S,
    plan: &Plan,
    charts: &[F::Chart],
    in_use: Mask<S>,
    record: &mut Record<S>,
) -> Played {
    let Record { ranks, counts, uncounted, starts, insured, finished, turns, refunds, free } =
        record;
    let (ranks, starts, finished, turns, refunds) =
        (&**ranks, &mut **starts, &mut **finished, &mut **turns, &mut **refunds);
    let deciding = plan.seats.iter().zip(insured).filter(|(seat, _)| seat.decides_for > 0);
    let mut players = F::gather(deciding.map(|(seat, insured)| {
        let running = seat.playing_count.map_or(&*uncounted, |index| &counts[index]);
        SeatState::new(simd, seat, &charts[seat.player], running, insured)
    }));
    let seats = if F::MANY_SEATS { plan.seats.len().clamp(1, Seat::COUNT) } else { 1 };
    let has_hole_card = !F::SIDE_RULES || plan.game.has_hole_card;
    let (mut felt, mut turn) = (Felt::new(simd, seats), Turn::new(simd, &plan.game, seats));
    let mut stops = Stops::new(plan, counts);

    let dealers_lead = seats + 1;
    let steps = (plan.pace.laid_out - dealers_lead).min(MOST_CARDS);
    starts[0] = in_use;
    starts[1..=dealers_lead].fill(Mask::none(simd));

    for step in 0..steps {
        let ahead = Ahead { step, ranks, starts: starts[step], seats, has_hole_card };
        let mut outcome = turn.step::<F>(ahead, &mut felt, players.as_mut());
        finished[step] = outcome.finished;
        if F::MANY_SEATS {
            turns[step] = outcome.place;
        }
        if F::SIDE_RULES {
            refunds[step] = outcome.refund;
        }
        if F::VARIANTS {
            free[step] = outcome.free;
        }

        let dealers_card = ahead.dealers_card();
        if !has_hole_card && dealers_card < stops.cut {
            starts[dealers_card] |= stops.go_on::<F>(dealers_card, outcome.card_spared);
            outcome.round_over &= !outcome.card_spared;
        }
        if dealers_card + 1 < stops.cut {
            starts[dealers_card + 1] = stops.go_on::<F>(dealers_card + 1, outcome.round_over);
        } else if step + 1 >= stops.cut && turn.between_rounds().everywhere() {
            let unfinished = turn.overflowed().bits();
            return Played { steps: step + 1, unfinished, left_early: stops.left_early };
        }
    }

    let mut unfinished = !turn.between_rounds() | turn.overflowed();
    for &never_dealt in starts.iter().take(stops.cut).skip(steps) {
        unfinished |= never_dealt;
    }
    Played {
        steps: steps.max(stops.cut),
        unfinished: unfinished.bits(),
        left_early: stops.left_early,
    }
}
