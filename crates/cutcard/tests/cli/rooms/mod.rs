//! Rooms, through a real server.

mod durability;
mod guards;
mod play;

use serde_json::{Value, json};

use crate::harness::{Client, Server, eventually, lively_move};

/// A room and its people, of whom the first is the host.
pub(crate) struct Party {
    pub(crate) room: String,
    pub(crate) players: Vec<(Value, Client)>,
}

impl Party {
    /// A room at instant pace, whose timers never run out unless the settings have them.
    pub(crate) fn waiting(server: &Server, mut settings: Value, players: usize) -> Party {
        for (key, usual) in
            [("pace", json!("instant")), ("bet_seconds", json!(900)), ("turn_seconds", json!(900))]
        {
            settings.as_object_mut().unwrap().entry(key).or_insert(usual);
        }
        let guests = (0..players).map(|_| server.guest("Sam"));
        let players = Vec::from_iter(guests.map(|it| (it.get("/me").ok()["id"].take(), it)));
        let opened = players[0].1.post("/rooms", settings).ok();
        let room = format!("/rooms/{}", opened["code"].as_str().unwrap());
        players.iter().for_each(|(_, it)| drop(it.post(&format!("{room}/join"), Value::Null).ok()));
        Party { room, players }
    }

    pub(crate) fn started(server: &Server, settings: Value, players: usize) -> Party {
        let party = Party::waiting(server, settings, players);
        party.order("start", Value::Null);
        party
    }

    /// The same people at another server of the house.
    pub(crate) fn at(&self, server: &Server) -> Party {
        let players = self.players.iter().map(|(id, it)| (id.clone(), server.same(it)));
        Party { room: self.room.clone(), players: players.collect() }
    }

    pub(crate) fn host(&self) -> &Client {
        &self.players[0].1
    }

    #[track_caller]
    pub(crate) fn order(&self, route: &str, body: Value) -> Value {
        self.host().post(&format!("{}/{route}", self.room), body).ok()
    }

    pub(crate) fn view(&self) -> Value {
        self.host().get(&self.room).ok()
    }

    /// The routes of its tables.
    pub(crate) fn tables(&self) -> Vec<String> {
        let view = self.view();
        view["tables"].as_array().unwrap().iter().map(crate::harness::route).collect()
    }

    /// The people who are still in at a table, with their seats.
    pub(crate) fn seated(&self, table: &str) -> Vec<(&Client, Value)> {
        let view = self.host().get(table).ok();
        let own = |seat: &Value| {
            let (_, player) = self.players.iter().find(|(id, _)| *id == seat["player_id"])?;
            (seat["out"] == false).then(|| (player, seat["seat"].clone()))
        };
        view["seats"].as_array().unwrap().iter().filter_map(own).collect()
    }

    /// Everyone at a table bets this much, and is ready.
    pub(crate) fn deal(&self, table: &str, amount: u32) {
        for (player, seat) in self.seated(table) {
            player.command(table, json!({"type": "bet", "seat": seat, "amount": amount})).ok();
            player.command(table, json!({"type": "deal", "seat": seat})).ok();
        }
    }

    pub(crate) fn play_out(&self, table: &str) {
        let (seated, mut view) = (self.seated(table), self.host().get(table).ok());
        while let Some(prompt) = view["prompts"].get(0) {
            let (player, _) = seated.iter().find(|(_, seat)| *seat == prompt["seat"]).unwrap();
            view = player.answer(table, prompt, lively_move(&view, prompt)).ok();
        }
    }

    pub(crate) fn play_hand(&self, table: &str) {
        self.deal(table, 20);
        self.play_out(table);
    }

    /// Plays hands until one stops with a seat to play and another to follow. Gives that view.
    pub(crate) fn deal_until_two_are_to_play(&self, table: &str) -> Value {
        loop {
            self.deal(table, 20);
            let view = self.host().get(table).ok();
            if view["phase"] == "player_turns" && waiting_seat(&view).is_some() {
                return view;
            }
            self.play_out(table);
        }
    }

    /// Plays each table's hands in turn, and gives the finished room.
    pub(crate) fn play_to_the_end(&self) -> Value {
        eventually(|| {
            for table in self.tables() {
                self.play_out(&table);
                let view = self.host().get(&table).ok();
                if view["status"] == "open" && view["room"]["held"] == false {
                    self.play_hand(&table);
                }
            }
            Some(self.view()).filter(|view| view["state"] == "finished")
        })
    }
}

/// A seat whose turn is to come.
fn waiting_seat(view: &Value) -> Option<&Value> {
    view["seats"].as_array().unwrap().iter().find(|seat| seat["early"] != json!([]))
}
