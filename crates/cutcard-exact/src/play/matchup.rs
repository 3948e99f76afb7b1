//! What the rules and the shoe settle before the player chooses anything.

use cutcard_core::{Doubling, NaturalTakes, Rank, Rules, Surrender};
use cutcard_strategy::{Row, Situation};

use super::dry;
use crate::AnalysisError;
use crate::cards::{ACE, Cards, slot};
use crate::dealer::{Bet, Dealer, standing_pays};
use crate::holding::{ByHolding, Holding};

/// Where a hand came from, which limits its moves.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Origin {
    Dealt,
    /// From splitting a pair of this value.
    Split(u8),
}

/// An upcard, the shoe behind it, and the return of standing on each holding.
pub(crate) struct Matchup<'a> {
    pub(crate) rules: &'a Rules,
    pub(crate) dealer: Dealer,
    /// The shoe without the upcard, and with the player's cards still in it.
    pub(crate) shoe: Cards,
    /// The holdings that are in question and that the shoe can make, in order.
    pub(crate) holdings: Vec<Holding>,
    pub(crate) stand: ByHolding<f64>,
}

impl<'a> Matchup<'a> {
    /// Works out every holding that can be drawn from `root`, which must be in the shoe.
    pub(crate) fn new(
        rules: &'a Rules,
        upcard: u8,
        shoe: Cards,
        root: Holding,
    ) -> Result<Matchup<'a>, AnalysisError> {
        crate::supported::check(rules)?;
        let dealer = Dealer::new(upcard, rules.soft17);
        dry::check_hand(dealer, &shoe, root)?;
        let holdings: Vec<Holding> = Holding::all()
            .filter(|holding| holding.cards.contains(&root.cards) && shoe.contains(&holding.cards))
            .collect();
        let bet = |holding: &Holding| Bet {
            shoe: shoe.less(&holding.cards),
            pays: standing_pays(holding.total),
        };
        let returns = dealer.expect(&holdings.iter().map(bet).collect::<Vec<_>>());
        let mut stand = ByHolding::filled(0.0);
        holdings.iter().zip(returns).for_each(|(&holding, returned)| stand[holding] = returned);
        Ok(Matchup { rules, dealer, shoe, holdings, stand })
    }

    /// The cards that the player has not seen while holding these.
    pub(crate) fn unseen(&self, holding: Holding) -> Cards {
        self.shoe.less(&holding.cards)
    }

    /// The chance that the dealer has a natural, as far as someone who holds these can tell.
    pub(crate) fn natural(&self, holding: Holding) -> f64 {
        self.dealer.natural(&self.unseen(holding))
    }

    pub(crate) fn is_peeked(&self) -> bool {
        self.rules.peeks_under(self.upcard())
    }

    /// Whether a dealer natural takes doubles and splits as well as the ante.
    pub(crate) fn natural_takes_all(&self) -> bool {
        !self.is_peeked() && self.rules.dealer_natural_takes == NaturalTakes::All
    }

    /// What it costs to add one unit to the ante. Where a natural takes only the ante, that unit is
    /// never put down or is given back.
    pub(crate) fn risk(&self, unseen: &Cards) -> f64 {
        if self.natural_takes_all() { 1.0 } else { 1.0 - self.dealer.natural(unseen) }
    }

    /// The return of the player's own natural.
    pub(crate) fn natural_return(&self, holding: Holding) -> f64 {
        1.0 + self.rules.natural.to_f64() * (1.0 - self.natural(holding))
    }

    pub(crate) fn surrenders_early(&self) -> bool {
        self.rules.surrenders_early_against(self.upcard())
    }

    pub(crate) fn surrender_return(&self, holding: Holding) -> f64 {
        if self.surrenders_early() { 0.5 } else { 0.5 * (1.0 - self.natural(holding)) }
    }

    /// Whether a hand of this origin may ever hit, and ever double.
    pub(super) fn limits(&self, origin: Origin) -> [bool; 2] {
        match origin {
            Origin::Dealt => [true, true],
            Origin::Split(value) => [value != ACE || self.rules.hit_split_aces, self.rules.das],
        }
    }

    /// The decision on a holding, leaving aside a split and a surrender.
    pub(crate) fn situation(&self, holding: Holding, origin: Origin) -> Situation {
        let (rules, [may_hit, may_double]) = (self.rules, self.limits(origin));
        let can_hit = may_hit && holding.total < 21;
        let hard_from = |lowest| !holding.is_soft() && (lowest..=11).contains(&holding.total);
        let total_doubles = match rules.double {
            Doubling::Any => true,
            Doubling::NineToEleven => hard_from(9),
            Doubling::TenToEleven => hard_from(10),
            Doubling::None => false,
        };
        let row = if holding.is_soft() { Row::Soft } else { Row::Hard }(holding.total);
        let cards_double = holding.len() == 2 || rules.double_any_cards;
        let can_double = can_hit && total_doubles && may_double && cards_double;
        Situation { can_hit, can_double, ..Situation::new(row, self.dealer.upcard) }
    }

    pub(crate) fn offers_surrender(&self) -> bool {
        self.rules.surrender == Surrender::Late || self.surrenders_early()
    }

    fn upcard(&self) -> Rank {
        Rank::ALL[slot(self.dealer.upcard)]
    }
}
