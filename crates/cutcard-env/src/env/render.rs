//! The table as text.

use cutcard_core::{Hand, HoleCard};
use cutcard_exact::MOVES;

use super::{Env, Stage};
use crate::{Field, Task};

impl Env {
    /// A few lines with what the learner has been shown, and the legal actions or the result.
    pub fn render(&self, task: &Task) -> String {
        let (stage, seen, spot) = (self.progress.stage, self.observe(task), self.spot());
        let is_in_round = matches!(stage, Stage::Playing | Stage::Decided);
        let mut lines = Vec::new();
        // The last shoe's last round may still be on the felt.
        if is_in_round || self.dealer.source().dealt() > task.rules.burn.into() {
            let dealer = Hand::from_iter(self.dealer_cards().iter().copied());
            lines.push(match (is_in_round, task.rules.hole_card) {
                (true, HoleCard::None) => format!("Dealer: {dealer}"),
                (true, _) => format!("Dealer: {dealer} ??"),
                (false, _) => format!("Dealer: {}", totalled(&dealer)),
            });
            let asked = spot.prompt().filter(|_| spot.hands().len() > 1).map(|(_, hand)| hand);
            lines.extend(spot.hands().iter().enumerate().map(|(place, hand)| {
                let doubled = if hand.is_doubled() { ", doubled" } else { "" };
                let turn = if asked == Some(place) { " <" } else { "" };
                format!("Player: {}{doubled}{turn}", totalled(&hand.cards))
            }));
            lines.extend((!is_in_round).then(|| format!("Result: {:+}", self.reward(task))));
        }
        if task.settings.count.is_some() {
            lines.push(format!("Count: {:+}", seen.state[Field::Count]));
        }
        if stage != Stage::Over {
            let legal = (0..task.actions()).filter(|action| seen.legal >> action & 1 == 1);
            let named = legal.map(|action| format!("{action} {}", name(task, action)));
            lines.push(format!("Actions: {}", Vec::from_iter(named).join(", ")));
        }
        lines.join("\n")
    }
}

fn totalled(hand: &Hand) -> String {
    format!("{hand} ({}{})", if hand.is_soft() { "soft " } else { "" }, hand.total())
}

fn name(task: &Task, action: usize) -> String {
    match (MOVES.get(action), action.checked_sub(task.first_bet())) {
        (Some(play), _) => play.to_string(),
        (None, Some(bet)) => format!("bet {}", task.bets()[bet]),
        (None, None) => "insure".into(),
    }
}
