//! Why the chart says what it does, for a learner to remember it by.

use cutcard_core::Move;
use cutcard_strategy::{Row, Situation};

/// The reason for a move, where the dealer busts with the chance `bust`.
pub(super) fn why(play: Move, situation: Situation, bust: f64) -> String {
    let Situation { total, soft, pair, upcard, .. } = situation;
    let busts = format!("busts {:.0}% of the time", 100.0 * bust);
    let is_weak = (2..=6).contains(&upcard);
    match (play, pair) {
        (Move::Surrender, _) => {
            "Played on, it loses more than the half bet that you give up.".into()
        }
        (Move::Split, Some(1)) => {
            "Each ace starts a hand at 11, far better than one hand of 12.".into()
        }
        (Move::Split, Some(8)) => {
            "Sixteen is the worst total there is, and 8 is a fair start.".into()
        }
        (Move::Split, _) if is_weak => format!("The dealer {busts}, so make two hands of it."),
        (Move::Split, _) => format!("Two fresh starts do better here than one hand of {total}."),
        (Move::Double, _) if is_weak => {
            format!("One card cannot bust you, and the dealer {busts}.")
        }
        (Move::Double, _) => {
            format!("One card on {total} is likely to put you ahead, so raise the bet.")
        }
        (Move::Stand, Some(9 | 10)) => format!("A total of {total} is too good to break up."),
        (Move::Stand, _) if soft => {
            format!("Another card would spoil {total} more than it would help.")
        }
        (Move::Stand, _) if total >= 17 => format!("Most cards would bust {total}."),
        (Move::Stand, _) => format!("The dealer {busts}, so do not risk busting first."),
        _ if soft && total >= 18 => "It is behind here, and one card cannot bust you.".into(),
        _ if soft => "One card cannot bust a soft hand, and it needs to improve.".into(),
        _ if total <= 11 => "No card can bust you, so take one.".into(),
        _ if total == 12 && is_weak => {
            format!("Only a ten busts 12, and the dealer {busts}: too seldom to wait for.")
        }
        _ => format!("Standing wins only if the dealer busts, and this dealer {busts}."),
    }
}

/// What holds for most of a row's part of the chart, in most games.
pub(super) fn rule_of_thumb(row: Row) -> &'static str {
    match row {
        Row::Hard(..=11) => {
            "Never stand on 11 or less. As a rule, double 10 or 11 when it is more than the upcard, and 9 against 3 to 6."
        }
        Row::Hard(12..=16) => {
            "As a rule, 12 to 16 stands against 2 to 6 and hits against 7 or more. 12 is bolder, and the worst 15s and 16s surrender."
        }
        Row::Hard(_) => "A hard 17 or more never takes a card.",
        Row::Soft(_) => {
            "As a rule, hit soft 17 or less and stand on soft 19. Double against the weakest upcards. Soft 18 hits against 9, 10 or an ace."
        }
        Row::Pair(_) => {
            "As a rule, split aces and 8s, and never 5s or 10s. Split the others against a weak upcard."
        }
    }
}
