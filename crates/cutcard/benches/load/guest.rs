//! A player who calls over HTTP, with a table to themselves.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use serde_json::{Value, json};

use crate::Outcome;
use crate::http::Http;

pub(crate) struct Guest {
    pub(crate) address: String,
    token: String,
    /// The table's route.
    pub(crate) table: String,
    commands: AtomicU64,
}

impl Guest {
    /// Comes in, and sits down in seat 1.
    pub(crate) async fn new(address: &str) -> Outcome<Guest> {
        let http = &mut Http::to(address).await?;
        let settings = json!({"name": "Alone", "pace": "instant", "rules": {"min_bet": 1}});
        let guest = Guest {
            address: address.to_owned(),
            token: http.post("/players", &json!({"name": "Guest"}), "token").await?,
            table: format!("/tables/{}", http.post("/tables", &settings, "id").await?),
            commands: AtomicU64::new(0),
        };
        guest.command(http, json!({"type": "sit", "seat": 1, "buy_in": 500})).await?;
        Ok(guest)
    }

    pub(crate) async fn connect(&self) -> Outcome<Http> {
        Http::to(&self.address).await
    }

    pub(crate) async fn post(&self, http: &mut Http, route: &str, body: Value) -> Outcome<Value> {
        http.send(&self.token, "POST", route, &body).await
    }

    /// Asks the table for its `coach` or its `review`.
    pub(crate) async fn ask(&self, http: &mut Http, what: &str) -> Outcome<Value> {
        http.send(&self.token, "GET", &format!("{}/{what}", self.table), &Value::Null).await
    }

    pub(crate) async fn command(&self, http: &mut Http, mut command: Value) -> Outcome<Value> {
        command["id"] = self.commands.fetch_add(1, Relaxed).to_string().into();
        self.post(http, &format!("{}/commands", self.table), command).await
    }

    /// Stands on this many hands, and leaves the next one unplayed.
    pub(crate) async fn play(&self, mut hands: u32) -> Outcome {
        let (http, mut view) = (&mut self.connect().await?, Value::Null);
        loop {
            let prompt = &view["prompts"][0];
            let answer = |kind| json!({"type": kind, "seat": 1, "turn": prompt["turn"]});
            let command = match prompt["question"].as_str() {
                Some("play") if hands == 0 => return Ok(()),
                Some("play") => {
                    hands -= 1;
                    answer("stand")
                }
                Some(_) => answer("decline"),
                None => {
                    self.command(http, json!({"type": "bet", "seat": 1, "amount": 1})).await?;
                    json!({"type": "deal"})
                }
            };
            view = self.command(http, command).await?;
        }
    }
}
