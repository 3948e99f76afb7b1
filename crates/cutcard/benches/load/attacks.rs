//! The worst that one client can do.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use clap::ValueEnum;
use futures_util::future::{join_all, try_join_all};
use serde_json::{Value, json};
use tokio::time::{Instant, sleep, sleep_until};

use crate::Outcome;
use crate::guest::Guest;
use crate::http::Http;

/// A wave of calls starts this long after the last began, or else as soon as that is answered.
const WAVE: Duration = Duration::from_secs(1);

#[derive(Debug, Clone, Copy, ValueEnum)]
pub(crate) enum Attack {
    /// Takes all seven seats and walks away in mid-hand, and a newcomer wants one.
    Seats,
    /// Holds 4,200 requests whose bodies never finish.
    Bodies,
    /// Waves of 300 reviews of a session of 1,000 hands.
    Reviews,
    /// Waves of 400 checks of rules, which all differ.
    Rules,
    /// Bets without dealing as fast as it is answered, and asks the coach as often.
    Bets,
    /// Waves of 300 new practice tables.
    Practice,
    /// Seats and removes a bot at each of five practice tables, as fast as it is answered.
    Bots,
}

pub(crate) struct Attacker {
    attack: Attack,
    guest: Guest,
    pub(crate) is_over: AtomicBool,
    pub(crate) calls: AtomicU64,
    pub(crate) served: AtomicU64,
}

impl Attacker {
    pub(crate) async fn new(attack: Attack, address: &str) -> Outcome<Attacker> {
        let guest = Guest::new(address).await?;
        if let Attack::Reviews = attack {
            guest.play(1000).await?;
        }
        let (is_over, calls, served) = Default::default();
        Ok(Attacker { attack, guest, is_over, calls, served })
    }

    /// Goes on until it `is_over`.
    pub(crate) async fn run(&self) -> Outcome {
        let guest = &self.guest;
        match self.attack {
            Attack::Seats => self.hold_every_seat().await,
            Attack::Bodies => self.hold_bodies().await,
            Attack::Reviews => {
                self.waves(300, async |http, _| guest.ask(http, "review").await).await
            }
            Attack::Rules => {
                let check =
                    async |http: &mut Http, n| guest.post(http, "/rules/check", rules(n)).await;
                self.waves(400, check).await
            }
            Attack::Bets => self.bet_without_dealing().await,
            Attack::Practice => {
                self.waves(300, async |http, _| guest.post(http, "/practice", json!({})).await)
                    .await
            }
            Attack::Bots => try_join_all((0..5).map(|_| self.churn_bots())).await.map(drop),
        }
    }

    fn goes_on(&self) -> bool {
        !self.is_over.load(Relaxed)
    }

    fn count(&self, answer: Outcome<Value>) -> Option<Value> {
        self.calls.fetch_add(1, Relaxed);
        self.served.fetch_add(answer.is_ok().into(), Relaxed);
        answer.ok()
    }

    /// Each call has a connection of its own, and a number that no other has had.
    async fn waves(
        &self,
        size: u64,
        call: impl AsyncFn(&mut Http, u64) -> Outcome<Value>,
    ) -> Outcome {
        let one = async |number| call(&mut self.guest.connect().await?, number).await;
        while self.goes_on() {
            let (next, first) = (Instant::now() + WAVE, self.calls.load(Relaxed));
            for answer in join_all((first..first + size).map(&one)).await {
                self.count(answer);
            }
            sleep_until(next).await;
        }
        Ok(())
    }

    async fn hold_every_seat(&self) -> Outcome {
        let (guest, http) = (&self.guest, &mut self.guest.connect().await?);
        let sit = |seat| json!({"type": "sit", "seat": seat, "buy_in": 1});
        for seat in 2..=7 {
            self.count(guest.command(http, sit(seat)).await);
        }
        guest.play(0).await?;
        let mut newcomer = Guest::new(&guest.address).await?;
        newcomer.table.clone_from(&guest.table);
        newcomer.command(http, sit(7)).await.map(drop)
    }

    async fn hold_bodies(&self) -> Outcome {
        let start =
            "POST /api/v1/players HTTP/1.1\r\nHost: localhost\r\nContent-Length: 99\r\n\r\n{";
        let mut held = Vec::new();
        for _ in 0..4200 {
            held.push(self.guest.connect().await?.begin(start).await?);
            self.calls.fetch_add(1, Relaxed);
        }
        while self.goes_on() {
            sleep(WAVE).await;
        }
        Ok(())
    }

    async fn bet_without_dealing(&self) -> Outcome {
        let (guest, http) = (&self.guest, &mut self.guest.connect().await?);
        for amount in (1..=2).cycle().take_while(|_| self.goes_on()) {
            self.count(
                guest.command(http, json!({"type": "bet", "seat": 1, "amount": amount})).await,
            );
            self.count(guest.ask(http, "coach").await);
        }
        Ok(())
    }

    async fn churn_bots(&self) -> Outcome {
        let (guest, http) = (&self.guest, &mut self.guest.connect().await?);
        let opened = guest.post(http, "/practice", json!({})).await?;
        let table = format!("/tables/{}", opened["id"].as_str().ok_or("a table has no id")?);
        while self.goes_on() {
            let seated = self.count(guest.post(http, &format!("{table}/bots"), json!({})).await);
            let bot = &seated.unwrap_or_default()["seats"][0]["player_id"];
            let removal = json!({"player": bot, "reason": "churn"});
            self.count(guest.post(http, &format!("{table}/remove"), removal).await);
        }
        Ok(())
    }
}

/// Rules whose edge no earlier call has had worked out.
fn rules(number: u64) -> Value {
    json!({"decks": 1 + number % 8, "perfect_pairs": [25 + number / 8 % 9000, 12, 6]})
}
