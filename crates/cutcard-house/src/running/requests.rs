//! What a table's task does with a request: once only, and within its players' own limits.

use std::collections::{BTreeMap, BTreeSet};

use cutcard_floor::PracticeOrder;
use cutcard_table::ledger::TransferKind;
use cutcard_table::record::CommandId;
use cutcard_table::text::COMMAND_ID;
use cutcard_table::{Error, ErrorKind, Input, PlayerId, PlayerOrder};

use super::handle::{Log, Request};
use super::runner::Runner;
use crate::books::Headroom;
use crate::database::with_timeout;
use crate::system;

impl Request {
    fn command_id(&self) -> Option<CommandId> {
        match self {
            Request::Input(input) => input.command_id(),
            Request::Practice(player, _, id) => Some((*player, id.clone()?)),
            Request::ReviewLimits | Request::FollowRoom => None,
        }
    }
}

impl Runner {
    /// Carries out a request, unless that has been done. The commit itself turns away a repeat
    /// of an indexed command, so the index is searched only for a command that is refused.
    pub(super) async fn serve(&mut self, request: Request) -> Result<(), Error> {
        self.settle().await?;
        // A bet is not too soon if the other tables have caught up since the room was last read.
        if self.now.table.is_held() {
            self.follow_room().await?;
        }
        let Some(id) = request.command_id() else { return self.carry_out(request).await };
        COMMAND_ID.check(&id.1)?;
        match &self.log {
            Log::Practice(practice) if practice.lock().has_command(&id) => return Ok(()),
            Log::Stored(_) if self.unindexed.has(&id) => return Ok(()),
            _ => {}
        }
        match (self.carry_out(request).await, &self.log) {
            (Err(refusal), Log::Stored(store)) if refusal.kind() != ErrorKind::Unavailable => {
                let is_repeat = with_timeout(store.has_indexed(self.now.table.id(), &id)).await?;
                if is_repeat { Ok(()) } else { Err(refusal) }
            }
            (outcome, _) => outcome,
        }
    }

    async fn carry_out(&mut self, request: Request) -> Result<(), Error> {
        match request {
            Request::Input(input) => self.take(input).await,
            Request::Practice(player, order, id) => self.practise(player, order, id).await,
            Request::FollowRoom => self.follow_room().await,
            Request::ReviewLimits => {
                for (player, _) in self.over_their_limits().await? {
                    self.return_bets(player).await?;
                }
                self.show(self.now.table.clone(), self.now.head, Vec::new()).await;
                Ok(())
            }
        }
    }

    async fn practise(
        &mut self,
        player: PlayerId,
        order: PracticeOrder,
        id: Option<String>,
    ) -> Result<(), Error> {
        let (at, now) = ((&*self.now.table, &mut self.bots), system::now());
        let practice = self.log.practice()?;
        let mut step = practice.lock().log.carry_out(order, player, at, now, self.entropy)?;
        step.entry.command = id;
        self.commit(step, None).await
    }

    /// Takes an input. Before any deal, bets that have come to pass a limit go back.
    pub(super) async fn take(&mut self, input: Input) -> Result<(), Error> {
        let (actor, asks_to_deal) = match &input {
            Input::Player(who, command) if who.bot.is_none() => {
                (Some(who.player), matches!(command.order, PlayerOrder::Deal { .. }))
            }
            Input::Tick => {
                let table = &self.now.table;
                (table.people_with(|seat| table.early_move_due() == Some(seat)).pop_first(), false)
            }
            _ => (None, false),
        };
        let is_early_move = matches!(input, Input::Tick);
        let mut step = self.now.table.step(input.clone(), system::now(), self.entropy)?;
        if step.entry.starts_a_round() {
            let over = self.over_their_limits().await?;
            if let Some((_, refusal)) =
                over.iter().find(|(who, _)| asks_to_deal && actor == Some(*who))
            {
                return Err(refusal.clone());
            }
            for &(player, _) in &over {
                self.return_bets(player).await?;
            }
            if !over.is_empty() {
                step = self.now.table.step(input, system::now(), self.entropy)?;
            }
        }
        let stakes = step.transfers.iter().any(|transfer| transfer.kind == TransferKind::Stake);
        let guard = match (&self.log, actor.filter(|_| stakes)) {
            (Log::Stored(store), Some(player)) => with_timeout(store.guard(player)).await?,
            _ => None,
        };
        match (self.commit(step, guard).await, guard) {
            (Err(refusal), Some(guard))
                if is_early_move && refusal.kind() == ErrorKind::Conflict =>
            {
                self.return_bets(guard.player).await
            }
            (outcome, _) => outcome,
        }
    }

    async fn return_bets(&mut self, player: PlayerId) -> Result<(), Error> {
        let step = self.now.table.step(Input::OverLimit(player), system::now(), self.entropy)?;
        self.commit(step, None).await
    }

    /// Those whose bets for the coming round may not be dealt to, and why.
    async fn over_their_limits(&self) -> Result<Vec<(PlayerId, Error)>, Error> {
        let table = &self.now.table;
        let rooms = self.headroom(table.people_with(|seat| table.has_bet(seat))).await?;
        let over =
            rooms.into_iter().filter_map(|(who, room)| Some((who, room.admit_deal().err()?)));
        Ok(over.collect())
    }

    /// The headroom of those of `players` who have limits. They hold only where chips are money.
    pub(super) async fn headroom(
        &self,
        players: BTreeSet<PlayerId>,
    ) -> Result<BTreeMap<PlayerId, Headroom>, Error> {
        let mut rooms = BTreeMap::new();
        if let (Log::Stored(store), true) = (&self.log, self.now.table.is_for_money()) {
            for player in players {
                rooms
                    .extend(with_timeout(store.headroom(player)).await?.map(|room| (player, room)));
            }
        }
        Ok(rooms)
    }
}
