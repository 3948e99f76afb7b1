//! The routes of the player and the tables, as far as one who is alone needs them.

use cutcard_api::Problem;
use cutcard_api::coach::CoachQuestion;
use cutcard_api::orders::{NewBot, Once, OrderWithReason, Removal};
use cutcard_api::players::Guest;
use cutcard_api::practice::{ChosenHand, Decisions};
use cutcard_api::request::{Reply, Request, json};
use cutcard_api::tables::After;
use cutcard_floor::{BotSeat, PracticeOrder};
use cutcard_lab::coach;
use cutcard_table::record::PublicEvent;
use cutcard_table::{Error, Input, Millis, PitOrder, Session, View};
use serde::Serialize;

use crate::house::{Place, SoloHouse};
use crate::table::PLAYER;

/// An `Update` without a signed head, as there is nobody to hold to it.
#[derive(Serialize)]
struct Update {
    events: Vec<PublicEvent>,
    now: Millis,
    view: View,
    /// When to ask again, as a bot or a timer is then due.
    wake: Option<Millis>,
}

impl SoloHouse {
    /// Answers a call that is made at `now`, with JSON. Even after a refusal there may be
    /// [changes](SoloHouse::take_changes), which bots or timers have made.
    pub fn answer(&mut self, request: Request, now: Millis) -> Reply {
        self.now = now;
        let segments = Vec::from_iter(request.path().split('/').skip(1));
        match (request.method, &segments[..]) {
            ("POST", ["session" | "players"]) => {
                return json(Session { token: "alone".into(), profile: self.profile() });
            }
            ("GET", ["me"]) => {}
            ("PATCH", ["me"]) => self.rename(&request.json::<Guest>()?.name)?,
            ("POST", ["me", "top-up"]) => self.top_up(request.json::<Once>()?.id)?,
            ("GET", ["tables"]) => return json(self.lobby()),
            ("GET", ["practice", "latest"]) => {
                return json(self.practice_tables().last().map(|&place| self.at(place).table.id()));
            }
            ("POST", ["practice"]) => {
                let place = self.open_practice(&request.json()?)?;
                return json(self.at(place).table.view());
            }
            (_, ["tables", id, rest @ ..]) => {
                let place = self.find(id.parse()?)?;
                self.catch_up(place)?;
                return self.at_table(place, request, &rest.join("/"));
            }
            _ => return Err(Problem::no_such_route()),
        }
        json(self.profile())
    }

    fn at_table(&mut self, place: Place, request: Request, route: &str) -> Reply {
        let solo = self.at(place);
        match (request.method, route) {
            ("GET", "") => {}
            ("GET", "events") => {
                let events = solo.events(request.query::<After>()?.after);
                let (view, wake) = (solo.table.view(), solo.next_wake());
                return json(Update { events, now: self.now, view, wake });
            }
            ("GET", "secrets") => return json(solo.table.secrets_of(PLAYER)),
            ("POST", "coach") => {
                let asked: CoachQuestion = request.json()?;
                return json(asked.advise(&solo.table.sight(), &solo.table.view())?);
            }
            ("POST", "review") => {
                let asked: CoachQuestion = request.json()?;
                let rounds = solo.log.rounds().latest_of(PLAYER, asked.rounds()?);
                return json(coach::review(&rounds, PLAYER, &asked.learner())?);
            }
            ("POST", "commands") => self.command(place, request.json()?)?,
            ("POST", "bots") => {
                let (asked, view): (NewBot, _) = (request.json()?, solo.table.view());
                let id = asked.id.as_deref();
                let bot = BotSeat::new(&view, asked.seat, asked.name(), asked.plan(), id)?;
                self.once(place, bot.sit(bot.stand_in))?;
            }
            ("POST", "remove") => {
                let remove = |player, reason| PitOrder::Remove { player, reason };
                self.once(place, Input::Pit(request.json::<Removal>()?.meaning(remove)))?;
            }
            _ if solo.table.owner().is_none() => return Err(Error::not_for_practice().into()),
            ("GET", "decisions") => return json(Decisions { decisions: solo.log.decisions() }),
            _ => self.at_practice(place, request, route)?,
        }
        self.catch_up(place)?;
        json(self.at(place).table.view())
    }

    fn at_practice(&mut self, place: Place, request: Request, route: &str) -> Result<(), Problem> {
        let done = match (request.method, route) {
            ("PATCH", "") => self.once(place, Input::Pit(PitOrder::Change(request.json()?).into())),
            ("POST", "shuffle") => {
                let asked: OrderWithReason = request.json()?;
                self.once(place, Input::Pit(asked.meaning(|reason| PitOrder::Shuffle { reason })))
            }
            ("POST", "undo") => {
                self.practise(place, PracticeOrder::Undo, request.json::<Once>()?.id)
            }
            ("POST", "redo") => {
                self.practise(place, PracticeOrder::Redo, request.json::<Once>()?.id)
            }
            ("POST", "hand") => {
                let asked: ChosenHand = request.json()?;
                self.practise(place, asked.order()?, asked.id)
            }
            _ => return Err(Problem::no_such_route()),
        };
        Ok(done?)
    }
}
