//! The side bets among the rules: offering one, and naming its stakes and lines.

use std::borrow::Cow;
use std::sync::Arc;

use serde_json::Value;

use super::{RuleFault, Rules, RulesDraft};
use crate::settlement::{BetKind, Reason};
use crate::side_bets::{Definition, Fault, Odds, SideBet};
use crate::text::{expected, flag, folded, quoted};

/// The fields beside which a side bet's key stands, in a command, in a scripted round or in every
/// object of JavaScript.
const NEIGHBOURS: &[&str] = &[
    "actions",
    "amount",
    "bankroll",
    "bet",
    "constructor",
    "early_surrender",
    "even_money",
    "id",
    "seat",
    "type",
    "version",
];

impl RulesDraft {
    /// Offers a bet at some odds, or withdraws it. `None` if there is no such bet.
    pub(super) fn set_odds(&mut self, bet: SideBet, value: &Value) -> Option<Result<(), String>> {
        let defined = self.side_bets.get(&bet).or(bet.usual())?.clone();
        let lines = defined.lines.len();
        Some(match value.as_array().filter(|list| list.len() == lines) {
            Some(list) => list.iter().map(Odds::read).collect::<Result<Vec<_>, _>>().map(|odds| {
                self.side_bets.insert(bet, at_odds(defined, &odds));
            }),
            None if flag(value) == Ok(false) => {
                self.side_bets.remove(&bet);
                Ok(())
            }
            None => Err(expected(&format!("false or a list of {lines} odds"), value)),
        })
    }

    /// Offers a bet of the user's own.
    pub(super) fn define(&mut self, written: &str, value: &Value) -> Result<(), RuleFault> {
        let key = &*folded(written, "_");
        let bet: SideBet = key.parse().map_err(|cause| {
            RuleFault::new(quoted(written), format!("cannot name a side bet, as {cause}"))
        })?;
        let is_taken = Rules::keys().any(|rule| rule == key)
            || NEIGHBOURS.contains(&key)
            || BetKind::built_in().any(|kind| kind.key() == key);
        if is_taken {
            let fault = "is a name that cutcard uses: give your side bet another";
            return Err(RuleFault::new(key, fault.into()));
        }
        let mut fields = value.as_object().into_iter().flat_map(|fields| fields.keys());
        if let Some(rule) =
            fields.find_map(|it| Rules::keys().find(|&rule| rule == folded(it, "_")))
        {
            let fault = format!("holds the rule {rule}: write the rules above [{key}]");
            return Err(RuleFault::new(key, fault));
        }
        let defined = Definition::read_own(*bet.as_key(), value);
        self.side_bets.insert(bet, defined.map_err(|fault| RuleFault::of_bet(bet, fault))?.into());
        Ok(())
    }

    /// What is wrong with the lines of the user's own bets.
    pub(super) fn line_faults(&self) -> impl Iterator<Item = RuleFault> {
        let own =
            self.side_bets.iter().take(SideBet::MOST).filter(|(bet, _)| bet.usual().is_none());
        own.filter_map(|(&bet, defined)| {
            let cause = "it can never be paid, as no cards fit it or a line above takes them all";
            Some(RuleFault::of_bet(bet, Fault::in_line(defined.line_never_paid()?, cause)))
        })
    }

    /// What people call a kind of bet. A side bet that is not defined goes by its key.
    pub fn name_of(&self, kind: BetKind) -> Cow<'_, str> {
        let BetKind::Side(bet) = kind else { return kind.key().replace('_', " ").into() };
        let defined = self.side_bets.get(&bet).or(bet.usual());
        defined.map_or_else(|| bet.as_key().in_words().into(), |it| it.title.as_str().into())
    }

    /// Why a bet ended, in a few words.
    pub fn reason_for(&self, kind: BetKind, reason: Reason) -> Cow<'_, str> {
        let named = match (kind, reason) {
            (BetKind::Side(bet), Reason::Line(line)) => (self.side_bets.get(&bet).or(bet.usual()))
                .and_then(|defined| defined.lines.get(line.place())),
            _ => None,
        };
        named.map_or_else(|| reason.to_string().into(), |line| line.name.as_str().into())
    }
}

/// The bet with other odds for its lines.
pub(super) fn at_odds(mut bet: Arc<Definition>, odds: &[Odds]) -> Arc<Definition> {
    if bet.odds() != odds {
        let lines = Arc::make_mut(&mut bet).lines.iter_mut();
        lines.zip(odds).for_each(|(line, &odds)| line.odds = odds);
    }
    bet
}
