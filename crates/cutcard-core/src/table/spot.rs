//! One seat's part of the felt: its chips, stakes and hands.

use serde::{Deserialize, Serialize};

use crate::action::{Move, Question};
use crate::card::{Card, Rank};
use crate::hand::Hand;
use crate::money::Money;
use crate::rules::Rules;
use crate::settlement::{BetKind, Settlement};
use crate::side_bets::LooksAt;
use crate::wager::Wager;

/// A seat's hand, with what rides on it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct PlayedHand {
    /// The cards.
    pub cards: Hand,
    /// The ante, or the equal stake of a split.
    pub stake: Money,
    /// Whether the house put up that stake, for a free split.
    #[serde(default)]
    pub free: bool,
    /// All that the hand has added by doubling.
    pub double: Money,
    /// Whether the house put that up.
    #[serde(default)]
    pub free_double: bool,
    #[serde(default)]
    pub(super) doubles: u8,
    /// Whether the hand is one of those made by a split.
    pub from_split: bool,
    /// The move after which the hand could hit no more, or a later stand or rescue.
    pub ended_by: Option<Move>,
}

impl PlayedHand {
    fn new(cards: Hand, stake: Money, from_split: bool, free: bool) -> PlayedHand {
        let (double, free_double, doubles, ended_by) = Default::default();
        PlayedHand { cards, stake, free, double, free_double, doubles, from_split, ended_by }
    }

    /// Whether the hand has doubled.
    pub fn is_doubled(&self) -> bool {
        !self.double.is_zero()
    }

    /// How many times the hand has doubled.
    pub fn doubles(&self) -> u8 {
        // A game saved before hands counted their doubles says 0.
        self.doubles.max(self.is_doubled().into())
    }

    /// Whether this is 21 on the seat's first two cards.
    pub fn is_natural(&self) -> bool {
        !self.from_split && self.cards.is_two_card_21()
    }

    pub(super) fn is_split_ace(&self) -> bool {
        self.from_split && self.cards.cards().first().is_some_and(|card| card.rank == Rank::Ace)
    }

    /// Whether a stake that is still open on this hand waits for the dealer's total.
    fn is_live(&self) -> bool {
        !self.cards.is_bust() && !self.is_natural() && self.ended_by != Some(Move::Surrender)
    }
}

/// A stake that has been dealt to and not yet settled.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct OpenBet {
    pub(super) hand: u8,
    pub(super) bet: BetKind,
    /// What it wins at even money.
    pub(super) stake: Money,
}

impl OpenBet {
    /// The seat's own money in it.
    pub(super) fn at_risk(&self) -> Money {
        if self.bet.is_free() { Money::ZERO } else { self.stake }
    }
}

/// An occupied seat.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Spot {
    pub(super) chips: Money,
    pub(super) wager: Option<Wager>,
    pub(super) hands: Vec<PlayedHand>,
    /// The first two cards, once they have been split.
    pub(super) pair: Option<[Card; 2]>,
    pub(super) insurance: Money,
    /// In the order of the hands, which is the order of settling.
    pub(super) open: Vec<OpenBet>,
    pub(super) settled: Vec<Settlement>,
    pub(super) asked: Option<(Question, u8)>,
}

impl Spot {
    /// The chips in front of the seat, apart from its stakes.
    pub fn chips(&self) -> Money {
        self.chips
    }

    /// The stakes put down for the coming round, or for the one on the felt.
    pub fn wager(&self) -> Option<Wager> {
        self.wager
    }

    /// The hands on the felt, in the order of play. A seat that sits the round out has none.
    pub fn hands(&self) -> &[PlayedHand] {
        &self.hands
    }

    /// What the seat insured for in the round on the felt.
    pub fn insurance(&self) -> Money {
        self.insurance
    }

    /// The bets that have ended in the round on the felt.
    pub fn settlements(&self) -> &[Settlement] {
        &self.settled
    }

    /// What the seat has gained by those bets.
    pub fn net(&self) -> Money {
        self.settled.iter().map(Settlement::net).sum()
    }

    /// What the dealer is asking this seat, and about which of its hands.
    pub fn prompt(&self) -> Option<(Question, usize)> {
        self.asked.map(|(question, hand)| (question, hand.into()))
    }

    /// The money on the felt that is not yet won or lost.
    pub fn staked(&self) -> Money {
        self.undealt() + self.open.iter().map(OpenBet::at_risk).sum()
    }

    /// The stakes that the seat could still take back.
    pub(super) fn undealt(&self) -> Money {
        self.wager.as_ref().filter(|_| self.hands.is_empty()).map_or(Money::ZERO, |it| it.total())
    }

    /// The chips, with the stakes that could still be taken back.
    pub(super) fn at_hand(&self) -> Money {
        self.chips + self.undealt()
    }

    /// The two cards that the seat was dealt.
    pub fn first_cards(&self) -> Option<[Card; 2]> {
        self.pair.or_else(|| self.hands.first()?.cards.cards().first_chunk().copied())
    }

    /// Whether a hand or a side bet needs the dealer's hand to be played out.
    pub(super) fn awaits_the_dealer(&self, rules: &Rules) -> bool {
        self.open.iter().any(|open| match open.bet {
            BetKind::Side(bet) => {
                rules.side_bets.get(&bet).is_some_and(|bet| bet.looks_at == LooksAt::Dealer)
            }
            bet => {
                bet.is_main()
                    && self.hands.get(usize::from(open.hand)).is_some_and(PlayedHand::is_live)
            }
        })
    }

    pub(super) fn replace_wager(&mut self, wager: Option<Wager>) {
        self.chips += self.undealt();
        self.wager = wager;
        self.chips -= self.undealt();
    }

    /// Takes away the last round's cards.
    pub(super) fn sweep(&mut self) {
        if !self.hands.is_empty() {
            self.hands.clear();
            self.settled.clear();
            self.pair = None;
            self.wager = None;
            self.insurance = Money::ZERO;
        }
    }

    pub(super) fn start_round(&mut self) {
        let Some(wager) = &self.wager else { return };
        self.hands.push(PlayedHand::new(Hand::default(), wager.ante, false, false));
        self.open.push(OpenBet { hand: 0, bet: BetKind::Ante, stake: wager.ante });
        for (bet, stake) in wager.side.iter() {
            self.open.push(OpenBet { hand: 0, bet: BetKind::Side(bet), stake });
        }
    }

    pub(super) fn act(&mut self, index: u8, action: Move, stake: Money) {
        self.asked = None;
        let Some(hand) = self.hands.get_mut(usize::from(index)) else { return };
        match action {
            Move::Hit | Move::Decline => {}
            Move::Stand | Move::Surrender | Move::EvenMoney => hand.ended_by = Some(action),
            Move::Double => {
                hand.ended_by = Some(action);
                hand.doubles = hand.doubles.saturating_add(1);
                hand.free_double = stake.is_zero();
                let (bet, stake) = match hand.free_double {
                    true => (BetKind::FreeDouble, hand.stake),
                    false => (BetKind::Double, stake),
                };
                hand.double += stake;
                self.put_down(OpenBet { hand: index, bet, stake });
            }
            Move::Insure => {
                self.insurance = stake;
                self.put_down(OpenBet { hand: index, bet: BetKind::Insurance, stake });
            }
            Move::Split => self.split(index, stake),
        }
    }

    /// The new hand goes directly after the one that it came from.
    fn split(&mut self, index: u8, paid: Money) {
        let at = usize::from(index);
        let (&[first, second], Some(next)) = (self.hands[at].cards.cards(), index.checked_add(1))
        else {
            return;
        };
        let PlayedHand { stake, free, .. } = self.hands[at];
        let hands = [(first, free), (second, paid.is_zero())]
            .map(|(card, free)| PlayedHand::new(Hand::from_iter([card]), stake, true, free));
        self.pair.get_or_insert([first, second]);
        self.hands.splice(at..=at, hands);
        for later in self.open.iter_mut().filter(|open| open.hand > index) {
            later.hand = later.hand.saturating_add(1);
        }
        let bet = if paid.is_zero() { BetKind::FreeSplit } else { BetKind::Split };
        self.put_down(OpenBet { hand: next, bet, stake });
    }

    /// A second double adds to the first.
    fn put_down(&mut self, new: OpenBet) {
        self.chips -= new.at_risk();
        match self.open.iter_mut().find(|open| (open.hand, open.bet) == (new.hand, new.bet)) {
            Some(open) => open.stake += new.stake,
            None => self.open.insert(self.open.partition_point(|open| open.hand <= new.hand), new),
        }
    }

    pub(super) fn settle(&mut self, settlement: Settlement) {
        self.open.retain(|open| open.hand != settlement.hand || open.bet != settlement.bet);
        self.chips += settlement.paid;
        self.settled.push(settlement);
    }
}
