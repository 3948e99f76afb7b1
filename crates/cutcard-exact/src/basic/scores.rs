//! What each cell would return in each row, and so the best entry.

use cutcard_core::{Move, Rules};
use cutcard_strategy::{Cell, Entry, Reach, Row, Section, Situation};

use crate::AnalysisError;
use crate::play::{Opening, Solution};

/// The cells to choose among. Of two that are worth the same, the earlier is chosen.
const CELLS: [Cell; 5] =
    [Cell::Stand, Cell::Hit, Cell::DoubleElseHit, Cell::DoubleElseStand, Cell::Split];
const HIT: usize = 1;

/// An exception must gain more than this share of what its row returns, which is only rounding.
const LEAST_GAIN: f64 = 1e-14;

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
pub(super) struct Scores<'a> {
    /// By the section, the kind of row and its number.
    rows: [[[Option<Box<RowScores>>; 22]; 3]; Section::ALL.len()],
    /// The values of the pairs that are never split.
    kept: &'a [u8],
}

impl Scores<'_> {
    pub(super) fn new(kept: &[u8]) -> Scores<'_> {
        Scores { rows: <_>::default(), kept }
    }

    /// Counts a decision that play reaches.
    pub(super) fn meet(
        &mut self,
        solution: &Solution,
        opening: &Opening,
        chance: f64,
    ) -> Result<(), AnalysisError> {
        let situation = opening.situation(solution.matchup);
        let cells = self.cells(situation.section(), situation.row());
        let Some(scores) = self.of(situation) else { return Ok(()) };
        scores.reached.add(solution, opening, situation, cells, chance)?;
        if situation.pair.is_some() {
            let situation = Situation { can_double: false, ..situation };
            scores.fallback.add(solution, opening, situation, cells, chance)?;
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
        let cells = self.cells(situation.section(), situation.row());
        let Some(scores) = self.of(situation) else { return Ok(()) };
        let can_double = situation.can_double && situation.section() != Section::Main;
        scores.fallback.add(solution, opening, Situation { can_double, ..situation }, cells, weight)
    }

    /// Whether the hands that play reaches settle a row of the main section. They do if they tell
    /// what a double should fall back on.
    pub(super) fn settle(&self, row: Row) -> bool {
        self.row(Section::Main, row).is_some_and(|RowScores { reached, .. }| {
            reached.0.iter().any(|[_, _, else_hit, else_stand, _]| else_hit != else_stand)
        })
    }

    /// The best entry of a row that has any hands, with the exceptions that these rules call for.
    pub(super) fn best(&self, section: Section, row: Row, rules: &Rules) -> Option<Entry> {
        let RowScores { reached, fallback } = self.row(section, row)?;
        let is_reached = reached.0.as_flattened().iter().any(|&score| score != 0.0);
        let scores = if is_reached { reached } else { fallback };
        let (hits, doubles) = match section {
            Section::Doubled => (false, rules.max_doubles > 1),
            _ => (rules.bonus_21 || rules.charlie > 0, rules.double_any_cards),
        };
        let scored = self.cells(section, row).iter().enumerate().map(|(place, &cell)| {
            let mut entry = Entry::from(cell);
            let mut most = scores.sum(section, place, entry);
            let mut consider = |change: &dyn Fn(Entry) -> Entry| {
                let sum = scores.sum(section, place, change(entry));
                if sum > most + LEAST_GAIN * most.abs() {
                    (entry, most) = (change(entry), sum);
                }
            };
            // The narrowest exception comes first, so a wider one has to gain more.
            let cards = |is_open: bool| {
                let cards = Entry::CARDS.rev().filter(move |_| is_open);
                std::iter::once(None).chain(cards.map(Some))
            };
            for double_from in cards(doubles && rules.charlie > 0) {
                for hit_from in cards(hits) {
                    consider(&|entry| Entry { hit_from, double_from, ..entry });
                }
            }
            for reach in Reach::ALL.into_iter().rev().filter(|_| hits) {
                consider(&|entry| Entry { hit_for: Some(reach), ..entry });
            }
            let [reached, fallback] = [reached, fallback].map(|it| it.sum(section, place, entry));
            (entry, (reached, fallback, entry == cell.into()))
        });
        scored.reduce(|best, next| if next.1 > best.1 { next } else { best }).map(|best| best.0)
    }

    fn row(&self, section: Section, row: Row) -> Option<&RowScores> {
        let (kind, number) = place(row);
        self.rows[section as usize][kind][number].as_deref()
    }

    /// The scores of a decision's row, unless the hand has no choice to make.
    fn of(&mut self, situation: Situation) -> Option<&mut RowScores> {
        let (kind, number) = place(situation.row());
        let scores = &mut self.rows[situation.section() as usize][kind][number];
        situation.has_choice().then(|| &mut **scores.get_or_insert_default())
    }

    fn cells(&self, section: Section, row: Row) -> &'static [Cell] {
        match (section, row) {
            (Section::Doubled, _) => &Section::DOUBLED_CELLS,
            (_, Row::Pair(value)) if !self.kept.contains(&value) => &CELLS,
            _ => &CELLS[..CELLS.len() - 1],
        }
    }
}

impl Returned {
    fn add(
        &mut self,
        solution: &Solution,
        opening: &Opening,
        situation: Situation,
        cells: &[Cell],
        weight: f64,
    ) -> Result<(), AnalysisError> {
        let kind = match (situation.cards.min(*Entry::CARDS.end()), situation.reach) {
            (cards @ 3.., _) => LONGER + usize::from(cards - 3),
            (_, reach) => reach.map_or(0, |reach| 1 + reach as usize),
        };
        let rescues = situation.can_surrender && situation.doubles > 0;
        let mut known = [None; Move::Surrender as usize + 1];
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

    /// What an entry returns, whose cell has this place among those of its section.
    fn sum(&self, section: Section, cell: usize, entry: Entry) -> f64 {
        let returned = |(kind, scores): (usize, &[f64; CELLS.len()])| {
            let cards = kind.checked_sub(LONGER).map_or(2, |more| 3 + more as u8);
            let reach = kind.checked_sub(1).and_then(|reach| Reach::ALL.get(reach));
            // An exception looks at neither the total nor the upcard.
            let hand =
                Situation { cards, reach: reach.copied(), ..Situation::new(Row::Hard(12), 2) };
            let exception = |can_double| entry.exception(Situation { can_double, ..hand });
            let cell = if exception(false) == Some(Move::Hit) { HIT } else { cell };
            // The cell that doubles where it may, and else plays as this one.
            let doubling =
                if section == Section::Doubled { [2, 3, 2, 3, 4] } else { [3, 2, 2, 3, 4] };
            scores[if exception(true) == Some(Move::Double) { doubling[cell] } else { cell }]
        };
        self.0.iter().enumerate().map(returned).sum()
    }
}

fn place(row: Row) -> (usize, usize) {
    match row {
        Row::Hard(total) => (0, total.into()),
        Row::Soft(total) => (1, total.into()),
        Row::Pair(value) => (2, value.into()),
    }
}
