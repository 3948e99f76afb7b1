//! A table's game in words: a few for the cloth, and whole sentences for whoever asks.

use cutcard_core::{Dealer22, Definition, Doubling, LooksAt, Rules, SideBet, Soft17};

use crate::words::{brief, limits};

/// What the cloth says, the most useful first.
pub(super) fn printed(rules: &Rules) -> Vec<String> {
    let seventeen = if rules.soft17 == Soft17::Hit { "hits" } else { "stands on" };
    let usual =
        [format!("Blackjack pays {}", rules.natural), format!("Dealer {seventeen} soft 17")];
    let variants = variants(rules).map(|(printed, _)| printed);
    let insurance = rules.insurance.then(|| "Insurance pays 2:1".to_owned());
    usual.into_iter().chain(variants).chain(insurance).collect()
}

/// The game, its limits, what is special about it and what its side bets pay.
pub(super) fn explained(rules: &Rules) -> Vec<String> {
    let (least, most) = (brief(rules.min_side_bet), brief(rules.max_side_bet));
    let side_bets = rules.side_bets.iter().map(|(&bet, defined)| {
        let typed = |word: &&String| !word.contains([' ', '#']) && side_bet(rules, word) == Some(bet);
        let word = defined.aliases.iter().chain([&defined.mark]).find(typed);
        let (word, cards) = (word.map_or(bet.key(), String::as_str), decided_by(defined.looks_at));
        let (title, pays) = (&defined.title, pays(defined));
        format!("Side bet {title} (\"{word} {least}\"), from {least} to {most}, on {cards}, pays: {pays}.")
    });
    let summary = format!("{rules}. Bets are from {}.", limits(rules));
    [summary].into_iter().chain(variants(rules).map(|(_, told)| told)).chain(side_bets).collect()
}

/// Each line of a side bet, with its odds.
pub(super) fn pays(bet: &Definition) -> String {
    let lines = bet.lines.iter().map(|line| format!("{} {}", line.name, *line.odds));
    Vec::from_iter(lines).join(", ")
}

/// The side bet that a player means by a word. A key comes before any mark or alias, and a bet of
/// this table before another, which the table will refuse by name.
pub(super) fn side_bet(rules: &Rules, word: &str) -> Option<SideBet> {
    let word = word.to_lowercase();
    let offered = rules.side_bets.iter().map(|(&bet, defined)| (bet, defined));
    let known = offered.chain(SideBet::built_in().filter_map(|bet| Some((bet, bet.usual()?))));
    let goes_by = |it: &Definition| {
        it.aliases.iter().chain([&it.mark]).any(|name| name.to_lowercase() == word)
    };
    let by_key = rules.side_bets.keys().copied().find(|bet| bet.key() == word);
    let mut named = known.filter(|(bet, defined)| bet.key() == word || goes_by(defined));
    by_key.or_else(|| named.next().map(|(bet, _)| bet))
}

fn decided_by(cards: LooksAt) -> &'static str {
    match cards {
        LooksAt::Hand => "your first two cards",
        LooksAt::HandAndUpcard => "your first two cards and the upcard",
        LooksAt::EachCardAndUpcard => "each of your first two cards against the upcard",
        LooksAt::Dealer => "the dealer's last hand",
    }
}

/// What sets the game apart from ordinary blackjack, as it is printed and as it is explained.
fn variants(rules: &Rules) -> impl Iterator<Item = (String, String)> {
    const TOKEN: &str = "A free stake wins like a bet, and costs nothing if it loses.";
    let (doubles, charlie) = (rules.double != Doubling::None, rules.charlie);
    let totals = if rules.double == Doubling::TenToEleven { "10 or 11" } else { "9, 10 or 11" };
    let again = if rules.max_doubles == 2 { "once" } else { "twice" };
    let when = |applies: bool, printed: &str, told: &str| {
        applies.then(|| (printed.to_owned(), told.to_owned()))
    };
    let all = [
        when(
            rules.dealer_22 == Dealer22::Push,
            "Dealer pushes on 22",
            "A dealer's 22 is no bust: it pushes every hand that is still in play.",
        ),
        when(
            rules.player_21_wins,
            "21 always wins",
            "Your 21 or your blackjack is paid at once, whatever the dealer holds.",
        ),
        when(
            rules.bonus_21,
            "5/6/7-card 21 pays 3:2/2:1/3:1",
            "An undoubled 21 pays 3:2 with five cards, 2:1 with six and 3:1 with more.",
        ),
        when(
            rules.bonus_21,
            "6-7-8, 7-7-7 pay 3:2, suited 2:1, spades 3:1",
            "An undoubled 6-7-8 or 7-7-7 pays 3:2, or 2:1 in one suit and 3:1 in spades.",
        ),
        when(
            charlie > 0,
            &format!("{charlie}-card Charlie wins"),
            &format!("A hand that reaches {charlie} cards without busting is paid at once."),
        ),
        when(
            doubles && rules.free_doubles,
            &format!("Free double on hard {totals}"),
            &format!("The house pays for your double on a hard {totals} of two cards. {TOKEN}"),
        ),
        when(
            rules.max_hands > 1 && rules.free_splits,
            "Free split on any pair but tens",
            &format!("The house pays for your split of any pair but ten-values. {TOKEN}"),
        ),
        when(
            doubles && rules.max_doubles > 1,
            &format!("Redouble {again}"),
            &format!("A doubled hand may redouble {again}, matching its whole stake for one card."),
        ),
        when(
            doubles && rules.double_rescue,
            "Double rescue",
            "After a double you may rescue the hand: give it up, and keep half of its whole stake.",
        ),
        when(
            rules.spanish_decks,
            "No 10s",
            "Each deck has 48 cards. The 10s are out, and jacks, queens and kings stay in.",
        ),
    ];
    all.into_iter().flatten()
}
