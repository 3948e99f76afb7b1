//! The third pass: settles the rounds, from the last step back to the first.
//!
//! Going backwards, the dealer's score is known before the hands that it decides, so no hand needs
//! to be kept. A round has at least a *span* of cards, so at most one starts in each span: the
//! results fill a slot for each span, and need no packing.

use fearless_simd::Simd;

use super::Features;
use super::record::{DEALER_22, Finished, NATURAL, Record};
use crate::fast::lanes::Bytes;
use crate::fast::plan::{Pace, Plan, Start};
use crate::fast::results::Results;

#[inline(always)]
pub(super) fn settle<S: Simd, F: Features>(
    simd: S,
    plan: &Plan,
    record: &Record<S>,
    steps: usize,
    results: &mut Results,
) {
    for (player, results) in plan.players.iter().zip(&mut results.players) {
        results.nets.fill(0);
        for place in player.places.clone() {
            let nets = &mut results.nets;
            if F::COUNTING && plan.seats[place].considers_offers {
                settle_seat::<S, F, true>(simd, plan, record, steps, place, nets);
            } else {
                settle_seat::<S, F, false>(simd, plan, record, steps, place, nets);
            }
        }
        if let Some(count) = &player.betting_count {
            note_starts(simd, plan.pace, record, count.source, &mut results.starts);
        }
    }
}

/// Adds a seat's net in each slot to its player's.
#[inline(always)]
fn settle_seat<S: Simd, F: Features, const INSURES: bool>(
    simd: S,
    plan: &Plan,
    record: &Record<S>,
    steps: usize,
    place: usize,
    nets: &mut [i16],
) {
    let (starts, finished) = (&record.starts[..steps], &record.finished[..steps]);
    let (turns, refunds) = (&record.turns[..steps], &record.refunds[..steps]);
    let (insured, zero) = (&record.insured[place][..steps], Bytes::all(simd, 0));
    let (insurance_wins, insurance_loses) = (zero + plan.game.ante, zero - plan.game.ante / 2);
    let (place, no_round) = (zero + place as i8, zero + plan.game.no_round());
    let (mut dealer, mut net, mut settled) = (zero, zero, no_round);

    // The last slot takes the steps behind the cut card too.
    let mut slots = nets.chunks_exact_mut(Bytes::<S>::LANES);
    let mut slot_starts = (plan.pace.slots - 1) * plan.pace.span;
    for step in (0..steps).rev() {
        let Finished { score, stake } = finished[step];
        dealer = stake.below(0).pick(score, dealer);
        let (to_beat, at_risk) = if F::VARIANTS {
            (dealer.is(DEALER_22).pick(21, dealer), stake - record.free[..steps][step])
        } else {
            (dealer, stake)
        };
        let mut gain = score.above(to_beat).then(stake) - score.below(dealer).then(at_risk);
        if F::SIDE_RULES {
            gain += dealer.is(NATURAL).then(refunds[step]);
        }
        net += if F::MANY_SEATS { turns[step].is(place).then(gain) } else { gain };
        if INSURES {
            net += insured[step].then(dealer.is(NATURAL).pick(insurance_wins, insurance_loses));
        }
        settled = starts[step].pick(net, settled);
        net = net.unless(starts[step]);

        if step == slot_starts
            && let Some(slot) = slots.next_back()
        {
            settled.add_to(slot);
            (settled, slot_starts) = (no_round, slot_starts.wrapping_sub(plan.pace.span));
        }
    }
}

/// Notes where in its slot each round started, and the running count then.
#[inline(always)]
fn note_starts<S: Simd>(
    simd: S,
    pace: Pace,
    record: &Record<S>,
    count: usize,
    noted: &mut [Start],
) {
    let (running, zero) = (&*record.counts[count], Bytes::all(simd, 0));
    let spans = record.starts.chunks_exact(pace.span).zip(running.chunks_exact(pace.span));
    for (noted, (starts, running)) in noted.chunks_exact_mut(Bytes::<S>::LANES).zip(spans) {
        let (mut offset, mut at_offset, mut at_count) = (zero, zero, running[0]);
        for (starts, &running) in starts[1..].iter().zip(&running[1..]) {
            offset += 1;
            at_offset = starts.pick(offset, at_offset);
            at_count = starts.pick(running, at_count);
        }
        at_count.pair_with(at_offset, noted);
    }
}
