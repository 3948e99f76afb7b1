//! Corners of a round that the reference rounds do not reach.

use cutcard_core::*;
use serde_json::{Value, json};

use crate::{cards, money, rules};

const SEAT: Seat = Seat::FIRST;

struct Round {
    table: Table,
    dealer: Dealer<Stacked>,
    events: Vec<Event>,
}

impl Round {
    /// One seat with `chips`, of which it bets 10.
    fn dealt(keys: Value, order: &str, chips: &str) -> Round {
        Round::dealt_to(Wager::ante(money("10")), keys, order, chips)
    }

    fn dealt_to(wager: Wager, keys: Value, order: &str, chips: &str) -> Round {
        let (table, dealer) =
            (Table::new(rules(keys)), Dealer::new(Stacked::from_iter(cards(order))));
        let mut round = Round { table, dealer, events: Vec::new() };
        round.run(Command::Sit { seat: SEAT, chips: money(chips) }).unwrap();
        round.run(Command::Bet { seat: SEAT, wager }).unwrap();
        round.run(Command::Deal).unwrap();
        round
    }

    fn run(&mut self, command: Command) -> Result<(), Refusal> {
        self.table.execute(command, &mut self.dealer, &mut self.events)
    }

    fn after(mut self, moves: &[Move]) -> Round {
        moves.iter().for_each(|&chosen| {
            self.run(Command::Act { seat: SEAT, action: chosen.into() }).unwrap()
        });
        self
    }

    fn spot(&self) -> &Spot {
        self.table.spot(SEAT).unwrap()
    }

    fn results(&self) -> Vec<String> {
        self.spot().settlements().iter().map(ToString::to_string).collect()
    }
}

#[test]
fn an_unavailable_move_says_why() {
    use Move::*;
    let cases: [(Value, &str, &[Move], Move, &str); 14] = [
        (
            json!({}),
            "KS 6H QD TC",
            &[],
            Split,
            "this table splits by rank, so unlike tens are no pair",
        ),
        (json!({}), "KS 6H 9D TC", &[], Split, "only a pair can be split"),
        (json!({"max_hands": 1}), "8 6 8 T", &[], Split, "this table does not let you split"),
        (
            json!({"max_hands": 2}),
            "8 6 8 T 8",
            &[Split],
            Split,
            "a seat may split to 2 hands at most",
        ),
        (
            json!({"hit_split_aces": true}),
            "A 6 A T A",
            &[Split],
            Split,
            "aces may be split only once",
        ),
        (json!({"resplit_aces": true}), "A 6 A T A", &[Split], Hit, "split aces get one card each"),
        (
            json!({"resplit_aces": true}),
            "A 6 A T A",
            &[Split],
            Double,
            "split aces get one card each",
        ),
        (
            json!({"double": "9-11"}),
            "A 6 8 T",
            &[],
            Double,
            "you can double only on a hard total from 9 to 11",
        ),
        (
            json!({"double": "10-11"}),
            "4 6 5 T",
            &[],
            Double,
            "you can double only on a hard total from 10 to 11",
        ),
        (json!({"das": false}), "8 6 8 T 3", &[Split], Double, "you cannot double after a split"),
        (json!({}), "2 6 3 T 4", &[Hit], Double, "you can double only on your first two cards"),
        (json!({}), "8 6 8 T 3", &[Split], Surrender, "you cannot surrender after a split"),
        (
            json!({"surrender": "early-ten"}),
            "T A 6 5",
            &[Decline],
            Surrender,
            "this table has no surrender against an ace",
        ),
        (json!({}), "T A 6 5", &[], Hit, "hit does not answer the dealer's question"),
    ];
    for (keys, order, before, refused, why) in cases {
        let refusal = Round::dealt(keys, order, "100")
            .after(before)
            .table
            .check(SEAT, refused.into())
            .unwrap_err();
        assert_eq!((refusal.to_string().as_str(), refusal.code()), (why, "illegal_action"));
    }
}

#[test]
fn an_amount_left_out_is_the_most_that_the_rules_and_the_chips_allow() {
    let stake = |keys, order, chips, action| {
        Round::dealt(keys, order, chips).table.check(SEAT, action).map_err(Refusal::code)
    };
    let (less, insure) =
        (json!({"double_for_less": true}), |amount| Action::Insure(Some(money(amount))));
    assert_eq!(stake(json!({}), "T A 9 5", "100", Action::Insure(None)), Ok(money("5")));
    assert_eq!(stake(json!({}), "T A 9 5", "12.70", Action::Insure(None)), Ok(money("2.50")));
    assert_eq!(
        stake(json!({}), "T A 9 5", "10.40", Action::Insure(None)),
        Err("insufficient_chips")
    );
    assert_eq!(stake(json!({}), "T A 9 5", "100", insure("2.25")), Err("invalid_bet"));
    assert_eq!(stake(json!({}), "T A 9 5", "100", insure("0")), Err("invalid_bet"));
    assert_eq!(stake(less.clone(), "6 6 5 T", "17.50", Action::Double(None)), Ok(money("7")));
    assert_eq!(
        stake(less.clone(), "6 6 5 T", "10.50", Action::Double(None)),
        Err("insufficient_chips")
    );
    assert_eq!(
        stake(less, "6 6 5 T", "100", Action::Double(Some(money("11")))),
        Err("invalid_bet")
    );
    assert_eq!(
        stake(json!({}), "6 6 5 T", "100", Action::Double(Some(money("7")))),
        Err("illegal_action")
    );
}

#[test]
fn with_no_hole_card_the_dealer_takes_a_second_card_only_if_a_bet_depends_on_it() {
    use Move::*;
    let cases: [(&str, &str, &[Move], usize); 7] = [
        ("all", "T T 6 T 9", &[Hit], 1),
        ("all", "A 9 T 9", &[], 1),
        ("all", "A T T 9", &[], 2),
        ("all", "T 9 6 9", &[Surrender], 1),
        ("all", "T T 6 2", &[Surrender], 2),
        ("all", "T A 6 T 2", &[Insure, Hit], 2),
        ("original", "T T 6 T 2", &[Double], 2),
    ];
    for (takes, order, moves, dealer_cards) in cases {
        let round =
            Round::dealt(json!({"hole_card": "none", "dealer_natural_takes": takes}), order, "100")
                .after(moves);
        assert_eq!(
            (round.table.phase(), round.table.dealer_hand().cards().len()),
            (Phase::RoundComplete, dealer_cards),
            "{order}"
        );
    }
}

#[test]
fn a_void_round_keeps_settled_bets_and_returns_the_rest() {
    let mut ordered = Round::dealt(json!({}), "8 A 8 5 T T 3", "100").after(&[
        Move::Insure,
        Move::Split,
        Move::Hit,
    ]);
    ordered.run(Command::Void).unwrap();
    let out_of_cards = Round::dealt(json!({}), "8 A 8 5 T T", "100").after(&[
        Move::Insure,
        Move::Split,
        Move::Hit,
    ]);
    for mut round in [ordered, out_of_cards] {
        assert_eq!(
            round.results(),
            [
                "insurance of 5.00 loses: the dealer has no blackjack",
                "ante of 10.00 loses: bust",
                "split of 10.00 goes back: the round is void",
            ]
        );
        assert_eq!((round.spot().chips(), round.table.question(SEAT)), (money("85"), None));
        assert_eq!(round.run(Command::Void), Err(Refusal::NoRound));
    }
}

#[test]
fn a_seat_cannot_leave_bet_or_change_the_rules_in_its_round() {
    let mut round = Round::dealt(json!({}), "T 6 9 T 5", "100");
    let wager = Wager::ante(money("10"));
    for command in [
        Command::Leave { seat: SEAT },
        Command::Bet { seat: SEAT, wager },
        Command::ClearBet { seat: SEAT },
        Command::Deal,
        Command::ChangeRules(Rules::default()),
    ] {
        assert_eq!(round.run(command), Err(Refusal::RoundInProgress));
    }
    let late = Seat::ALL[3];
    round.run(Command::Sit { seat: late, chips: money("5") }).unwrap();
    assert_eq!(
        round.run(Command::Act { seat: late, action: Action::Stand }),
        Err(Refusal::OutOfTurn(late))
    );
    assert_eq!(round.run(Command::Leave { seat: late }), Ok(()));
}

#[test]
fn new_rules_hand_back_a_wager_made_under_the_old() {
    let mut round = Round::dealt(json!({}), "A 6 T T", "100");
    let wager = crate::ten_and("perfect_pairs", "5");
    round.run(Command::Bet { seat: SEAT, wager }).unwrap();
    round.run(Command::ChangeRules(rules(json!({"perfect_pairs": false})))).unwrap();
    assert_eq!((round.spot().chips(), round.spot().wager()), (money("115"), None));
    assert_eq!(
        round.run(Command::Bet { seat: SEAT, wager }),
        Err(Refusal::BetNotOffered(BetKind::Side("perfect_pairs".parse().unwrap())))
    );
    assert_eq!(round.run(Command::Deal), Err(Refusal::NoBets));
}

#[test]
fn a_round_is_narrated_through_every_phase() {
    let round = Round::dealt(json!({"surrender": "early"}), "9S AH 9D 6C", "100").after(&[
        Move::Decline,
        Move::Insure,
        Move::Stand,
    ]);
    assert_eq!(
        round.events.iter().map(ToString::to_string).collect::<Vec<_>>(),
        [
            "Seat 1 sits down with 100.00.",
            "Seat 1 bets 10.00.",
            "Round 1 begins.",
            "Seat 1 gets 9S.",
            "The dealer gets AH.",
            "Seat 1 gets 9D.",
            "The dealer takes a card face down.",
            "Seat 1 is offered early surrender.",
            "Seat 1 declines.",
            "Insurance is open.",
            "Seat 1 is offered insurance.",
            "Seat 1 insures for 5.00.",
            "The dealer peeks: no blackjack.",
            "Seat 1: insurance of 5.00 loses: the dealer has no blackjack.",
            "The players' turns.",
            "Seat 1 is to play.",
            "Seat 1 stands.",
            "The dealer's turn.",
            "The dealer turns over 6C.",
            "Settling.",
            "Seat 1: ante of 10.00 wins 10.00: higher than the dealer.",
            "The round is over.",
        ]
    );
}

#[test]
fn a_dealer_does_not_follow_a_record_of_other_cards() {
    let events = Round::dealt(json!({}), "AS 6H TD 9C", "100").events;
    let follows = |order| {
        let mut dealer = Dealer::new(Stacked::from_iter(cards(order)));
        events.iter().all(|event| dealer.follow(event).is_ok())
    };
    assert_eq!(
        ["AS 6H TD 9C", "AH 6H TD 9C", "AS 6H TD 9D", "AS 6H TD"].map(follows),
        [true, false, false, false]
    );
}

#[test]
fn the_table_shows_the_round_the_hole_card_and_the_hand_in_play() {
    let shown = |round: &Round| {
        let hand = round.table.active_hand(SEAT).map(ToString::to_string);
        (round.table.round(), round.table.hole_card_down(), hand)
    };
    let round = Round::dealt(json!({}), "8S 6H 8D TC 3S 9H 5C AS 6D KD 5H", "100");
    assert_eq!(shown(&round), (1, true, Some("8S 8D".into())));
    let round = round.after(&[Move::Split, Move::Stand]);
    assert_eq!(shown(&round), (1, true, Some("8D 9H".into())));
    let mut round = round.after(&[Move::Stand]);
    assert_eq!(shown(&round), (1, false, None));
    round.run(Command::Bet { seat: SEAT, wager: Wager::ante(money("10")) }).unwrap();
    round.run(Command::Deal).unwrap();
    assert_eq!(shown(&round), (2, false, None));
}

#[test]
fn a_seat_needs_chips_and_a_new_bet_may_use_those_of_the_old() {
    let (mut game, seat) = (Game::new(Rules::default(), ShuffleKey::from(1)), SEAT);
    let mut refusal = |command| game.execute(command).err();
    let bet = |ante| Command::Bet { seat, wager: Wager::ante(money(ante)) };
    let no_chips = Some(Refusal::NoChips(Money::ZERO));
    assert_eq!(refusal(Command::Sit { seat, chips: Money::ZERO }), no_chips);
    assert_eq!(refusal(Command::Sit { seat, chips: money("30") }), None);
    assert_eq!(
        refusal(Command::Sit { seat, chips: money("30") }).map(Refusal::code),
        Some("seat_taken")
    );
    assert_eq!(refusal(Command::AddChips { seat, chips: Money::ZERO }), no_chips);
    assert_eq!([refusal(bet("20")), refusal(bet("30"))], [None, None]);
    let short = Refusal::InsufficientChips { needed: money("31"), held: money("30") };
    assert_eq!(refusal(bet("31")), Some(short));
}

#[test]
fn a_seat_shows_its_wager_and_insurance_and_no_discards_are_no_shuffle() {
    let round = Round::dealt(json!({}), "9S AH 2D 5C", "100").after(&[Move::Insure]);
    assert_eq!(round.spot().wager(), Some(Wager::ante(money("10"))));
    assert_eq!(round.spot().insurance(), money("5"));
    let events = round.after(&[Move::Hit]).events;
    assert!(events.contains(&Event::RoundVoided));
    assert!(!events.iter().any(|event| matches!(event, Event::DiscardsShuffled { .. })));
}

#[test]
fn twenty_one_three_pays_its_best_line_alone() {
    let wager = crate::ten_and("twenty_one_three", "1");
    for (order, net) in [
        ("7H 7H 7H 2C", "100"),
        ("QH KH AH 2C", "40"),
        ("7H 7H 7D 2C", "30"),
        ("AH 2H 3D 2C", "10"),
        ("KH 2H AH 2C", "5"),
        ("KH 2H AD 2C", "-1"),
    ] {
        let round = Round::dealt_to(wager, json!({}), order, "100");
        let bet = round.spot().settlements().iter().find(|it| it.bet.key() == "twenty_one_three");
        assert_eq!(bet.map(Settlement::net), Some(money(net)), "{order}");
    }
}

#[test]
fn bets_are_settled_in_the_order_of_the_hands() {
    use {BetKind as Bet, Move::*};
    let wager = crate::ten_and("perfect_pairs", "1");
    let round =
        Round::dealt_to(wager, json!({}), "8 7 8 T 3 9 2 9", "100").after(&[Split, Double, Double]);
    let bets = round.spot().settlements().iter().map(|it| (it.hand, it.bet, it.bet.is_main()));
    assert_eq!(
        Vec::from_iter(bets),
        [
            (0, Bet::Side("perfect_pairs".parse().unwrap()), false),
            (0, Bet::Ante, true),
            (0, Bet::Double, true),
            (1, Bet::Split, true),
            (1, Bet::Double, true),
        ]
    );
}

#[test]
fn the_seat_with_the_button_is_dealt_to_first_and_plays_first() {
    let dealer = Dealer::new(Stacked::from_iter(cards("2S 3S 4S 7H 2D 3D 4D TH")));
    let mut round = Round { table: Table::new(rules(json!({}))), dealer, events: Vec::new() };
    let [first, second, third, ..] = Seat::ALL;
    for seat in [first, second, third] {
        round.run(Command::Sit { seat, chips: money("100") }).unwrap();
        round.run(Command::Bet { seat, wager: Wager::ante(money("10")) }).unwrap();
    }
    round.run(Command::MoveButton { seat: third }).unwrap();
    round.run(Command::Deal).unwrap();
    assert_eq!(round.run(Command::MoveButton { seat: first }), Err(Refusal::RoundInProgress));
    for (seat, hand) in [(third, "2S 2D"), (first, "3S 3D"), (second, "4S 4D")] {
        assert_eq!(round.table.active_hand(seat).unwrap().cards(), cards(hand));
        round.run(Command::Act { seat, action: Action::Stand }).unwrap();
    }
    assert_eq!(round.table.phase(), Phase::RoundComplete);
}
