//! Playing some cards at a real table, so that what is legal is never stated twice.

use cutcard_core::{
    Action, Card, Command, Dealer, HoleCard, Money, Move, Question, Rank, Seat, Stacked, Suit,
    Table, Wager,
};
use cutcard_strategy::{Section, Situation};

use super::Deal;
use crate::Trainer;

const SEAT: Seat = Seat::FIRST;
/// Three doubles make a stake of this many antes.
const MOST_ANTES: i64 = 8;

/// The hand as it is asked after its last card, if it is asked, and how many of the moves on the
/// way the chart would not have made. A free hand is the second of a split, whose first has stood.
pub(super) fn replay(
    trainer: &Trainer,
    section: Section,
    cards: Vec<Card>,
    upcard: Card,
) -> Option<(Deal, usize)> {
    let rules = &trainer.rules;
    let (&first, later) = cards.split_first()?;
    let beside = match section {
        Section::Free => vec![first, Card::new(Rank::King, Suit::Spades)],
        _ => Vec::new(),
    };
    let mut to_come = beside.iter().chain(later).copied();
    let hole = (rules.hole_card != HoleCard::None).then_some(Card::new(Rank::Five, Suit::Spades));
    let order = [first, upcard, to_come.next()?].into_iter().chain(hole).chain(to_come);
    let mut dealer = Dealer::new(order.collect::<Stacked>());
    let mut table = Table::new(rules.clone());
    let mut execute =
        |table: &mut Table, command| table.execute(command, &mut dealer, &mut Vec::new()).ok();
    let act = |action| Command::Act { seat: SEAT, action };

    let ante = rules.chips.most_within(rules.max_bet)?;
    let chips = Money::from_cents(MOST_ANTES * ante.cents()).min(Money::LIMIT);
    execute(&mut table, Command::Sit { seat: SEAT, chips })?;
    execute(&mut table, Command::Bet { seat: SEAT, wager: Wager::ante(ante) })?;
    execute(&mut table, Command::Deal)?;
    while table.question(SEAT)? != Question::Play {
        execute(&mut table, act(Action::Decline))?;
    }
    let mut departures = 0;
    let mut make = |table: &mut Table, play: Move| {
        let due = trainer.chart().decide(Situation::at(table, SEAT)?, rules);
        departures += usize::from(play != due && play != Move::Stand);
        execute(table, act(play.into()))
    };
    if section == Section::Free {
        make(&mut table, Move::Split)?;
        if table.spot(SEAT)?.prompt()?.1 == 0 {
            make(&mut table, Move::Stand)?;
        }
    }
    // A long hand has doubled once, so that it may double again.
    let doubles = match (section, cards.len() - 2) {
        (Section::Doubled, drawn) if drawn <= rules.max_doubles.into() => drawn,
        (Section::Doubled, _) => 1,
        _ => 0,
    };
    for to_come in (0..cards.len() - 2).rev() {
        make(&mut table, if to_come < doubles { Move::Double } else { Move::Hit })?;
    }
    let situation = Situation::at(&table, SEAT)?;
    Some((Deal { cards, upcard, situation }, departures))
}
