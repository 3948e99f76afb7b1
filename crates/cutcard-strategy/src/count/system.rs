//! Counting systems: a tag for every card.

use std::fmt;
use std::str::FromStr;

use cutcard_core::Card;
use serde::Serialize;

use crate::PlayerError;
use crate::file::{folded, quote};

/// The largest tag, either way. Thorp's Ultimate count reaches 11.
const LARGEST_TAG: f64 = 20.0;

/// Each built-in system's name and tags, aces first.
const BUILT_IN: [(&str, [f64; 10]); 8] = [
    ("Hi-Lo", [-1., 1., 1., 1., 1., 1., 0., 0., 0., -1.]),
    ("KO", [-1., 1., 1., 1., 1., 1., 1., 0., 0., -1.]),
    ("Hi-Opt I", [0., 0., 1., 1., 1., 1., 0., 0., 0., -1.]),
    ("Hi-Opt II", [0., 1., 1., 2., 2., 1., 1., 0., 0., -2.]),
    ("Omega II", [0., 1., 1., 2., 2., 2., 1., 0., -1., -2.]),
    ("Zen", [-1., 1., 1., 2., 2., 2., 1., 0., 0., -2.]),
    ("Halves", [-1., 0.5, 1., 1., 1.5, 1., 0.5, 0., -0.5, -1.]),
    ("Red 7", [-1., 1., 1., 1., 1., 1., 0., 0., 0., -1.]),
];

/// A card counting system. Its tags are whole numbers of `1 / scale` of a point.
///
/// ```
/// use cutcard_strategy::Count;
///
/// let halves: Count = "halves".parse()?;
/// assert_eq!((halves.tag("5S".parse()?), halves.scale()), (3, 2));
/// assert_eq!("-1,1,1,1,1,1,0,0,0,-1".parse::<Count>()?.tags(), Count::hi_lo().tags());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Count {
    name: &'static str,
    black: [i8; 10],
    red: [i8; 10],
    scale: u8,
}

impl Count {
    /// The most widely used system.
    pub fn hi_lo() -> Count {
        Count::named(BUILT_IN[0])
    }

    /// Hi-Lo, KO, Hi-Opt I and II, Omega II, Zen, Halves and Red 7.
    pub fn built_in() -> impl Iterator<Item = Count> {
        BUILT_IN.into_iter().map(Count::named)
    }

    /// A system of one's own: whole or half points from -20 to 20, aces first and tens last.
    pub fn from_tags(tags: [f64; 10]) -> Result<Count, PlayerError> {
        match tags.iter().find(|tag| tag.abs() > LARGEST_TAG || (*tag * 2.0).fract() != 0.0) {
            Some(&tag) => Err(PlayerError::Tag(tag)),
            None if tags == [0.0; 10] => {
                Err(PlayerError::OutOfRange { key: "some tag", allowed: "other than 0" })
            }
            None => Ok(Count::named(("custom", tags))),
        }
    }

    fn named((name, tags): (&'static str, [f64; 10])) -> Count {
        let scale = if tags.iter().all(|tag| tag.fract() == 0.0) { 1 } else { 2 };
        let black = tags.map(|tag| (tag * f64::from(scale)) as i8);
        let mut red = black;
        red[6] += i8::from(name == "Red 7");
        Count { name, black, red, scale }
    }

    /// The system's usual name, or `custom`.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// How many steps of a [tag](Count::tag) make a point: 2 with half points, else 1.
    pub fn scale(&self) -> i32 {
        self.scale.into()
    }

    /// What a card adds to the running count, in `1 / scale` of a point.
    pub fn tag(&self, card: Card) -> i32 {
        let tags = if card.suit.is_red() { &self.red } else { &self.black };
        tags[usize::from(card.value()) - 1].into()
    }

    /// Each value's tag in points, aces first, averaged over the suits.
    pub fn tags(&self) -> [f64; 10] {
        let sum = |value: usize| f64::from(self.black[value] + self.red[value]);
        std::array::from_fn(|value| sum(value) / f64::from(2 * self.scale))
    }

    /// What a whole deck adds to the running count, in `1 / scale` of a point.
    pub fn imbalance(&self) -> i32 {
        Card::deck().map(|card| self.tag(card)).sum()
    }

    /// Whether a whole deck counts to zero.
    pub fn is_balanced(&self) -> bool {
        self.imbalance() == 0
    }
}

/// Reads a built-in system's name, or ten tags with aces first.
impl FromStr for Count {
    type Err = PlayerError;

    fn from_str(text: &str) -> Result<Count, PlayerError> {
        let name = folded(text).replace('2', "ii").replace('1', "i");
        let name = match name.as_str() {
            "highlow" | "hilow" => "hilo",
            "knockout" => "ko",
            "wonghalves" => "halves",
            "redseven" => "red7",
            "zencount" => "zen",
            other => other,
        };
        if let Some(count) = Count::built_in().find(|count| folded(count.name) == name) {
            return Ok(count);
        }
        let numbers = text.replace('−', "-");
        let numbers = numbers.split([',', ';', ' ', '[', ']']).filter(|part| !part.is_empty());
        let tags = numbers.map(str::parse).collect::<Result<Vec<f64>, _>>().ok();
        let tags = tags.and_then(|tags| tags.try_into().ok());
        Count::from_tags(tags.ok_or_else(|| PlayerError::UnknownCount(quote(text).into()))?)
    }
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name)
    }
}
