//! The teacher of one way to play.

use cutcard_core::{Move, Rank, Rules, Shuffle};
use cutcard_strategy::{Chart, Count, Counting, Deviation, Player};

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
    /// Teaches what `player` does. One who keeps no count is taught Hi-Lo's.
    pub fn new(rules: Rules, player: Player) -> Trainer {
        let counting = player.counting.clone().unwrap_or_else(|| Counting::new(Count::hi_lo()));
        Trainer { rules, player, counting }
    }

    /// Teaches a chart and a count. Hi-Lo comes with the deviations and bets of
    /// [`Player::hi_lo`], less those that these rules undo, and any other count with none.
    pub fn of_count(rules: Rules, chart: Chart, count: Count) -> Trainer {
        if count != Count::hi_lo() {
            return Trainer { rules, player: Player::flat(chart), counting: Counting::new(count) };
        }
        let mut player = Player::hi_lo(chart.clone());
        player.deviations.retain(|deviation| carries_over(deviation, &rules, &chart));
        Trainer::new(rules, player)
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
}

/// Whether an index that was published for a shoe with a peek and S17 is safe to teach here.
fn carries_over(deviation: &Deviation, rules: &Rules, chart: &Chart) -> bool {
    let &Deviation { row, upcard, play, when, .. } = deviation;
    let after_peek = |rank| rules.peeks_under(rank) && !rules.surrenders_early_against(rank);
    let chart_surrenders = chart.cell(row, upcard).first_choice() == Move::Surrender;
    match (upcard, play) {
        (_, Move::Hit | Move::Stand) => true,
        (_, Move::Surrender) if chart_surrenders && !when.applies(0) => false,
        (1, _) => after_peek(Rank::Ace),
        (10, _) => after_peek(Rank::Ten),
        _ => true,
    }
}
