//! No route gives away a card before its time.

use std::collections::{BTreeSet, HashSet};

use cutcard_core::Card;
use serde_json::{Value, json};

use crate::harness::{Client, Server, lively_move};
use crate::support::{self, cutcard};

/// Everything that anyone can read, from every route that the API's own document lists.
struct Eavesdropper {
    callers: [Client; 3],
    routes: Vec<String>,
}

impl Eavesdropper {
    fn new(server: &Server, table: &str, player: &Client) -> Eavesdropper {
        let (id, me) =
            (table.trim_start_matches("/tables/"), player.get("/me").ok()["id"].to_string());
        let document = support::json(&mut cutcard(&["openapi"]));
        let readable = document["paths"]
            .as_object()
            .unwrap()
            .iter()
            .filter(|(_, item)| item["get"].is_object());
        let routes = readable
            .filter_map(|(path, _)| path.strip_prefix("/api/v1"))
            .filter(|route| !route.starts_with("/drills"));
        let filled = routes.map(|route| route.replace("{table}", id).replace("{player}", &me));
        Eavesdropper {
            callers: [server.stranger(), player.clone(), server.pit()],
            routes: filled.collect(),
        }
    }

    fn listen(&self, round: &Value) -> String {
        let routes = self.routes.iter().map(|route| route.replace("{round}", &round.to_string()));
        let routes =
            routes.map(|route| if route.ends_with("/coach") { route + "?seat=1" } else { route });
        routes
            .flat_map(|route| self.callers.iter().map(move |caller| caller.get(&route).text))
            .collect()
    }
}

/// Every word of some traffic that reads as a card.
fn cards_in(traffic: &str) -> BTreeSet<Card> {
    let words = traffic.split(|mark: char| !mark.is_ascii_alphanumeric());
    words
        .filter(|word| word.len() == 2 && word.to_uppercase() == *word)
        .filter_map(|word| word.parse().ok())
        .collect()
}

/// With one deck a card is its own name, so any that is heard before it is dealt face up is a leak.
#[test]
fn all_traffic_holds_only_face_up_cards_and_no_live_seed() {
    let server = Server::seeded();
    let (table, player) =
        (server.table(json!({"rules": {"decks": 1, "burn": 3}})), server.guest("Guest"));
    let eavesdropper = Eavesdropper::new(&server, &table, &player);
    let mut socket = server.socket(&format!("{table}/live?after=0&view=true"));
    let (mut traffic, mut face_up, mut hidden_holes) =
        (String::new(), BTreeSet::new(), HashSet::new());
    player.sit(&table, 1, 500);
    for _ in 0..4 {
        let mut view = player.bet_and_deal(&table, 1);
        loop {
            traffic += &(view.to_string() + &eavesdropper.listen(&view["round"]));
            loop {
                let update = socket.next().unwrap();
                traffic += &update.to_string();
                if update["head"]["seq"] == view["seq"] {
                    break;
                }
            }
            face_up.append(&mut cards_in(
                &json!([view["dealer"]["cards"], view["seats"][0]["hands"]]).to_string(),
            ));
            assert_eq!(cards_in(&traffic), face_up);
            assert_eq!(
                face_up.len() + 3 + usize::from(view["dealer"]["cards"][1].is_null()),
                view["shoe"]["dealt"]
            );
            let Some(prompt) = view["prompts"].get(0) else { break };
            assert!(view["dealer"]["cards"][1].is_null());
            hidden_holes.insert(view["round"].clone());
            view = player.answer(&table, prompt, lively_move(&view, prompt)).ok();
        }
    }
    assert!(hidden_holes.len() >= 2 && eavesdropper.routes.len() >= 10);

    server.pit().post(&format!("{table}/close"), Value::Null).ok();
    let retired =
        player.events(&table).into_iter().find(|event| event["type"] == "shoe_retired").unwrap();
    let seed = retired["seed"].as_str().unwrap();
    assert!(seed.len() == 64 && !traffic.contains(seed));
}

#[test]
fn without_a_seed_no_two_houses_deal_alike_and_a_players_seed_is_in_the_shuffle() {
    let shoes = [(); 2].map(|()| {
        let server = Server::start(crate::harness::Database::new(), &[]);
        let (table, player) = (server.table(json!({})), server.guest("Guest"));
        let view = player.sit(&table, 1, 100);
        let seed =
            json!({"type": "seed", "commitment": view["shoe"]["commitment"], "seed": "mine"});
        player.command(&table, seed.clone()).ok();
        assert_eq!(player.bet_and_deal(&table, 1)["predictable"], false);
        player.command(&table, seed).refused(409, "stale");
        let shuffled = player
            .events(&table)
            .into_iter()
            .find(|event| event["type"] == "shoe_shuffled")
            .unwrap();
        assert_eq!(shuffled["seeds"][0]["seed"], "mine");
        view["shoe"]["commitment"].clone()
    });
    assert_ne!(shoes[0], shoes[1]);
}
