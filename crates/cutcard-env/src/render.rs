//! The table as text.

use cutcard_core::{Hand, HoleCard, Table};
use cutcard_exact::MOVES;

use crate::croupier::Round;
use crate::env::Stage;
use crate::{Env, Field, Task};

impl Env {
    /// A few lines with what the learner has been shown, and the legal actions or the result.
    pub fn render(&self, task: &Task) -> String {
        let seen = self.observe(task);
        let mut lines = if self.turn.drawn > 0 { self.felt(task) } else { Vec::new() };
        if task.settings.count.is_some() {
            lines.push(format!("Count: {:+}", seen.state.get(Field::Count)));
        }
        if !self.is_over() {
            let legal = (0..task.actions()).filter(|action| seen.legal >> action & 1 == 1);
            let named = legal.map(|action| format!("{action} {}", name(task, action)));
            lines.push(format!("Actions: {}", Vec::from_iter(named).join(", ")));
        }
        lines.join("\n")
    }

    fn felt(&self, task: &Task) -> Vec<String> {
        let mut table = Table::new(task.rules.clone());
        let round = Round::new(task, &mut table, self.pack.draws(Vec::new()), &self.actions);
        let (spot, dealer) = (round.spot(), round.table.dealer_hand());
        let is_in_round = matches!(self.stage, Stage::Playing | Stage::Decided);
        let mut lines = vec![match (is_in_round, task.rules.hole_card) {
            (true, HoleCard::None) => format!("Dealer: {}", dealer.cards()[0]),
            (true, _) => format!("Dealer: {} ??", dealer.cards()[0]),
            (false, _) => format!("Dealer: {}", totalled(dealer)),
        }];
        let asked = spot.prompt().filter(|_| spot.hands().len() > 1).map(|(_, hand)| hand);
        lines.extend(spot.hands().iter().enumerate().map(|(place, hand)| {
            let doubled = if hand.is_doubled() { ", doubled" } else { "" };
            let turn = if asked == Some(place) { " <" } else { "" };
            format!("Player: {}{doubled}{turn}", totalled(&hand.cards))
        }));
        lines
            .extend(self.reward(task).filter(|_| !is_in_round).map(|it| format!("Result: {it:+}")));
        lines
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
