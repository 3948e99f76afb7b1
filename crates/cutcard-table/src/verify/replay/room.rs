//! The terms of a room's table: equal stacks, a bet from everyone, and a button that goes round.

use cutcard_core::{Command, Event, Wager};

use super::{Context, Replay};
use crate::fairness::HouseSeed;
use crate::record::{Actor, PitEvent, Progress, RoomPlan, TableEvent, Tournament};
use crate::room::{ReplayedTable, TableState};
use crate::table::Status;
use crate::verify::report::{Verdict, require};

impl Replay {
    /// What the table's room must agree with, if it has one.
    pub fn in_its_room(&self) -> Option<ReplayedTable> {
        let (name, rules) = (self.name.clone(), self.game().rules().clone());
        let (terms, timing) = (self.tournament.as_ref()?.terms, self.timing);
        let state = TableState { id: self.id, status: self.status, progress: self.progress()? };
        Some(ReplayedTable { state, plan: RoomPlan { name, rules, terms, timing }, at: self.at })
    }

    /// Whether this is the seed that the house promised for sealing the table's bets.
    pub fn is_sealed_by(&self, seed: HouseSeed) -> bool {
        self.sealed_by == Some(seed.commitment())
    }

    pub(super) fn progress(&self) -> Option<Progress> {
        self.tournament.as_ref().map(|it| it.progress(self.game(), self.occupants()))
    }

    fn in_room(&self) -> Result<&Tournament, String> {
        self.tournament.as_ref().ok_or_else(|| "a table does what only a room's may".to_owned())
    }

    pub(super) fn take_room_event(&mut self, event: &PitEvent, context: Context<'_>) -> Verdict {
        let (game, is_house) = (&self.sight.game, context.by == Actor::House);
        let is_due = match *event {
            PitEvent::TermsSet { sealed_by, .. } => {
                self.sealed_by = Some(sealed_by);
                context.seq == 2
            }
            PitEvent::LastHandCalled => is_house && self.in_room()?.is_held(game),
            PitEvent::WentOut { seat } => {
                !game.phase().in_round() && self.in_room()?.short(game).contains(&seat)
            }
            PitEvent::BetForced { seat } => {
                let sitter = self.sitters[seat.index()].as_ref();
                self.in_room().map(|_| sitter.is_some_and(|sitter| sitter.envelope.is_none()))?
            }
            _ => false,
        };
        require(is_due, "the room's terms do not call for that")
    }

    /// The verdict on a command that the terms of a room's table decide.
    pub(super) fn authorise_in_room(
        &self,
        command: &Command,
        Context { before, is_opening, rest, .. }: Context<'_>,
    ) -> Option<Verdict> {
        let (game, tournament) = (self.game(), self.tournament.as_ref()?);
        Some(match *command {
            Command::Sit { chips, .. } => require(
                is_opening && chips == tournament.terms.stack,
                "a seat in a room gets other chips than the stack",
            ),
            Command::Bet { seat, wager } => require(
                before == Some(&PitEvent::BetForced { seat })
                    && wager == Wager::ante(game.rules().min_bet),
                format_args!("seat {seat} makes a bet that is neither sealed nor the least"),
            ),
            Command::MoveButton { seat } => {
                let deals =
                    |it: &TableEvent| matches!(it, TableEvent::Game(Event::RoundStarted { .. }));
                let is_next = tournament.next_button(game) == Some(seat);
                require(is_next && rest.iter().any(deals), "the button moves out of turn")
            }
            Command::AddChips { .. } | Command::ClearBet { .. } | Command::ChangeRules(_) => {
                Err("a room's table changes its chips or its rules".to_owned())
            }
            Command::Deal | Command::Leave { .. } | Command::Act { .. } | Command::Void => {
                return None;
            }
        })
    }

    /// What must hold when the cards come.
    pub(super) fn check_room_deal(&self) -> Verdict {
        let (game, Some(tournament)) = (self.game(), &self.tournament) else { return Ok(()) };
        let bets = game.spots().filter(|(_, spot)| spot.wager().is_some()).map(|(seat, _)| seat);
        require(bets.eq(tournament.contenders(game)), "a hand starts without everyone's bet")?;
        require(self.has_button_moved, "a hand starts, and the button has not moved")?;
        let is_due = !tournament.is_held(game) && !tournament.is_done(game);
        require(is_due, "a hand starts before the other tables are ready, or after the last")
    }

    /// What must hold whenever the table waits.
    pub(super) fn check_room_at_rest(&self) -> Verdict {
        require(
            self.tournament.is_some() == self.id.is_in_a_room(),
            "a room's table has no terms",
        )?;
        let game = self.game();
        let Some(tournament) = self.tournament.as_ref().filter(|_| !game.phase().in_round()) else {
            return Ok(());
        };
        require(!game.has_bets(), "a bet in a room is shown before the deal")?;
        require(tournament.short(game).is_empty(), "a player who is short is not put out")?;
        let is_overdue = tournament.is_done(game) && self.status != Status::Closed;
        require(!is_overdue, "the table has played its hands, and stays open")
    }
}
