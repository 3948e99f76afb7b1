//! The bets that can be made, and what they are worth.

use cutcard_core::{Money, Rules, Wager};

use crate::Risk;
use crate::report::outlook::money;

/// Neighbouring counts that get one bet. The sums are for an ante of 1, over all rounds played.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Band {
    pub(super) from: i32,
    pub(super) frequency: f64,
    pub(super) mean: f64,
    pub(super) square: f64,
}

impl Band {
    pub(super) fn join(&mut self, above: Band) {
        self.frequency += above.frequency;
        self.mean += above.mean;
        self.square += above.square;
    }

    /// The share of a bankroll that Kelly would bet.
    pub(super) fn kelly(self) -> f64 {
        if self.square > 0.0 { self.mean / self.square } else { 0.0 }
    }
}

/// The antes to choose from, least first: every multiple of the chip, thinning out past 1,000 chips.
pub(super) fn antes(rules: &Rules, chip: Option<Money>) -> Vec<Money> {
    let mut chips = rules.chips.denominations().iter().copied();
    let fitting = chips.rfind(|chip| rules.min_bet.cents() % chip.cents() == 0);
    let chip = chip.or(fitting).unwrap_or(rules.chips.smallest());
    let least = (rules.min_bet.cents() + chip.cents() - 1) / chip.cents();
    let multiples = std::iter::successors(Some(least), |&n| Some(n + (n / 1000).max(1)));
    let antes = multiples.map(|n| chip * n).take_while(|&ante| ante <= rules.max_bet);
    antes.filter(|&ante| Wager::ante(ante).check(rules).is_ok()).collect()
}

/// The allowed bet nearest to Kelly's. A round with an edge is never sat out.
pub(super) fn best_bet(band: Band, allowed: &[Money], may_sit_out: bool, bankroll: f64) -> Money {
    if may_sit_out && band.mean <= 0.0 {
        return Money::ZERO;
    }
    let ideal = money(band.kelly() * bankroll);
    let above = allowed.partition_point(|&bet| bet < ideal).min(allowed.len() - 1);
    let (low, high) = (allowed[above.saturating_sub(1)], allowed[above]);
    if ideal - low <= high - ideal { low } else { high }
}

/// A round with a bet on each band, in cents.
pub(super) fn game(bands: &[Band], bets: &[Money]) -> Risk {
    let priced = || bands.iter().zip(bets.iter().map(|bet| bet.cents() as f64));
    let ev: f64 = priced().map(|(band, bet)| band.mean * bet).sum();
    let square: f64 = priced().map(|(band, bet)| band.square * bet * bet).sum();
    Risk { ev, sd: (square - ev * ev).max(0.0).sqrt() }
}

/// Ranks games: those within the risk by their win, then other winners by their risk, then losers.
pub(super) fn merit(game: Risk, bankroll: f64, risk: f64) -> (u8, f64) {
    match game.bankroll_for(risk) {
        Some(needed) if needed <= bankroll => (2, game.ev),
        Some(needed) => (1, -needed),
        None => (0, game.ev),
    }
}
