//! The facts of a room's night, from its tables' events.

use std::collections::BTreeMap;

use cutcard_core::{Event, Money, Phase, Seat};
use cutcard_table::record::{PitEvent, TableEvent};
use cutcard_table::{PlayerId, Sight};
use serde::Serialize;

use super::advice::advice;
use super::learner::{Learner, LearnerStrategy, Level};
use crate::ask::LabError;

/// What there is to tell of a night. Each list has everyone who ties for its fact, and may be empty.
#[derive(Debug, Clone, Default, PartialEq, Serialize, utoipa::ToSchema)]
pub struct NightFacts {
    /// The most that was won on one hand.
    biggest_win: Vec<BiggestWin>,
    /// Who lost the least by their decisions, for each that they made. It is among the people who
    /// made at least half as many as the busiest.
    best_play: Vec<BestPlay>,
    /// Who was dealt the most naturals.
    most_blackjacks: Vec<Blackjacks>,
}

#[derive(Debug, Clone, PartialEq, Serialize, utoipa::ToSchema)]
struct BiggestWin {
    player: PlayerId,
    hand: u64,
    amount: Money,
}

#[derive(Debug, Clone, PartialEq, Serialize, utoipa::ToSchema)]
struct BestPlay {
    player: PlayerId,
    decisions: u32,
    /// Those of them that were not the best move for the cards seen.
    errors: u32,
    /// What the errors cost in all, in antes.
    cost: f64,
}

#[derive(Debug, Clone, PartialEq, Serialize, utoipa::ToSchema)]
struct Blackjacks {
    player: PlayerId,
    count: u32,
}

#[derive(Default)]
struct Night {
    decisions: u32,
    errors: u32,
    cost: f64,
    naturals: u32,
    /// The net of the best hand, and its number.
    best: (Money, u64),
}

impl NightFacts {
    /// The facts about these players, given every event of each of the room's tables.
    pub fn of(tables: &[Vec<TableEvent>], players: &[PlayerId]) -> Result<NightFacts, LabError> {
        let mut nights = BTreeMap::new();
        tables.iter().try_for_each(|events| follow(events, &mut nights))?;
        nights.retain(|player, _| players.contains(player));
        let busiest = nights.values().map(|night| night.decisions).max().unwrap_or(0);
        let accuracy = |night: &Night| {
            let counts = night.decisions > 0 && night.decisions * 2 >= busiest;
            counts.then(|| -night.cost / f64::from(night.decisions))
        };
        Ok(NightFacts {
            biggest_win: leaders(&nights, |it| Some(it.best.0).filter(|&net| net > Money::ZERO))
                .map(|(player, it)| BiggestWin { player, amount: it.best.0, hand: it.best.1 })
                .collect(),
            best_play: leaders(&nights, accuracy)
                .map(|(player, &Night { decisions, errors, cost, .. })| BestPlay {
                    player,
                    decisions,
                    errors,
                    cost,
                })
                .collect(),
            most_blackjacks: leaders(&nights, |it| Some(it.naturals).filter(|&count| count > 0))
                .map(|(player, it)| Blackjacks { player, count: it.naturals })
                .collect(),
        })
    }
}

/// Those who have a score that nobody beats.
fn leaders<T: PartialOrd>(
    nights: &BTreeMap<PlayerId, Night>,
    score: impl Fn(&Night) -> Option<T>,
) -> impl Iterator<Item = (PlayerId, &Night)> {
    let leads = move |own: &Night| {
        score(own).is_some() && nights.values().all(|other| score(other) <= score(own))
    };
    nights.iter().filter(move |(_, night)| leads(night)).map(|(&player, night)| (player, night))
}

fn follow(events: &[TableEvent], nights: &mut BTreeMap<PlayerId, Night>) -> Result<(), LabError> {
    let (mut sight, mut seated, mut perfect) = (Sight::default(), [None; Seat::COUNT], None);
    for event in events {
        match event {
            TableEvent::Pit(PitEvent::Opened { rules, .. }) => {
                let learner = Learner { level: Some(Level::Perfect), ..Learner::default() };
                perfect = Some(learner.strategy(rules)?);
            }
            TableEvent::Pit(PitEvent::SeatTaken { seat, occupant }) => {
                seated[seat.index()] = Some(occupant.player)
            }
            TableEvent::Game(acted @ Event::Acted { seat, .. }) => {
                if let (Some(person), Some(perfect)) = (sight.players[seat.index()], &perfect) {
                    nights.entry(person).or_default().judge(&sight, perfect, acted);
                }
            }
            TableEvent::Game(Event::PhaseChanged { phase: Phase::RoundComplete }) => {
                for (seat, spot) in sight.game.spots() {
                    let Some(player) = seated[seat.index()] else { continue };
                    let night = nights.entry(player).or_default();
                    let net = spot.net();
                    night.naturals += u32::from(spot.hands().iter().any(|it| it.is_natural()));
                    if net > night.best.0 {
                        night.best = (net, sight.game.round());
                    }
                }
            }
            _ => {}
        }
        sight.watch(event);
    }
    Ok(())
}

impl Night {
    /// With the shoe all but dry a hand may have no exact value, and its decision is not counted.
    fn judge(&mut self, sight: &Sight, perfect: &LearnerStrategy, acted: &Event) {
        let Event::Acted { seat, action, stake, .. } = *acted else { return };
        let Ok(Some(advice)) = advice(sight, perfect, seat, &[]) else { return };
        let cost = advice.cost_of(action, stake);
        self.decisions += 1;
        self.errors += u32::from(cost > 0.0);
        self.cost += cost;
    }
}
