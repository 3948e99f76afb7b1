//! Side bets, dealt by the engine from their definitions alone.

use cutcard_core::*;
use serde_json::{Value, json};

use crate::rules;

/// Plays one seat with 2 on a side bet at its usual odds. Gives that bet's net, the number of
/// actions made before it settled, and the dealer's hand.
fn play(key: &str, mut keys: Value, cards: &str, actions: &[Action]) -> (i64, usize, String) {
    let (bet, seat): (SideBet, _) = (key.parse().unwrap(), Seat::FIRST);
    bet.usual().into_iter().for_each(|usual| keys[key] = json!(usual.odds()));
    let mut table = Table::new(serde_json::from_value(keys).unwrap());
    let mut dealer = Dealer::new(Stacked::from_iter(Card::parse_many(cards).unwrap()));
    let side = SideStakes::new([(bet, Money::units(2))]).unwrap();
    let wager = Wager { ante: Money::units(10), side };
    let opening = [
        Command::Sit { seat, chips: Money::units(100) },
        Command::Bet { seat, wager },
        Command::Deal,
    ];
    let mut events = Vec::new();
    for command in
        opening.into_iter().chain(actions.iter().map(|&action| Command::Act { seat, action }))
    {
        table.execute(command, &mut dealer, &mut events).unwrap();
    }
    assert_eq!(table.phase(), Phase::RoundComplete);
    assert_eq!(serde_json::from_value::<Vec<Event>>(json!(events)).unwrap(), events);
    let mut acted = 0;
    let net = events.iter().find_map(|event| {
        acted += usize::from(matches!(event, Event::Acted { .. }));
        let Event::Settled(settled) = event else { return None };
        (settled.bet == BetKind::Side(bet)).then(|| settled.net().cents() / 100)
    });
    (net.unwrap(), acted, table.dealer_hand().to_string())
}

#[test]
fn a_bet_on_the_deal_pays_its_best_line_at_once() {
    for (key, cards, net) in [
        ("lucky_ladies", "QH 7S QH TS", 250),
        ("lucky_ladies", "AS 7S 9S TS", 18),
        ("lucky_ladies", "TS 7S 9S TS", -2),
        ("royal_match", "QD 7S KD TS", 50),
        ("royal_match", "QD 7S 2D TS", 5),
        ("lucky_lucky", "8S 7S 6S TS", 200),
        ("lucky_lucky", "7H 7S 7S TS", 100),
        ("lucky_lucky", "AH 7S 3S TS", 6),
        ("match_the_dealer", "7S 7S 7H TS", 30),
        ("match_the_dealer", "2S 7S 7H TS", 8),
        ("match_the_dealer", "KS TS QS 7S", -2),
    ] {
        let (won, acted, _) = play(key, json!({}), cards, &[Action::Stand]);
        assert_eq!((won, acted), (net, 0), "{key} on {cards}");
    }
}

#[test]
fn a_line_that_needs_the_dealers_natural_waits_for_it_through_a_split() {
    let european = || json!({"hole_card": "none"});
    let actions = [Action::Split, Action::Stand, Action::Stand];
    assert_eq!(
        play("lucky_ladies", european(), "QH TS QH 9C 9D AS", &actions),
        (2000, 3, "TS AS".into())
    );
    assert_eq!(
        play("lucky_ladies", european(), "QH TS QH 9C 9D 8S", &actions),
        (250, 3, "TS 8S".into())
    );
    // No other line waits.
    assert_eq!(
        play("lucky_ladies", european(), "QH TS QD AS", &[Action::Stand]),
        (8, 0, "TS AS".into())
    );
}

#[test]
fn the_dealer_plays_out_for_a_bet_on_that_hand_with_no_hand_live() {
    let busts = |cards| play("buster", json!({}), cards, &[Action::Hit]);
    assert_eq!(busts("TS 2H 6S 3H TD 4H 5H KH"), (8, 1, "2H 3H 4H 5H KH".into()));
    assert_eq!(busts("TS 2H 6S 3H TD 4H 9H"), (-2, 1, "2H 3H 4H 9H".into()));
}

#[test]
fn a_table_offers_four_side_bets_at_most_and_pays_whole_cents() {
    let refusal = |keys| serde_json::from_value::<Rules>(keys).unwrap_err().to_string();
    let five =
        json!({"royal_match": [25, 3], "match_the_dealer": [11, 4], "buster": [9, 9, 9, 9, 9, 9]});
    assert_eq!(
        refusal(five),
        "bad rules: buster is one too many: a table offers 4 side bets at most"
    );
    assert_eq!(
        refusal(json!({"royal_match": [25, "7:3"]})),
        "bad rules: royal_match at 7:3 would pay a fraction of a cent on a stake of 1.00"
    );
    let stakes = SideStakes::new(SideBet::built_in().map(|bet| (bet, Money::units(1))));
    assert_eq!(stakes, Err(Refusal::TooManySideBets));
}

#[test]
fn a_bet_that_is_not_offered_leaves_the_written_rules_as_they_were() {
    let written = serde_json::to_string(&Rules::default()).unwrap();
    assert!(
        written.ends_with(
            r#""500.00"],"perfect_pairs":[25,12,6],"twenty_one_three":[100,40,30,10,5]}"#
        )
    );
}

#[test]
fn no_two_bets_rules_or_lines_share_a_key() {
    assert!(
        BetKind::built_in()
            .all(|it| serde_json::from_value::<BetKind>(json!(it.key())).unwrap() == it)
    );
    assert_eq!(std::collections::BTreeSet::from_iter(Rules::keys()).len(), Rules::keys().count());
}

#[test]
fn every_built_in_bet_is_in_the_form_that_users_write() {
    for bet in SideBet::built_in() {
        let copied = rules(json!({"copy": bet.usual()}));
        let mut copy = json!(copied)["copy"].take();
        for (place, line) in bet.usual().unwrap().lines.iter().enumerate() {
            assert_eq!(copy["lines"][place]["key"], format!("line_{}", place + 1));
            assert_eq!(line.key.parse::<WinningLine>().unwrap().place(), place, "{}", line.key);
            copy["lines"][place]["key"] = json!(line.key);
        }
        assert_eq!(copy, json!(bet.usual()));
    }
}

fn hot_3() -> Value {
    json!({"looks_at": "hand-and-upcard", "lines": [
        {"name": "7-7-7", "odds": 100, "when": {"ranks": [7, 7, 7]}},
        {"name": "a suited 21", "odds": 20, "when": {"total": 21, "same_suit": true}},
        {"name": "21", "odds": 4, "when": {"total": 21}},
        {"name": "19 or 20", "odds": "3:2", "when": {"total": "19-20"}},
    ]})
}

#[test]
fn a_users_own_bet_is_dealt_named_and_written_back() {
    for (cards, net) in
        [("7S 7H 7D TS", 200), ("AS 7S 3S TS", 40), ("TS 7H 2D TS", 3), ("TS 7H 9D TS", -2)]
    {
        assert_eq!(
            play("hot_3", json!({"hot_3": hot_3()}), cards, &[Action::Stand]).0,
            net,
            "{cards}"
        );
    }
    let (own, bet) = (rules(json!({"Hot 3": hot_3()})), BetKind::Side("hot_3".parse().unwrap()));
    assert_eq!(rules(json!(own)), own);
    let line = Reason::Line("line_2".parse().unwrap());
    assert_eq!([own.name_of(bet), own.reason_for(bet, line)], ["Hot 3", "a suited 21"]);
    let richer = own.with([("hot_3", &json!([200, 20, 4, 2]))]).unwrap();
    assert_eq!(json!(richer)["hot_3"]["lines"][0]["odds"], 200);
    assert_ne!(richer.odds_key(), own.odds_key());
    assert_eq!(own.with([("hot_3", &json!(false))]), Ok(Rules::default()));
}

#[test]
fn each_condition_asks_what_it_says() {
    for (when, fits, misses) in [
        (json!({"pair": true}), "7S 9H 7D", "7S 9H 8D"),
        (json!({"same_suit": false}), "7S 9S 7D", "7S 9S 2S"),
        (json!({"Same Color": "yes"}), "7H 9D 7D", "7H 9S 7D"),
        (json!({"suits": ["hearts", "D"]}), "7H 9D 7D", "7S 9S 7C"),
        (json!({"ranks": "7-7"}), "7S 9H 7D", "7S 9H 9D"),
        (json!({"ranks": "10"}), "TS 9H 7D", "KS 9H 7D"),
        (json!({"cards": ["QH"]}), "2S QH 7D", "2H QS 7H"),
        (json!({"hard_total": "3-12"}), "AS 2H 9D", "AS 3H 9D"),
        (json!({"total": 12}), "AS 2H 9D", "AS 2H 8D"),
        (json!({"bust": true}), "KS 2H KD", "KS AH KD"),
        (json!({"straight": true}), "AS QH KD", "AS 2H KD"),
    ] {
        let lines = json!([{"name": "it", "odds": 1, "when": when}]);
        let own = rules(json!({"it": {"looks_at": "hand-and-upcard", "lines": lines}}));
        let bet = &rules(json!(own)).side_bets[&"it".parse().unwrap()];
        let line = |cards| bet.line(Shown::cards(&crate::cards(cards)), || false);
        assert_eq!([line(fits), line(misses)], [Some(0), None], "{when}");
    }
}

#[test]
fn a_bad_definition_names_its_line_and_its_cause() {
    let line = json!({"name": "21", "odds": 4, "when": {"total": 21}});
    for (place, value, at, cause) in [
        (
            "/lines/1/when",
            json!({"totl": 21}),
            Some(2),
            r#""totl" is unknown; did you mean total?"#,
        ),
        ("/lines/1/when", json!({}), Some(2), "when must be conditions"),
        ("/lines/1/when", json!({"total": 21, "Total": 20}), Some(2), "total is given twice"),
        ("/lines/1/when", json!({"dealer_natural": true}), Some(2), "needs looks_at = \"hand\""),
        ("/lines/1/when", json!({"total": 31}), Some(2), "can never be paid"),
        ("/lines/0/when", json!({"total": 21}), Some(2), "can never be paid"),
        (
            "/lines/0/when/ranks",
            json!([7, 7, 7, 7]),
            Some(1),
            "ranks must be a list of 1 to 3, not of 4",
        ),
        ("/lines/0/when/ranks", json!([11]), Some(1), "ranks must be ranks such as"),
        ("/lines/2/odds", json!(0), Some(3), "odds must be from 1 to 10000, not 0"),
        (
            "/lines/2/name",
            json!("a\u{1b}[2J"),
            Some(3),
            "name must be one line of 1 to 60 characters",
        ),
        ("/lines/3", json!({"name": "x", "when": {"pair": true}}), Some(4), "odds is missing"),
        ("/looks_at", json!("dealer"), Some(1), "ranks cannot be asked of the dealer's hand"),
        ("/looks_at", json!("table"), None, "looks_at must be hand, hand-and-upcard"),
        ("/lines", json!(vec![line; 21]), None, "lines must be a list of 1 to 20, not of 21"),
    ] {
        let mut bet = hot_3();
        *bet.pointer_mut(place).unwrap() = value;
        let refused = Rules::default().with([("hot_3", &bet)]).unwrap_err();
        let [fault] = refused.faults() else { panic!("{refused}") };
        assert_eq!((&*fault.key, fault.line), ("hot_3", at), "{fault}");
        assert!(fault.message.contains(cause), "{fault}");
    }
    for key in ["decks", "buster", "ante", "amount", "3_hot", "a_key_that_is_far_too_long"] {
        assert!(Rules::default().with([(key, &hot_3())]).is_err(), "{key}");
    }
}
