//! Stakes in words: as they are put down, added to and settled.

use cutcard_core::{BetKind, LooksAt, Money, Move, Reason, Rules, Settlement, Wager};

use crate::words;

pub(super) fn wager_told(wager: Wager, rules: &Rules) -> String {
    let side = |(bet, stake)| format!("{stake} on {}", rules.name_of(BetKind::Side(bet)));
    let all = [wager.ante.to_string()].into_iter().chain(wager.side.iter().map(side));
    words::listed(&Vec::from_iter(all), "and")
}

/// A move's verb and what follows it, for a hand that has now doubled so many times.
pub(super) fn deed(action: Move, stake: Money, doubles: u8) -> (String, String) {
    match action {
        Move::EvenMoney => ("take".into(), " even money".into()),
        Move::Surrender if doubles > 0 => ("rescue".into(), " the double".into()),
        Move::Double if doubles > 1 => ("redouble".into(), format!(" for {stake}")),
        Move::Double | Move::Split if stake.is_zero() => {
            ("take".into(), format!(" a free {action}"))
        }
        _ if stake.is_zero() => (action.to_string(), String::new()),
        _ => (action.to_string(), format!(" for {stake}")),
    }
}

/// A settlement names only the best line, though a bet on each card may have paid for both.
pub(super) fn settlement(ended: &Settlement, rules: &Rules) -> String {
    let pays_both = || {
        let (BetKind::Side(bet), Reason::Line(line)) = (ended.bet, ended.reason) else {
            return None;
        };
        let bet =
            rules.side_bets.get(&bet).filter(|it| it.looks_at == LooksAt::EachCardAndUpcard)?;
        let best = bet.lines.get(line.place())?;
        (ended.net() > best.odds.of(ended.stake)).then_some(", and the other card pays too")
    };
    ended.told(rules) + pays_both().unwrap_or_default()
}
