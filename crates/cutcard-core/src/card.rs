//! Playing cards.

use std::str::FromStr;

use derive_more::Display;

use crate::text::{quoted, serde_as_text};

/// A card's rank, ace first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Display)]
#[expect(missing_docs, reason = "the names say it all")]
#[display("{}", self.symbol())]
pub enum Rank {
    Ace = 1,
    Two,
    Three,
    Four,
    Five,
    Six,
    Seven,
    Eight,
    Nine,
    Ten,
    Jack,
    Queen,
    King,
}

impl Rank {
    /// Every rank, from ace to king.
    pub const ALL: [Rank; 13] = {
        use Rank::*;
        [Ace, Two, Three, Four, Five, Six, Seven, Eight, Nine, Ten, Jack, Queen, King]
    };

    /// What the rank counts in a hard total: 1 for an ace, 10 for a face.
    pub const fn value(self) -> u8 {
        if (self as u8) < 10 { self as u8 } else { 10 }
    }

    /// The rank's one character: `A`, `2` to `9`, `T`, `J`, `Q` or `K`.
    pub const fn symbol(self) -> char {
        b"A23456789TJQK"[self as usize - 1] as char
    }
}

/// A card's suit.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Suit {
    Spades,
    Hearts,
    Diamonds,
    Clubs,
}

impl Suit {
    /// Every suit, in the order of a new deck.
    pub const ALL: [Suit; 4] = [Suit::Spades, Suit::Hearts, Suit::Diamonds, Suit::Clubs];

    /// Whether this is hearts or diamonds.
    pub const fn is_red(self) -> bool {
        matches!(self, Suit::Hearts | Suit::Diamonds)
    }

    /// The suit's initial: `S`, `H`, `D` or `C`.
    pub const fn letter(self) -> char {
        ['S', 'H', 'D', 'C'][self as usize]
    }

    /// The suit's pip: `♠`, `♥`, `♦` or `♣`.
    pub const fn pip(self) -> char {
        ['♠', '♥', '♦', '♣'][self as usize]
    }

    fn from_char(mark: char) -> Option<Suit> {
        let outline = |suit: Suit| ['♤', '♡', '♢', '♧'][suit as usize];
        let mark = mark.to_ascii_uppercase();
        Suit::ALL
            .into_iter()
            .find(|&suit| [suit.letter(), suit.pip(), outline(suit)].contains(&mark))
    }
}

/// A playing card, written rank then suit.
///
/// ```
/// use cutcard_core::{Card, Rank, Suit};
///
/// let ten: Card = "10♦".parse()?;
/// assert_eq!(ten, Card::new(Rank::Ten, Suit::Diamonds));
/// assert_eq!(ten.to_string(), "TD");
/// # Ok::<(), cutcard_core::ParseCardError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Display, derive_more::Debug)]
#[display("{rank}{}", suit.letter())]
#[debug("{self}")]
pub struct Card {
    /// The card's rank.
    pub rank: Rank,
    /// The card's suit.
    pub suit: Suit,
}

impl Card {
    /// The card of this rank and suit.
    pub const fn new(rank: Rank, suit: Suit) -> Card {
        Card { rank, suit }
    }

    /// What the card counts in a hard total: 1 for an ace, 10 for a face.
    pub const fn value(self) -> u8 {
        self.rank.value()
    }

    /// Reads cards that are set apart by spaces or commas. A bare rank is taken as a spade.
    pub fn parse_many(text: &str) -> Result<Vec<Card>, ParseCardError> {
        words(text)
            .map(|word| {
                word.parse().or_else(|_| word.parse().map(|rank| Card::new(rank, Suit::Spades)))
            })
            .collect()
    }

    /// The same where suits matter, so that a bare rank is refused.
    pub fn parse_suited(text: &str) -> Result<Vec<Card>, ParseCardError> {
        words(text).map(str::parse).collect()
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|mark: char| mark.is_whitespace() || mark == ',').filter(|word| !word.is_empty())
}

/// Text that is not a card.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error(
    "{0} is not a card: write a rank (A, 2 to 10, T, J, Q, K) and a suit (S, H, D, C), as in AS"
)]
pub struct ParseCardError(String);

impl FromStr for Rank {
    type Err = ParseCardError;

    fn from_str(text: &str) -> Result<Rank, ParseCardError> {
        let found = match text.trim().as_bytes() {
            b"10" => Some(Rank::Ten),
            [symbol] => {
                let symbol = char::from(symbol.to_ascii_uppercase());
                Rank::ALL.into_iter().find(|rank| rank.symbol() == symbol)
            }
            _ => None,
        };
        found.ok_or_else(|| ParseCardError(quoted(text)))
    }
}

impl FromStr for Card {
    type Err = ParseCardError;

    fn from_str(text: &str) -> Result<Card, ParseCardError> {
        // Phones follow a pip with a selector that draws it as an emoji.
        let mut marks = text.trim().trim_end_matches(['\u{fe0e}', '\u{fe0f}']).chars();
        match (marks.next_back().and_then(Suit::from_char), marks.as_str().parse()) {
            (Some(suit), Ok(rank)) => Ok(Card::new(rank, suit)),
            _ => Err(ParseCardError(quoted(text))),
        }
    }
}

serde_as_text!(Card);
serde_as_text!(Rank);
