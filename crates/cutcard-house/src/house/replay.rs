//! Playing a round from one's history again, at a practice table.

use std::net::IpAddr;

use cutcard_core::{Card, Event, Seat};
use cutcard_floor::PracticeOrder;
use cutcard_table::record::TableEvent;
use cutcard_table::{ChosenCards, Error, PlayerCommand, PlayerOrder, Settings, TableId};
use serde_json::Value;

use super::{House, Opener};
use crate::books::Round;
use crate::caller::AuthenticatedPlayer;
use crate::running::TableHandle;

/// A seat's chips at a replay, in wagers: enough for any way of playing the hand, and more rounds.
const BANKROLL: i64 = 50;

impl House {
    /// Opens a practice table that has dealt the player's seats of a finished round again. The
    /// cards that they and the dealer were shown come in the same order, and then a fresh shuffle.
    pub async fn replay_round(
        &self,
        player: &AuthenticatedPlayer,
        address: Option<IpAddr>,
        table: TableId,
        round: u64,
        id: Option<String>,
    ) -> Result<TableHandle, Error> {
        let round = self.books().round(table, round).await?;
        let held: Vec<_> =
            round.summary.seats.iter().filter(|seat| seat.player_id == player.id).collect();
        let seats: Vec<Seat> = held.iter().map(|held| held.seat).collect();
        let chosen = shown_cards(&round, &seats)
            .ok_or_else(|| Error::forbidden("you were dealt no hand in that round"))?;

        // An older table may have offered side bets that its chips could not make.
        let main_game = round.rules.side_bets.keys().map(|bet| (bet.key(), &Value::Bool(false)));
        let rules =
            round.rules.clone().fit_for_a_table().or_else(|_| round.rules.with(main_game))?;
        let settings = Settings::new(&format!("Round {} again", round.summary.round), &rules);
        let practice = self
            .open_practice(Opener { player: player.id, address }, &Settings { id, ..settings })
            .await?;
        practice
            .practise(player.id, PracticeOrder::Choose(chosen), Some("replay".to_owned()))
            .await?;
        let orders = held.iter().flat_map(|held| {
            [
                PlayerOrder::Sit { seat: held.seat, buy_in: held.wager.total() * BANKROLL },
                PlayerOrder::betting(held.seat, held.wager),
            ]
        });
        let orders = Vec::from_iter(orders.chain([PlayerOrder::Deal { seat: None }]));
        for (number, order) in orders.into_iter().enumerate() {
            let command = PlayerCommand { id: format!("replay {number}"), order };
            practice.command(player, command).await?;
        }
        Ok(practice)
    }
}

/// The cards that these seats and the dealer were shown, leaving out those of other seats.
fn shown_cards(round: &Round, seats: &[Seat]) -> Option<ChosenCards> {
    let mut hands: Vec<(Seat, Vec<Card>)> = seats.iter().map(|&seat| (seat, Vec::new())).collect();
    let (mut upcard, mut hole, mut then) = (None, None, Vec::new());
    for public in &round.events {
        match public.event {
            TableEvent::Game(Event::CardDealt { seat, card, .. }) => {
                match hands.iter_mut().find(|(own, _)| *own == seat) {
                    Some((_, first_two)) if first_two.len() < 2 => first_two.push(card),
                    Some(_) => then.push(card),
                    None => {}
                }
            }
            TableEvent::Game(Event::DealerDrew { card }) if upcard.is_none() => upcard = Some(card),
            TableEvent::Game(Event::DealerDrew { card }) => then.push(card),
            TableEvent::Game(Event::HoleCardShown { card }) => hole = Some(card),
            _ => {}
        }
    }
    let hands = hands
        .into_iter()
        .map(|(seat, cards)| Some((seat, cards.try_into().ok()?)))
        .collect::<Option<Vec<_>>>()?;
    (!hands.is_empty()).then_some(ChosenCards { hands, upcard: upcard?, hole, then })
}
