//! Seats and chips. The player has one bankroll, and never needs to visit the cashier.

use cutcard_core::{Money, Seat, Wager};
use cutcard_table::record::Waiter;
use cutcard_table::{PlayerOrder, SeatView, View};

use super::narration::Narrator;
use super::watch::{Link, Watch};
use super::{Intent, Session};
use crate::connection::Rejection;

/// What a seat is bought at a time, in least antes.
const BUY_IN: i64 = 10;

impl Session {
    /// Goes on in the seats that the player holds, or takes one.
    pub(crate) fn take_place(&mut self) {
        self.plans = [Wager::ante(self.watch.latest.rules.min_bet); Seat::COUNT];
        let held = self.own_seats().filter_map(|own| Some((own.seat, own.wager?)));
        for (seat, wager) in held.collect::<Vec<_>>() {
            self.set_plan(seat, wager);
        }
        if self.held_seats().is_empty() && self.watch.latest.room.is_none() {
            self.act(Intent::Sit(None));
        }
    }

    fn place_in_queue(&self) -> Option<&Waiter> {
        self.watch.latest.queue.iter().find(|waiter| waiter.player == self.me.id)
    }

    /// Sits down if a seat is held for the player, or else gives it to whoever is next.
    pub(super) fn take_held_seat(&mut self) {
        if self.watch.link == Link::Up
            && self.place_in_queue().is_some_and(|own| own.called_at.is_some())
        {
            self.act(Intent::Sit(None));
            if self.place_in_queue().is_some() {
                // Failing this, the seat is held only for a while.
                let _ = self.order(PlayerOrder::LeaveQueue {});
            }
        }
    }

    fn join_queue(&mut self) -> Result<(), Rejection> {
        self.order(PlayerOrder::Queue {})?;
        let place = self.watch.latest.queue.iter().take_while(|it| it.player != self.me.id).count();
        self.tell(format!("The table is full. You are number {} in its queue.", place + 1));
        Ok(())
    }

    /// Cashes out of every other table. Chips that will not come stay the player's where they are.
    pub(crate) fn gather_chips(&mut self) {
        let others = self.me.tables.iter().filter(|&&table| table != self.watch.latest.id);
        for view in others.filter_map(|table| self.client.get(&format!("/tables/{table}")).ok()) {
            let _ = self.cash_out(&view);
        }
        self.check_balance();
    }

    pub(super) fn sit(&mut self, wanted: Option<Seat>) -> Result<(), Rejection> {
        let seat = wanted.or_else(|| self.best_seat());
        let is_called = self.place_in_queue().is_some_and(|own| own.called_at.is_some());
        let must_wait = seat.is_none() || !(self.watch.latest.queue.is_empty() || is_called);
        if must_wait && !is_called && self.held_seats().is_empty() {
            return self.join_queue();
        }
        let seat = seat.ok_or_else(|| Rejection::new("every seat is taken"))?;
        let plan = self.held_seats().first().map(|&first| self.plan(first));
        let buy_in = self.buy_in(self.watch.latest.rules.min_bet)?;
        self.order(PlayerOrder::Sit { seat, buy_in })?;
        self.check_balance();
        match plan {
            Some(plan) => self.set_plan(seat, plan),
            // A seed goes with the last seat of whoever gave it.
            None => self.seeded = None,
        }
        Ok(())
    }

    /// The free seat nearest the middle, or else a bot's.
    fn best_seat(&self) -> Option<Seat> {
        let choices = Seat::ALL.into_iter().filter_map(|seat| {
            let sitter = self.watch.latest.seats.iter().find(|sitter| sitter.seat == seat);
            let distance = seat.index().abs_diff(Seat::COUNT / 2);
            sitter.is_none_or(|sitter| sitter.bot).then_some((sitter.is_some(), distance, seat))
        });
        choices.min().map(|(.., seat)| seat)
    }

    pub(super) fn leave(&mut self, seat: Option<Seat>) -> Result<(), Rejection> {
        let seat = seat.or_else(|| self.held_seats().pop());
        let seat = seat.ok_or_else(|| Rejection::new("you have no seat"))?;
        self.order(PlayerOrder::Leave { seat })?;
        if self.held(seat).is_ok() && self.watch.latest.room.is_none() {
            self.tell(format!("You will leave seat {seat} when the round is over."));
        }
        Ok(())
    }

    pub(super) fn go_to(&mut self, named: &str) -> Result<(), Rejection> {
        let table = self.client.find_table(named)?;
        if table == self.watch.latest.id {
            return Ok(());
        }
        if self.has_hand_in_play() && self.watch.link == Link::Up {
            return Err(Rejection::new("finish the round before you change tables"));
        }
        if self.room.is_some() {
            return Err(Rejection::new("in a room you stay at your table; quit to leave it"));
        }
        let watch = Watch::start(&self.client, table)?;
        self.cash_out(&self.watch.latest)?;
        (self.narrator, self.watch) = (Narrator::new(self.me.id, &watch.latest), watch);
        self.check_balance();
        self.tell(format!("You move to {}.", self.watch.latest.name));
        self.take_place();
        Ok(())
    }

    /// Ends the session, and says where that leaves the player.
    pub(crate) fn depart(mut self, keeps_seats: bool) -> Vec<String> {
        self.watch.listen(Default::default());
        match &self.room {
            None => vec![self.leave_the_table(keeps_seats)],
            Some(room) if room.is_over() => self.standings(),
            Some(room) => {
                room.leave(&self.client);
                // Failing this, the next timer marks the player away.
                let _ = self.cash_out(&self.watch.latest);
                let away = "You keep your seat while you are away: you bet the least, and stand.";
                vec![away.to_owned(), room.summary(self.me.id)]
            }
        }
    }

    fn leave_the_table(mut self, keeps_seats: bool) -> String {
        let is_playing = self.has_hand_in_play();
        let left = match self.watch.link {
            _ if keeps_seats => Ok(()),
            Link::LostSince(_) => Err(Rejection::new("the connection is lost")),
            Link::Up | Link::Ended => self.cash_out(&self.watch.latest),
        };
        let me = left.and_then(|()| self.client.get("/me")).map(|me| self.me = me);
        let worth = self.me.balance + self.me.at_tables;
        match (me, is_playing, keeps_seats) {
            (Err(rejection), ..) => {
                format!("Your chips are still at the table: {}.", rejection.message)
            }
            (_, false, _) => format!("You leave with {worth}."),
            (_, true, true) => format!("You have {worth}. Your hand will be here next time."),
            (_, true, false) => format!("You leave with {worth}, counting a hand that will stand."),
        }
    }

    fn cash_out(&self, view: &View) -> Result<(), Rejection> {
        let is_gone = self.watch.link == Link::Ended && view.id == self.watch.latest.id;
        if view.queue.iter().any(|waiter| waiter.player == self.me.id) {
            self.client.command(view.id, PlayerOrder::LeaveQueue {})?;
        }
        let mut own = view.seats.iter().filter(|it| it.player_id == self.me.id && !is_gone);
        own.try_for_each(|own| {
            self.client.command(view.id, PlayerOrder::Leave { seat: own.seat }).map(drop)
        })
    }

    pub(super) fn top_up(&mut self) -> Result<(), Rejection> {
        self.me = self.client.post("/me/top-up", &())?;
        self.tell(format!("The house tops you up to {}.", self.me.balance + self.me.at_tables));
        Ok(())
    }

    /// Whether the player cannot make the least bet, so that a top-up is worth offering.
    pub(crate) fn is_broke(&self) -> bool {
        let has_bet = self.own_seats().any(|own| own.wager.is_some() && own.hands.is_empty());
        self.view().is_for_money() && !has_bet && self.bankroll() < self.view().rules.min_bet
    }

    /// The player's money apart from their stakes, as far as the table has been shown.
    pub(crate) fn bankroll(&self) -> Money {
        let chips: Money = self.own_seats().map(|own| own.chips).sum();
        if self.view().is_for_money() { chips + self.me.balance } else { chips }
    }

    /// Buys what a seat lacks for putting down `stake`.
    pub(super) fn cover(&mut self, seat: Seat, stake: Money) -> Result<(), Rejection> {
        let lack = stake - self.held(seat)?.chips;
        if lack > Money::ZERO && self.watch.latest.room.is_none() {
            let amount = self.buy_in(lack)?;
            self.order(PlayerOrder::AddChips { seat, amount })?;
            self.check_balance();
        }
        Ok(())
    }

    /// Enough for a while, but never so much that another seat would go without.
    fn buy_in(&mut self, lack: Money) -> Result<Money, Rejection> {
        self.check_balance();
        let (spare, usual) = (self.spare(), self.watch.latest.rules.min_bet * BUY_IN);
        if lack > spare {
            let advice = match (self.me.can_top_up, self.held_seats().len()) {
                (true, _) => "; the house will top you up if you ask",
                (false, 2..) => "; leaving a seat frees its chips",
                (false, _) => "",
            };
            return Err(Rejection::new(format_args!("you are {} short{advice}", lack - spare)));
        }
        Ok(if usual * 2 <= spare { usual.max(lack) } else { lack })
    }

    /// The most that a seat could put down.
    pub(super) fn means(&self, seat: Seat) -> Money {
        self.spare() + self.held(seat).map_or(Money::ZERO, |sitter| sitter.chips)
    }

    /// What could still be brought to the table. Practice chips are free, and a room has no more.
    fn spare(&self) -> Money {
        match (self.watch.latest.owner, self.watch.latest.room) {
            (Some(_), _) => Money::LIMIT,
            (None, Some(_)) => Money::ZERO,
            (None, None) => self.me.balance,
        }
    }

    /// If the server does not answer, the last figure does until it does.
    pub(super) fn check_balance(&mut self) {
        if let Ok(me) = self.client.get("/me") {
            self.me = me;
        }
    }

    fn has_hand_in_play(&self) -> bool {
        self.watch.latest.phase.in_round() && self.holdings().any(|own| !own.hands.is_empty())
    }

    pub(super) fn held_seats(&self) -> Vec<Seat> {
        self.holdings().map(|own| own.seat).collect()
    }

    pub(super) fn held(&self, seat: Seat) -> Result<&SeatView, Rejection> {
        let own = self.holdings().find(|own| own.seat == seat);
        own.ok_or_else(|| Rejection::new(format_args!("seat {seat} is not yours")))
    }

    /// The player's seats as the server last had them.
    fn holdings(&self) -> impl Iterator<Item = &SeatView> {
        self.watch.latest.seats.iter().filter(|sitter| sitter.player_id == self.me.id)
    }
}
