//! The dealer's routine with the shoes: promising, shuffling and retiring them.

use super::step::Step;
use crate::error::Error;
use crate::record::{PitEvent, Retirement};

impl Step {
    /// Freezes the players' seeds, shuffles, and promises the shoe after this one.
    pub(super) fn shuffle(&mut self) -> Result<(), Error> {
        let next = self.table.shoes.next.clone();
        let next = next.ok_or_else(|| Error::damaged("the table has promised no shoe"))?;
        let seeds = if next.promise.predictable { Vec::new() } else { next.given };
        self.emit(PitEvent::ShoeShuffled { shoe: next.promise.shoe, seeds });
        self.promise(next.promise.shoe + 1)
    }

    pub(super) fn promise(&mut self, shoe: u64) -> Result<(), Error> {
        let (promise, seed) = self.entropy.promise(self.table.id, shoe)?;
        self.seeds.push((shoe, seed));
        self.table.shoes.promise(promise, seed);
        self.emit(PitEvent::ShoeCommitted(promise));
        Ok(())
    }

    /// Retires the shoes that may deal no more. A promised one is shuffled first, like any other.
    pub(super) fn retire_shoes(&mut self, closes: bool) -> Result<(), Error> {
        self.retire_shoe(closes);
        if !closes && self.table.shoes.next.as_ref().is_some_and(|next| next.is_exposed) {
            self.shuffle()?;
            self.retire_shoe(false);
        }
        Ok(())
    }

    fn retire_shoe(&mut self, closes: bool) {
        let Some(shoe) = &self.table.shoes.in_play else { return };
        let spent = shoe.dealer.source().needs_shuffle().then_some(Retirement::Spent);
        if let Some(why) = shoe.retiring.or(spent).or(closes.then_some(Retirement::Closing)) {
            let (shoe, seed) = (shoe.promise.shoe, shoe.seed.exposed());
            self.emit(PitEvent::ShoeRetired { shoe, seed, why });
        }
    }
}
