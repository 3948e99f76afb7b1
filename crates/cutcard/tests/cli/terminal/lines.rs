//! The plain line mode.

use std::thread;

use serde_json::json;

use super::{Venue, assert_says, play};
use crate::harness::{Server, eventually};
use crate::support::stdout;

#[test]
fn side_bets_splits_and_a_double_for_less_are_played_and_explained() {
    let venue = Venue::practice(json!({"double_for_less": true}), "normal");
    venue.stack("8S 8H", "6D TC", "3S 9H TD 9C");
    let told = venue.script("bet 100 pairs 5 21+3 5\ndeal\nsplit\nsurrender\ndouble 7\nstand\n");
    assert_says(
        &told,
        &[
            "You bet 100.00, 5.00 on Perfect Pairs and 5.00 on 21+3.",
            "your Perfect Pairs of 5.00 wins 30.00: a mixed pair.",
            "your 21+3 of 5.00 loses: no winning line.",
            "You have 16 against the 6 of diamonds. Hit, stand, double, split or surrender?",
            "In seat 4, hand 1 of 2, you have 11 against",
            "You cannot surrender after a split.",
            "You double for 7.00.",
            "The dealer gets the 9 of clubs: 25, bust.",
            "Seat 4, hand 2: your split of 100.00 wins 100.00: the dealer busts.",
            "You win 232.00.",
        ],
    );
}

#[test]
fn every_offer_can_be_taken() {
    let venue = Venue::practice(json!({"surrender": "early"}), "instant");
    for (cards, dealer, answers, saying) in [
        ("9S 9H", "AD KC", "no\ninsure 2.50", "your insurance of 2.50 wins 5.00"),
        ("AS KH", "AD 9C", "even money", "your ante of 10.00 wins 10.00: even money."),
        ("TS 6H", "TD AC", "yes", "your ante of 10.00 loses 5.00: surrendered."),
    ] {
        venue.stack(cards, dealer, "");
        assert_says(&venue.script(&format!("deal\n{answers}\n")), &[saying]);
    }
}

#[test]
fn the_coach_prices_each_move() {
    let venue = Venue::practice(json!({}), "instant");
    venue.stack("TS 6H", "TD 9C", "");
    let told = venue.script("deal\ncoach\n");
    assert_says(&told, &["The coach says surrender.", "surrender -5.00, hit -5.3", "count is -1,"]);
}

#[test]
fn a_mistake_is_explained_and_changes_nothing() {
    let venue = Venue::house(json!({}));
    let told = venue.script("\u{feff}HIT\r\n\r\n# why not\nfold\rdeal 7\nbet ten\nsit 9\ntop-up\n");
    assert_says(
        &told,
        &[
            "The dealer is not asking you anything.",
            "\"fold\" is not a command",
            "The ante must be from 10.00 to 500.00, not 7.00.",
            "\"ten\"",
            "There is no seat 9",
            "A top-up is for those with less than 100.00",
            "You leave with 1000.00.",
        ],
    );
    assert_eq!([venue.count_of("bet_placed"), venue.count_of("round_started")], [0, 0]);
}

#[test]
fn several_seats_have_their_own_bets_and_all_are_cashed_out() {
    let venue = Venue::house(json!({}));
    let told = venue.script("sit 7\nbet 20\nbet 300 seat 7\nlook\ntable european\n");
    assert_says(
        &told,
        &["Seat 4 is yours", "It bets 20.00.", "Seat 7 is yours", "It bets 300.00."],
    );
    assert_says(&told, &["You move to European.", "You leave with 1000.00."]);
    assert_eq!(venue.view()["seats"], json!([]));
}

#[test]
fn a_player_who_has_lost_everything_is_offered_the_top_up() {
    let venue = Venue::house(json!({}));
    venue.script("");
    let guest = &venue.host.get("/players").ok()["players"][0]["id"];
    let fine = json!({"amount": "-995", "reason": "to be short"});
    venue.host.post(&format!("/players/{guest}/adjust"), fine).ok();
    let told = venue.script("top-up\nbet 500\n");
    assert_says(&told, &["You have 5.00, which is less than a bet.", "You bet 500.00."]);
}

#[test]
fn every_shoe_gets_a_fresh_seed() {
    let venue = Venue::house(json!({"rules": {"shuffle": "continuous"}}));
    venue.script(&"deal\nno\nno\nstand\n".repeat(4));
    let events = venue.host.events(&venue.table);
    let shuffles = events.iter().filter(|event| event["type"] == "shoe_shuffled");
    let seeds: std::collections::HashSet<_> =
        shuffles.map(|shuffle| shuffle["seeds"][0]["seed"].as_str().unwrap()).collect();
    assert_eq!(seeds.len(), 4);
}

#[test]
fn piped_commands_wait_for_their_turn_at_a_shared_table() {
    let venue = Venue::practice(json!({}), "instant");
    let (table, friend) = (&venue.table, venue.server.guest("Ada"));
    friend.sit(table, 1, 100);
    let hand = json!({"seat": 1, "cards": "TS 9H", "dealer": "7D TC"});
    venue.host.post(&format!("{table}/hand"), hand).ok();
    let told = thread::scope(|scope| {
        let script = scope.spawn(|| venue.script("deal\nstand\n"));
        eventually(|| (venue.view()["seats"][1]["ready"] == true).then_some(()));
        let view = friend.bet_and_deal(table, 1);
        friend.answer(table, &view["prompts"][0], "stand").ok();
        script.join().unwrap()
    });
    let sayings = ["Waiting for the other players", "Seat 1 (Ada) stands.", "The round is over."];
    assert_says(&told, &sayings);
    assert_eq!(venue.count_of("timed_out"), 0);
}

#[test]
fn rules_at_a_server_open_a_practice_table() {
    let server = Server::seeded();
    let arguments = [server.url.as_str(), "--rule", "decks=3"];
    let told = stdout(play(server.database.folder.path(), &arguments).write_stdin("rules\n"));
    assert_says(&told, &["a practice table", "Friends can join you at http://", "3 decks, S17"]);
}
