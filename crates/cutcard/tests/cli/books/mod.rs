//! The books, held to what the players saw on the felt.

mod limits;
mod players;
mod reports;

use serde_json::{Value, json};

use crate::harness::{Client, cents};

/// Plays rounds alone in these seats, with both side bets, and returns each round's last view.
fn play(player: &Client, table: &str, seats: &[u8], rounds: usize) -> Vec<Value> {
    let round = |_| {
        for seat in seats {
            let bet = json!({"type": "bet", "seat": seat, "amount": 10, "perfect_pairs": 1, "twenty_one_three": 2});
            player.command(table, bet).ok();
        }
        player.play_out(table, player.command(table, json!({"type": "deal"})).ok())
    };
    (0..rounds).map(round).collect()
}

fn list(array: &Value) -> &[Value] {
    array.as_array().unwrap()
}

/// What the seats of these views have under `key`: their `hands` or their `results`.
fn all<'a>(views: &'a [Value], key: &'a str) -> impl Iterator<Item = &'a Value> {
    views.iter().flat_map(|view| list(&view["seats"])).flat_map(move |seat| list(&seat[key]))
}

fn total<'a>(items: impl IntoIterator<Item = &'a Value>, key: &str) -> i64 {
    items.into_iter().map(|item| cents(&item[key])).sum()
}

/// What the players of these rounds gained.
fn net(views: &[Value]) -> i64 {
    total(all(views, "results"), "paid") - total(all(views, "results"), "stake")
}

/// The `key` of every page of a route.
fn pages(client: &Client, route: &str, key: &str) -> Vec<Value> {
    let (mut items, mut page) = (Vec::new(), client.get(route).ok());
    loop {
        items.extend_from_slice(list(&page[key]));
        let Some(next) = page["next"].as_u64() else { return items };
        page = client.get(&format!("{route}?from={next}")).ok();
    }
}
