//! Why the chart says what it does, for a learner to remember it by.

use cutcard_core::{Bonus, Dealer22, Move, Rules};
use cutcard_strategy::{Entry, Reach, Situation};

/// The reason for the move that `entry` gives, where the dealer busts and pays with the chance `bust`.
pub(super) fn why(
    play: Move,
    situation: Situation,
    entry: Entry,
    bust: f64,
    rules: &Rules,
) -> String {
    let past = if rules.dealer_22 == Dealer22::Push { " past 22" } else { "" };
    let busts = format!("busts{past} {:.0}% of the time", 100.0 * bust);
    let exception = entry.exception(situation);
    if exception == Some(Move::Double) && rules.charlie > 0 {
        format!(
            "You hold {} cards, and {} that do not bust win every stake at once.",
            situation.cards, rules.charlie
        )
    } else if situation.doubles > 0 {
        after_doubling(play, situation, &busts)
    } else if exception == Some(Move::Hit) {
        for_a_bonus(situation, entry, rules)
    } else {
        by_the_game(play, situation, &busts, rules)
            .unwrap_or_else(|| in_any_game(play, situation, &busts))
    }
}

fn after_doubling(play: Move, situation: Situation, busts: &str) -> String {
    let Situation { total, can_double, can_surrender, .. } = situation;
    match play {
        Move::Double => {
            format!("Only another double buys a card, and {total} gains enough by one.")
        }
        Move::Surrender if total < 17 => format!(
            "The dealer {busts}, so standing loses more than the half stake that you give up."
        ),
        Move::Surrender => "Standing loses more than the half stake that you give up.".into(),
        _ if can_surrender && total < 17 => format!(
            "The dealer {busts}, so standing loses less than the half stake that a rescue costs."
        ),
        _ if can_double => "Another card is not worth twice the stake.".into(),
        _ => "Standing does better than giving up half of the stake.".into(),
    }
}

/// Why a hand hits where others of its total do not.
fn for_a_bonus(situation: Situation, entry: Entry, rules: &Rules) -> String {
    let Situation { cards, reach, pair, .. } = situation;
    let pays = |bonus: Bonus| bonus.odds().to_string().replace(':', " to ");
    let doubles = entry.cell.choose(situation.can_double, false, rules.das) == Move::Double;
    let lost = if doubles { " A double would give that up." } else { "" };
    match (reach, rules.charlie.checked_sub(cards)) {
        (Some(reach), _) => {
            let (suit, bonus) = match reach {
                Reach::Mixed => ("", Bonus::Mixed),
                Reach::Suited => (" in the same suit", Bonus::Suited),
                Reach::Spades => (" in spades", Bonus::Spades),
            };
            let hand = match (pair, situation.total) {
                (Some(_), _) => "7-7-7",
                // Two 7s that may not be split are a hard 14.
                (None, 14) => "a three-card bonus",
                (None, _) => "6-7-8",
            };
            format!("The right card makes {hand}{suit}, which pays {}.", pays(bonus))
        }
        (_, Some(1)) => "Any card that does not bust makes a Charlie, which wins at once.".into(),
        _ if rules.bonus_21 => {
            let (of, bonus) = match cards {
                ..=4 => ("five", Bonus::FiveCards),
                5 => ("six", Bonus::SixCards),
                _ => ("seven or more", Bonus::SevenCards),
            };
            format!("You hold {cards} cards, and a 21 of {of} pays {}.{lost}", pays(bonus))
        }
        (_, Some(_)) => {
            format!(
                "You hold {cards} cards, and {} that do not bust win at once.{lost}",
                rules.charlie
            )
        }
        _ => "Your chart hits this total with so many cards.".into(),
    }
}

/// The reason, where it lies in free stakes or in the missing 10s.
fn by_the_game(play: Move, situation: Situation, busts: &str, rules: &Rules) -> Option<String> {
    let Situation { total, soft, upcard, free, .. } = situation;
    let is_stiff = !soft && total >= 12;
    Some(match play {
        Move::Double if situation.is_free(play, rules) => {
            "The house puts up the stake, so a win pays twice and a loss costs no more.".into()
        }
        Move::Split if situation.is_free(play, rules) => {
            "The house stakes the second hand, which can win and cannot lose.".into()
        }
        Move::Hit if free && total >= 17 => {
            "A free hand gains nothing by a push and loses nothing by a bust, so play to win."
                .into()
        }
        Move::Hit if rules.spanish_decks && is_stiff && (2..=6).contains(&upcard) => format!(
            "With no 10s, fewer cards bust you, and the dealer {busts}: too seldom to wait for."
        ),
        _ => return None,
    })
}

fn in_any_game(play: Move, situation: Situation, busts: &str) -> String {
    let Situation { total, soft, pair, upcard, .. } = situation;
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
