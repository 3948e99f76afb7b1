//! The best bet at each count.
//!
//! For their spread of results, the bets that win most are in proportion to Kelly's, as far as the
//! spread and the chips allow. That leaves two things to choose, the least bet and the proportion,
//! and a wide range of each is tried.

mod bets;

use cutcard_core::Money;
use cutcard_strategy::Ramp;
use serde::{Deserialize, Serialize};

use self::bets::{Band, antes, best_bet, game, merit};
use crate::error::require;
use crate::tally::{self, Results};
use crate::{Circumstances, Outlook, Risk, Run, SimError};

/// The highest counts are pooled until they are this share of all rounds, lest luck set the top bet.
const LEAST_SHARE: f64 = 0.002;

/// What a ramp must keep to.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct RampLimits {
    /// The largest bet over the least.
    pub spread: f64,
    /// Every bet is a multiple of this. By default it is the largest chip that makes up the
    /// table's minimum.
    #[serde(default)]
    pub chip: Option<Money>,
    /// Whether rounds that are not worth the least bet may be sat out.
    #[serde(default)]
    pub sit_out: bool,
}

impl RampLimits {
    /// Plays every round, with bets from 1 to `spread`.
    pub fn new(spread: f64) -> RampLimits {
        RampLimits { spread, chip: None, sit_out: false }
    }

    /// Refuses figures that make no sense.
    pub fn check(&self) -> Result<(), SimError> {
        require((1.0..=1000.0).contains(&self.spread), "the spread", "from 1 to 1,000")?;
        require(self.chip.is_none_or(|chip| chip > Money::ZERO), "the chip", "above 0")
    }
}

/// A ramp, and how it does. Side bets are left out.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct BestRamp {
    /// The bets, lowest count first. The lowest line also covers all below it.
    pub lines: Vec<RampLine>,
    /// The unit of the figures below, and of [`BestRamp::ramp`].
    pub unit: Money,
    /// The win rate, in units a round.
    pub ev: f64,
    /// The standard error of `ev`.
    pub se: f64,
    /// The standard deviation of a round, in units.
    pub sd: f64,
    /// The antes of a round that is played, in units.
    pub average_bet: f64,
    /// See [`Risk::n0`].
    pub n0: Option<f64>,
    /// See [`Risk::score`].
    pub score: Option<f64>,
    /// The same in money, with the risk of ruin.
    #[serde(flatten)]
    pub outlook: Outlook,
}

/// One bet, and the counts at which it is made.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct RampLine {
    /// The count from which it is made.
    pub count: i32,
    /// The ante on each seat. Zero sits out.
    pub bet: Money,
    /// The share of rounds at these counts.
    pub frequency: f64,
    /// The player's edge in them.
    pub edge: f64,
}

impl BestRamp {
    /// The ramp for a player whose unit is [`unit`](BestRamp::unit).
    pub fn ramp(&self) -> Ramp {
        let units = |bet: Money| bet.cents() as f64 / self.unit.cents() as f64;
        Ramp::new(self.lines.iter().map(|it| (it.count, units(it.bet))))
            .unwrap_or_else(|_| Ramp::flat())
    }
}

impl Run {
    /// The ramp for the last player that wins most within the accepted risk of ruin. If the bankroll
    /// is too small for any to keep to that, it is the ramp with the least risk.
    pub fn best_ramp(
        &self,
        limits: &RampLimits,
        given: &Circumstances,
    ) -> Result<BestRamp, SimError> {
        limits.check().and(given.check())?;
        require(self.rounds() > 0, "the run", "of some rounds, to size a ramp")?;
        let bankroll = given.bankroll.unwrap_or_default().cents() as f64;
        require(bankroll > 0.0, "the bankroll", "given, to size a ramp")?;
        let (bands, antes) = (self.bands()?, antes(&self.rules, limits.chip));
        // Betting a share k of Kelly's bets has a risk of exp(-2 / k).
        let for_risk = bankroll * -2.0 / given.risk.ln();
        let for_minimum = 1000.0 * self.rules.min_bet.cents() as f64;
        let near = |scale: f64, octave: f64| {
            (-24..=24).map(move |n| scale * (f64::from(n) / octave).exp2())
        };
        let scales = near(for_risk, 24.0).chain(near(for_minimum, 8.0));
        let ramps = scales.flat_map(|scale| (0..antes.len()).map(move |least| (scale, least)));
        let ramps = ramps.map(|(scale, least)| {
            let most = antes[least].cents() as f64 * limits.spread + 1e-6;
            let allowed = &antes[least..antes.partition_point(|it| it.cents() as f64 <= most)];
            let bets = Vec::from_iter(
                bands.iter().map(|&it| best_bet(it, allowed, limits.sit_out, scale)),
            );
            (merit(game(&bands, &bets), bankroll, given.risk), bets)
        });
        let best = ramps.reduce(|best, next| if next.0 > best.0 { next } else { best });
        let (_, bets) = best.ok_or(SimError::NoBets)?;
        Ok(self.price(&bands, &bets, given))
    }

    /// The last player's counts, pooled until the Kelly bet rises with the count.
    fn bands(&self) -> Result<Vec<Band>, SimError> {
        let number = self.players.len() - 1;
        if self.players[number].count.is_none() && self.tally.players[number].len() < 2 {
            return Err(SimError::NoCount(self.players[number].name.clone()));
        }
        let (rounds, parts) = (self.rounds() as f64, tally::parts(&self.rules) as f64);
        let band = |(&from, results): (&i32, &Results)| Band {
            from,
            frequency: results.rounds as f64 / rounds,
            mean: results.flat.sum as f64 / parts / rounds,
            square: results.flat.squares as f64 / parts.powi(2) / rounds,
        };
        let mut bands: Vec<Band> = Vec::new();
        for mut band in self.tally.players[number].iter().rev().map(band) {
            while let Some(&above) = bands.last()
                && (above.kelly() <= band.kelly()
                    || (bands.len() == 1 && above.frequency < LEAST_SHARE))
            {
                band.join(above);
                bands.pop();
            }
            bands.push(band);
        }
        bands.reverse();
        if bands.last().is_some_and(|top| top.mean > 0.0) {
            Ok(bands)
        } else {
            Err(SimError::NoEdge)
        }
    }

    fn price(&self, bands: &[Band], bets: &[Money], given: &Circumstances) -> BestRamp {
        let seats = self.players.last().map_or(1.0, |profile| profile.seats.into());
        let mut steps: Vec<(Band, Money)> = Vec::new();
        for (&band, &bet) in bands.iter().zip(bets) {
            match steps.last_mut() {
                Some((below, same)) if *same == bet => below.join(band),
                _ => steps.push((band, bet)),
            }
        }
        steps[0].0.from = steps.get(1).map_or(0, |(second, _)| second.from - 1);
        let total = |part: fn(Band, f64) -> f64| -> f64 {
            steps.iter().map(|&(band, bet)| part(band, bet.cents() as f64)).sum()
        };
        let game @ Risk { ev, sd } = game(bands, bets);
        let played = total(|band, bet| if bet > 0.0 { band.frequency } else { 0.0 });
        let se = sd / (self.rounds() as f64).sqrt();
        let unit = unit(bets);
        let in_units = |cents: f64| cents / unit.cents() as f64;
        let line = |&(Band { from, frequency, mean, .. }, bet): &(Band, Money)| RampLine {
            count: from,
            bet,
            frequency,
            edge: mean / frequency / seats,
        };
        BestRamp {
            lines: steps.iter().map(line).collect(),
            unit,
            ev: in_units(ev),
            se: in_units(se),
            sd: in_units(sd),
            average_bet: in_units(seats * total(|band, bet| band.frequency * bet) / played),
            n0: game.n0(),
            score: game.score(),
            outlook: Outlook::new(game, se, given),
        }
    }
}

/// The largest share of the least bet that makes every bet a number with two decimals at most. Where
/// that would be too many units for a ramp, it is the least bet.
fn unit(bets: &[Money]) -> Money {
    let cents = || bets.iter().map(|bet| bet.cents()).filter(|&cents| cents > 0);
    let (least, most) = (cents().min().unwrap_or(1), cents().max().unwrap_or(1));
    let shares = (1..=Ramp::MOST_UNITS as i64 * least / most)
        .filter(|parts| least % parts == 0)
        .map(|parts| least / parts);
    let unit = shares.into_iter().find(|unit| cents().all(|bet| 100 * bet % unit == 0));
    Money::from_cents(unit.unwrap_or(least))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_unit_makes_round_figures_but_never_more_than_a_ramp_can_hold() {
        assert_eq!(unit(&[0, 15, 20].map(Money::units)), Money::units(5));
        assert_eq!(unit(&[100_003, 200_000].map(Money::units)), Money::units(100_003));
    }
}
