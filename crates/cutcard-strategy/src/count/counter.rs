//! Keeping the count at a table.

use cutcard_core::{Card, Event, Rank, Rules, Suit};

use super::Counting;

/// What some face-up cards add up to.
#[derive(Debug, Clone, Copy, Default)]
struct Seen {
    tags: i32,
    aces: u32,
    cards: u32,
}

/// Counts every card that has been face up since the shuffle.
///
/// ```
/// use cutcard_core::{Card, Preset};
/// use cutcard_strategy::{Count, Counter, Counting};
///
/// let mut counter = Counter::new(Counting::new(Count::hi_lo()), &Preset::Downtown.rules());
/// Card::parse_many("2S 5D 6C 4H KD 3S")?.into_iter().for_each(|card| counter.see(card));
/// assert_eq!((counter.running_count(), counter.unseen(), counter.playing_count()), (4.0, 98, 2));
/// # Ok::<(), cutcard_core::ParseCardError>(())
/// ```
#[derive(Debug, Clone)]
pub struct Counter {
    counting: Counting,
    rules: Rules,
    initial: i32,
    shoe: Seen,
    round: Seen,
}

impl Counter {
    /// A counter in front of the rules' shoe, freshly shuffled.
    pub fn new(counting: Counting, rules: &Rules) -> Counter {
        let (initial, rules) = (counting.initial_running(rules), rules.clone());
        Counter { counting, rules, initial, shoe: Seen::default(), round: Seen::default() }
    }

    /// Starts again after a shuffle of the rules' shoe.
    pub fn reset(&mut self, rules: &Rules) {
        if rules.cards() != self.rules.cards() {
            (self.rules, self.initial) = (rules.clone(), self.counting.initial_running(rules));
        }
        (self.shoe, self.round) = Default::default();
    }

    /// Counts one card.
    #[inline]
    pub fn see(&mut self, card: Card) {
        let tag = self.counting.count.tag(card);
        for seen in [&mut self.shoe, &mut self.round] {
            seen.tags += tag;
            seen.aces += u32::from(card.rank == Rank::Ace);
            seen.cards += 1;
        }
    }

    /// Counts the card that an event shows, if any. When a dry shoe's discards are shuffled, the
    /// count starts again from the cards on the table.
    #[inline]
    pub fn observe(&mut self, event: &Event) {
        match event {
            Event::RoundStarted { .. } => self.round = Seen::default(),
            Event::DiscardsShuffled { .. } => self.shoe = self.round,
            _ => event.card_shown().into_iter().for_each(|card| self.see(card)),
        }
    }

    /// The running count, in points.
    pub fn running_count(&self) -> f64 {
        f64::from(self.running()) / f64::from(self.counting.count.scale())
    }

    /// How many cards have not been face up: the burn and a hidden hole card too.
    #[inline]
    pub fn unseen(&self) -> u32 {
        (self.rules.cards() as u32).saturating_sub(self.shoe.cards)
    }

    /// The count that decides plays and insurance.
    #[inline]
    pub fn playing_count(&self) -> i32 {
        self.counting.playing_count(self.running(), self.unseen(), self.rules.deck())
    }

    /// The count that sizes a bet.
    #[inline]
    pub fn betting_count(&self) -> i32 {
        let unseen_aces =
            (Suit::ALL.len() as u32 * u32::from(self.rules.decks)).saturating_sub(self.shoe.aces);
        self.counting.betting_count(self.running(), unseen_aces, self.unseen(), self.rules.deck())
    }

    #[inline]
    fn running(&self) -> i32 {
        self.initial + self.shoe.tags
    }
}
