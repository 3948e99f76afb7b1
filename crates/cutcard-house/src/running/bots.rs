//! The bots at a table. They see the same events as everyone, and give the same commands.

use cutcard_core::{Action, Event, Rules, Seat};
use cutcard_sim::{Monitor, basic_strategy, fit};
use cutcard_strategy::{Bot, Cell, Chart, Player, PlayerFile, Strategy};
use cutcard_table::record::{BotPlan, Occupant, PitEvent, TableEvent};
use cutcard_table::{Answer, Error, HouseTable, Input, Millis, PlayerCommand, PlayerOrder};
use tokio::sync::Mutex;

/// The player, as far as can be told without the rules: enough to count and to bet.
pub(crate) fn planned_player(plan: &BotPlan) -> Result<Player, Error> {
    player_following(plan, || Ok(no_chart()))
}

fn player_following(
    plan: &BotPlan,
    basic: impl FnOnce() -> Result<Chart, Error>,
) -> Result<Player, Error> {
    let own = || Chart::from_bytes(plan.chart.as_bytes()).map_err(Error::invalid);
    let chart = if plan.chart.is_empty() { basic()? } else { own()? };
    PlayerFile::from_toml(&plan.player)
        .and_then(|file| file.into_player(chart))
        .map_err(Error::invalid)
}

/// The player, with the chart and the indices for these rules. One who was stored by an
/// earlier release and is now refused plays basic strategy.
fn player_at(plan: &BotPlan, rules: &Rules) -> Result<Player, Error> {
    let basic = || basic_strategy(rules).map_err(Error::invalid);
    let player = player_following(plan, basic).or_else(|_| basic().map(Player::flat))?;
    fit(player, rules, &Monitor::with_threads(1)).map_err(Error::unavailable)
}

/// What a bot holds until it has learnt its table's rules. It is asked nothing before then.
fn no_chart() -> Chart {
    Chart::from_fn(|_, _| Cell::Stand)
}

#[derive(Clone)]
struct SeatedBot {
    occupant: Occupant,
    bot: Bot,
    /// The rules that its chart and indices are for.
    learnt: Option<Rules>,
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
            let player =
                planned_player(occupant.bot.as_ref()?).unwrap_or_else(|_| Player::flat(no_chart()));
            let (occupant, bot) = (occupant.clone(), Bot::new(player, rules));
            Some(Box::new(SeatedBot { occupant, bot, learnt: None, has_bet: false }))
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
                    let clears_bets =
                        matches!(event, Event::RoundStarted { .. } | Event::RulesChanged { .. });
                    for seated in self.0.iter_mut().flatten() {
                        seated.has_bet &= !clears_bets;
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

    /// Gives a bot its chart and indices for the rules in force, if it lacks them.
    pub(super) async fn learn(&mut self, table: &HouseTable, seat: Seat) -> Result<(), Error> {
        // Practice tables take turns at this, and hold up no table of the house.
        static TURNS: [Mutex<()>; 2] = [Mutex::const_new(()), Mutex::const_new(())];
        let rules = table.game().rules();
        let seated = self.0[seat.index()].as_mut().filter(|it| it.learnt.as_ref() != Some(rules));
        let Some((plan, seated)) = seated.and_then(|it| Some((it.occupant.bot.clone()?, it)))
        else {
            return Ok(());
        };
        let _turn = TURNS[usize::from(table.owner().is_some())].lock().await;
        let game = rules.clone();
        let player = tokio::task::spawn_blocking(move || player_at(&plan, &game)).await;
        seated.bot.follow(player.map_err(Error::unavailable)??);
        seated.learnt = Some(rules.clone());
        Ok(())
    }

    /// The command of a bot that is due, unless it sits the round out.
    pub(super) fn decide(&mut self, table: &HouseTable, seat: Seat) -> Option<Input> {
        let (game, seated) = (table.game(), self.0[seat.index()].as_mut()?);
        let order = match game.question(seat).zip(table.bots_turn(seat)) {
            Some((question, (turn, _))) => {
                let action = seated.bot.act(game, seat, question);
                let amount = match action {
                    Action::Double(amount) | Action::Insure(amount) => amount,
                    _ => None,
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
        let command = PlayerCommand { id: format!("after {}", table.seq()), order };
        Some(Input::Player(seated.occupant.clone(), command))
    }
}
