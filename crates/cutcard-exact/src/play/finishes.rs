//! What a stake returns on each holding that takes no more cards.

use super::{Beside, Matchup, Stakes};
use crate::cards::{ACE, Cards};
use crate::dealer::Bet;
use crate::holding::{ByHolding, Holding};

/// Some holdings, and the return of a hand that ends on each, bonuses aside.
#[derive(Clone)]
pub(crate) struct Finishes<const N: usize> {
    /// The shoe with the hand's cards still in it: after a split, it lacks the other hand's card.
    pub(crate) shoe: Cards,
    /// The value of the cards that are dealt [beside](Beside) the hand.
    aside: u8,
    /// In order, after a first that stands for all those left out and returns nothing.
    pub(crate) holdings: Vec<Holding>,
    places: ByHolding<u16>,
    /// The return of one stake of the player's own, and of a free one.
    returns: Vec<[Beside<N>; 2]>,
}

impl Finishes<1> {
    /// Every holding of a matchup.
    pub(crate) fn all(matchup: &Matchup) -> Finishes<1> {
        let rules = matchup.rules;
        let is_free =
            |holding: Holding| rules.free_splits || rules.free_doubles && holding.len() == 3;
        let holdings = matchup.holdings().map(|holding| (holding, [true, is_free(holding)]));
        Finishes::new(matchup, matchup.shoe, ACE, holdings)
    }
}

impl<const N: usize> Finishes<N> {
    /// Takes each holding, in order, with whether an own stake may end on it and whether a free one.
    pub(super) fn new(
        matchup: &Matchup,
        shoe: Cards,
        aside: u8,
        wanted: impl Iterator<Item = (Holding, [bool; 2])>,
    ) -> Finishes<N> {
        let room = wanted.size_hint().1.unwrap_or(0) + 1;
        let (holdings, returns) = (Vec::with_capacity(room), Vec::with_capacity(room));
        let mut all = Finishes { shoe, aside, holdings, places: ByHolding::filled(0), returns };
        let (mut bets, mut slots) = (Vec::with_capacity(room), Vec::with_capacity(room));
        all.holdings.push(Holding::EMPTY);
        all.returns.push([Beside::ZERO; 2]);
        for (holding, wanted) in wanted {
            let (place, cards) = (all.holdings.len() as u16, &*holding);
            let unseen = shoe.less(&cards.cards);
            let mut returns = [Beside::ZERO; 2];
            if matchup.pays_at_once(cards) {
                let paid = all.risk(matchup, &unseen);
                returns = [paid * 2.0, paid];
            } else {
                for is_free in [false, true].into_iter().filter(|&free| wanted[usize::from(free)]) {
                    let pays = matchup.dealer.pays(cards.total, is_free);
                    bets.push(Bet { shoe: unseen, pays });
                    slots.push((place, is_free));
                }
            }
            all.places[holding] = place;
            all.holdings.push(holding);
            all.returns.push(returns);
        }
        for ((place, is_free), returned) in
            slots.into_iter().zip(matchup.dealer.expect(&bets, aside))
        {
            all.returns[usize::from(place)][usize::from(is_free)] = Beside(returned);
        }
        all
    }

    /// The place of a holding among [`Finishes::holdings`].
    pub(super) fn place(&self, holding: Holding) -> usize {
        self.places[holding].into()
    }

    pub(super) fn returned(&self, place: usize, stakes: Stakes) -> Beside<N> {
        let [own, free] = self.returns[place];
        own * stakes.own() + free * stakes.free()
    }

    /// [`Matchup::risk`], beside cards that are dealt from `unseen` too.
    pub(super) fn risk(&self, matchup: &Matchup, unseen: &Cards) -> Beside<N> {
        let beside = |unseen: &Cards| Beside::chances(unseen.count(self.aside), unseen.len());
        match matchup.dealer.natural_with().filter(|&hole| unseen.count(hole) > 0) {
            Some(hole) if !matchup.natural_takes_all() => {
                beside(unseen) - beside(&unseen.without(hole)) * unseen.chance(hole)
            }
            _ => beside(unseen),
        }
    }
}
