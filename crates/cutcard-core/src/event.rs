//! What happens at a table, as everyone there sees it.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::action::{Action, Move, Question};
use crate::card::Card;
use crate::command::Command;
use crate::money::Money;
use crate::phase::Phase;
use crate::rules::Rules;
use crate::seat::Seat;
use crate::settlement::Settlement;
use crate::wager::Wager;

/// One thing that happened. No event holds a card that is face down, so all may be shown to
/// anyone. `Display` narrates it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = GameEvent))]
#[expect(missing_docs, reason = "each variant's line covers its fields")]
pub enum Event {
    /// Someone took a seat with these chips.
    Seated { seat: Seat, chips: Money },
    /// A seat got more chips.
    ChipsAdded { seat: Seat, chips: Money },
    /// Someone left with these chips.
    Left { seat: Seat, chips: Money },
    /// A seat put down these stakes, taking back any that it had.
    BetPlaced { seat: Seat, wager: Wager },
    /// A seat's stakes went back before the deal.
    BetCleared { seat: Seat },
    /// The table plays by these rules from now on.
    RulesChanged { rules: Rules },
    /// From now on this seat is dealt to first, and plays first.
    ButtonMoved { seat: Seat },
    /// Bets are closed, and the round with this number begins.
    RoundStarted { round: u64 },
    /// The round moved on. `round_complete` is its last event.
    PhaseChanged { phase: Phase },
    /// One of a seat's hands, counted from 0, got a card.
    CardDealt { seat: Seat, hand: u8, card: Card },
    /// The dealer took a card face up.
    DealerDrew { card: Card },
    /// The dealer took a card face down.
    HoleCardDealt,
    /// The dealer looked at the hole card.
    Peeked { natural: bool },
    /// The dealer turned the hole card over.
    HoleCardShown { card: Card },
    /// A seat was asked about one of its hands.
    Prompted { seat: Seat, hand: u8, question: Question },
    /// A seat answered, putting down `stake` to do so. A double or a split with none is free.
    Acted {
        seat: Seat,
        hand: u8,
        action: Move,
        #[serde(default, skip_serializing_if = "Money::is_zero")]
        stake: Money,
    },
    /// A bet ended.
    Settled(Settlement),
    /// The shoe ran dry, and this many discards were shuffled to finish the round.
    DiscardsShuffled { cards: usize },
    /// The round was called off. The settlements that return the open stakes follow.
    RoundVoided,
}

/// Anything that a [`Table`](crate::Table) can tell its events to. One that keeps few of them
/// spares the table the work of making the rest.
pub trait EventSink {
    /// Takes the next event.
    fn hear(&mut self, event: Event);
}

impl EventSink for Vec<Event> {
    #[inline(always)]
    fn hear(&mut self, event: Event) {
        self.push(event);
    }
}

impl Event {
    /// The seat that this event is about, if it is about one.
    pub fn seat(&self) -> Option<Seat> {
        match *self {
            Event::Seated { seat, .. }
            | Event::ChipsAdded { seat, .. }
            | Event::Left { seat, .. }
            | Event::BetPlaced { seat, .. }
            | Event::BetCleared { seat }
            | Event::CardDealt { seat, .. }
            | Event::Prompted { seat, .. }
            | Event::Acted { seat, .. }
            | Event::Settled(Settlement { seat, .. }) => Some(seat),
            _ => None,
        }
    }

    /// The card that this event turned face up: what a counter counts.
    pub fn card_shown(&self) -> Option<Card> {
        match *self {
            Event::CardDealt { card, .. }
            | Event::DealerDrew { card }
            | Event::HoleCardShown { card } => Some(card),
            _ => None,
        }
    }

    /// The command whose first event this is, by which a record can be played again and checked.
    /// `None` for an event that only follows from another.
    pub fn cause(&self) -> Option<Command> {
        Some(match *self {
            Event::Seated { seat, chips } => Command::Sit { seat, chips },
            Event::ChipsAdded { seat, chips } => Command::AddChips { seat, chips },
            Event::Left { seat, .. } => Command::Leave { seat },
            Event::BetPlaced { seat, wager } => Command::Bet { seat, wager },
            Event::BetCleared { seat } => Command::ClearBet { seat },
            Event::RulesChanged { ref rules } => Command::ChangeRules(rules.clone()),
            Event::ButtonMoved { seat } => Command::MoveButton { seat },
            Event::RoundStarted { .. } => Command::Deal,
            Event::Acted { seat, action, stake, .. } => Command::Act {
                seat,
                action: Action::new(action, (!stake.is_zero()).then_some(stake)),
            },
            Event::RoundVoided => Command::Void,
            _ => return None,
        })
    }
}

impl fmt::Display for Event {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.told(Rules::usual()).fmt(f)
    }
}

impl Event {
    /// The event in words, with side bets named as these rules name them.
    pub fn told(&self, rules: &Rules) -> impl fmt::Display {
        fmt::from_fn(move |f| match self {
            Event::Seated { seat, chips } => write!(f, "Seat {seat} sits down with {chips}."),
            Event::ChipsAdded { seat, chips } => write!(f, "Seat {seat} adds {chips} in chips."),
            Event::Left { seat, chips } => write!(f, "Seat {seat} leaves with {chips}."),
            Event::BetPlaced { seat, wager } => {
                write!(f, "Seat {seat} bets {}.", wager.told(rules))
            }
            Event::BetCleared { seat } => write!(f, "Seat {seat} takes back its bet."),
            Event::RulesChanged { rules } => write!(f, "The rules are now: {rules}."),
            Event::ButtonMoved { seat } => write!(f, "Seat {seat} goes first."),
            Event::RoundStarted { round } => write!(f, "Round {round} begins."),
            Event::PhaseChanged { phase } => write!(f, "{phase}."),
            Event::CardDealt { seat, hand, card } => {
                write!(f, "{} gets {card}.", whose(*seat, *hand))
            }
            Event::DealerDrew { card } => write!(f, "The dealer gets {card}."),
            Event::HoleCardDealt => f.write_str("The dealer takes a card face down."),
            Event::Peeked { natural: true } => f.write_str("The dealer peeks: blackjack."),
            Event::Peeked { natural: false } => f.write_str("The dealer peeks: no blackjack."),
            Event::HoleCardShown { card } => write!(f, "The dealer turns over {card}."),
            Event::Prompted { seat, hand, question } => {
                let asked = match question {
                    Question::EarlySurrender => "is offered early surrender",
                    Question::EvenMoney => "is offered even money",
                    Question::Insurance => "is offered insurance",
                    Question::Play => "is to play",
                };
                write!(f, "{} {asked}.", whose(*seat, *hand))
            }
            Event::Acted { seat, hand, action, stake } => {
                let whose = whose(*seat, *hand);
                match action {
                    Move::EvenMoney => write!(f, "{whose} takes even money."),
                    Move::Double | Move::Split if stake.is_zero() => {
                        write!(f, "{whose} {action}s for free.")
                    }
                    _ if stake.is_zero() => write!(f, "{whose} {action}s."),
                    _ => write!(f, "{whose} {action}s for {stake}."),
                }
            }
            Event::Settled(bet) => write!(f, "{}: {}.", whose(bet.seat, bet.hand), bet.told(rules)),
            Event::DiscardsShuffled { cards } => {
                write!(f, "The shoe is dry: {cards} discards are shuffled.")
            }
            Event::RoundVoided => f.write_str("The round is void."),
        })
    }
}

/// Names a seat, and which of its hands where that is not the first.
fn whose(seat: Seat, hand: u8) -> String {
    match hand {
        0 => format!("Seat {seat}"),
        _ => format!("Seat {seat}'s hand {}", u16::from(hand) + 1),
    }
}
