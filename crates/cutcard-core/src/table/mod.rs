//! The table: the state of a game that everyone can see, and how events change it.

mod legality;
mod payout;
mod round;
mod spot;

use serde::{Deserialize, Serialize};

use crate::action::Question;
use crate::card::Card;
use crate::event::Event;
use crate::hand::Hand;
use crate::phase::Phase;
use crate::rules::Rules;
use crate::seat::Seat;
pub use spot::{PlayedHand, Spot};

/// Seven seats and the dealer's face-up cards. It holds no secret, and is nothing but the sum of
/// its events, so a client or a strategy may keep a copy.
///
/// ```
/// use cutcard_core::*;
///
/// let cards = Card::parse_many("AS 9H KD 8C")?;
/// let mut dealer = Dealer::new(Stacked::from_iter(cards));
/// let (mut table, mut events) = (Table::new(Rules::default()), Vec::new());
/// let seat = Seat::FIRST;
/// for command in [
///     Command::Sit { seat, chips: Money::units(100) },
///     Command::Bet { seat, wager: Wager::ante(Money::units(10)) },
///     Command::Deal,
/// ] {
///     table.execute(command, &mut dealer, &mut events)?;
/// }
/// assert_eq!(table.spot(seat).map(Spot::chips), Some(Money::units(115)));
///
/// let mut copy = Table::new(Rules::default());
/// events.iter().for_each(|event| copy.apply(event));
/// assert_eq!(copy, table);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Table {
    rules: Rules,
    phase: Phase,
    round: u64,
    spots: [Option<Spot>; Seat::COUNT],
    dealer: Hand,
    hole_card_down: bool,
    peeked: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    button: Option<Seat>,
}

impl Table {
    /// An empty table.
    pub fn new(rules: Rules) -> Table {
        Table::after_round(rules, 0)
    }

    /// An empty table that has already dealt this many rounds.
    pub fn after_round(rules: Rules, round: u64) -> Table {
        let phase = Phase::WaitingForBets;
        let (spots, dealer, hole_card_down, peeked, button) = Default::default();
        Table { rules, phase, round, spots, dealer, hole_card_down, peeked, button }
    }

    /// The rules in force.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// How far the round has come.
    pub fn phase(&self) -> Phase {
        self.phase
    }

    /// The number of the latest round, from 1.
    pub fn round(&self) -> u64 {
        self.round
    }

    /// What is at this seat, if anyone sits there.
    pub fn spot(&self, seat: Seat) -> Option<&Spot> {
        self.spots[seat.index()].as_ref()
    }

    /// The seat that goes first in place of first base, as in a tournament.
    pub fn button(&self) -> Option<Seat> {
        self.button
    }

    /// The seat that is dealt to first.
    #[inline]
    fn first_seat(&self) -> Seat {
        self.button.unwrap_or(Seat::FIRST)
    }

    /// The occupied seats, from first base.
    #[inline]
    pub fn spots(&self) -> impl Iterator<Item = (Seat, &Spot)> {
        Seat::ALL.iter().zip(&self.spots).filter_map(|(seat, spot)| Some((*seat, spot.as_ref()?)))
    }

    /// The dealer's face-up cards.
    pub fn dealer_hand(&self) -> &Hand {
        &self.dealer
    }

    /// The dealer's first card.
    pub fn upcard(&self) -> Option<Card> {
        self.dealer.cards().first().copied()
    }

    /// Whether the dealer holds a card face down.
    pub fn hole_card_down(&self) -> bool {
        self.hole_card_down
    }

    /// What the dealer is waiting to hear from this seat.
    pub fn question(&self, seat: Seat) -> Option<Question> {
        Some(self.spot(seat)?.asked?.0)
    }

    /// The open questions. Offers go to every seat at once; hands are played one at a time.
    #[inline]
    pub fn questions(&self) -> impl Iterator<Item = (Seat, Question)> {
        self.spots().filter_map(|(seat, spot)| Some((seat, spot.asked?.0)))
    }

    /// The cards that this seat is being asked about.
    pub fn active_hand(&self, seat: Seat) -> Option<&Hand> {
        let spot = self.spot(seat)?;
        Some(&spot.hands.get(spot.prompt()?.1)?.cards)
    }

    /// Changes the table as `event` says. Nothing is checked: an event that does not fit the
    /// table gives a wrong table, though never a panic.
    #[inline(always)]
    pub fn apply(&mut self, event: &Event) {
        match *event {
            Event::Seated { seat, chips } => {
                self.spots[seat.index()] = Some(Spot { chips, ..Spot::default() })
            }
            Event::ChipsAdded { seat, chips } => self.at(seat, |spot| spot.chips += chips),
            Event::Left { seat, .. } => self.spots[seat.index()] = None,
            Event::BetPlaced { seat, wager } => {
                self.sweep();
                self.at(seat, |spot| spot.replace_wager(Some(wager)));
            }
            Event::BetCleared { seat } => {
                self.sweep();
                self.at(seat, |spot| spot.replace_wager(None));
            }
            Event::RulesChanged { ref rules } => self.rules = rules.clone(),
            Event::ButtonMoved { seat } => self.button = Some(seat),
            Event::RoundStarted { round } => {
                self.round = round;
                self.phase = Phase::Dealing;
                self.spots.iter_mut().flatten().for_each(Spot::start_round);
            }
            Event::PhaseChanged { phase } => self.phase = phase,
            Event::CardDealt { seat, hand, card } => self.at(seat, |spot| {
                if let Some(hand) = spot.hands.get_mut(usize::from(hand)) {
                    hand.cards.push(card);
                }
            }),
            Event::DealerDrew { card } => self.dealer.push(card),
            Event::HoleCardDealt => self.hole_card_down = true,
            Event::Peeked { .. } => self.peeked = true,
            Event::HoleCardShown { card } => {
                self.hole_card_down = false;
                self.dealer.push(card);
            }
            Event::Prompted { seat, hand, question } => {
                self.at(seat, |spot| spot.asked = Some((question, hand)))
            }
            Event::Acted { seat, hand, action, stake } => {
                self.at(seat, |spot| spot.act(hand, action, stake))
            }
            Event::Settled(settlement) => self.at(settlement.seat, |spot| spot.settle(settlement)),
            Event::DiscardsShuffled { .. } => {}
            Event::RoundVoided => {
                self.spots.iter_mut().flatten().for_each(|spot| spot.asked = None)
            }
        }
    }

    fn at(&mut self, seat: Seat, change: impl FnOnce(&mut Spot)) {
        if let Some(spot) = &mut self.spots[seat.index()] {
            change(spot);
        }
    }

    /// Clears the last round's cards, which stay on view until someone bets again.
    fn sweep(&mut self) {
        if self.phase == Phase::RoundComplete {
            self.phase = Phase::WaitingForBets;
            self.dealer = Hand::default();
            self.hole_card_down = false;
            self.peeked = false;
            self.spots.iter_mut().flatten().for_each(Spot::sweep);
        }
    }
}
