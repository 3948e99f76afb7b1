//! A player at a table. A front end gives it intents, and shows its view and its remarks.

mod coach;
mod narration;
mod playback;
mod playing;
mod room;
mod seating;
mod stakes_told;
mod watch;

use std::time::Duration;

use cutcard_core::{Money, Move, Question, Seat, Wager};
use cutcard_table::record::Reaction;
use cutcard_table::{Hash, Listing, PlayerOrder, Profile, Prompt, SeatView, Status, TableId, View};

pub use self::coach::Coach;
use super::connection::{Client, Rejection};
use super::{interrupt, words};
use narration::Narrator;
pub(super) use narration::{REACTIONS, Remark, Tone};
pub(super) use playing::open_side_bets;
pub(super) use room::Room;
use watch::{Link, Watch};

/// What a player can ask for.
#[derive(Debug, Clone, PartialEq)]
pub(super) enum Intent {
    /// Put down these stakes, in one seat or in all of the player's.
    Bet(Option<Seat>, Wager),
    BetAndDeal(Option<Seat>, Wager),
    ClearBets,
    /// Put down the planned stakes, and be ready for the cards.
    Deal,
    /// Answer the dealer, for the most allowed unless an amount is named.
    Answer(Move, Option<Money>),
    /// Make a move only if it goes by this name, so that a "free double" never costs anything.
    AnswerAs(Move, String),
    /// Say yes to whatever is on offer.
    Accept(Option<Money>),
    Sit(Option<Seat>),
    Leave(Option<Seat>),
    TopUp,
    Coach,
    React(Reaction),
    /// Stop showing reactions, or start again.
    Mute,
    /// Move to the table with this id or name.
    GoTo(String),
}

/// What the table on show is waiting for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Moment<'a> {
    /// The connection has been down for this long.
    Reconnecting(Duration),
    Closed,
    Paused,
    Unseated,
    /// In a room, there is nothing to do but watch, for this reason.
    Watching(&'static str),
    Betting,
    /// The player has bet, and others have not finished.
    Ready,
    Dealing,
    Asked(&'a Prompt),
    /// Somebody else is asked.
    Waiting(&'a Prompt),
}

pub(super) struct Session {
    client: Client,
    pub(super) me: Profile,
    watch: Watch,
    room: Option<Room>,
    narrator: Narrator,
    /// What each seat will bet at the next deal.
    plans: [Wager; Seat::COUNT],
    /// The commitment that has this player's seed.
    seeded: Option<Hash>,
    remarks: Vec<Remark>,
    /// What the coach advises by.
    coach: Coach,
}

impl Session {
    pub(super) fn new(
        client: Client,
        me: Profile,
        (table, room): (TableId, Option<Room>),
        coach: Coach,
    ) -> Result<Session, Rejection> {
        let watch = Watch::start(&client, table)?;
        let narrator = Narrator::new(me.id, &watch.latest);
        let (plans, seeded, remarks) = Default::default();
        Ok(Session { client, me, watch, room, narrator, plans, seeded, remarks, coach })
    }

    /// Does as the player asks, or remarks on why not.
    pub(super) fn act(&mut self, intent: Intent) {
        if let Err(rejection) = self.attempt(intent) {
            self.warn(words::sentence(&rejection.message));
        }
    }

    fn attempt(&mut self, intent: Intent) -> Result<(), Rejection> {
        if let Link::LostSince(_) = self.watch.link {
            return Err(Rejection::new("the connection is lost, so that was not sent"));
        }
        match intent {
            Intent::Bet(seat, wager) => self.bet(seat, wager),
            Intent::BetAndDeal(seat, wager) => self.bet(seat, wager).and_then(|()| self.deal()),
            Intent::ClearBets => self.clear_bets(),
            Intent::Deal => self.deal(),
            Intent::Answer(chosen, amount) => self.answer(chosen, amount),
            Intent::AnswerAs(chosen, name) => self.answer_as(chosen, &name),
            Intent::Accept(amount) => self.accept(amount),
            Intent::Sit(seat) => self.sit(seat),
            Intent::Leave(seat) => self.leave(seat),
            Intent::TopUp => self.top_up(),
            Intent::Coach => self.coach(),
            Intent::React(reaction) => self.order(PlayerOrder::React { reaction, seat: None }),
            Intent::Mute => {
                self.narrator.is_muted ^= true;
                let now = if self.narrator.is_muted { "muted" } else { "shown" };
                self.tell(format!("Reactions are {now}."));
                Ok(())
            }
            Intent::GoTo(named) => self.go_to(&named),
        }
    }

    /// Takes in what has happened, waiting this long for it, and shows as much as is due.
    /// Says whether anything may look different.
    pub(super) fn advance(&mut self, wait: Duration) -> bool {
        let link = self.watch.link;
        self.watch.listen(wait);
        let (seats, has_shown) = (self.own_seats().count(), self.show_frames());
        if self.own_seats().count() < seats {
            self.check_balance();
        }
        self.take_held_seat();
        self.give_seed();
        self.follow_room() || has_shown || link != self.watch.link
    }

    /// Makes the next [`Session::advance`] show everything without pauses.
    pub(super) fn hurry(&mut self) {
        self.watch.playback.hurry();
    }

    fn show_frames(&mut self) -> bool {
        let mut has_shown = false;
        while let Some(frame) = self.watch.playback.advance() {
            self.remarks.extend(self.narrator.narrate(&frame.event, frame.view.as_deref()));
            has_shown = true;
        }
        has_shown
    }

    /// Gives an order, and waits for its events so that the next one is based on them.
    fn order(&mut self, order: PlayerOrder) -> Result<(), Rejection> {
        let view = self.client.command(self.watch.latest.id, order)?;
        self.watch.learn(view.into());
        while self.watch.awaits_events() && !interrupt::is_raised() {
            self.watch.listen(interrupt::POLL);
        }
        Ok(())
    }

    /// Without a fresh seed for each commitment, the house could look for a shoe that it likes.
    fn give_seed(&mut self) {
        let (view, commitment) = (&self.watch.latest, self.watch.latest.shoe.next_commitment);
        let is_wanted =
            !view.predictable && view.status != Status::Closed && !self.held_seats().is_empty();
        if !is_wanted || self.seeded == Some(commitment) || self.watch.link != Link::Up {
            return;
        }
        self.seeded = Some(commitment);
        let given = Client::nonce()
            .and_then(|seed| self.order(PlayerOrder::Seed { commitment, seed, seat: None }));
        if let Err(rejection) = given {
            self.warn(format!(
                "The next shoe is shuffled without your seed: {}.",
                rejection.message
            ));
        }
    }

    pub(super) fn take_remarks(&mut self) -> Vec<Remark> {
        std::mem::take(&mut self.remarks)
    }

    pub(super) fn warn(&mut self, text: String) {
        self.remarks.push(Remark { tone: Tone::Warning, text });
    }

    fn tell(&mut self, text: String) {
        self.remarks.push(Remark { tone: Tone::News, text });
    }

    /// The table as far as it has been shown.
    pub(super) fn view(&self) -> &View {
        &self.watch.playback.shown
    }

    /// The player's seats on show.
    pub(super) fn own_seats(&self) -> impl Iterator<Item = &SeatView> {
        self.view().seats.iter().filter(|sitter| sitter.player_id == self.me.id)
    }

    /// What the player's bets came to in the latest round.
    pub(super) fn net(&self) -> Option<Money> {
        self.narrator.net
    }

    pub(super) fn moment(&self) -> Moment<'_> {
        let view = self.view();
        let is_mine = |prompt: &&Prompt| self.own_seats().any(|own| own.seat == prompt.seat);
        let is_decided = |prompt: &&Prompt| {
            prompt.question == Question::Play
                && self.own_seats().any(|own| own.seat == prompt.seat && own.sealed)
        };
        let asked = view.prompts.iter().filter(is_mine).find(|prompt| !is_decided(prompt));
        let awaits_others = self.room.is_some() && !self.is_room_over();
        match (self.watch.link, asked, view.prompts.first()) {
            (Link::LostSince(since), ..) => Moment::Reconnecting(since.elapsed()),
            _ if awaits_others && view.status == Status::Closed => {
                Moment::Watching("Waiting for the other tables to finish.")
            }
            (Link::Ended, ..) => Moment::Closed,
            (_, Some(prompt), _) => Moment::Asked(prompt),
            (_, _, Some(prompt)) => Moment::Waiting(prompt),
            _ if view.phase.in_round() => Moment::Dealing,
            _ if view.status == Status::Paused => Moment::Paused,
            _ if view.status != Status::Open => Moment::Closed,
            _ if view.room.is_some() && self.own_seats().all(|own| own.out) => {
                Moment::Watching("You are watching.")
            }
            _ if view.room.is_some_and(|room| room.held) => {
                Moment::Watching("The last hand starts when every table is ready for it.")
            }
            _ if self.own_seats().next().is_none() => Moment::Unseated,
            _ if view.deal_at.is_some() && self.own_seats().all(|own| own.ready) => Moment::Ready,
            _ => Moment::Betting,
        }
    }

    /// The whole seconds until the table goes on by itself, if it will.
    pub(super) fn seconds_left(&self) -> Option<u64> {
        let deadline = match self.moment() {
            Moment::Asked(prompt) | Moment::Waiting(prompt) => prompt.deadline,
            Moment::Betting | Moment::Ready | Moment::Unseated => self.view().deal_at,
            _ => None,
        };
        deadline.map(|deadline| self.watch.time_until(deadline).as_secs())
    }

    /// The house's tables. If they cannot be had, a remark says why.
    pub(super) fn lobby(&mut self) -> Vec<Listing> {
        self.client.lobby().unwrap_or_else(|rejection| {
            self.warn(words::sentence(&rejection.message));
            Vec::new()
        })
    }
}
