//! Which commands a table accepts. The list of legal moves and the check of a move are this one code.

use super::{PlayedHand, Spot, Table};
use crate::action::{Action, Move};
use crate::card::Rank;
use crate::command::Command;
use crate::money::Money;
use crate::refusal::Refusal;
use crate::rules::{Doubling, Surrender};
use crate::seat::Seat;
use crate::settlement::BetKind;
use crate::wager::check_stake;

impl Table {
    /// The moves that this seat may make now.
    pub fn legal(&self, seat: Seat) -> impl Iterator<Item = Move> {
        let moves = self.question(seat).map_or(&[][..], |question| question.moves());
        moves.iter().copied().filter(move |&chosen| self.check(seat, chosen.into()).is_ok())
    }

    /// What this action would take from the seat's chips, or why it would be refused.
    // Most callers name one action, and keep only its part of this.
    #[inline(always)]
    pub fn check(&self, seat: Seat, action: Action) -> Result<Money, Refusal> {
        let spot = self.occupied(seat)?;
        let (question, index) = spot.prompt().ok_or(Refusal::OutOfTurn(seat))?;
        let hand = spot.hands.get(index).ok_or(Refusal::OutOfTurn(seat))?;
        require(question.is_answered_by(action.kind()), Refusal::NotAsked(action.kind()))?;
        let stake = match action {
            Action::Stand | Action::EvenMoney | Action::Decline => Money::ZERO,
            Action::Hit => self.may_draw(hand).map(|()| Money::ZERO)?,
            Action::Surrender => self.may_surrender(hand).map(|()| Money::ZERO)?,
            Action::Split => self.may_split(spot, hand).map(|()| self.split_stake(hand))?,
            Action::Double(amount) => {
                self.may_double(hand)?;
                let stake = self.double_stake(spot, hand, amount)?;
                if self.rules.doubles_free(&hand.cards) { Money::ZERO } else { stake }
            }
            Action::Insure(amount) => self.insurance_stake(spot, hand, amount)?,
        };
        covered(stake, spot.chips).map(|()| stake)
    }

    /// Whether the rules will let this seat's first hand double, once the offers are over.
    pub fn will_let_double(&self, seat: Seat) -> bool {
        let hand = self.spot(seat).and_then(|spot| spot.hands.first());
        hand.is_some_and(|hand| self.may_double(hand).is_ok())
    }

    /// Refuses a command that cannot be carried out. An action is for [`Table::check`].
    #[inline(always)]
    pub(super) fn admit(&self, command: &Command) -> Result<(), Refusal> {
        let between_rounds = || require(!self.phase.in_round(), Refusal::RoundInProgress);
        let some_chips = |chips| require(chips > Money::ZERO, Refusal::NoChips(chips));
        match *command {
            Command::Sit { seat, chips } => {
                require(self.spot(seat).is_none(), Refusal::SeatTaken(seat))?;
                some_chips(chips)
            }
            Command::AddChips { seat, chips } => self.occupied(seat).and(some_chips(chips)),
            Command::Leave { seat } if self.occupied(seat)?.hands.is_empty() => Ok(()),
            Command::Bet { seat, ref wager } => {
                let spot = self.occupied(seat)?;
                between_rounds()?;
                wager.check(&self.rules)?;
                covered(wager.total(), spot.at_hand())
            }
            Command::ClearBet { seat } => self.occupied(seat).and(between_rounds()),
            Command::Leave { .. } | Command::MoveButton { .. } | Command::ChangeRules(_) => {
                between_rounds()
            }
            Command::Deal => between_rounds().and(require(self.has_bets(), Refusal::NoBets)),
            Command::Act { .. } => Ok(()),
            Command::Void => require(self.phase.in_round(), Refusal::NoRound),
        }
    }

    /// Whether any seat has put down a wager for the coming round.
    pub fn has_bets(&self) -> bool {
        self.spots().any(|(_, spot)| !spot.undealt().is_zero())
    }

    /// Whether the player has a choice to make on this hand.
    #[inline]
    pub(super) fn awaits_decision(&self, spot: &Spot, hand: &PlayedHand) -> bool {
        let is_open = || hand.cards.total() < 21 && !self.rules.pays_at_once(&hand.cards);
        match hand.ended_by {
            None => {
                is_open() && (self.may_draw(hand).is_ok() || self.may_split(spot, hand).is_ok())
            }
            Some(Move::Double) => {
                (self.rules.double_rescue || self.may_double_again(hand)) && is_open()
            }
            Some(_) => false,
        }
    }

    pub(super) fn occupied(&self, seat: Seat) -> Result<&Spot, Refusal> {
        self.spot(seat).ok_or(Refusal::SeatEmpty(seat))
    }

    #[inline]
    fn may_draw(&self, hand: &PlayedHand) -> Result<(), Refusal> {
        require(!hand.is_doubled(), Refusal::Doubled)?;
        require(self.rules.hit_split_aces || !hand.is_split_ace(), Refusal::SplitAces)
    }

    #[inline]
    fn may_surrender(&self, hand: &PlayedHand) -> Result<(), Refusal> {
        if hand.is_doubled() && self.rules.double_rescue {
            return Ok(());
        }
        let rule = self.rules.surrender;
        let against_ace = self.upcard().is_some_and(|card| card.rank == Rank::Ace);
        require(rule != Surrender::None, Refusal::NotAtThisTable(Move::Surrender))?;
        require(!(rule == Surrender::EarlyTen && against_ace), Refusal::NoSurrenderAgainstAce)?;
        require(!hand.from_split, Refusal::NotAfterSplit(Move::Surrender))?;
        require(hand.cards.cards().len() == 2, Refusal::NotFirstTwoCards(Move::Surrender))
    }

    #[inline]
    fn may_split(&self, spot: &Spot, hand: &PlayedHand) -> Result<(), Refusal> {
        let rules = &self.rules;
        require(rules.max_hands > 1, Refusal::NotAtThisTable(Move::Split))?;
        let &[first, second] = hand.cards.cards() else {
            return Err(Refusal::NotFirstTwoCards(Move::Split));
        };
        require(first.value() == second.value(), Refusal::NotAPair)?;
        require(rules.is_pair(first, second), Refusal::UnlikeTens)?;
        require(spot.hands.len() < rules.max_hands.into(), Refusal::TooManyHands(rules.max_hands))?;
        require(rules.resplit_aces || !hand.is_split_ace(), Refusal::NoResplitAces)
    }

    fn may_double_again(&self, hand: &PlayedHand) -> bool {
        hand.doubles() < self.rules.max_doubles
    }

    #[inline]
    fn may_double(&self, hand: &PlayedHand) -> Result<(), Refusal> {
        let (rules, cards) = (&self.rules, &hand.cards);
        if hand.is_doubled() {
            return require(self.may_double_again(hand), Refusal::TooManyDoubles);
        }
        let hard_from = |low| {
            require(
                !cards.is_soft() && (low..=11).contains(&cards.total()),
                Refusal::DoubleTotal(low),
            )
        };
        match rules.double {
            Doubling::Any => {}
            Doubling::NineToEleven => hard_from(9)?,
            Doubling::TenToEleven => hard_from(10)?,
            Doubling::None => return Err(Refusal::NotAtThisTable(Move::Double)),
        }
        self.may_draw(hand)?;
        require(rules.das || !hand.from_split, Refusal::NotAfterSplit(Move::Double))?;
        require(
            rules.double_any_cards || cards.cards().len() == 2,
            Refusal::NotFirstTwoCards(Move::Double),
        )
    }

    fn split_stake(&self, hand: &PlayedHand) -> Money {
        let is_free = hand.cards.cards().iter().all(|card| self.rules.splits_free(card.value()));
        if is_free { Money::ZERO } else { hand.stake }
    }

    fn double_stake(
        &self,
        spot: &Spot,
        hand: &PlayedHand,
        amount: Option<Money>,
    ) -> Result<Money, Refusal> {
        let (rules, whole) = (&self.rules, hand.stake + hand.double);
        let least = rules.chips.smallest();
        match (amount, rules.double_for_less) {
            (None, false) => Ok(whole),
            (Some(stake), false) => {
                require(stake == whole, Refusal::NoDoubleForLess).map(|()| stake)
            }
            (None, true) => Ok(rules.chips.most_within(whole.min(spot.chips)).unwrap_or(least)),
            (Some(stake), true) => {
                check_stake(rules, BetKind::Double, stake, least, whole).map(|()| stake)
            }
        }
    }

    fn insurance_stake(
        &self,
        spot: &Spot,
        hand: &PlayedHand,
        amount: Option<Money>,
    ) -> Result<Money, Refusal> {
        let step = self.rules.chips.smallest().half();
        let most = hand.stake.half().floored_to(step);
        let stake = amount.unwrap_or_else(|| most.min(spot.chips).floored_to(step).max(step));
        let limits =
            Refusal::OutsideLimits { bet: BetKind::Insurance, stake, min: step, max: most };
        require((step..=most).contains(&stake), limits)?;
        require(stake.is_multiple_of(step), Refusal::InsuranceStep(step)).map(|()| stake)
    }
}

fn require(holds: bool, otherwise: Refusal) -> Result<(), Refusal> {
    if holds { Ok(()) } else { Err(otherwise) }
}

fn covered(needed: Money, held: Money) -> Result<(), Refusal> {
    require(needed <= held, Refusal::InsufficientChips { needed, held })
}
