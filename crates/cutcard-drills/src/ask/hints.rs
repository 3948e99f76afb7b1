//! Rules of thumb, for a learner who asks to be reminded.

use cutcard_core::{Dealer22, Rules};
use cutcard_strategy::{Row, Section};

/// What holds for most of a row's part of the chart, in this game.
pub(super) fn rule_of_thumb(section: Section, row: Row, rules: &Rules) -> String {
    let (is_pair, is_low) =
        (matches!(row, Row::Pair(_)), matches!(row.as_total(), Row::Hard(..=11)));
    let is_doubled = section == Section::Doubled;
    let is_blackjack = !(rules.spanish_decks
        || rules.dealer_22 == Dealer22::Push
        || rules.free_splits
        || (is_low && rules.free_doubles));
    let hints = if is_doubled {
        vec![
            (true, "A doubled hand cannot hit."),
            (
                rules.double_rescue,
                "A rescue gives up half of the whole stake. As a rule, rescue 12 to 16 against 8 or more, and 17 against an ace.",
            ),
            (
                rules.max_doubles > 1,
                "Double again where no card can bust you and standing is poor.",
            ),
        ]
    } else {
        vec![
            (is_blackjack, in_blackjack(row, rules)),
            (
                rules.free_doubles && is_low,
                "Take every free double: two cards that make hard 9, 10 or 11.",
            ),
            (
                rules.free_splits && is_pair,
                "As a rule, take every free split, but for 5s. Tens are not free, and stand.",
            ),
            (
                rules.spanish_decks,
                "With no 10s, you and the dealer both bust less often. So hit more, and double and split less, than in blackjack.",
            ),
            (
                rules.dealer_22 == Dealer22::Push,
                "The dealer's 22 only pushes, so a weak upcard is less weak: stand less, and pay to double less, than in blackjack.",
            ),
            (
                section == Section::Free,
                "A free hand loses nothing, and a push is worth no more than a loss, so it hits and doubles more.",
            ),
            (
                rules.bonus_21,
                "Hit more readily with four or more cards, or with a 6-7-8 in reach. A doubled 21 gets no bonus.",
            ),
            (
                rules.charlie > 0 && !is_pair,
                "One card short of a Charlie, draw to soft hands, and to more of the hard ones.",
            ),
        ]
    };
    let held = Vec::from_iter(hints.into_iter().filter_map(|(holds, hint)| holds.then_some(hint)));
    if held.is_empty() { in_blackjack(row, rules).into() } else { held.join(" ") }
}

fn in_blackjack(row: Row, rules: &Rules) -> &'static str {
    match row {
        Row::Hard(..=11) => {
            "Never stand on 11 or less. As a rule, double 10 or 11 when it is more than the upcard, and 9 against 3 to 6."
        }
        Row::Hard(12..=16) => {
            "As a rule, 12 to 16 stands against 2 to 6 and hits against 7 or more. 12 is bolder, and the worst 15s and 16s surrender."
        }
        Row::Hard(_) if rules.bonus_21 || rules.charlie > 0 || rules.free_splits => {
            "As a rule, stand on hard 17 or more."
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
