//! One table's players, each on a WebSocket, who hit below 17.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use serde::Deserialize;

use crate::Outcome;
use crate::socket::Socket;

#[derive(Default)]
pub(crate) struct Table {
    players: Vec<Player>,
    /// Who gives which order next, as the fields of a command.
    due: VecDeque<(usize, String)>,
    commands: u64,
    pub(crate) rounds: u64,
}

struct Player {
    socket: Socket,
    token: String,
    total: u8,
}

#[derive(Deserialize)]
struct Update<'a> {
    #[serde(borrow)]
    events: Vec<Event<'a>>,
}

#[derive(Deserialize)]
struct Event<'a> {
    seq: u64,
    #[serde(rename = "type")]
    kind: &'a str,
    seat: Option<usize>,
    card: Option<&'a str>,
    question: Option<&'a str>,
}

impl Table {
    /// Connects a player, who takes the next seat.
    pub(crate) async fn join(&mut self, address: &str, route: &str, token: String) -> Outcome {
        let mut socket = Socket::open(address, route).await?;
        socket.next().await?;
        self.players.push(Player { socket, token, total: 0 });
        self.send(self.players.len() - 1, r#""type":"sit","buy_in":1000"#).await
    }

    /// Gives the next command, and returns how long it took to reach every player.
    pub(crate) async fn step(&mut self) -> Outcome<Duration> {
        if self.due.is_empty() {
            let bet_and_deal = [r#""type":"bet","amount":1"#, r#""type":"deal""#];
            for player in 0..self.players.len() {
                self.due.extend(bet_and_deal.map(|order| (player, order.to_owned())));
                self.players[player].total = 0;
            }
        }
        let ((player, order), began) =
            (self.due.pop_front().ok_or("nobody is seated")?, Instant::now());
        self.send(player, &order).await?;
        Ok(began.elapsed())
    }

    async fn send(&mut self, sender: usize, order: &str) -> Outcome {
        self.commands += 1;
        let (player, id, seat) = (&mut self.players[sender], self.commands, sender + 1);
        // Ids are scattered as a browser's random ones are, which costs the index more.
        let id = id.wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let command =
            format!(r#"{{"token":"{}","id":"{id:016x}","seat":{seat},{order}}}"#, player.token);
        player.socket.send(&command).await?;
        let receipt = player.socket.next().await?;
        if !receipt.starts_with(r#"{"id""#) || receipt.contains("refused") {
            return Err(format!("{order} was answered with {receipt}").into());
        }
        let update = player.socket.next().await?.to_owned();
        for (_, other) in self.players.iter_mut().enumerate().filter(|(other, _)| *other != sender)
        {
            if other.socket.next().await? != update {
                return Err("two players were told different things".into());
            }
        }
        serde_json::from_str::<Update>(&update)?.events.iter().for_each(|event| self.note(event));
        Ok(())
    }

    fn note(&mut self, event: &Event) {
        let player = event.seat.unwrap_or(1) - 1;
        let total = &mut self.players[player].total;
        match (event.kind, event.card.map(|card| card.as_bytes()[0])) {
            ("card_dealt", Some(b'A')) => *total += if *total <= 10 { 11 } else { 1 },
            ("card_dealt", Some(pips @ b'2'..=b'9')) => *total += pips - b'0',
            ("card_dealt", _) => *total += 10,
            ("prompted", _) => {
                let answer = match event.question {
                    Some("play") if *total < 17 => "hit",
                    Some("play") => "stand",
                    _ => "decline",
                };
                self.due.push_back((player, format!(r#""type":"{answer}","turn":{}"#, event.seq)));
            }
            ("bets_opened", _) => self.rounds += 1,
            _ => {}
        }
    }
}
