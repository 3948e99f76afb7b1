//! The odds of any side bet, from its definition.

use std::collections::BTreeMap;

use cutcard_core::{Card, Definition, Hand, LooksAt, Odds, Rank, Rules, SideBet, Suit};
use serde::Serialize;

use crate::cards::{ACE, Cards, TEN};
use crate::{AnalysisError, Composition, supported};

/// The odds of one side bet off a full shoe, for each unit staked.
///
/// ```
/// use cutcard_core::Rules;
/// use cutcard_exact::SideBetOdds;
///
/// let bets = SideBetOdds::all(&Rules::default())?;
/// let poker = bets[&"twenty_one_three".parse()?].as_ref().map(|bet| format!("{:.4}", bet.ev));
/// assert_eq!(poker.as_deref(), Some("-0.0462"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct SideBetOdds {
    /// The expected gain. Above zero, the pay table favours the player.
    pub ev: f64,
    /// The variance of the gain.
    pub variance: f64,
    /// The chance that some line wins.
    pub hit_rate: f64,
    /// The pay table, best line first.
    pub lines: Vec<PayLine>,
}

/// A winning line of a side bet.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct PayLine {
    /// What the line is called: `straight flush`.
    pub name: String,
    /// What it pays.
    pub odds: Odds,
    /// The chance that it is the best line made.
    pub chance: f64,
}

impl SideBetOdds {
    /// The odds of each side bet that the rules offer, [by its key](SideBet::keyed).
    pub fn all(rules: &Rules) -> Result<BTreeMap<SideBet, Option<SideBetOdds>>, AnalysisError> {
        supported::check(rules)?;
        Ok(SideBet::keyed(|bet| Some(SideBetOdds::of(&bet, rules.side_bets.get(&bet)?, rules))))
    }

    /// Counts every deal of the rules' full shoe, and asks the table's own code which lines it makes.
    pub fn of(bet: &Definition, odds: &[Odds], rules: &Rules) -> SideBetOdds {
        let odds = Vec::from_iter(bet.lines.iter().zip(odds));
        let pays = |line: Option<usize>| {
            line.and_then(|line| odds.get(line)).map_or(0.0, |it| it.1.to_f64())
        };
        let (mut best, mut all, mut sum, mut squares) = (vec![0.0; bet.lines.len()], 0.0, 0.0, 0.0);
        each_deal(bet, rules, |ways, lines| {
            let gain = lines.into_iter().flatten().min().map_or(-1.0, |line| {
                best[line] += ways;
                pays(lines[0]) + pays(lines[1])
            });
            (all, sum, squares) = (all + ways, sum + ways * gain, squares + ways * gain * gain);
        });
        let (ev, hit_rate) = (sum / all, best.iter().sum::<f64>() / all);
        let lines = odds.iter().zip(best).map(|(&(line, &odds), ways)| PayLine {
            name: line.key.replace('_', " "),
            odds,
            chance: ways / all,
        });
        SideBetOdds { ev, variance: squares / all - ev * ev, hit_rate, lines: lines.collect() }
    }
}

/// Gives each deal's weight, and the lines that it is paid for.
fn each_deal(bet: &Definition, rules: &Rules, mut count: impl FnMut(f64, [Option<usize>; 2])) {
    let (shoe, deck) = (Composition::full(rules).cards(), Vec::from_iter(rules.deck().cards()));
    let line = |cards: &[Card]| bet.line(cards, || false);
    if bet.looks_at == LooksAt::Dealer {
        // The dealer's cards are as likely to be any, whatever the players take first.
        let mut count = |chance, hand: &Hand| count(chance, [line(hand.cards()), None]);
        return each_dealer_hand(rules, Hand::default(), shoe, 1.0, &mut count);
    }
    let copies = |card: Card, gone: &[Card]| {
        f64::from(rules.decks) - gone.iter().filter(|&&other| other == card).count() as f64
    };
    // The ranks in rising order stand for every order, and a spade first for any suit.
    let from = |lowest: Card| deck.iter().copied().filter(move |card| card.rank >= lowest.rank);
    for &first in deck.iter().filter(|card| card.suit == Suit::Spades || bet.names_cards()) {
        for second in from(first) {
            let (hand, orders) =
                ([first, second], if first.rank == second.rank { 1.0 } else { 2.0 });
            let ways = copies(first, &[]) * copies(second, &[first]) * orders;
            match bet.looks_at {
                _ if ways == 0.0 => {}
                LooksAt::HandAndUpcard => {
                    for third in from(second) {
                        let alike = 1
                            + u8::from(third.rank == second.rank)
                            + u8::from(third.rank == first.rank);
                        let ways = ways * copies(third, &hand) * 3.0 / f64::from(alike);
                        count(ways, [line(&[first, second, third]), None]);
                    }
                }
                LooksAt::EachCardAndUpcard => {
                    for &upcard in &deck {
                        count(ways * copies(upcard, &hand), hand.map(|card| line(&[card, upcard])));
                    }
                }
                LooksAt::Hand | LooksAt::Dealer => {
                    let left = shoe.without(first.value()).without(second.value());
                    let naturals = 2.0 * f64::from(left.count(ACE)) * f64::from(left.count(TEN));
                    let others = left.len() as f64 * (left.len() as f64 - 1.0) - naturals;
                    count(ways * naturals, [bet.line(&hand, || true), None]);
                    count(ways * others, [line(&hand), None]);
                }
            }
        }
    }
}

fn each_dealer_hand(
    rules: &Rules,
    hand: Hand,
    shoe: Cards,
    chance: f64,
    count: &mut dyn FnMut(f64, &Hand),
) {
    if !rules.dealer_hits(&hand) {
        return count(chance, &hand);
    }
    for value in shoe.values() {
        let mut next = hand.clone();
        next.push(Card::new(Rank::ALL[usize::from(value) - 1], Suit::Spades));
        each_dealer_hand(rules, next, shoe.without(value), chance * shoe.chance(value), count);
    }
}
