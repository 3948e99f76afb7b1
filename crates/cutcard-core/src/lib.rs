//! A blackjack engine: cards, money, rules, the shoe, the round and its settlement.
//!
//! A [`Table`] is a state machine. A [`Command`] goes in, and [`Event`]s or a [`Refusal`] come
//! out. The table and its events hold only what everyone can see; the shoe and the hole card stay
//! with the [`Dealer`]. There is no I/O, clock or thread here.
//!
//! [`Game`] puts the two together and shuffles when the cut card comes out:
//!
//! ```
//! use cutcard_core::{Action, Command, Game, Money, Question, Rules, Seat, ShuffleKey, Wager};
//!
//! let mut game = Game::new(Rules::default(), ShuffleKey::from(7));
//! let seat = Seat::FIRST;
//! game.execute(Command::Sit { seat, chips: Money::units(100) })?;
//! game.execute(Command::Bet { seat, wager: Wager::ante(Money::units(10)) })?;
//! game.execute(Command::Deal)?;
//!
//! // Play as the dealer does, and pass up every offer.
//! while let Some(question) = game.table().question(seat) {
//!     let action = match (question, game.table().active_hand(seat)) {
//!         (Question::Play, Some(hand)) if hand.total() < 17 => Action::Hit,
//!         (Question::Play, _) => Action::Stand,
//!         _ => Action::Decline,
//!     };
//!     for event in game.execute(Command::Act { seat, action })? {
//!         println!("{event}");
//!     }
//! }
//! assert!(!game.table().phase().in_round());
//! # Ok::<(), cutcard_core::Refusal>(())
//! ```

mod action;
mod bonus;
mod card;
mod chips;
mod command;
mod dealer;
mod deck;
mod event;
mod game;
mod hand;
mod money;
mod phase;
mod plain;
mod refusal;
mod rules;
#[cfg(feature = "openapi")]
mod schemas;
mod seat;
mod settlement;
mod shoe;
mod side_bets;
mod table;
mod text;
mod wager;

pub use action::{Action, Move, Question};
pub use bonus::Bonus;
pub use card::{Card, ParseCardError, Rank, Suit};
pub use chips::Chips;
pub use command::Command;
pub use dealer::{Dealer, Mismatch};
pub use deck::Deck;
pub use event::{Event, EventSink};
pub use game::{Game, NotAGame};
pub use hand::Hand;
pub use money::{Money, ParseMoneyError, Ratio};
pub use phase::Phase;
pub use plain::in_plain_words;
pub use refusal::Refusal;
pub use rules::{
    Dealer22, Doubling, HoleCard, NaturalTakes, OddsKey, Preset, Rule, RuleFault, RuleFaults,
    Rules, RulesDraft, Section, Shuffle, Soft17, Splitting, Surrender,
};
pub use seat::{NoSuchSeat, Seat};
pub use settlement::{BetKind, Outcome, Reason, Settlement};
pub use shoe::{CardSource, Shoe, ShuffleKey, Stacked};
pub use side_bets::{Definition, Line, LooksAt, Odds, Shown, SideBet, WinningLine};
pub use table::{PlayedHand, Spot, Table};
pub use wager::{SideStakes, Wager};
