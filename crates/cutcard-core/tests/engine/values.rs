//! Cards, money and chips.

use cutcard_core::{Card, Chips, Money, Rank, Ratio, Seat};

use crate::{cards, money};

#[test]
fn a_card_reads_in_any_spelling_and_writes_in_one() {
    assert_eq!(cards("10d, a♠ K♡ q♣\u{fe0f} 7"), cards("TD AS KH QC 7S"));
    assert!(cutcard_core::Deck::STANDARD.cards().all(|card| card.to_string().parse() == Ok(card)));
    assert_eq!(format!("{} {:?}", Rank::Ten, cards("10d")), "T [TD]");
    for text in ["", "1S", "11H", "AX", "S", "♠", "ASS", "7"] {
        assert!(text.parse::<Card>().is_err(), "{text}");
    }
}

#[test]
fn money_is_exact_or_refused() {
    for (text, cents) in [
        ("10", 1000),
        ("2.5", 250),
        (".05", 5),
        (" +7.", 700),
        ("-0.01", -1),
        ("10000000000000", Money::LIMIT.cents()),
    ] {
        assert_eq!(money(text).cents(), cents);
    }
    for (text, cause) in [
        ("1,000", "comma"),
        ("1.005", "two decimals"),
        ("1e3", "not an amount"),
        (".", "not an amount"),
        ("--1", "not an amount"),
        ("10000000000000.01", "limit"),
    ] {
        assert!(text.parse::<Money>().unwrap_err().to_string().contains(cause), "{text}");
    }
    assert_eq!(
        format!("{} {:+} {:>7}", money("-0.5"), money("3"), money("1.25")),
        "-0.50 +3.00    1.25"
    );
    assert_eq!(format!("{:?}", money("2.5")), "2.50");
    let inexact = serde_json::from_str::<Money>("2.5").unwrap_err().to_string();
    assert!(inexact.contains("a decimal in quotes"), "{inexact}");
    assert_eq!(
        serde_json::from_str::<[Money; 3]>(r#"[2, -2, "2.50"]"#).unwrap(),
        ["2", "-2", "2.5"].map(money)
    );
}

#[test]
fn a_ratio_is_kept_in_lowest_terms() {
    let ratio = Ratio::new(12, 10).unwrap();
    assert_eq!((ratio.wins(), ratio.per(), ratio.to_f64()), (6, 5, 1.2));
}

#[test]
fn a_message_quotes_input_short_and_harmless() {
    let message = format!("\u{1b}[2J{}", "x".repeat(1000)).parse::<Card>().unwrap_err().to_string();
    assert!(message.starts_with(r#""\u{1b}[2Jxx"#) && message.len() < 200, "{message}");
    assert!(message.contains(r#"xx"…"#), "{message}");
}

#[test]
fn chips_pay_exactly_what_they_add_up_to() {
    for set in [&[1, 5][..], &[5, 25], &[2, 5], &[6, 9, 20], &[7], &[10, 25, 12]] {
        let chips =
            Chips::try_from(set.iter().map(|&chip| Money::units(chip as i64)).collect::<Vec<_>>())
                .unwrap();
        let (mut payable, mut most) = (vec![true], None);
        for units in 1..200_usize {
            payable.push(set.iter().any(|&chip| units >= chip && payable[units - chip]));
            let amount = Money::units(units as i64);
            most = payable[units].then_some(amount).or(most);
            assert_eq!(
                (chips.can_pay(amount), chips.most_within(amount)),
                (payable[units], most),
                "{set:?} {units}"
            );
            assert!(!chips.can_pay(amount + money("0.50")));
        }
        assert!(!chips.can_pay(Money::ZERO));
    }
}

#[test]
fn chips_are_put_in_order_and_may_reach_their_limits() {
    let chips =
        |values: &[&str]| Chips::try_from(Vec::from_iter(values.iter().copied().map(money)));
    assert_eq!(chips(&["1000000", "5", "5"]).unwrap().denominations(), ["5", "1000000"].map(money));
    assert!(chips(&["10", "10.01"]).unwrap().can_pay(money("20.01")));
}

#[test]
fn seats_are_one_to_seven() {
    assert_eq!(
        (0..10).filter_map(|number| Seat::try_from(number).ok()).collect::<Vec<_>>(),
        Seat::ALL
    );
}
