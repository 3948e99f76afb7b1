//! Commands that an older engine played, and that today's would play differently.
//!
//! Their events stand as recorded, provided that every card is the shoe's next and that no chip
//! is made or lost.

use cutcard_core::{Command, Event, Money, Phase, Table};

use super::Replay;
use crate::record::TableEvent;
use crate::verify::report::{Totals, Verdict, require};

impl Replay {
    /// The events of the command that `rest` starts with.
    pub(super) fn follow_older_engine(
        &mut self,
        command: Command,
        rest: &[TableEvent],
        totals: &mut Totals,
    ) -> Result<Vec<Event>, String> {
        // New rules give back the bets that are down, which takes no command of its own.
        let new_rules = matches!(command, Command::ChangeRules(_));
        let follows = |event: &Event| {
            event.cause().is_none() || (new_rules && matches!(event, Event::BetCleared { .. }))
        };
        let recorded = rest.iter().enumerate().map_while(|(place, event)| match event {
            TableEvent::Game(event) if place == 0 || follows(event) => Some(event.clone()),
            _ => None,
        });
        let recorded: Vec<Event> = recorded.collect();
        let today = self.sight.outcome_of(command, self.shoes.dealer().cloned().as_mut());
        totals.older_engine_commands += u64::from(today.as_ref() != Ok(&recorded));

        let mut game = self.game().clone();
        for event in &recorded {
            let is_dealt = match self.shoes.dealer() {
                Some(dealer) => dealer.follow(event).is_ok(),
                None => event.card_shown().is_none(),
            };
            require(is_dealt, format_args!("the shoe does not give \"{event}\""))?;
            apply_keeping_chips(&mut game, event)?;
        }
        Ok(recorded)
    }
}

/// Only a buy-in, a cash-out and the settling of an open bet may change what the seats hold.
fn apply_keeping_chips(game: &mut Table, event: &Event) -> Verdict {
    let held = |game: &Table| game.spots().map(|(_, it)| it.chips() + it.staked()).sum::<Money>();
    let due = held(game)
        + match *event {
            Event::Seated { chips, .. } | Event::ChipsAdded { chips, .. } => chips,
            Event::Left { chips, .. } => -chips,
            Event::Settled(bet) => bet.net(),
            _ => Money::ZERO,
        };
    game.apply(event);
    let is_over = *event == Event::PhaseChanged { phase: Phase::RoundComplete };
    let is_covered = game.spots().all(|(_, spot)| spot.chips() >= Money::ZERO);
    let is_settled = !is_over || game.spots().all(|(_, spot)| spot.staked().is_zero());
    require(
        held(game) == due && is_covered && is_settled,
        format_args!("the chips do not add up at \"{event}\""),
    )
}
