//! The kernel: plays a shoe in each lane of a vector. It is written once, for any instruction set.
//!
//! A vector of shoes goes through three passes, each a short loop over the cards: [`deal`],
//! [`play`] and [`settle`].

mod advice;
mod deal;
mod felt;
mod hand;
mod moves;
mod play;
mod players;
mod questions;
mod record;
mod settle;
mod terms;
mod turn;
mod variants;

use std::hint::black_box;
use std::ops::Range;

use fearless_simd::Simd;

use super::lanes::{Bytes, Mask};
use super::plan::{Charts, MoveTable, Plan, Questions};
use super::results::Results;
use super::shoes::{RANK_BITS, STACKS, Shoes};
use advice::Adviser;
use deal::Source;
use record::Record;

/// The parts of the play that one build of it has. A set-up runs on the leanest build that covers it.
trait Features {
    /// Counts, insurance, leaving, and exceptions to a chart.
    const COUNTING: bool;
    /// Dealer naturals that were not peeked for, early surrender, doubling on more than two cards,
    /// and even money without insurance.
    const SIDE_RULES: bool;
    const MANY_SEATS: bool;
    /// The rules of Spanish 21, Free Bet and Charlie. Cards then keep their suits.
    const VARIANTS: bool = false;

    type Chart: Adviser;
    /// Where the players are kept. A lone one stays in registers.
    type Players<T>: AsMut<[T]>;

    fn gather<T>(players: impl Iterator<Item = T>) -> Self::Players<T>;

    /// The rank of a card as it is laid out.
    #[inline(always)]
    fn rank<S: Simd>(card: Bytes<S>) -> Bytes<S> {
        if Self::VARIANTS { card & RANK_BITS } else { card }
    }
}

struct OneSeat<const COUNTING: bool, const SIDE_RULES: bool>;
struct ManySeats<const SIDE_RULES: bool>;
struct Everything;

impl<const COUNTING: bool, const SIDE_RULES: bool> Features for OneSeat<COUNTING, SIDE_RULES> {
    const COUNTING: bool = COUNTING;
    const SIDE_RULES: bool = SIDE_RULES;
    const MANY_SEATS: bool = false;
    type Chart = Questions;
    type Players<T> = [T; 1];

    #[inline(always)]
    fn gather<T>(mut players: impl Iterator<Item = T>) -> [T; 1] {
        [players.next().expect("a plan has a seat")]
    }
}

impl<const SIDE_RULES: bool> Features for ManySeats<SIDE_RULES> {
    const COUNTING: bool = true;
    const SIDE_RULES: bool = SIDE_RULES;
    const MANY_SEATS: bool = true;
    type Chart = Questions;
    type Players<T> = Vec<T>;

    #[inline(always)]
    fn gather<T>(players: impl Iterator<Item = T>) -> Vec<T> {
        players.collect()
    }
}

impl Features for Everything {
    const COUNTING: bool = true;
    const SIDE_RULES: bool = true;
    const MANY_SEATS: bool = true;
    const VARIANTS: bool = true;
    type Chart = MoveTable;
    type Players<T> = Vec<T>;

    #[inline(always)]
    fn gather<T>(players: impl Iterator<Item = T>) -> Vec<T> {
        players.collect()
    }
}

/// Plays a range of shoes, and hands over the results of each vector in turn.
pub(super) fn run<S: Simd>(
    simd: S,
    plan: &Plan,
    shoes: &Shoes,
    range: Range<u32>,
    visit: &mut dyn FnMut(&Results),
) {
    let charts = match &plan.charts {
        Charts::Questions(charts) => charts,
        Charts::Tables(charts) => {
            return run_with::<S, Everything>(simd, plan, charts, shoes, range, visit);
        }
    };
    // An x86 without AVX2 is rare, and not worth the time that every build takes to compile.
    if const { cfg!(target_arch = "x86_64") && Bytes::<S>::LANES < 32 } {
        return run_with::<S, ManySeats<true>>(simd, plan, charts, shoes, range, visit);
    }
    let counting = plan.seats[0].considers_offers || charts[0].reads_the_count();
    let run = match (plan.seats.len(), counting, plan.side_rules) {
        (1, false, false) => run_with::<S, OneSeat<false, false>>,
        (1, true, false) => run_with::<S, OneSeat<true, false>>,
        (1, _, true) => run_with::<S, OneSeat<true, true>>,
        (_, _, false) => run_with::<S, ManySeats<false>>,
        (_, _, true) => run_with::<S, ManySeats<true>>,
    };
    run(simd, plan, charts, shoes, range, visit);
}

fn run_with<S: Simd, F: Features>(
    simd: S,
    plan: &Plan,
    charts: &[F::Chart],
    shoes: &Shoes,
    range: Range<u32>,
    visit: &mut dyn FnMut(&Results),
) {
    let (lanes, pace) = (Bytes::<S>::LANES, plan.pace);
    let (mut record, mut results) = (Record::new(simd, plan), Results::new(plan, lanes));
    let (range, mut places) = (range.start as usize..range.end as usize, Vec::new());
    for first_shoe in (range.start / lanes * lanes..range.end).step_by(lanes) {
        let (order, first_stack) = (first_shoe / STACKS, first_shoe % STACKS);
        if first_stack == 0 || places.is_empty() {
            shoes.order(order, pace.burn + pace.laid_out, &mut places);
        }
        let source = Source { layers: shoes.layers(), first_stack, places: &places[pace.burn..] };
        let lanes_below = |shoe: usize| (1_u128 << shoe.saturating_sub(first_shoe).min(lanes)) - 1;
        let in_use = (lanes_below(range.end) - lanes_below(range.start)) as u64;

        let overflowed = pass(
            simd,
            #[inline(always)]
            || deal::deal::<S, F>(simd, plan, source, &mut record).bits(),
        );
        let played = pass(
            simd,
            #[inline(always)]
            || play::play::<S, F>(simd, plan, charts, Mask::from_bits(simd, in_use), &mut record),
        );
        pass(
            simd,
            #[inline(always)]
            || settle::settle::<S, F>(simd, plan, &record, played.steps, &mut results),
        );
        (results.first_shoe, results.left_early) = (first_shoe as u32, played.left_early);
        results.leave_over((overflowed | played.unfinished) & in_use, plan);
        visit(&results);
    }
}

/// Compiles a pass apart from the others, so that it has all the registers.
#[inline(never)]
fn pass<S: Simd, T>(simd: S, pass: impl FnOnce() -> T) -> T {
    #[repr(align(64))]
    struct CacheLine(#[expect(dead_code, reason = "only its place matters")] u8);

    simd.vectorize(
        #[inline(always)]
        || {
            // This aligns the stack frame. Otherwise spilt vectors straddle cache lines and pages.
            black_box(&mut CacheLine(0));
            pass()
        },
    )
}
