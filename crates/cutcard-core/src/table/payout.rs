//! What each bet pays. A bet is settled as soon as no card still to come could change it.

use std::cmp::Ordering;

use super::spot::OpenBet;
use super::{PlayedHand, Spot, Table};
use crate::action::Move;
use crate::bonus::Bonus;
use crate::money::Money;
use crate::phase::Phase;
use crate::rules::{Dealer22, NaturalTakes};
use crate::seat::Seat;
use crate::settlement::{BetKind, Outcome, Reason, Settlement};
use crate::side_bets::{LooksAt, Shown, SideBet, WinningLine};

/// How a bet ends, for any stake.
#[derive(Clone, Copy)]
pub(super) enum Verdict {
    Wins(Money, Reason),
    Loses(Reason),
    Returned(Reason),
    Halved(Reason),
}

impl OpenBet {
    pub(super) fn ended(&self, seat: Seat, verdict: Verdict) -> Settlement {
        let (OpenBet { hand, bet, .. }, stake) = (*self, self.at_risk());
        let (outcome, reason, paid) = match verdict {
            Verdict::Wins(winnings, reason) => (Outcome::Won, reason, stake + winnings),
            Verdict::Loses(reason) => (Outcome::Lost, reason, Money::ZERO),
            Verdict::Returned(reason) => (Outcome::Push, reason, stake),
            Verdict::Halved(reason) => (Outcome::Surrendered, reason, stake.half()),
        };
        Settlement { seat, hand, bet, stake, outcome, reason, paid }
    }
}

impl Table {
    /// How this bet ends, if that is already certain.
    pub(super) fn verdict(&self, spot: &Spot, open: &OpenBet) -> Option<Verdict> {
        let hand = spot.hands.get(usize::from(open.hand))?;
        match open.bet {
            BetKind::Side(bet) => self.side_bet_verdict(spot, bet, open.stake),
            BetKind::Insurance if self.dealer_natural()? => {
                Some(Verdict::Wins(open.stake * 2, Reason::DealerNatural))
            }
            BetKind::Insurance => Some(Verdict::Loses(Reason::NoDealerNatural)),
            BetKind::Ante
            | BetKind::Split
            | BetKind::Double
            | BetKind::FreeSplit
            | BetKind::FreeDouble => self.hand_verdict(hand, open),
        }
    }

    // Inlined, it would slow the verdict on every ante.
    #[inline(never)]
    fn side_bet_verdict(&self, spot: &Spot, key: SideBet, stake: Money) -> Option<Verdict> {
        let (bet, natural) = (self.rules.side_bets.get(&key)?, self.dealer_natural());
        let ([first, second], upcard) = (spot.first_cards()?, self.upcard()?);
        // The upcard lies between the two, so that each bet's cards are next to each other.
        let (hand, deal) = ([first, second], [first, upcard, second]);
        let groups: &[Shown] = match bet.looks_at {
            LooksAt::Hand => &[Shown::cards(&hand)],
            LooksAt::HandAndUpcard => &[Shown::cards(&deal)],
            LooksAt::EachCardAndUpcard => &[Shown::cards(&deal[..2]), Shown::cards(&deal[1..])],
            LooksAt::Dealer if self.phase != Phase::Resolving => return None,
            LooksAt::Dealer => &[Shown::dealer(self.dealer.total(), self.dealer.cards().len())],
        };
        let (mut best, mut winnings) = (None, Money::ZERO);
        for &shown in groups {
            let mut needs_natural = false;
            let line = bet.line(shown, || {
                needs_natural = true;
                natural == Some(true)
            });
            if needs_natural && natural.is_none() {
                return None;
            }
            winnings += line.map_or(Money::ZERO, |line| bet.lines[line].odds.of(stake));
            best = best.into_iter().chain(line).min();
        }
        Some(match best {
            Some(line) => Verdict::Wins(winnings, Reason::Line(WinningLine::new(key, line))),
            None => Verdict::Loses(Reason::NoWinningLine),
        })
    }

    fn hand_verdict(
        &self,
        hand: &PlayedHand,
        &OpenBet { ref bet, stake, .. }: &OpenBet,
    ) -> Option<Verdict> {
        let surrendered = hand.ended_by == Some(Move::Surrender);
        let spared =
            self.rules.dealer_natural_takes == NaturalTakes::Original && *bet != BetKind::Ante;
        Some(match self.dealer_natural() {
            _ if hand.ended_by == Some(Move::EvenMoney) => Verdict::Wins(stake, Reason::EvenMoney),
            _ if self.rules.pays_at_once(&hand.cards) => self.paid_at_once(hand, stake),
            _ if surrendered && hand.is_doubled() => Verdict::Halved(Reason::Rescued),
            _ if surrendered && self.rules.surrenders_early_against(self.upcard()?.rank) => {
                Verdict::Halved(Reason::Surrendered)
            }
            _ if hand.cards.is_bust() && !spared => Verdict::Loses(Reason::Bust),
            None => return None,
            Some(true) if hand.is_natural() => Verdict::Returned(Reason::BothNaturals),
            Some(true) if spared => Verdict::Returned(Reason::AddedStakeReturned),
            Some(true) => Verdict::Loses(Reason::DealerNatural),
            Some(false) if hand.is_natural() => {
                Verdict::Wins(self.rules.natural.of(stake), Reason::Natural)
            }
            Some(false) if surrendered => Verdict::Halved(Reason::Surrendered),
            Some(false) if hand.cards.is_bust() => Verdict::Loses(Reason::Bust),
            Some(false) if self.phase != Phase::Resolving => return None,
            Some(false) if self.dealer.total() == 22 && self.rules.dealer_22 == Dealer22::Push => {
                Verdict::Returned(Reason::DealerTwentyTwo)
            }
            Some(false) if self.dealer.is_bust() => Verdict::Wins(stake, Reason::DealerBust),
            Some(false) => match hand.cards.total().cmp(&self.dealer.total()) {
                Ordering::Greater => Verdict::Wins(stake, Reason::HigherTotal),
                Ordering::Equal => Verdict::Returned(Reason::SameTotal),
                Ordering::Less => Verdict::Loses(Reason::LowerTotal),
            },
        })
    }

    fn paid_at_once(&self, hand: &PlayedHand, stake: Money) -> Verdict {
        let rules = &self.rules;
        match Bonus::of(&hand.cards).filter(|_| rules.bonus_21 && !hand.is_doubled()) {
            Some(bonus) => Verdict::Wins(bonus.odds().of(stake), bonus.into()),
            None if hand.is_natural() => Verdict::Wins(rules.natural.of(stake), Reason::Natural),
            None if rules.player_21_wins && hand.cards.total() == 21 => {
                Verdict::Wins(stake, Reason::TwentyOne)
            }
            None => Verdict::Wins(stake, Reason::Charlie),
        }
    }

    /// Whether the dealer has a natural, as far as the players know. A peek that finds one shows
    /// it at once, so a card that stays down after a peek is none.
    fn dealer_natural(&self) -> Option<bool> {
        match self.dealer.cards() {
            [] => None,
            [upcard] if matches!(upcard.value(), 1 | 10) && !self.peeked => None,
            _ => Some(self.dealer.is_two_card_21()),
        }
    }
}
