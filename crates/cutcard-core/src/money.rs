//! Money in whole cents, and the ratios at which it is paid.

use std::fmt::{self, Write};
use std::iter::Sum;
use std::num::Saturating;
use std::ops::{Add, Mul};
use std::str::FromStr;

use arrayvec::ArrayString;
use derive_more::{Add, AddAssign, Debug, Display, Neg, Sub, SubAssign};
use serde::de::{self, Deserialize, Deserializer, Visitor};
use serde::{Serialize, Serializer};

use crate::text::{quoted, serde_as_text};

/// An amount in whole cents. It reads from a whole number or a decimal string, never from a
/// float, and is written with two decimals.
///
/// ```
/// use cutcard_core::Money;
///
/// let stake: Money = "12.5".parse()?;
/// assert_eq!((stake * 2 - Money::units(30)).to_string(), "-5.00");
/// assert!("0.125".parse::<Money>().is_err());
/// # Ok::<(), cutcard_core::ParseMoneyError>(())
/// ```
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[debug("{self}")]
// Arithmetic saturates, so that a forged record is a mismatch rather than a panic.
#[derive(Add, AddAssign, Sub, SubAssign, Neg)]
pub struct Money(Saturating<i64>);

impl Money {
    /// No money.
    pub const ZERO: Money = Money::from_cents(0);

    /// The largest amount that is read from text. Thousands of them add up without overflow.
    pub const LIMIT: Money = Money::units(10_000_000_000_000);

    /// This many cents.
    pub const fn from_cents(cents: i64) -> Money {
        Money(Saturating(cents))
    }

    /// This many whole currency units.
    pub const fn units(units: i64) -> Money {
        Money::from_cents(units.saturating_mul(100))
    }

    /// The amount in cents.
    pub const fn cents(self) -> i64 {
        self.0.0
    }

    /// Whether there is no money at all.
    pub const fn is_zero(&self) -> bool {
        self.cents() == 0
    }

    /// Half the amount. Valid rules make every halved stake a whole number of cents.
    pub const fn half(self) -> Money {
        Money::from_cents(self.cents() / 2)
    }

    pub(crate) fn is_multiple_of(self, step: Money) -> bool {
        self.cents().checked_rem(step.cents()) == Some(0)
    }

    pub(crate) fn floored_to(self, step: Money) -> Money {
        Money::from_cents(self.cents() - self.cents().checked_rem(step.cents()).unwrap_or(0))
    }
}

impl Mul<i64> for Money {
    type Output = Money;
    fn mul(self, times: i64) -> Money {
        Money(self.0 * Saturating(times))
    }
}

impl Sum for Money {
    fn sum<I: Iterator<Item = Money>>(amounts: I) -> Money {
        amounts.fold(Money::ZERO, Add::add)
    }
}

/// Text that is not an amount of money.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{text} {fault}")]
pub struct ParseMoneyError {
    text: String,
    fault: &'static str,
}

impl FromStr for Money {
    type Err = ParseMoneyError;

    fn from_str(text: &str) -> Result<Money, ParseMoneyError> {
        let refuse = |fault| ParseMoneyError { text: quoted(text), fault };
        let signed = text.trim();
        let digits = signed.strip_prefix(['-', '+']).unwrap_or(signed);
        let (whole, decimals) = digits.split_once('.').unwrap_or((digits, ""));
        if digits.contains(',') {
            return Err(refuse(
                "has a comma, which could mark thousands or cents: write 1000 or 2.50",
            ));
        }
        let is_digits = |part: &str| part.bytes().all(|byte| byte.is_ascii_digit());
        if !is_digits(whole) || !is_digits(decimals) || whole.len() + decimals.len() == 0 {
            return Err(refuse("is not an amount of money, such as 10 or 2.50"));
        }
        if decimals.len() > 2 {
            return Err(refuse("has more than two decimals, and money is whole cents"));
        }
        match format!("{whole}{decimals:0<2}").parse().map(Money::from_cents) {
            Ok(amount) if amount <= Money::LIMIT => {
                Ok(if signed.starts_with('-') { -amount } else { amount })
            }
            _ => Err(refuse("is more than the limit of 10 trillion")),
        }
    }
}

impl fmt::Display for Money {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let cents = self.cents().unsigned_abs();
        // Room for the 19 digits of the most cents, and the point.
        let mut text = ArrayString::<20>::new();
        write!(text, "{}.{:02}", cents / 100, cents % 100)?;
        f.pad_integral(self.cents() >= 0, "", &text)
    }
}

impl Serialize for Money {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Money {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Money, D::Error> {
        deserializer.deserialize_any(Amount)
    }
}

struct Amount;

impl Visitor<'_> for Amount {
    type Value = Money;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a whole number, or a decimal in quotes such as \"2.50\"")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Money, E> {
        text.parse().map_err(E::custom)
    }

    fn visit_i64<E: de::Error>(self, units: i64) -> Result<Money, E> {
        self.visit_str(&units.to_string())
    }

    fn visit_u64<E: de::Error>(self, units: u64) -> Result<Money, E> {
        self.visit_str(&units.to_string())
    }

    /// Many programs write a whole number as `10.0`. Past 2^53 it may not be the one that was meant.
    fn visit_f64<E: de::Error>(self, units: f64) -> Result<Money, E> {
        if units.fract() == 0.0 && units.abs() < 9e15 {
            self.visit_i64(units as i64)
        } else {
            Err(E::invalid_type(de::Unexpected::Float(units), &self))
        }
    }
}

/// A payout ratio in lowest terms, such as `3:2`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Display)]
#[display("{wins}:{per}")]
pub struct Ratio {
    wins: u16,
    per: u16,
}

impl Ratio {
    /// What a natural pays in a good game.
    pub const THREE_TO_TWO: Ratio = Ratio { wins: 3, per: 2 };

    /// What a natural pays in a bad one.
    pub const SIX_TO_FIVE: Ratio = Ratio { wins: 6, per: 5 };

    pub(crate) const fn to_one(wins: u16) -> Ratio {
        Ratio { wins, per: 1 }
    }

    /// The ratio that wins `wins` for every `per` staked. Both are from 1 to 100.
    pub fn new(wins: u16, per: u16) -> Option<Ratio> {
        Ratio::up_to(100, wins, per)
    }

    fn up_to(most: u16, wins: u16, per: u16) -> Option<Ratio> {
        let common = u16::try_from(gcd(wins.into(), per.into())).ok()?;
        let in_range = (1..=most).contains(&wins) && (1..=most).contains(&per);
        in_range.then(|| Ratio { wins: wins / common, per: per / common })
    }

    /// Reads two numbers from 1 to `most`.
    pub(crate) fn read(text: &str, most: u16) -> Option<Ratio> {
        let lower = text.to_lowercase();
        let (wins, per) = lower.split_once([':', '/']).or_else(|| lower.split_once("to"))?;
        Ratio::up_to(most, wins.trim().parse().ok()?, per.trim().parse().ok()?)
    }

    /// The 3 of `3:2`.
    pub const fn wins(self) -> u16 {
        self.wins
    }

    /// The 2 of `3:2`.
    pub const fn per(self) -> u16 {
        self.per
    }

    /// The ratio as a number, for working out odds.
    pub fn to_f64(self) -> f64 {
        f64::from(self.wins) / f64::from(self.per)
    }

    /// What `stake` wins. Valid rules make that a whole number of cents for every legal stake.
    pub fn of(self, stake: Money) -> Money {
        Money::from_cents((stake * self.wins.into()).cents() / i64::from(self.per))
    }
}

impl FromStr for Ratio {
    type Err = ParseMoneyError;

    fn from_str(text: &str) -> Result<Ratio, ParseMoneyError> {
        Ratio::read(text, 100).ok_or_else(|| ParseMoneyError {
            text: quoted(text),
            fault: "is not a ratio of two numbers from 1 to 100, such as 3:2",
        })
    }
}

serde_as_text!(Ratio);

pub(crate) fn gcd(a: i64, b: i64) -> i64 {
    if b == 0 { a } else { gcd(b, a % b) }
}
