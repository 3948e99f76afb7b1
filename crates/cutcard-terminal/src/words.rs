//! How both front ends put things.

use cutcard_core::{Card, Dealer22, Money, Move, Rank, Rules, Suit};
use cutcard_table::text::is_control;
use cutcard_table::{HandView, Listing, View};

/// Someone's text as one line, with nothing that a terminal would obey.
pub(super) fn plain(text: &str) -> String {
    text.replace(is_control, "\u{fffd}")
}

pub(super) fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

pub(super) fn sentence(clause: &str) -> String {
    capitalised(clause) + "."
}

/// "a, b or c".
pub(super) fn listed(items: &[String], last_joint: &str) -> String {
    match items {
        [others @ .., last] if !others.is_empty() => {
            format!("{} {last_joint} {last}", others.join(", "))
        }
        _ => items.concat(),
    }
}

/// An amount without cents where it has none.
pub(super) fn brief(amount: Money) -> String {
    amount.to_string().trim_end_matches(".00").to_owned()
}

pub(super) fn limits(rules: &Rules) -> String {
    format!("{} to {}", brief(rules.min_bet), brief(rules.max_bet))
}

/// A card as it is spoken.
pub(super) fn card(card: Card) -> String {
    let rank = match card.rank {
        Rank::Ace => "ace".to_owned(),
        Rank::Jack => "jack".to_owned(),
        Rank::Queen => "queen".to_owned(),
        Rank::King => "king".to_owned(),
        number => number.value().to_string(),
    };
    let suit = match card.suit {
        Suit::Spades => "spades",
        Suit::Hearts => "hearts",
        Suit::Diamonds => "diamonds",
        Suit::Clubs => "clubs",
    };
    format!("the {rank} of {suit}")
}

pub(super) fn hand_total(hand: &HandView) -> String {
    total(hand.total, hand.soft, hand.natural)
}

pub(super) fn dealer_total(View { dealer, rules, .. }: &View) -> String {
    if dealer.total == 22 && rules.dealer_22 == Dealer22::Push {
        return "22, a push".to_owned();
    }
    total(dealer.total, dealer.soft, dealer.total == 21 && dealer.cards.len() == 2)
}

fn total(total: u8, is_soft: bool, is_natural: bool) -> String {
    match total {
        21 if is_natural => "blackjack".to_owned(),
        22.. => format!("{total}, bust"),
        ..21 if is_soft => format!("soft {total}"),
        _ => total.to_string(),
    }
}

/// What a round came to.
pub(super) fn outcome(net: Money) -> String {
    match net.cents() {
        1.. => format!("You win {net}."),
        0 => "You break even.".to_owned(),
        _ => format!("You lose {}.", -net),
    }
}

/// What a move is called for this hand, where the house would pay for the moves in `free`.
pub(super) fn named(chosen: Move, hand: &HandView, free: &[Move], rules: &Rules) -> String {
    match chosen {
        _ if free.contains(&chosen) => format!("free {chosen}"),
        Move::Double if hand.doubles > 0 && rules.max_doubles > 1 => "redouble".to_owned(),
        Move::Surrender if hand.doubles > 0 && rules.double_rescue => "rescue".to_owned(),
        _ => chosen.to_string(),
    }
}

pub(super) fn room(table: &Listing) -> String {
    match table.free_seats.len() + table.bot_seats.len() {
        0 => "full".to_owned(),
        1 => "1 seat free".to_owned(),
        seats => format!("{seats} seats free"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_from_a_server_cannot_command_the_terminal() {
        assert_eq!(plain("A\x1b[2J\n\u{9b}\u{202e}é"), "A\u{fffd}[2J\u{fffd}\u{fffd}\u{fffd}é");
    }
}
