//! Players who keep playing through whatever happens, as if behind a load balancer.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use serde_json::{Value, json};

use super::assert_audit_passes;
use crate::harness::{Client, Database, Server, eventually, lively_move};
use crate::postgres::query;

const PLAYERS: usize = 4;

pub(super) struct Crowd {
    shared: Arc<Shared>,
    players: Vec<JoinHandle<Vec<String>>>,
}

#[derive(Default)]
struct Shared {
    urls: Mutex<Vec<String>>,
    rounds: [AtomicUsize; PLAYERS],
    has_finished: AtomicBool,
}

impl Crowd {
    /// Seats each player at a table of their own, opened on the nodes in turn.
    pub(super) fn gather(nodes: &[Server]) -> Crowd {
        let mut crowd = Crowd { shared: Arc::default(), players: Vec::new() };
        crowd.direct_to(nodes);
        for (number, node) in (0..PLAYERS).zip(nodes.iter().cycle()) {
            let (table, client) =
                (node.table(json!({"rules": {"min_bet": 1}})), node.guest("Guest"));
            let player = Player {
                number,
                table,
                client,
                shared: crowd.shared.clone(),
                acknowledged: Vec::new(),
            };
            crowd.players.push(thread::spawn(move || player.play()));
        }
        crowd.plays_on();
        crowd
    }

    pub(super) fn direct_to(&self, nodes: &[Server]) {
        *self.shared.urls.lock().unwrap() = nodes.iter().map(|node| node.url.clone()).collect();
    }

    /// Waits until every table has dealt two more rounds.
    #[track_caller]
    pub(super) fn plays_on(&self) {
        for (rounds, player) in self.shared.rounds.iter().zip(&self.players) {
            let wanted = rounds.load(Ordering::Relaxed) + 2;
            eventually(|| {
                assert!(!player.is_finished(), "a player was refused");
                (rounds.load(Ordering::Relaxed) >= wanted).then_some(())
            });
        }
    }

    /// Ends the play. The record must hold each acknowledged command once, and no void round.
    #[track_caller]
    pub(super) fn disperse(mut self, database: &Database) {
        self.plays_on();
        self.shared.has_finished.store(true, Ordering::Relaxed);
        let mut acknowledged: Vec<_> =
            self.players.drain(..).flat_map(|player| player.join().unwrap()).collect();
        let bodies = query(&database.address, "SELECT body FROM entries WHERE chain > 0").unwrap();
        let command = |body: &String| {
            Some(serde_json::from_str::<Value>(body).unwrap()["command"].as_str()?.to_owned())
        };
        let mut recorded: Vec<_> =
            bodies.iter().filter_map(command).filter(|id| id.starts_with("crowd")).collect();
        acknowledged.sort();
        recorded.sort();
        assert_eq!(recorded, acknowledged);
        assert!(!bodies.iter().any(|body| body.contains("round_voided")));
        assert_audit_passes(database);
    }
}

impl Drop for Crowd {
    fn drop(&mut self) {
        self.shared.has_finished.store(true, Ordering::Relaxed);
    }
}

struct Player {
    number: usize,
    table: String,
    client: Client,
    shared: Arc<Shared>,
    acknowledged: Vec<String>,
}

impl Player {
    fn play(mut self) -> Vec<String> {
        self.send(json!({"type": "sit", "buy_in": 1000}));
        while !self.shared.has_finished.load(Ordering::Relaxed) {
            self.send(json!({"type": "bet", "amount": 2}));
            let mut view = self.send(json!({"type": "deal"}));
            while let Some(prompt) = view["prompts"].get(0) {
                view =
                    self.send(json!({"type": lively_move(&view, prompt), "turn": prompt["turn"]}));
            }
            self.shared.rounds[self.number].fetch_add(1, Ordering::Relaxed);
            thread::sleep(Duration::from_millis(50));
        }
        self.acknowledged
    }

    /// Tries node after node with the same id, until one gives an answer other than "try again".
    fn send(&mut self, mut command: Value) -> Value {
        let (mut turn, route) = (self.acknowledged.len(), format!("{}/commands", self.table));
        let id = format!("crowd {} {turn}", self.number);
        (command["id"], command["seat"]) = (json!(id), json!(1));
        let answer = eventually(|| {
            turn += 1;
            let urls = self.shared.urls.lock().unwrap().clone();
            self.client.url.clone_from(&urls[turn % urls.len()]);
            self.client
                .try_call("POST", &route, &command)
                .ok()
                .filter(|answer| answer.status != 503)
        });
        self.acknowledged.push(id);
        answer.ok()
    }
}
