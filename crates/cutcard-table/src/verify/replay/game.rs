//! The game's events, each of which must be the one that the engine gives.

use cutcard_core::{Command, Event, Phase, Question, Seat};

use super::{Context, Effects, Replay, Seeds};
use crate::fairness::with_limits_of;
use crate::record::{Actor, PitEvent};
use crate::table::{FinishedRound, Status};
use crate::verify::report::{Totals, Verdict, require};

impl Replay {
    pub(super) fn take_game_event(
        &mut self,
        event: &Event,
        context: Context<'_>,
        effects: &mut Effects,
        totals: &mut Totals,
    ) -> Verdict {
        if self.due.is_empty() {
            let command = event.cause().ok_or_else(|| format!("nothing led to \"{event}\""))?;
            self.authorise(&command, context, totals)?;
            self.due = if context.format < self.engine_since {
                self.follow_older_engine(command, context.rest, totals)?
            } else {
                let outcome = self.sight.outcome_of(command, self.shoes.dealer());
                outcome.map_err(|refusal| format!("the rules forbid what was done: {refusal}"))?
            };
            self.due.reverse();
        }
        if let Some(due) = self.due.pop().filter(|due| due != event) {
            return Err(format!("the record has \"{event}\" {}", self.instead(&due)));
        }
        totals.cards += u64::from(event.card_shown().is_some());
        match *event {
            Event::Left { seat, .. } => self.vacate(seat),
            // A room's bets are put down with the deal.
            Event::BetPlaced { seat, .. } | Event::BetCleared { seat }
                if self.tournament.is_none() =>
            {
                self.unready(seat)?
            }
            Event::ButtonMoved { .. } => {
                let has_moved = std::mem::replace(&mut self.has_button_moved, true);
                require(!has_moved, "the button moves twice")?;
            }
            Event::Acted { seat, .. } if self.game().question(seat) == Some(Question::Play) => {
                self.sitter(seat)?.envelope = None
            }
            Event::RoundStarted { .. } => {
                (self.round_start, self.has_button_moved) = (context.seq, false);
                self.sitters.iter_mut().flatten().for_each(|sitter| sitter.ready = false);
            }
            Event::Prompted { seat, .. } => self.sitter(seat)?.asked_at = context.at,
            Event::RoundVoided => self.shoes.note_void(),
            Event::PhaseChanged { phase: Phase::RoundComplete } => {
                totals.rounds += 1;
                let Context { at, format, seq, .. } = context;
                self.sitters.iter_mut().flatten().for_each(|sitter| sitter.envelope = None);
                let occupants = self.occupants();
                let events = (self.round_start, seq);
                let round = FinishedRound::new(self.id, self.game(), occupants, at, format, events);
                effects.rounds.push(round);
            }
            _ => {}
        }
        Ok(())
    }

    pub(super) fn require_nothing_due(&self) -> Verdict {
        self.due.last().map_or(Ok(()), |due| Err(format!("the play stops {}", self.instead(due))))
    }

    fn instead(&self, due: &Event) -> String {
        let tells_a_card = due.card_shown().is_some() || matches!(due, Event::Peeked { .. });
        if tells_a_card && self.shoes.seeds == Seeds::Secret {
            "where the shoe gives something else".to_owned()
        } else {
            format!("where the shoe and the rules give \"{due}\"")
        }
    }

    /// Checks that the command was this actor's to give.
    fn authorise(
        &mut self,
        command: &Command,
        context: Context<'_>,
        totals: &mut Totals,
    ) -> Verdict {
        let Context { by, before, .. } = context;
        if let Some(&PitEvent::Unsealed { seat, key }) = before {
            return self.unseal(seat, key, command);
        }
        if let Some(verdict) = self.authorise_in_room(command, context) {
            return verdict;
        }
        let stands_in = match before {
            Some(&PitEvent::TimedOut { seat } | &PitEvent::AnsweredFor { seat, .. }) => Some(seat),
            _ => None,
        };
        match *command {
            Command::Sit { seat, .. } => require(
                matches!(before, Some(PitEvent::SeatTaken { seat: taken, .. }) if *taken == seat),
                format_args!("seat {seat} gets chips though nobody took it"),
            ),
            Command::Leave { seat } => require(
                self.sitter(seat)?.leaving.is_some(),
                format_args!("seat {seat} is cashed out with no reason given"),
            ),
            Command::Act { seat, action } if stands_in == Some(seat) => require(
                self.game().question(seat).is_some_and(|asked| asked.default_action() == action),
                "a seat that times out may only stand or decline",
            ),
            Command::ClearBet { seat } if before == Some(&PitEvent::BetReturned { seat }) => Ok(()),
            Command::AddChips { seat, .. }
            | Command::Bet { seat, .. }
            | Command::ClearBet { seat }
            | Command::Act { seat, .. } => self.require_owner(seat, by),
            Command::MoveButton { .. } => Err("only a room's table has a button".to_owned()),
            Command::Deal => self.authorise_deal(by, totals),
            Command::Void => require(
                matches!(
                    before,
                    Some(PitEvent::VoidOrdered { .. } | PitEvent::Restarted { from_backup: true })
                ),
                "the round is void without the pit boss's order",
            ),
            Command::ChangeRules(ref rules) => {
                let limits = |next| with_limits_of(next, self.sight.game.rules());
                let is_ordered = self.ordered_rules.take_if(|next| next == rules).is_some()
                    || self.ordered_rules.as_ref().and_then(limits).as_ref() == Some(rules);
                require(is_ordered, "the rules change without the pit boss's order")?;
                self.shoes.check_fits(self.game().rules(), rules)
            }
        }
    }

    fn authorise_deal(&mut self, by: Actor, totals: &mut Totals) -> Verdict {
        require(self.status == Status::Open, "a round starts at a table that is not open")?;
        let is_out = |seat| self.tournament.as_ref().is_some_and(|it| it.is_out(seat));
        let all_are_ready = self
            .sitters()
            .all(|(seat, it)| it.ready || it.away || it.occupant.bot.is_some() || is_out(seat));
        require(
            by == Actor::House || all_are_ready,
            "a round starts before its players are ready",
        )?;
        self.check_room_deal()?;
        self.shoes.start_round(totals)
    }

    /// A player who changes a bet is no longer ready, in any of their seats.
    fn unready(&mut self, seat: Seat) -> Verdict {
        let player = self.sitter(seat)?.occupant.player;
        let theirs = self.sitters.iter_mut().flatten().filter(|it| it.occupant.player == player);
        theirs.for_each(|sitter| sitter.ready = false);
        Ok(())
    }

    /// A player who gives up their last seat takes their seed with them.
    fn vacate(&mut self, seat: Seat) {
        let gone = self.sitters[seat.index()].take().map(|sitter| sitter.occupant.player);
        if let Some(player) = gone.filter(|&player| !self.has_seated(player)) {
            self.shoes.withdraw_seed(player);
        }
    }
}
