//! A table's shoe in play and its promised one, with their secrets.

use cutcard_core::{Dealer, Rules, Shoe};

use super::view::ShoeView;
use crate::bytes::Hex;
use crate::fairness::{HouseSeed, PlayerSeed, Promise};
use crate::ids::{PlayerId, TableId};
use crate::record::Retirement;

#[derive(Debug, Clone)]
pub(super) struct Promised {
    pub(super) promise: Promise,
    pub(super) seed: HouseSeed,
    pub(super) given: Vec<PlayerSeed>,
}

#[derive(Debug, Clone)]
pub(super) struct InPlay {
    pub(super) promise: Promise,
    pub(super) seed: HouseSeed,
    pub(super) dealer: Dealer<Shoe>,
    /// Why the shoe must go before its cut card, if it must.
    pub(super) doomed: Option<Retirement>,
}

#[derive(Debug, Clone, Default)]
pub(super) struct Shoes {
    pub(super) in_play: Option<InPlay>,
    pub(super) next: Option<Promised>,
}

impl Shoes {
    pub(super) fn give_seed(&mut self, player: PlayerId, seed: &str) {
        self.drop_seed(player);
        if let Some(next) = &mut self.next {
            next.given.push(PlayerSeed { player, seed: seed.to_owned() });
        }
    }

    pub(super) fn drop_seed(&mut self, player: PlayerId) {
        if let Some(next) = &mut self.next {
            next.given.retain(|given| given.player != player);
        }
    }

    pub(super) fn shuffle(&mut self, table: TableId, rules: &Rules, seeds: &[PlayerSeed]) {
        self.in_play = self.next.take().map(|Promised { promise, seed, .. }| {
            let dealer = Dealer::new(seed.shoe(table, promise.shoe, rules, seeds));
            InPlay { promise, seed, dealer, doomed: None }
        });
    }

    pub(super) fn doom(&mut self, why: Retirement) {
        if let Some(shoe) = &mut self.in_play {
            shoe.doomed = Some(why);
        }
    }

    pub(super) fn are_predictable(&self) -> bool {
        self.promises().any(|promise| promise.predictable)
    }

    /// The promise of the shoe in play, then that of the next.
    fn promises(&self) -> impl Iterator<Item = Promise> {
        self.in_play
            .iter()
            .map(|shoe| shoe.promise)
            .chain(self.next.iter().map(|next| next.promise))
    }

    pub(super) fn view(&self, rules: &Rules) -> ShoeView {
        let unpromised = Promise { shoe: 0, commitment: Hex([0; 32]), predictable: false };
        let shown = self.promises().next().unwrap_or(unpromised);
        let dealt = self.in_play.as_ref().map_or(0, |shoe| shoe.dealer.source().dealt());
        ShoeView {
            number: shown.shoe,
            dealt,
            remaining: rules.cards() - dealt,
            cut: rules.cut(),
            commitment: shown.commitment,
            next_commitment: self.promises().last().unwrap_or(unpromised).commitment,
            seeded_by: self
                .next
                .iter()
                .flat_map(|next| &next.given)
                .map(|given| given.player)
                .collect(),
        }
    }
}
