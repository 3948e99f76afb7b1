//! What the rules and the shoe settle before the player chooses anything.

use cutcard_core::{Bonus, Doubling, Move, NaturalTakes, Rank, Rules, Surrender};
use cutcard_strategy::{Row, Situation};

use super::{Hand, Moves, Origin, Stakes, dry};
use crate::AnalysisError;
use crate::cards::{ACE, Cards, VALUES, slot};
use crate::dealer::Dealer;
use crate::holding::{Facts, Holding};
use crate::suits::SUITED;

/// An upcard and the shoe behind it.
pub(crate) struct Matchup<'a> {
    pub(crate) rules: &'a Rules,
    pub(crate) dealer: Dealer,
    /// The shoe without the upcard, and with the player's cards still in it.
    pub(crate) shoe: Cards,
    /// Every hand in question has these cards.
    root: Holding,
    /// The stakes on which these rules ever give a hand a choice.
    pub(crate) asked: Vec<Stakes>,
    /// The cards of a Charlie, or more than any hand has.
    most_cards: u16,
    pub(crate) is_peeked: bool,
}

impl<'a> Matchup<'a> {
    /// The matchup for every hand that can be drawn from `root`, which must be in the shoe.
    pub(crate) fn new(
        rules: &'a Rules,
        upcard: u8,
        shoe: Cards,
        root: Holding,
    ) -> Result<Matchup<'a>, AnalysisError> {
        let dealer = Dealer::new(upcard, rules);
        dry::check_hand(dealer, &shoe, root)?;
        let is_asked = |stakes: &Stakes| match stakes {
            Stakes::Own => true,
            Stakes::Free => rules.free_splits,
            Stakes::HalfFree | Stakes::AllFree => false,
            _ => rules.asks_after_double() && stakes.doubles() <= rules.max_doubles,
        };
        Ok(Matchup {
            rules,
            dealer,
            shoe,
            root,
            asked: Stakes::ALL.into_iter().filter(is_asked).collect(),
            most_cards: if rules.charlie == 0 { u16::MAX } else { rules.charlie.into() },
            is_peeked: rules.peeks_under(Rank::ALL[slot(upcard)]),
        })
    }

    /// The holdings that are in question and that the shoe can make, in order.
    pub(crate) fn holdings(&self) -> Vec<Holding> {
        let makes_any = VALUES.clone().all(|value| self.shoe.count(value) >= u16::from(21 / value));
        let is_wanted = |holding: &Holding| {
            let cards = &holding.cards;
            (2..=self.most_cards).contains(&cards.len())
                && (self.root == Holding::EMPTY || cards.contains(&self.root.cards))
                && (makes_any || self.shoe.contains(cards))
        };
        let mut holdings = Vec::from_iter(self.root.and_later());
        holdings.retain(is_wanted);
        holdings
    }

    /// The cards that the player has not seen while holding these.
    pub(crate) fn unseen(&self, holding: Holding) -> Cards {
        self.shoe.less(&holding.cards)
    }

    /// The chance that the dealer has a natural, as far as someone who holds these can tell.
    pub(crate) fn natural(&self, holding: Holding) -> f64 {
        self.dealer.natural(&self.unseen(holding))
    }

    /// Whether a dealer natural takes doubles and splits as well as the ante.
    pub(crate) fn natural_takes_all(&self) -> bool {
        !self.is_peeked && self.rules.dealer_natural_takes == NaturalTakes::All
    }

    /// What it costs to add one unit to the ante. Where a natural takes only the ante, that unit is
    /// never put down or is given back.
    ///
    /// It is also what one unit that is paid at once is worth. Without a peek that is paid in spite
    /// of a natural, and no rules both pay at once and give stakes back.
    pub(crate) fn risk(&self, unseen: &Cards) -> f64 {
        if self.natural_takes_all() { 1.0 } else { 1.0 - self.dealer.natural(unseen) }
    }

    /// The chance that the player's own natural is paid.
    pub(crate) fn natural_wins(&self, holding: Holding) -> f64 {
        if self.rules.player_21_wins { 1.0 } else { 1.0 - self.natural(holding) }
    }

    pub(crate) fn surrenders_early(&self) -> bool {
        self.rules.surrenders_early_against(Rank::ALL[slot(self.dealer.upcard)])
    }

    pub(crate) fn offers_surrender(&self) -> bool {
        self.rules.surrender == Surrender::Late || self.surrenders_early()
    }

    pub(crate) fn surrender_return(&self, holding: Holding) -> f64 {
        if self.surrenders_early() { 0.5 } else { 0.5 * (1.0 - self.natural(holding)) }
    }

    /// Whether these cards win whatever the dealer holds, as a 21 or as a Charlie.
    pub(crate) fn pays_at_once(&self, cards: &Facts) -> bool {
        (cards.total == 21 && self.rules.player_21_wins) || cards.len() >= self.most_cards
    }

    /// What a hand wins over even money, taking a 6-7-8 or a 7-7-7 to be of mixed suits.
    #[inline(always)]
    pub(crate) fn bonus(&self, Hand { holding, stakes }: Hand) -> f64 {
        if !self.rules.bonus_21 || holding.total != 21 || stakes.doubles() > 0 {
            return 0.0;
        }
        let bonus = match holding.len() {
            3 if SUITED.map(|value| holding.cards.count(value)).sum::<u16>() == 3 => Bonus::Mixed,
            ..5 => return 0.0,
            5 => Bonus::FiveCards,
            6 => Bonus::SixCards,
            _ => Bonus::SevenCards,
        };
        bonus.odds().to_f64() - 1.0
    }

    /// The stakes of a hand once it has doubled.
    pub(crate) fn doubled(&self, Hand { holding, stakes }: Hand) -> Stakes {
        stakes.doubled(self.rules.free_doubles && holding.len() == 2 && holding.is_hard(9..=11))
    }

    /// The stake of each hand that splitting this value adds.
    pub(crate) fn split_stake(&self, value: u8) -> Stakes {
        if self.rules.splits_free(value) { Stakes::Free } else { Stakes::Own }
    }

    /// A hand's moves, leaving aside a split and the surrender of its first two cards.
    #[inline(always)]
    pub(crate) fn moves(&self, hand: Hand, origin: Origin) -> Moves {
        let (rules, cards, stand) = (self.rules, &*hand.holding, Moves::only(Move::Stand));
        let doubles = hand.stakes.doubles();
        if cards.total == 21 || cards.len() >= self.most_cards {
            return stand;
        } else if doubles > 0 {
            let redoubles = doubles < rules.max_doubles;
            return stand.with(Move::Double, redoubles).with(Move::Surrender, rules.double_rescue);
        } else if origin == Origin::Split(ACE) && !rules.hit_split_aces {
            return stand;
        }
        let can_double = (cards.len() == 2 || rules.double_any_cards)
            && (origin == Origin::Dealt || rules.das)
            && match rules.double {
                Doubling::Any => true,
                Doubling::NineToEleven => cards.is_hard(9..=11),
                Doubling::TenToEleven => cards.is_hard(10..=11),
                Doubling::None => false,
            };
        stand.with(Move::Hit, true).with(Move::Double, can_double)
    }

    /// The decision among those [moves](Matchup::moves), as a chart sees it, suits aside.
    #[inline]
    pub(crate) fn situation(&self, hand: Hand, origin: Origin) -> Situation {
        let (cards, moves) = (&*hand.holding, self.moves(hand, origin));
        let row = if cards.is_soft() { Row::Soft(cards.total) } else { Row::Hard(cards.total) };
        Situation {
            cards: cards.len() as u8,
            doubles: hand.stakes.doubles(),
            free: hand.stakes == Stakes::Free,
            can_hit: moves.has(Move::Hit),
            can_double: moves.has(Move::Double),
            can_surrender: moves.has(Move::Surrender),
            ..Situation::new(row, self.dealer.upcard)
        }
    }
}
