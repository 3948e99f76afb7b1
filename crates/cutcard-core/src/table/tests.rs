//! Side bets that the catalogue does not hold, dealt by the engine from their definitions alone.

use serde_json::{Value, json};

use crate::*;

/// Plays one seat with 2 on a side bet at its usual odds. Gives that bet's net, the number of
/// actions made before it settled, and the dealer's hand.
fn play(key: &str, mut keys: Value, cards: &str, actions: &[Action]) -> (i64, usize, String) {
    let (bet, seat): (SideBet, _) = (key.parse().unwrap(), Seat::FIRST);
    keys[key] = json!(Vec::from_iter(bet.lines.iter().map(|line| line.odds)));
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
    let stakes = SideStakes::new(SideBet::all().map(|bet| (bet, Money::units(1))));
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
    assert!(Reason::all().all(|it| serde_json::from_value::<Reason>(json!(it)).unwrap() == it));
    assert!(
        BetKind::all().all(|it| serde_json::from_value::<BetKind>(json!(it.key())).unwrap() == it)
    );
    assert_eq!(std::collections::BTreeSet::from_iter(Rules::keys()).len(), Rules::keys().count());
}

#[test]
fn a_line_may_ask_only_about_what_its_bet_looks_at() {
    let suited_bust = include_str!("../side_bets/catalogue.toml")
        .replace("{ bust = true }", "{ bust = true, same_suit = true }");
    let fault = Definition::read_all(&suited_bust).unwrap_err();
    assert_eq!(fault, "a line of buster asks what the bet does not look at");
}
