//! The value of each move of a hand, as the shoe tilts.

use cutcard_core::{Move, Rules};
use cutcard_exact::{Analyser, AnalysisError, Composition, Splits};

use super::deals::Deal;
use super::tilt::Pool;

/// The tilt between two analysed shoes: about three points of Hi-Lo's true count.
const STEP: f64 = 0.066;
/// How many steps are analysed to each side of a neutral shoe.
const STEPS: i32 = 5;
/// A shoe so large that any shares of the values are whole numbers of cards, near enough.
const LARGE_SHOE: f64 = 12_000.0;

/// Each legal move's value at each analysed tilt.
pub(super) struct Curves {
    moves: Vec<(Move, Vec<f64>)>,
    /// The chance that the dealer's peek does not end the round.
    pub(super) played: f64,
}

impl Curves {
    /// The real shoe gives the values at no tilt. A large one gives how they change.
    pub(super) fn new(rules: &Rules, deal: &Deal, pool: &Pool) -> Result<Curves, AnalysisError> {
        let large = |step: i32| {
            let shares = pool.shares(f64::from(step) * STEP);
            values(rules, deal, shares.map(|share| (share * LARGE_SHOE).round() as u16))
        };
        let tilted = (-STEPS..=STEPS).map(large).collect::<Result<Vec<_>, _>>()?;
        let curve = |(play, real): (Move, f64)| {
            let of = |values: &Vec<(Move, f64)>| Some(values.iter().find(|it| it.0 == play)?.1);
            let offset = real - of(&tilted[STEPS as usize])?;
            Some((play, tilted.iter().map(|it| Some(of(it)? + offset)).collect::<Option<_>>()?))
        };
        Ok(Curves {
            moves: values(rules, deal, pool.cards)?.into_iter().filter_map(curve).collect(),
            played: 1.0 - peeked_natural(rules, deal, pool.cards),
        })
    }

    /// Each move's value at a tilt.
    pub(super) fn at(&self, tilt: f64) -> impl Iterator<Item = (Move, f64)> + Clone {
        let place = (tilt / STEP + f64::from(STEPS)).clamp(0.0, f64::from(2 * STEPS) - 1e-9);
        let (below, beyond) = (place as usize, place.fract());
        let value = move |curve: &[f64]| curve[below] * (1.0 - beyond) + curve[below + 1] * beyond;
        self.moves.iter().map(move |(play, curve)| (*play, value(curve)))
    }
}

fn values(
    rules: &Rules,
    deal: &Deal,
    unseen: [u16; 10],
) -> Result<Vec<(Move, f64)>, AnalysisError> {
    // A counter plays a split hand by the same chart as any other, unless it is free.
    let splits = if rules.free_splits { Splits::default() } else { Splits::Cdz };
    let shoe = Composition::from_values(unseen)?;
    let analyser = Analyser::new(rules).with_splits(splits).with_shoe(shoe);
    let mut values = analyser.live_hand(&deal.cards, deal.upcard, 1)?.ev;
    // Early surrender also escapes the naturals that the other values leave out.
    if rules.surrenders_early_against(deal.upcard.rank) {
        let natural = peeked_natural(rules, deal, unseen);
        let surrender = values.iter_mut().filter(|(play, _)| *play == Move::Surrender);
        surrender.for_each(|(_, value)| *value = (natural - 0.5) / (1.0 - natural));
    }
    Ok(values)
}

fn peeked_natural(rules: &Rules, deal: &Deal, unseen: [u16; 10]) -> f64 {
    let completing = if deal.upcard.value() == 1 { unseen[9] } else { unseen[0] };
    let chance = f64::from(completing) / f64::from(unseen.iter().sum::<u16>());
    if rules.peeks_under(deal.upcard.rank) { chance } else { 0.0 }
}
