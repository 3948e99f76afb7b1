//! What a side bet's line pays.

use derive_more::Deref;
use serde::de::{Deserialize, Deserializer, Error};
use serde::{Serialize, Serializer};
use serde_json::Value;

use crate::money::Ratio;
use crate::text::typed;

/// A ratio of numbers up to 10,000. It is written as a whole number, or else as `"5:2"`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deref)]
pub struct Odds(Ratio);

impl Odds {
    const LONGEST: u16 = 10_000;

    pub(crate) const fn to_one(wins: u16) -> Odds {
        Odds(Ratio::to_one(wins))
    }

    pub(crate) fn read(value: &Value) -> Result<Odds, String> {
        let text = typed(value);
        let ratio = Ratio::read(&text, Odds::LONGEST);
        let ratio = ratio.or_else(|| Ratio::read(&format!("{text}:1"), Odds::LONGEST));
        ratio.map(Odds).ok_or_else(|| match text.parse::<i64>() {
            Ok(odds) => format!("must be from 1 to {}, not {odds}", Odds::LONGEST),
            Err(_) => crate::text::expected("whole odds or a ratio such as 5:2", value),
        })
    }
}

impl Serialize for Odds {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.per() == 1 {
            self.wins().serialize(serializer)
        } else {
            self.0.serialize(serializer)
        }
    }
}

impl<'de> Deserialize<'de> for Odds {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Odds, D::Error> {
        Odds::read(&Value::deserialize(deserializer)?).map_err(Error::custom)
    }
}
