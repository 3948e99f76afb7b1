//! `cutcard audit`, `verify` and `backup`, on houses that a real server has kept.

mod backup;
mod database;
mod export;
pub(crate) mod fixtures;
mod games;
mod python;

use std::fs;

use serde_json::{Value, json};

use crate::harness::{Client, Database, Server};
use crate::support::{cutcard, json};

/// The report of an audit that must pass.
#[track_caller]
pub(crate) fn audited(database: &Database) -> Value {
    json(&mut cutcard(&["audit", "--json", "--db", &database.address]))
}

/// A guest alone at a table of a house with real shuffles.
struct Game {
    server: Server,
    table: String,
    ada: Client,
}

impl Game {
    fn new(database: Database, rules: Value) -> Game {
        let server = Server::start(database, &[]);
        let (table, ada) = (server.table(json!({"rules": rules})), server.guest("Ada"));
        ada.sit(&table, 1, 1000);
        Game { server, table, ada }
    }

    /// Plays whole rounds, giving each shoe a seed as a browser does.
    fn play(&self, rounds: u32) -> &Game {
        let Game { table, ada, .. } = self;
        for round in 0..rounds {
            let commitment = &ada.get(table).ok()["shoe"]["next_commitment"];
            let seed = format!("Ada’s \"seed\" {round}");
            ada.command(table, json!({"type": "seed", "commitment": commitment, "seed": seed}))
                .ok();
            ada.play_out(table, ada.bet_and_deal(table, 1));
        }
        self
    }

    fn close(&self) -> &Game {
        self.server.pit().post(&format!("{}/close", self.table), Value::Null).ok();
        self
    }

    fn export(&self) -> String {
        let answer = self.server.stranger().get(&format!("{}/export", self.table));
        assert_eq!(answer.status, 200, "{answer:?}");
        answer.text
    }

    fn path(&self, name: &str) -> String {
        self.server.database.folder.path().join(name).display().to_string()
    }

    /// Saves the table's latest signed head as the table page would, and returns the file's path.
    fn save_receipts(&self) -> String {
        let view = self.ada.get(&self.table).ok();
        let latest = self.ada.get(&format!("{}/events?after={}", self.table, view["seq"])).ok();
        let key = &self.ada.get("/house").ok()["key"];
        let receipts =
            json!({"format": 1, "house_key": key, "table": view["id"], "heads": [latest["head"]]});
        let path = self.path(&format!("receipts-{}.json", view["seq"]));
        fs::write(&path, receipts.to_string()).unwrap();
        path
    }

    fn back_up(&self, name: &str) -> Database {
        let (database, copy) = (&self.server.database, self.path(name));
        cutcard(&["backup", "--db", &database.address, &copy]).assert().success();
        database.at(copy)
    }

    /// The same guest and table, at a server of another copy of the house.
    fn restored(&self, database: Database) -> Game {
        let server = Server::start(database, &[]);
        Game { table: self.table.clone(), ada: server.same(&self.ada), server }
    }
}

/// Each export that differs from this one in one card.
fn with_a_changed_card(export: &str) -> impl Iterator<Item = String> {
    export.match_indices("\"card\":\"").map(|(start, key)| {
        let suit = start + key.len() + 1;
        let other = if export[suit..].starts_with('S') { "H" } else { "S" };
        [&export[..suit], other, &export[suit + 1..]].concat()
    })
}
