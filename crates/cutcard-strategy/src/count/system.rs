//! Counting systems: a tag for every card.

use std::fmt;
use std::str::FromStr;

use cutcard_core::{Card, Deck};
use serde::Serialize;

use crate::chart::read::label;
use crate::text::{folded, quote};
use crate::{PlayerError, value_symbol};

/// The largest tag, either way. Thorp's Ultimate count reaches 11.
const LARGEST_TAG: f64 = 20.0;

const CUSTOM: &str = "custom";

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
            None => Ok(Count::named((CUSTOM, tags))),
        }
    }

    /// A system from a list that someone wrote, who may have started it at the 2.
    pub(crate) fn from_list(tags: [f64; 10]) -> Result<Count, PlayerError> {
        let (as_read, mut turned) = (Count::from_tags(tags)?, tags);
        turned.rotate_right(1);
        let other = Count::from_tags(turned)?;
        let (likeness, others) = (as_read.likeness(), other.likeness());
        let only_balances = other.is_balanced() && !as_read.is_balanced();
        if (others > 0.75 && others > likeness + 0.1)
            || (only_balances && likeness < 0.75 && others > 0.5)
        {
            return Err(PlayerError::TagOrder(other.tags_by_card()));
        }
        Ok(as_read)
    }

    /// A system from the tags of cards, or of ranges such as `2-6`. Cards that are not named count 0.
    pub(crate) fn from_cards<'a>(
        written: impl IntoIterator<Item = (&'a str, f64)>,
    ) -> Result<Count, PlayerError> {
        let mut tags = [None; 10];
        for (name, tag) in written {
            for value in label::upcards(name).ok_or(PlayerError::UnknownCard(quote(name)))? {
                if tags[usize::from(value) - 1].replace(tag).is_some_and(|earlier| earlier != tag) {
                    return Err(PlayerError::TagTwice(value_symbol(value)));
                }
            }
        }
        Count::from_tags(tags.map(Option::unwrap_or_default))
    }

    /// How closely the tags follow Halves', either way up. Those follow each card's worth to a bet.
    fn likeness(&self) -> f64 {
        let over_a_deck = |a: [f64; 10], b: [f64; 10]| -> f64 {
            Deck::STANDARD
                .cards()
                .map(|card| usize::from(card.value()) - 1)
                .map(|at| a[at] * b[at])
                .sum()
        };
        let mean = over_a_deck(self.tags(), [1.0; 10]) / f64::from(Deck::STANDARD.size());
        let (own, halves) = (self.tags().map(|tag| tag - mean), BUILT_IN[6].1);
        over_a_deck(own, halves).abs()
            / (over_a_deck(own, own) * over_a_deck(halves, halves)).sqrt()
    }

    /// Each card with its tag, such as `A=-1 2=1 …`, which also reads as a count.
    pub fn tags_by_card(&self) -> String {
        let tags =
            (1..).zip(self.tags()).map(|(value, tag)| format!("{}={tag}", value_symbol(value)));
        Vec::from_iter(tags).join(" ")
    }

    /// Whether it is someone's own, and has no name.
    pub fn is_custom(&self) -> bool {
        self.name == CUSTOM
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
    #[inline]
    pub fn scale(&self) -> i32 {
        self.scale.into()
    }

    /// What a card adds to the running count, in `1 / scale` of a point.
    #[inline]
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
    pub fn imbalance(&self, deck: Deck) -> i32 {
        deck.cards().map(|card| self.tag(card)).sum()
    }

    /// Whether an ordinary deck counts to zero.
    pub fn is_balanced(&self) -> bool {
        self.imbalance(Deck::STANDARD) == 0
    }
}

/// Reads a built-in system's name, ten tags with aces first, or tags by card such as `2-6=1 T=-1`.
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
        let unknown = || PlayerError::UnknownCount(quote(text));
        let text =
            Vec::from_iter(text.split(['=', ':']).map(str::trim)).join("=").replace('−', "-");
        let parts = text.split(|c: char| c.is_whitespace() || ",;[]{}".contains(c));
        let parts = parts.filter(|part| !part.is_empty());
        if text.contains('=') {
            let tags = parts.map(|it| {
                it.split_once('=').and_then(|(card, tag)| Some((card, tag.parse().ok()?)))
            });
            return Count::from_cards(tags.collect::<Option<Vec<_>>>().ok_or_else(unknown)?);
        }
        let tags = parts.map(str::parse).collect::<Result<Vec<f64>, _>>().ok();
        Count::from_list(tags.and_then(|tags| tags.try_into().ok()).ok_or_else(unknown)?)
    }
}

/// The name, or for someone's own system, the tags as they were read.
impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_custom() { f.pad(&self.tags_by_card()) } else { f.pad(self.name) }
    }
}
