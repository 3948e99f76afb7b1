//! What a seat stakes before the deal.

use std::collections::BTreeMap;
use std::fmt;

use serde::de::{self, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::money::Money;
use crate::refusal::Refusal;
use crate::rules::Rules;
use crate::settlement::BetKind;
use crate::side_bets::SideBet;

/// An ante and its side bets.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Wager {
    /// The main bet.
    pub ante: Money,
    /// The side bets.
    #[serde(flatten)]
    pub side: SideStakes,
}

impl Wager {
    /// An ante alone.
    pub fn ante(ante: Money) -> Wager {
        Wager { ante, ..Wager::default() }
    }

    /// All the stakes together.
    #[inline]
    pub fn total(self) -> Money {
        self.ante + self.side.iter().map(|(_, stake)| stake).sum()
    }

    /// The stakes in words, with side bets named as these rules name them.
    pub fn told(self, rules: &Rules) -> String {
        let on = |(bet, stake)| format!(", {stake} on {}", rules.name_of(BetKind::Side(bet)));
        self.ante.to_string() + &String::from_iter(self.side.iter().map(on))
    }

    /// Checks that `rules` offer these bets, within their limits and in their chips.
    #[inline]
    pub fn check(self, rules: &Rules) -> Result<(), Refusal> {
        check_stake(rules, BetKind::Ante, self.ante, rules.min_bet, rules.max_bet)?;
        self.side.iter().try_for_each(|(bet, stake)| {
            let kind = BetKind::Side(bet);
            rules.side_bets.get(&bet).ok_or(Refusal::BetNotOffered(kind))?;
            check_stake(rules, kind, stake, rules.min_side_bet, rules.max_side_bet)
        })
    }
}

impl fmt::Display for Wager {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.told(Rules::usual()))
    }
}

/// The stake on each side bet that is made. In JSON each is a field, named by the bet's key.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct SideStakes {
    /// In order, and then `None`. The stakes are kept apart, as padding would double an event's size.
    bets: [Option<SideBet>; SideBet::MOST],
    stakes: [Money; SideBet::MOST],
}

impl SideStakes {
    /// These stakes. A later one replaces an earlier on the same bet, and one of zero is no bet.
    pub fn new(stakes: impl IntoIterator<Item = (SideBet, Money)>) -> Result<SideStakes, Refusal> {
        let mut side = SideStakes::default();
        let made = BTreeMap::from_iter(stakes).into_iter().filter(|(_, stake)| !stake.is_zero());
        for (place, (bet, stake)) in made.enumerate() {
            *side.bets.get_mut(place).ok_or(Refusal::TooManySideBets)? = Some(bet);
            side.stakes[place] = stake;
        }
        Ok(side)
    }

    /// These stakes, with another on one bet.
    pub fn with(self, bet: SideBet, stake: Money) -> Result<SideStakes, Refusal> {
        SideStakes::new(self.iter().chain([(bet, stake)]))
    }

    /// The stake on a bet, which is zero if it is not made.
    pub fn on(self, bet: SideBet) -> Money {
        self.iter().filter(|&(made, _)| made == bet).map(|(_, stake)| stake).sum()
    }

    /// A key here that is no side bet: not a built-in one, and not one that the rules define.
    pub fn unknown_to(&self, rules: &Rules) -> Option<SideBet> {
        let mut keys = self.iter().map(|(bet, _)| bet);
        keys.find(|bet| bet.usual().is_none() && !rules.side_bets.contains_key(bet))
    }

    /// The bets that are made, the built-in ones first.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = (SideBet, Money)> {
        self.bets.iter().zip(&self.stakes).map_while(|(bet, stake)| Some(((*bet)?, *stake)))
    }
}

impl Serialize for SideStakes {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.iter())
    }
}

/// Where it is flattened, it takes every field that is left. Only the rules can tell whether one is
/// a side bet, so ask [`SideStakes::unknown_to`] next.
impl<'de> Deserialize<'de> for SideStakes {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<SideStakes, D::Error> {
        deserializer.deserialize_map(SideStakes::default())
    }
}

impl<'de> Visitor<'de> for SideStakes {
    type Value = SideStakes;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("stakes on side bets")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<SideStakes, A::Error> {
        while let Some(field) = map.next_key::<String>()? {
            let unknown = || de::Error::unknown_field(&field, &["a side bet's key"]);
            let bet: SideBet = field.parse().map_err(|_| unknown())?;
            let stake = map.next_value::<Option<Money>>().map_err(|cause| match bet.usual() {
                Some(_) => cause,
                None => {
                    de::Error::custom(format!("unknown field `{bet}`, or as a side bet: {cause}"))
                }
            })?;
            self = self.with(bet, stake.unwrap_or_default()).map_err(de::Error::custom)?;
        }
        Ok(self)
    }
}

/// Checks that a stake is within its limits and can be put down in the table's chips.
pub(crate) fn check_stake(
    rules: &Rules,
    bet: BetKind,
    stake: Money,
    min: Money,
    max: Money,
) -> Result<(), Refusal> {
    if !(min..=max).contains(&stake) {
        Err(Refusal::OutsideLimits { bet, stake, min, max })
    } else if !rules.chips.can_pay(stake) {
        Err(Refusal::NotInChips(stake))
    } else {
        Ok(())
    }
}
