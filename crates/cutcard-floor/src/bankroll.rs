//! A player's money away from the tables.

use cutcard_core::Money;
use cutcard_table::{Error, Profile};

/// What a guest is given, and what a top-up brings them back to.
pub const GRANT: Money = Money::units(1000);
/// A player with less than this in all may take a top-up.
const SHORT: Money = Money::units(100);

/// Whether a player with this much in all may take a top-up.
pub fn is_short(all: Money) -> bool {
    all < SHORT
}

/// What a top-up gives the player, if they may take one.
pub fn top_up(player: &Profile) -> Result<Money, Error> {
    let message = format_args!("a top-up is for those with less than {SHORT} in all");
    let amount = player.can_top_up.then(|| GRANT - player.balance - player.at_tables);
    amount.ok_or_else(|| Error::conflict("not_short", message))
}

/// The balance that is left after a buy-in, if it covers that.
pub fn withdraw(balance: Money, amount: Money) -> Result<Money, Error> {
    let message = format_args!("that takes {amount}, and your balance is {balance}");
    let left = (amount <= balance).then(|| balance - amount);
    left.ok_or_else(|| Error::conflict("insufficient_balance", message))
}
