//! What a view tells of free stakes and redoubles.

use cutcard_core::Move;

use super::*;

/// Two players, with 100 in chips each, get these hands against a 6.
fn dealt(rules: Value, ante: u32, hands: [&str; 2], then: &str) -> Bench {
    let mut bench = Bench::new(json!({"rules": rules}), 2);
    bench.deal_to_two(ante, hands, "6H", then);
    bench
}

/// Makes player 1's moves, as a client that has only each last view would follow them.
fn follow(bench: &mut Bench, moves: &[&str]) {
    for chosen in moves {
        let before = bench.view();
        let who = Occupant { player: PlayerId(1), name: "Guest".to_owned(), bot: None };
        let order = json!({"id": "any", "type": chosen, "seat": 1, "turn": before.prompts[0].turn});
        let input = Input::Player(who, serde_json::from_value(order).unwrap());
        let (step, mut felt) = (bench.table.step(input, bench.now, SEEDED).unwrap(), before.felt());
        step.entry.events.iter().for_each(|event| felt.watch(event));
        bench.table = *step.table;
        let after = bench.view();
        assert_eq!(after.frame(&felt, after.seq), after, "{chosen}");
    }
}

#[test]
fn a_seat_with_no_chips_is_offered_the_free_moves_early_and_in_its_turn() {
    let bench = dealt(json!("free-bet"), 100, ["5S 5D", "8S 8D"], "");
    let View { prompts, seats, .. } = bench.view();
    assert_eq!(
        (&prompts[0].free[..], prompts[0].stakes.len()),
        (&[Move::Double, Move::Split][..], 0)
    );
    assert_eq!(seats[1].early, [Move::Hit, Move::Stand, Move::Split]);
    assert_eq!(seats[1].early_free, [Move::Split]);
}

#[test]
fn a_hands_bet_is_the_players_own_money_and_a_client_can_follow_it() {
    let stakes = |bench: &Bench| {
        let hands = bench.view().seats.remove(0).hands;
        Vec::from_iter(
            hands.into_iter().map(|hand| (hand.bet.cents() / 100, hand.free, hand.doubles)),
        )
    };
    let mut bench = dealt(json!("free-bet"), 10, ["4S 4D", "TS TD"], "4C 6S 9S 7S 9C 2S 9H");
    follow(&mut bench, &["split", "split", "double", "double", "double"]);
    let (split, double) = (Move::Split, Move::Double);
    assert_eq!(
        stakes(&bench),
        [(10, vec![double], 1), (0, vec![split, double], 1), (10, vec![split], 1)]
    );

    let rules = json!({"max_doubles": 3, "double_rescue": true});
    let mut bench = dealt(rules, 10, ["2S 3D", "TS TD"], "2C 2D 2H");
    follow(&mut bench, &["double", "double", "double", "surrender"]);
    assert_eq!(stakes(&bench), [(80, vec![], 3)]);
}
