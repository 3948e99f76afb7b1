//! A scripted round, and playing it on the engine.

use std::collections::VecDeque;
use std::str::FromStr;

use cutcard_core::{
    Action, Card, Command, Dealer, Event, Money, Question, Refusal, Rules, Seat, SideBet,
    SideStakes, Stacked, Table, Wager,
};
use serde::de::IgnoredAny;
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::{Map, Value};

/// The chips of a seat with no `bankroll`: more than any round can stake.
const AMPLE: Money = Money::units(1_000_000_000);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Script {
    #[serde(default)]
    pub(super) rules: Map<String, Value>,
    #[serde(deserialize_with = "cards")]
    cards: Stacked,
    pub(super) seats: Vec<SeatScript>,
    #[serde(default, rename = "name")]
    _name: IgnoredAny,
    #[serde(default, rename = "expect")]
    _expect: IgnoredAny,
}

fn cards<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Stacked, D::Error> {
    let cards = Card::parse_many(&String::deserialize(deserializer)?);
    cards.map(Stacked::from_iter).map_err(serde::de::Error::custom)
}

#[derive(Deserialize)]
pub(super) struct SeatScript {
    bet: Money,
    bankroll: Option<Money>,
    #[serde(flatten)]
    side: SideStakes,
    insurance: Option<Money>,
    #[serde(default)]
    even_money: bool,
    #[serde(default)]
    early_surrender: bool,
    #[serde(default)]
    actions: VecDeque<Play>,
}

impl SeatScript {
    /// Uses up the script's answer to `question`.
    fn answer(&mut self, question: Question, rules: &Rules) -> Option<Action> {
        let accepted = match question {
            Question::EarlySurrender => {
                std::mem::take(&mut self.early_surrender).then_some(Action::Surrender)
            }
            Question::EvenMoney => {
                std::mem::take(&mut self.even_money).then_some(Action::EvenMoney)
            }
            Question::Insurance => self.insurance.take().map(|stake| Action::Insure(Some(stake))),
            Question::Play => {
                return self.actions.pop_front().map(|Play(action)| match action {
                    // A bare "double" is for the whole ante, however few chips the seat has.
                    Action::Double(None) if rules.double_for_less => Action::Double(Some(self.bet)),
                    _ => action,
                });
            }
        };
        Some(accepted.unwrap_or(Action::Decline))
    }

    fn left_over(&self) -> Option<String> {
        let offers = [
            (self.early_surrender, "early surrender"),
            (self.even_money, "even money"),
            (self.insurance.is_some(), "insurance"),
        ];
        let offer = offers
            .iter()
            .find(|(unused, _)| *unused)
            .map(|(_, offer)| format!("was not offered {offer}"));
        offer.or_else(|| {
            self.actions
                .front()
                .map(|Play(action)| format!("had no turn left to {}", action.kind()))
        })
    }
}

#[derive(Deserialize)]
#[serde(try_from = "String")]
struct Play(Action);

impl TryFrom<String> for Play {
    type Error = String;

    fn try_from(text: String) -> Result<Play, String> {
        let lower = text.to_lowercase();
        Ok(Play(match lower.split_whitespace().collect::<Vec<_>>()[..] {
            ["hit" | "h"] => Action::Hit,
            ["stand" | "s"] => Action::Stand,
            ["double" | "d"] => Action::Double(None),
            ["double" | "d", stake] => {
                Action::Double(Some(Money::from_str(stake).map_err(|fault| fault.to_string())?))
            }
            ["split" | "p"] => Action::Split,
            ["surrender" | "r" | "rescue"] => Action::Surrender,
            _ => return Err(format!("{text:.40?} is not hit, stand, double, split or surrender")),
        }))
    }
}

/// Why the round could not be played as written.
#[derive(Serialize)]
pub(super) struct Refused {
    error: &'static str,
    pub(super) message: String,
}

impl Refused {
    fn at(seat: Seat) -> impl Fn(Refusal) -> Refused {
        move |refusal| Refused { error: refusal.code(), message: format!("seat {seat}: {refusal}") }
    }
}

impl Script {
    /// A seat's field that is no side bet of these rules, nor of any others.
    pub(super) fn unknown_field(&self, rules: &Rules) -> Option<SideBet> {
        self.seats.iter().find_map(|seat| seat.side.unknown_to(rules))
    }

    /// Plays the round to its end, adding to `events` as far as it gets.
    pub(super) fn play(mut self, rules: Rules, events: &mut Vec<Event>) -> Result<Table, Refused> {
        let mut table = Table::new(rules);
        let mut dealer = Dealer::new(self.cards);
        for (seat, script) in Seat::ALL.into_iter().zip(&self.seats) {
            let (chips, refused) = (script.bankroll.unwrap_or(AMPLE), Refused::at(seat));
            let wager = Wager { ante: script.bet, side: script.side };
            wager.check(table.rules()).map_err(&refused)?;
            if chips < wager.total() {
                return Err(refused(Refusal::InsufficientChips {
                    needed: wager.total(),
                    held: chips,
                }));
            }
            table
                .execute(Command::Sit { seat, chips }, &mut dealer, &mut Vec::new())
                .map_err(&refused)?;
            table.execute(Command::Bet { seat, wager }, &mut dealer, events).map_err(&refused)?;
        }
        table.execute(Command::Deal, &mut dealer, events).map_err(Refused::at(Seat::FIRST))?;
        while let Some((seat, question)) = { table.questions().next() } {
            let action =
                self.seats[seat.index()].answer(question, table.rules()).ok_or_else(|| {
                    Refused {
                        error: "incomplete",
                        message: format!("seat {seat} is to play, but its actions have run out"),
                    }
                })?;
            table
                .execute(Command::Act { seat, action }, &mut dealer, events)
                .map_err(Refused::at(seat))?;
        }
        if let Some(void) = events.iter().position(|event| *event == Event::RoundVoided) {
            events.truncate(void);
            return Err(Refused { error: "incomplete", message: "the cards ran out".to_owned() });
        }
        match Seat::ALL
            .iter()
            .zip(&self.seats)
            .find_map(|(seat, script)| Some((seat, script.left_over()?)))
        {
            Some((seat, unused)) => {
                Err(Refused { error: "illegal_action", message: format!("seat {seat} {unused}") })
            }
            None => Ok(table),
        }
    }
}
