//! The teacher of one way to play.

use cutcard_core::{Rules, Shuffle};
use cutcard_sim::{Monitor, fit, usual_ramp};
use cutcard_strategy::{Betting, Chart, Count, Counting, Player};

use crate::dice::Dice;
use crate::drill::Case;
use crate::{CaseReport, Drill, DrillError, Options, Progress, Question, Report};

/// Teaches a player's chart, count, deviations and bets, under one set of rules.
#[derive(Debug, Clone)]
pub struct Trainer {
    pub(crate) rules: Rules,
    pub(crate) player: Player,
    pub(crate) counting: Counting,
}

impl Trainer {
    /// Teaches what `player` does, with any indices that they wait for worked out. One who keeps no
    /// count is taught Hi-Lo's.
    pub fn new(rules: Rules, player: Player) -> Trainer {
        let counting = player.counting.clone().unwrap_or_else(|| Counting::new(Count::hi_lo()));
        // Where the hands cannot be valued there are no indices, and each drill says so.
        let player = fit(player.clone(), &rules, &Monitor::on_this_thread()).unwrap_or(player);
        Trainer { rules, player, counting }
    }

    /// Teaches a chart and a count, with that count's indices for the table and its usual ramp.
    pub fn of_count(rules: Rules, chart: Chart, count: Count) -> Trainer {
        let betting = Betting::Ramp(usual_ramp(&rules, &Counting::new(count.clone())));
        Trainer::new(rules, Player { betting, ..Player::counter(chart, count) })
    }

    /// The rules.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The chart that is taught.
    pub fn chart(&self) -> &Chart {
        &self.player.chart
    }

    /// The count that is taught.
    pub fn counting(&self) -> &Counting {
        &self.counting
    }

    /// A question on whichever case is due. Missed cases are due most, and known ones least.
    pub fn next(
        &self,
        drill: Drill,
        options: &Options,
        progress: &Progress,
        seed: u64,
    ) -> Result<Question, DrillError> {
        let mut cases = self.cases(drill)?;
        cases.retain(|case| case.suits(options));
        // The pick has dice of its own, so that `ask` can make the same question again.
        let case = progress.pick(drill, cases, &mut Dice::new(!seed)).ok_or(DrillError::NoHands)?;
        case.ask(drill, self, options, &mut Dice::new(seed))
    }

    /// A question on the case of this name. With the same seed it is the one that
    /// [`next`](Trainer::next) gave.
    pub fn ask(
        &self,
        drill: Drill,
        options: &Options,
        case: &str,
        seed: u64,
    ) -> Result<Question, DrillError> {
        let found = self.cases(drill)?.into_iter().find(|known| known.name == case);
        found.ok_or(DrillError::UnknownCase)?.ask(drill, self, options, &mut Dice::new(seed))
    }

    /// How the learner stands in each case of a drill.
    pub fn report(&self, drill: Drill, progress: &Progress) -> Report {
        let cases = self.cases(drill);
        let report = |case| CaseReport::new(drill, case, progress);
        Report {
            drill,
            title: drill.title(),
            summary: drill.summary(),
            unavailable: cases.as_ref().err().map(DrillError::to_string),
            cases: cases.unwrap_or_default().into_iter().map(report).collect(),
        }
    }

    fn cases(&self, drill: Drill) -> Result<Vec<Case>, DrillError> {
        if drill != Drill::Strategy && self.rules.shuffle == Shuffle::Continuous {
            return Err(DrillError::ContinuousShuffler);
        }
        drill.cases(self)
    }

    /// So many cards, in decks.
    pub(crate) fn decks(&self, cards: u32) -> f64 {
        f64::from(cards) / f64::from(self.rules.deck().size())
    }
}
