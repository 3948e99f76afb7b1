//! Rooms, played on a clock that the tests move, and judged by the audit's replay.

mod forgery;
mod nights;
mod orders;

use std::collections::HashMap;

use serde_json::{Value, json};

use super::*;
use crate::fairness::{Entropy, HouseSeed};
use crate::record::{Actor, Entry, Head, Occupant, TableEvent};
use crate::verify::{Effects, Evidence, Replay, Seeds, Totals};
use crate::{Error, Hex, HouseTable, Input, Step, View};

const HOST: Actor = Actor::Player(PlayerId(1));

struct Recorded {
    table: HouseTable,
    entries: Vec<Entry<TableEvent>>,
    seeds: HashMap<u64, HouseSeed>,
}

impl Recorded {
    fn keep(&mut self, step: Step) {
        assert_eq!(step.transfers, []);
        self.seeds.extend(step.seeds);
        self.entries.extend(Some(step.entry).filter(|entry| !entry.events.is_empty()));
        self.table = *step.table;
    }

    fn replay(&self, entries: &[Entry<TableEvent>]) -> Result<Replay, String> {
        let id = self.table.id();
        let mut replay = Replay::new(id, Seeds::Public, Evidence::default().take(id));
        self.seeds.iter().for_each(|(&shoe, &seed)| replay.learn_seed(shoe, seed));
        for entry in entries {
            let head = Head { seq: entry.seq, hash: Hex([0; 32]), signature: Hex([0; 64]) };
            let outcome =
                replay.take(&head, entry, &mut Effects::default(), &mut Totals::default());
            outcome.map_err(|finding| finding.message)?;
        }
        Ok(replay)
    }
}

/// A room of players 1 and up, of whom 1 is the host.
struct Night {
    room: Room,
    tables: Vec<Recorded>,
    now: Millis,
    entropy: Entropy,
}

impl Night {
    fn waiting(mut settings: Value, players: i64) -> Night {
        settings.as_object_mut().unwrap().entry("pace").or_insert(json!("instant"));
        let settings: RoomSettings = serde_json::from_value(settings).unwrap();
        let host = Entrant { player: PlayerId(1), name: "Sam".to_owned() };
        let opening = settings.opening(host, String::new()).unwrap();
        let room = Room::new(RoomCode::drawn_from(Hex([7; 16])), &opening, Millis(0));
        let entropy = Entropy::Seeded(1);
        let mut night = Night { room, tables: Vec::new(), now: Millis(0), entropy };
        (2..=players).for_each(|player| night.join(player, "Sam").unwrap());
        night
    }

    fn started(settings: Value, players: i64) -> Night {
        let mut night = Night::waiting(settings, players);
        night.start();
        night
    }

    fn record(&mut self, by: Actor, event: Option<RoomEvent>) {
        if let Some(event) = event {
            self.room.check(&event, by, self.now).unwrap();
            self.room.apply(&event, self.now);
            self.follow();
        }
    }

    fn join(&mut self, player: i64, name: &str) -> Result<(), &'static str> {
        let joined = self.room.join(PlayerId(player), name, self.now).map_err(|it| it.code())?;
        self.record(Actor::Player(PlayerId(player)), joined);
        Ok(())
    }

    fn order(&mut self, by: Actor, order: HostOrder) -> Result<(), &'static str> {
        let event = self.room.order(by, order, self.now).map_err(|it| it.code())?;
        self.record(by, event);
        Ok(())
    }

    fn start(&mut self) {
        for place in 0..self.room.tables_to_start(HOST, self.now).unwrap() {
            let id = self.entropy.room_table(place as i64 + 1).unwrap();
            let step = self.room.open_table(place, id, self.now, self.entropy).unwrap();
            let (table, (entries, seeds)) = (*step.table.clone(), Default::default());
            self.tables.push(Recorded { table, entries, seeds });
            self.tables[place].keep(step);
        }
        let tables = self.tables.iter().map(|it| it.table.id()).collect();
        self.record(HOST, Some(RoomEvent::Started { tables }));
    }

    fn states(&self) -> Vec<TableState> {
        let read = |it: &Recorded| serde_json::from_value(json!(it.table.listing())).unwrap();
        self.tables.iter().map(read).collect()
    }

    fn step(&mut self, place: usize, input: Input) -> Result<(), Error> {
        let step = self.tables[place].table.step(input, self.now, self.entropy)?;
        self.tables[place].keep(step);
        Ok(())
    }

    /// Has every table do what the room calls for.
    fn follow(&mut self) {
        for place in (0..self.tables.len()).chain(0..self.tables.len()) {
            let states = self.states();
            for order in self.room.orders_for(&states[place], &states, self.now) {
                self.step(place, Input::Room(order)).unwrap();
            }
        }
    }

    fn say(&mut self, player: i64, mut command: Value) -> Result<(), &'static str> {
        let (player, views) = (PlayerId(player), self.views());
        let seat_in = |view: &View| Some(view.seats.iter().find(|it| it.player_id == player)?.seat);
        let mut seats = views.iter().enumerate().filter_map(|(at, it)| Some((at, seat_in(it)?)));
        let (place, seat) = seats.next().ok_or("unseated")?;
        (command["id"], command["seat"]) = (json!("any"), json!(seat));
        let who = Occupant { player, name: "Another name".to_owned(), bot: None };
        let input = Input::Player(who, serde_json::from_value(command).unwrap());
        let round = views[place].round;
        self.step(place, input).map_err(|refusal| refusal.code())?;
        if !self.tables[place].table.view().phase.in_round() || round == 0 {
            self.follow();
        }
        Ok(())
    }

    /// Runs the timer that is due first, and says whether there was one.
    fn tick(&mut self) -> bool {
        let timers = self.tables.iter().map(|it| it.table.next_deadline()).zip(0..);
        let Some((at, place)) = timers.filter_map(|(at, place)| Some((at?, place))).min() else {
            return false;
        };
        self.now = self.now.max(at);
        self.step(place, Input::Tick).unwrap();
        self.follow();
        true
    }

    /// Everyone at a table bets this much and stands.
    fn play_hand(&mut self, place: usize, amount: u32) {
        for seat in self.views()[place].seats.iter().filter(|seat| !seat.out) {
            self.say(seat.player_id.0, json!({"type": "bet", "amount": amount})).unwrap();
            self.say(seat.player_id.0, json!({"type": "deal"})).unwrap();
        }
        while let View { prompts, seats, .. } = self.views().remove(place)
            && let Some(prompt) = prompts.first()
        {
            let player = seats.iter().find(|it| it.seat == prompt.seat).unwrap().player_id;
            let kind = prompt.question.default_action().kind();
            self.say(player.0, json!({"type": kind, "turn": prompt.turn})).unwrap();
        }
    }

    fn views(&self) -> Vec<View> {
        self.tables.iter().map(|it| it.table.view()).collect()
    }

    fn view(&self) -> RoomView {
        self.room.view(&self.states(), None, self.now)
    }

    fn audit(&self) -> Result<(), String> {
        let replay = |it: &Recorded| Ok(it.replay(&it.entries)?.in_its_room().unwrap());
        let tables = self.tables.iter().map(replay).collect::<Result<Vec<_>, String>>()?;
        assert!(tables.iter().map(|it| &it.state).eq(&self.states()));
        self.room.check_tables(&tables)
    }
}
