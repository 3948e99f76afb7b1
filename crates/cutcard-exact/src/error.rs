//! Why a question has no answer.

use cutcard_core::{Card, Rank};

use crate::Composition;

/// Rules, a shoe or a hand that cannot be analysed.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum AnalysisError {
    /// Some order of the cards would run out inside the round.
    #[error("the shoe is too small: it could run out before the round is finished")]
    ShoeTooSmall,
    /// The shoe is larger than [`Composition::MAX_CARDS`].
    #[error("a shoe holds {} cards at most", Composition::MAX_CARDS)]
    ShoeTooLarge,
    /// More cards of this rank were dealt than the shoe held.
    #[error("the shoe has too few cards of rank {0} for this deal")]
    NotInShoe(Rank),
    /// This card was dealt more often than the shoe held it.
    #[error("the shoe has no more of the card {0}")]
    CardNotInShoe(Card),
    /// The hand has fewer than two cards.
    #[error("a hand has at least two cards")]
    TooFewCards,
    /// The hand is over 21.
    #[error("the hand is bust, so it has no moves")]
    Bust,
    /// The hand has more cards than the Charlie of this many.
    #[error("a hand is paid at {0} cards, so it never has more")]
    PastCharlie(u8),
    /// The rules would not have let the hand double so often, taking its last cards to be those
    /// that the doubles drew.
    #[error(
        "these rules would not have let this hand double {}: each double draws one of its last cards",
        match .0 { 1 => "once".to_owned(), times => format!("{times} times") }
    )]
    NotDoubled(u8),
    /// The hand cannot be on a free stake.
    #[error(
        "a free hand comes from a free split: it needs free_splits, two or more hands, and a first card under ten"
    )]
    NotFree,
    /// The seat cannot have that many hands; the rules allow this many.
    #[error("these rules give a seat 1 to {0} hands")]
    HandsOutOfRange(u8),
    /// Every card that could be under the upcard makes a natural, so nobody gets to play.
    #[error("the dealer is sure to have a natural, so the hand is never played")]
    CertainNatural,
    /// The rule with this key changes the game in a way that the analyser does not work out.
    #[error("the analyser does not support the rule {0}")]
    UnsupportedRule(&'static str),
}
