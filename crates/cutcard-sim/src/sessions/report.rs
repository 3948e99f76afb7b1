//! How many sessions ended each way, and with what.

use cutcard_core::{Money, Rules};
use serde::Serialize;

use super::{Ending, Session, SessionOptions};
use crate::Setup;
use crate::report::outlook::money;

/// What came of many sessions.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = SimulatedSessions))]
pub struct SessionReport {
    /// The player's name.
    pub name: String,
    /// What was asked for, but with the number of sessions that were played.
    #[serde(flatten)]
    pub options: SessionOptions,
    /// Whether the work was stopped before its end.
    pub interrupted: bool,
    /// The rules.
    pub rules: Rules,
    /// The chance of each ending.
    pub endings: Endings,
    /// The chance of ending with more than the bankroll.
    pub ahead: f64,
    /// The average result.
    pub mean: Money,
    /// The standard error of `mean`.
    pub se: Money,
    /// The standard deviation of the results.
    pub sd: Money,
    /// The average number of rounds.
    pub average_rounds: f64,
    /// The average of a session's antes.
    pub average_wagered: Money,
    /// The results from worst to best.
    pub percentiles: Vec<Percentile>,
    /// The results in bars of one width, lowest first.
    pub histogram: Vec<Bar>,
}

/// The share of sessions that ended each way.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = SessionEndings))]
pub struct Endings {
    /// The goal was reached.
    pub goal: f64,
    /// The stop-loss was reached.
    pub stop_loss: f64,
    /// No further bet could be made.
    pub ruin: f64,
    /// The rounds ran out.
    pub time: f64,
}

/// A result that some share of sessions did not beat.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = SessionPercentile))]
pub struct Percentile {
    /// The share, in per cent: 0 is the worst session and 100 the best.
    pub percent: u8,
    /// The result.
    pub net: Money,
}

/// The sessions whose results are at least `from` and less than `to`.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = SessionBar))]
pub struct Bar {
    /// The lower bound.
    pub from: Money,
    /// The upper bound.
    pub to: Money,
    /// Their share of all sessions.
    pub share: f64,
}

impl SessionReport {
    pub(super) fn new(
        setup: &Setup,
        asked: &SessionOptions,
        mut all: Vec<Session>,
    ) -> Option<Self> {
        all.sort_unstable_by_key(|session| session.net);
        let histogram = histogram(&all)?;
        let count = all.len() as f64;
        let average = |value: &dyn Fn(&Session) -> f64| all.iter().map(value).sum::<f64>() / count;
        let share = |ending| average(&|session| f64::from(session.ending == ending));
        let mean = average(&|session| session.net.cents() as f64);
        let squares = count * average(&|session| (session.net.cents() as f64 - mean).powi(2));
        let sd = (squares / (count - 1.0).max(1.0)).sqrt();
        let percentile = |percent: u8| Percentile {
            percent,
            net: all[(all.len() - 1) * usize::from(percent) / 100].net,
        };
        Some(SessionReport {
            name: setup.entrants[setup.subject()].name().into(),
            options: SessionOptions { sessions: all.len() as u64, ..*asked },
            interrupted: (all.len() as u64) < asked.sessions,
            rules: setup.rules.clone(),
            endings: Endings {
                goal: share(Ending::Goal),
                stop_loss: share(Ending::StopLoss),
                ruin: share(Ending::Ruin),
                time: share(Ending::Time),
            },
            ahead: average(&|session| f64::from(session.net > Money::ZERO)),
            mean: money(mean),
            se: money(sd / count.sqrt()),
            sd: money(sd),
            average_rounds: average(&|session| session.rounds as f64),
            average_wagered: money(average(&|session| session.wagered as f64)),
            percentiles: [0, 1, 5, 25, 50, 75, 95, 99, 100].map(percentile).into(),
            histogram,
        })
    }
}

/// Up to about 40 bars, of a round width.
fn histogram(sorted: &[Session]) -> Option<Vec<Bar>> {
    let (worst, best) = (sorted.first()?.net.cents(), sorted.last()?.net.cents());
    let mut widths = (0..17).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_i64.pow(power)));
    let width = widths.find(|width| (best - worst) / width < 40)?;
    let below = |bound| sorted.partition_point(|session| session.net < bound);
    let bar = |step: i64| {
        let [from, to] = [step, step + 1].map(|step| Money::from_cents(step * width));
        Bar { from, to, share: (below(to) - below(from)) as f64 / sorted.len() as f64 }
    };
    Some((worst.div_euclid(width)..=best.div_euclid(width)).map(bar).collect())
}
