//! What a table can be told to do.

use crate::action::Action;
use crate::money::Money;
use crate::rules::Rules;
use crate::seat::Seat;
use crate::wager::Wager;

/// An order to a [`Table`](crate::Table).
#[derive(Debug, Clone, PartialEq)]
#[expect(missing_docs, reason = "each variant's line covers its fields")]
pub enum Command {
    /// Take a free seat with these chips, at any time.
    Sit { seat: Seat, chips: Money },
    /// Bring more chips to a seat, at any time.
    AddChips { seat: Seat, chips: Money },
    /// Give up a seat that is not in a round, taking its chips and any undealt wager.
    Leave { seat: Seat },
    /// Set the seat's stakes for the next round, in place of any that it had.
    Bet { seat: Seat, wager: Wager },
    /// Take the seat's stakes back.
    ClearBet { seat: Seat },
    /// Have this seat be dealt to first and play first, from the next round on.
    MoveButton { seat: Seat },
    /// Start a round, and play up to the first question.
    Deal,
    /// Answer the seat's question, and play up to the next.
    Act { seat: Seat, action: Action },
    /// Call off the round. Settled bets stand, and every open stake goes back.
    Void,
    /// Play by other rules from the next round. Undealt wagers go back.
    ChangeRules(Rules),
}
