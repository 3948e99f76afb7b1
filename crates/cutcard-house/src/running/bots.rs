//! The bots at a table. They see the same events as everyone, and give the same commands.

use cutcard_core::{Action, Event, Seat};
use cutcard_strategy::{Bot, Chart, Player, PlayerFile, Strategy};

use crate::clock::Millis;
use crate::error::Error;
use crate::record::{BotPlan, Occupant, PitEvent, TableEvent};
use crate::table::{Answer, HouseTable, Input, PlayerCommand, PlayerOrder};

impl BotPlan {
    pub(crate) fn player(&self) -> Result<Player, Error> {
        let chart = Chart::from_bytes(self.chart.as_bytes()).map_err(Error::invalid)?;
        PlayerFile::from_toml(&self.player)
            .and_then(|file| file.into_player(chart))
            .map_err(Error::invalid)
    }
}

#[derive(Clone)]
struct SeatedBot {
    occupant: Occupant,
    bot: Bot,
    /// Whether it has made up its mind about the coming round.
    has_bet: bool,
}

#[derive(Clone, Default)]
pub(super) struct Bots([Option<Box<SeatedBot>>; Seat::COUNT]);

impl Bots {
    pub(super) fn holds(&self, seat: Seat) -> bool {
        self.0[seat.index()].is_some()
    }

    /// Follows events that have led to `table`.
    pub(super) fn watch<'a>(
        &mut self,
        events: impl IntoIterator<Item = &'a TableEvent>,
        table: &HouseTable,
    ) {
        let rules = table.game().rules();
        let seated = |occupant: &Occupant| {
            let bot = Bot::new(occupant.bot.as_ref()?.player().ok()?, rules);
            Some(Box::new(SeatedBot { occupant: occupant.clone(), bot, has_bet: false }))
        };
        for event in events {
            match event {
                TableEvent::Pit(PitEvent::SeatTaken { seat, occupant }) => {
                    self.0[seat.index()] = seated(occupant)
                }
                TableEvent::Pit(PitEvent::Checkpoint(checkpoint)) => {
                    for held in &checkpoint.seats {
                        let place = &mut self.0[held.seat.index()];
                        *place = place.take().or_else(|| {
                            let mut resumed = seated(&held.occupant)?;
                            resumed.has_bet = held.wager.is_some();
                            for &card in checkpoint.shoe().iter().flat_map(|shoe| shoe.seen.cards())
                            {
                                resumed.bot.observe(&Event::DealerDrew { card });
                            }
                            Some(resumed)
                        });
                    }
                }
                TableEvent::Pit(PitEvent::ShoeRetired { .. } | PitEvent::ShoeShuffled { .. }) => {
                    self.0.iter_mut().flatten().for_each(|seated| seated.bot.shuffled(rules));
                }
                TableEvent::Game(Event::Left { seat, .. }) => self.0[seat.index()] = None,
                TableEvent::Game(event) => {
                    for seated in self.0.iter_mut().flatten() {
                        seated.has_bet &= !matches!(
                            event,
                            Event::RoundStarted { .. } | Event::RulesChanged { .. }
                        );
                        seated.bot.observe(event);
                    }
                }
                TableEvent::Pit(_) => {}
            }
        }
    }

    /// When the next bot should act, and in which seat.
    pub(super) fn next_due(&self, table: &HouseTable) -> Option<(Millis, Seat)> {
        let due = |seat: Seat| match (self.0[seat.index()].as_ref()?, table.bots_turn(seat)) {
            (_, Some((_, at))) => Some((at, seat)),
            (seated, None) => {
                (table.awaits_bots_bets() && !seated.has_bet).then_some((Millis(0), seat))
            }
        };
        Seat::ALL.into_iter().filter_map(due).min()
    }

    /// The command of a bot that is due, unless it sits the round out.
    pub(super) fn decide(&mut self, table: &HouseTable, seat: Seat) -> Option<Input> {
        let (game, seated) = (table.game(), self.0[seat.index()].as_mut()?);
        let order = match game.question(seat).zip(table.bots_turn(seat)) {
            Some((question, (turn, _))) => {
                let action = seated.bot.act(game, seat, question);
                let amount = if let Action::Double(amount) | Action::Insure(amount) = action {
                    amount
                } else {
                    None
                };
                PlayerOrder::answering(action.kind(), Answer { seat, turn, amount })
            }
            None => {
                seated.has_bet = true;
                match seated.bot.bet(game, seat) {
                    Some(wager) => PlayerOrder::betting(seat, wager),
                    None if game.spot(seat)?.chips() < game.rules().min_bet => {
                        PlayerOrder::Leave { seat }
                    }
                    None => return None,
                }
            }
        };
        Some(Input::Player(
            seated.occupant.clone(),
            PlayerCommand { id: format!("after {}", table.seq()), order },
        ))
    }
}
