//! Playing sessions: a bankroll, played round by round until something ends it.

mod paths;
mod report;

use std::ops::ControlFlow;

use cutcard_core::{Card, Money, Rules};
use serde::{Deserialize, Serialize};

pub use paths::SessionPaths;
pub use report::{Bar, Endings, Percentile, SessionReport};

use crate::error::require;
use crate::fast::Shoes;
use crate::run::schedule::Piece;
use crate::table::Croupier;
use crate::workers::{self, Watch};
use crate::{Monitor, Setup, SimError};

const SESSIONS_IN_PIECE: u64 = 64;

/// Only so many of a block's shoes are independent all together, which the chance of a long losing
/// streak depends on.
const SHOES_FROM_BLOCK: u32 = 256;

/// How sessions start and end.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct SessionOptions {
    /// How many sessions to play, up to a million.
    pub sessions: u64,
    /// Decides every shoe.
    pub seed: u64,
    /// The money that each session starts with.
    pub bankroll: Money,
    /// The most rounds in a session, those sat out or spent changing table included.
    pub rounds: u64,
    /// The win at which the player stops.
    #[serde(default)]
    pub goal: Option<Money>,
    /// The loss at which the player stops.
    #[serde(default)]
    pub stop_loss: Option<Money>,
}

impl SessionOptions {
    fn check(&self, setup: &Setup) -> Result<(), SimError> {
        let least = setup.rules.min_bet * setup.entrants[setup.subject()].seats() as i64;
        require((1..=1_000_000).contains(&self.sessions), "sessions", "from 1 to 1e6")?;
        require((1..=1_000_000_000).contains(&self.rounds), "a session", "from 1 to 1e9 rounds")?;
        let sound = (least..=Money::units(1_000_000_000_000)).contains(&self.bankroll);
        require(sound, "the bankroll", "from the table's minimum on each seat to 1e12")?;
        require(self.goal.is_none_or(|goal| goal > Money::ZERO), "the goal", "above 0")?;
        require(self.stop_loss.is_none_or(|loss| loss > Money::ZERO), "the stop-loss", "above 0")
    }
}

/// Why a session ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
enum Ending {
    Goal,
    StopLoss,
    Ruin,
    Time,
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
struct Session {
    ending: Ending,
    net: Money,
    rounds: u64,
    wagered: i128,
}

impl Setup {
    /// Plays sessions for the last player, on the table engine. Each starts with a fresh shoe.
    ///
    /// A bet shrinks to what is left, and a double or split that is not covered is not made. Ruin
    /// is having less than the table's minimum for each of the player's seats.
    pub fn sessions(
        &self,
        options: &SessionOptions,
        monitor: &Monitor,
    ) -> Result<SessionReport, SimError> {
        options.check(self)?;
        monitor.start(options.sessions);
        let play = |number: u64, watch: &Watch| {
            let mut shoes = shoes(&self.rules, options.seed, number);
            let mut played = Vec::new();
            for _ in 0..SESSIONS_IN_PIECE.min(options.sessions - number * SESSIONS_IN_PIECE) {
                played.extend(self.play_session(options, &mut shoes, watch, |_, _| {})?);
                monitor.advance(1);
            }
            Ok(played)
        };
        let pieces = 0..options.sessions.div_ceil(SESSIONS_IN_PIECE);
        let sessions = workers::in_order(monitor, pieces, play, Vec::new(), |sessions, played| {
            sessions.extend(played);
            ControlFlow::Continue(())
        })?;
        SessionReport::new(self, options, sessions).ok_or(SimError::Cancelled)
    }

    /// Shows `follow` the rounds and the net after each round. Gives `None` if it is stopped halfway.
    fn play_session(
        &self,
        options: &SessionOptions,
        shoes: &mut impl Iterator<Item = Vec<Card>>,
        watch: &Watch,
        mut follow: impl FnMut(u64, Money),
    ) -> Result<Option<Session>, SimError> {
        let (subject, rules) = (self.subject(), &self.rules);
        let entrant = &self.entrants[subject];
        let mut croupier = Croupier::new(self)?;
        let (mut net, mut rounds, mut wagered) = (Money::ZERO, 0, 0);
        let ending = loop {
            let each = Money::from_cents((options.bankroll + net).cents() / entrant.seats() as i64);
            match () {
                () if watch.should_stop() => return Ok(None),
                () if options.goal.is_some_and(|goal| net >= goal) => break Ending::Goal,
                () if rules.chips.most_within(each) < Some(rules.min_bet) => break Ending::Ruin,
                () if options.stop_loss.is_some_and(|loss| -net >= loss) => break Ending::StopLoss,
                () if rounds == options.rounds => break Ending::Time,
                () if rounds == 0 || croupier.shoe_is_over() => {
                    croupier.start_shoe(shoes.next().expect("the shoes are endless"))
                }
                () => {}
            }
            croupier.set_chips(subject, each)?;
            croupier.play_round()?;
            let (_, results) = croupier.outcome(subject);
            net += Money::from_cents(results.net.sum as i64);
            wagered += results.wagered;
            rounds += 1;
            follow(rounds, net);
            let walk = if croupier.somebody_leaves() { entrant.table_change_rounds() } else { 0 };
            for _ in 0..u64::from(walk).min(options.rounds - rounds) {
                rounds += 1;
                follow(rounds, net);
            }
        };
        Ok(Some(Session { ending, net, rounds, wagered }))
    }
}

/// One piece's endless shoes.
fn shoes(rules: &Rules, seed: u64, number: u64) -> impl Iterator<Item = Vec<Card>> {
    (0..).flat_map(move |ordinal| {
        let block = Shoes::new(rules, seed, Piece { number, rounds: 0 }.block(ordinal));
        (0..SHOES_FROM_BLOCK).map(move |shoe| block.cards(shoe))
    })
}
