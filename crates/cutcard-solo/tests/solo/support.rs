use std::cell::RefCell;

use cutcard_api::request::Request;
use cutcard_core::Money;
use cutcard_solo::{Rows, SoloHouse};
use cutcard_table::{Error, Hash, Hex, Millis};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use serde_json::{Value, json};

thread_local!(static DICE: RefCell<ChaCha8Rng> = RefCell::new(ChaCha8Rng::seed_from_u64(1)));

pub(crate) fn roll(sides: u32) -> u32 {
    DICE.with_borrow_mut(|dice| dice.next_u32() % sides)
}

#[allow(clippy::unnecessary_wraps, reason = "a house takes a generator that may fail")]
pub(crate) fn random() -> Result<Hash, Error> {
    Ok(Hex(std::array::from_fn(|_| roll(256) as u8)))
}

pub(crate) fn money(amount: &Value) -> Money {
    amount.as_str().unwrap().parse().unwrap()
}

/// A house, with what a browser would have stored of it.
pub(crate) struct Browser {
    house: SoloHouse,
    pub(crate) rows: Rows,
    pub(crate) now: Millis,
    commands: u32,
}

impl Browser {
    pub(crate) fn with(rows: Rows) -> Browser {
        let now = Millis(1_800_000_000_000);
        Browser { house: SoloHouse::open(&rows, now, random).unwrap(), rows, now, commands: 0 }
    }

    pub(crate) fn restart(&mut self) {
        self.house = SoloHouse::open(&self.rows, self.now, random).unwrap();
    }

    /// The answer, or the refusal's code.
    pub(crate) fn call(&mut self, route: &str, body: Value) -> Result<Value, &'static str> {
        let (method, target) = route.split_once(' ').unwrap();
        let request = Request { method, target, body: &serde_json::to_vec(&body).unwrap() };
        let answer = self.house.answer(request, self.now);
        for (key, row) in self.house.take_changes().0 {
            match row {
                Some(row) => self.rows.insert(key, row),
                None => self.rows.remove(&key),
            };
        }
        answer.map(|text| serde_json::from_str(&text).unwrap()).map_err(|problem| problem.error)
    }

    pub(crate) fn get(&mut self, path: &str) -> Value {
        self.call(&format!("GET {path}"), Value::Null).unwrap()
    }

    /// Posts an order under a new id.
    pub(crate) fn post(&mut self, path: &str, mut body: Value) -> Result<Value, &'static str> {
        self.commands += 1;
        body["id"] = format!("{} {}", self.now.0, self.commands).into();
        self.call(&format!("POST {path}"), body)
    }

    pub(crate) fn command(&mut self, table: &str, order: Value) -> Result<Value, &'static str> {
        self.post(&format!("{table}/commands"), order)
    }

    /// Opens a practice table, and gives its path.
    pub(crate) fn practice(&mut self) -> String {
        format!("/tables/{}", self.post("/practice", json!({})).unwrap()["id"].as_str().unwrap())
    }

    pub(crate) fn bankroll(&mut self) -> Money {
        let me = self.get("/me");
        money(&me["balance"]) + money(&me["at_tables"])
    }

    /// Does the next thing for seat 1: answers at random, waits for a bot, or bets and deals.
    pub(crate) fn play_on(&mut self, table: &str) {
        self.now.0 += 3000;
        let view = self.get(table);
        let prompts = view["prompts"].as_array().unwrap();
        if let Some(prompt) = prompts.iter().find(|prompt| prompt["seat"] == 1) {
            let legal = prompt["legal"].as_array().unwrap();
            let chosen = &legal[roll(legal.len() as u32) as usize];
            self.command(table, json!({"type": chosen, "seat": 1, "turn": prompt["turn"]}))
                .unwrap();
        } else if prompts.is_empty() {
            let amount = &view["rules"]["min_bet"];
            let bet = json!({"type": "bet", "seat": 1, "amount": amount});
            if self.command(table, bet.clone()).is_err() {
                let _ = self.post("/me/top-up", json!({}));
                self.command(table, json!({"type": "add_chips", "seat": 1, "amount": 50})).unwrap();
                self.command(table, bet).unwrap();
            }
            self.command(table, json!({"type": "deal"})).unwrap();
        }
    }
}
