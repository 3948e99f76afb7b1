//! `cutcard play`, through pipes and through a real pseudo-terminal.

mod connection;
mod games;
mod lines;
mod own_house;
mod room;
mod screen;

use std::path::Path;

use assert_cmd::Command;
use serde_json::{Value, json};

use crate::harness::{Client, Database, Server, route};
use crate::pty::Terminal;
use crate::support::{cutcard, stdout};

/// `cutcard play` for a user who keeps their tokens in this folder.
fn play(home: &Path, arguments: &[&str]) -> Command {
    let mut command = cutcard(&["play"]);
    command.args(arguments).env("CUTCARD_TOKENS", home.join("tokens.jsonl"));
    command
}

/// A table on a real server, and a home for the player who comes to it.
struct Venue {
    server: Server,
    /// Whoever opened the table.
    host: Client,
    table: String,
}

impl Venue {
    /// A table of the house, with real shuffles.
    fn house(settings: Value) -> Venue {
        let server = Server::start(Database::sqlite(), &[]);
        Venue { table: server.table(settings), host: server.pit(), server }
    }

    /// A practice table, whose cards can be chosen.
    fn practice(rules: Value, pace: &str) -> Venue {
        let server = Server::start(Database::sqlite(), &[]);
        let host = server.guest("Host");
        let table = route(&host.post("/practice", json!({"rules": rules, "pace": pace})).ok());
        Venue { server, host, table }
    }

    /// Chooses the next round's cards for seat 4, where a newcomer sits.
    fn stack(&self, cards: &str, dealer: &str, then: &str) {
        let hand = json!({"seat": 4, "cards": cards, "dealer": dealer, "then": then});
        self.host.post(&format!("{}/hand", self.table), hand).ok();
    }

    fn view(&self) -> Value {
        self.host.get(&self.table).ok()
    }

    /// The link that a browser would share.
    fn link(&self) -> String {
        format!("{}{}?sit", self.server.url, self.table.replace("tables", "table"))
    }

    fn home(&self) -> &Path {
        self.server.database.folder.path()
    }

    /// What the player is told for a script.
    fn script(&self, commands: &str) -> String {
        stdout(play(self.home(), &[&self.link()]).write_stdin(commands))
    }

    fn terminal(&self, environment: &[(&str, &str)]) -> Terminal {
        self.terminal_at(&self.link(), environment)
    }

    fn terminal_at(&self, link: &str, environment: &[(&str, &str)]) -> Terminal {
        let tokens = self.home().join("tokens.jsonl").display().to_string();
        Terminal::start(&["play", link, "--tokens", &tokens], environment)
    }

    fn count_of(&self, kind: &str) -> usize {
        self.host.events(&self.table).iter().filter(|event| event["type"] == kind).count()
    }
}

/// Checks that each of these is said, in this order.
#[track_caller]
fn assert_says(text: &str, sayings: &[&str]) {
    let mut rest = text;
    for saying in sayings {
        let Some((_, after)) = rest.split_once(saying) else {
            panic!("{saying:?} is not in its place in:\n{text}")
        };
        rest = after;
    }
}
