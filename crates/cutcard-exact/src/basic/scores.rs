//! What each cell would return in each row, and so the best entry.

use std::collections::BTreeMap;

use cutcard_core::Move;
use cutcard_strategy::{Cell, Entry, Reach, Row, Section, Situation};

use crate::AnalysisError;
use crate::play::{Opening, Solution};

/// The cells to choose among. Of two that are worth the same, the earlier is chosen.
const CELLS: [Cell; 5] =
    [Cell::Stand, Cell::Hit, Cell::DoubleElseHit, Cell::DoubleElseStand, Cell::Split];
const HIT: usize = 1;

/// An exception must gain more than this share of what its hands return, which is only rounding.
const LEAST_GAIN: f64 = 1e-12;

/// The hands of a row that an entry can tell apart: those of two cards with no bonus in reach, those
/// with each [`Reach`], and then those of three cards, of four and so on.
const KINDS: usize = LONGER + (*Entry::CARDS.end() - 2) as usize;
const LONGER: usize = 1 + Reach::ALL.len();

/// What each of a row's cells would return, for each kind of hand.
#[derive(Default)]
struct Returned([[f64; CELLS.len()]; KINDS]);

#[derive(Default)]
struct RowScores {
    /// Over the hands that play reaches.
    reached: Returned,
    /// Over all the row's hands. This settles what never comes up.
    fallback: Returned,
}

/// The scores of one column.
#[derive(Default)]
pub(super) struct Scores(BTreeMap<(Section, Row), Box<RowScores>>);

impl Scores {
    /// Counts a decision that play reaches.
    pub(super) fn meet(
        &mut self,
        solution: &Solution,
        opening: &Opening,
        chance: f64,
    ) -> Result<(), AnalysisError> {
        let situation = opening.situation(solution.matchup);
        let Some(scores) = self.of(situation) else { return Ok(()) };
        scores.reached.add(solution, opening, situation, chance)?;
        if situation.pair.is_some() {
            let situation = Situation { can_double: false, ..situation };
            scores.fallback.add(solution, opening, situation, chance)?;
        }
        Ok(())
    }

    /// Counts a hand that play may not reach. In the main section it is not allowed to double, as
    /// its two-card hands are all reached.
    pub(super) fn imagine(
        &mut self,
        solution: &Solution,
        opening: &Opening,
        weight: f64,
    ) -> Result<(), AnalysisError> {
        let situation = opening.situation(solution.matchup);
        let Some(scores) = self.of(situation) else { return Ok(()) };
        let can_double = situation.can_double && situation.section() != Section::Main;
        scores.fallback.add(solution, opening, Situation { can_double, ..situation }, weight)
    }

    /// The best entry of a row that has any hands, with exceptions only if it `excepts`.
    pub(super) fn best(&self, section: Section, row: Row, excepts: bool) -> Option<Entry> {
        let RowScores { reached, fallback } = &**self.0.get(&(section, row))?;
        let is_reached = reached.0.as_flattened().iter().any(|&score| score != 0.0);
        let scored = cells(section, row).iter().enumerate().map(|(place, &cell)| {
            let mut hits = [false; KINDS];
            let mut entry = Entry::from(cell);
            if excepts && section != Section::Doubled {
                let scores = if is_reached { reached } else { fallback };
                let (suited, longer) = hits[1..].split_at_mut(Reach::ALL.len());
                entry.hit_for = scores.hitting(place, 1, suited).map(|kind| Reach::ALL[kind]);
                entry.hit_from = scores.hitting(place, LONGER, longer).map(|kind| 3 + kind as u8);
            }
            let exceptions = hits.iter().any(|&hits| hits);
            (entry, (reached.sum(place, hits), fallback.sum(place, hits), !exceptions))
        });
        scored.reduce(|best, next| if next.1 > best.1 { next } else { best }).map(|best| best.0)
    }

    /// The scores of a decision's row, unless the hand has no choice to make.
    fn of(&mut self, situation: Situation) -> Option<&mut RowScores> {
        let Situation { can_hit, can_double, can_surrender, pair, .. } = situation;
        (can_hit || can_double || can_surrender || pair.is_some())
            .then(|| &mut **self.0.entry((situation.section(), situation.row())).or_default())
    }
}

impl Returned {
    fn add(
        &mut self,
        solution: &Solution,
        opening: &Opening,
        situation: Situation,
        weight: f64,
    ) -> Result<(), AnalysisError> {
        let kind = match (situation.cards.min(*Entry::CARDS.end()), situation.reach) {
            (cards @ 3.., _) => LONGER + usize::from(cards - 3),
            (_, reach) => reach.map_or(0, |reach| 1 + reach as usize),
        };
        let rescues = situation.can_surrender && situation.doubles > 0;
        let mut known = [None; Move::Surrender as usize + 1];
        let cells = cells(situation.section(), situation.row());
        for (score, cell) in self.0[kind].iter_mut().zip(cells) {
            let play = cell.choose(situation.can_double, rescues, true);
            let play = if situation.allows(play) { play } else { Move::Stand };
            let returned =
                known[play as usize].map_or_else(|| solution.making(opening, play), Ok)?;
            known[play as usize] = Some(returned);
            *score += weight * returned;
        }
        Ok(())
    }

    /// Of the kinds from `first` on, marks the last few if they gain by hitting instead of making a
    /// cell's move, and gives the first of those.
    fn hitting(&self, cell: usize, first: usize, hits: &mut [bool]) -> Option<usize> {
        let (mut gain, mut most, mut from) = (0.0, 0.0, None);
        for (kind, scores) in self.0[first..][..hits.len()].iter().enumerate().rev() {
            gain += scores[HIT] - scores[cell];
            if gain > most + LEAST_GAIN * scores[HIT].abs() {
                (most, from) = (gain, Some(kind));
            }
        }
        hits[from?..].fill(true);
        from
    }

    fn sum(&self, cell: usize, hits: [bool; KINDS]) -> f64 {
        self.0.iter().zip(hits).map(|(scores, hits)| scores[if hits { HIT } else { cell }]).sum()
    }
}

fn cells(section: Section, row: Row) -> &'static [Cell] {
    match (section, row) {
        (Section::Doubled, _) => &Section::DOUBLED_CELLS,
        (_, Row::Pair(_)) => &CELLS,
        _ => &CELLS[..CELLS.len() - 1],
    }
}
