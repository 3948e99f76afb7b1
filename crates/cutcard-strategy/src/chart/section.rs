//! The tables that a chart is made of.

use cutcard_core::Rules;
use serde::Serialize;

use super::{Cell, Entry, Row};

/// One of a chart's tables. Every chart has the main one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Section {
    /// Hands on the player's own stake that have not doubled.
    #[default]
    Main,
    /// Hands that a free split made, which cost nothing when they lose.
    Free,
    /// Hands that have doubled, and may double again or be rescued.
    Doubled,
}

impl Section {
    /// Every section, in the order that a chart is printed.
    pub const ALL: [Section; 3] = [Section::Main, Section::Free, Section::Doubled];

    /// What a doubled hand can be told: stand, rescue, redouble else stand, redouble else rescue.
    pub const DOUBLED_CELLS: [Cell; 4] =
        [Cell::Stand, Cell::SurrenderElseStand, Cell::DoubleElseStand, Cell::DoubleElseSurrender];

    /// The sections that some hand plays by under these rules.
    pub fn played(rules: &Rules) -> impl Iterator<Item = Section> + use<> {
        let is_played = [true, rules.free_splits, rules.asks_after_double()];
        Section::ALL.into_iter().zip(is_played).filter_map(|(section, is)| is.then_some(section))
    }

    /// Its rows, in the order that they are printed.
    pub fn rows(self) -> impl Iterator<Item = Row> + Clone {
        Row::all().filter(move |&row| self.has(row))
    }

    /// Its rows of each kind, under the kind's title.
    pub fn kinds(self) -> Vec<(&'static str, Vec<Row>)> {
        let title = |row: &Row| match row {
            Row::Hard(_) => "Hard totals",
            Row::Soft(_) => "Soft totals",
            Row::Pair(_) => "Pairs",
        };
        let rows = Vec::from_iter(self.rows());
        rows.chunk_by(|a, b| title(a) == title(b)).map(|it| (title(&it[0]), it.into())).collect()
    }

    /// Whether it has a row. A doubled hand has three cards at least.
    pub fn has(self, row: Row) -> bool {
        match self {
            Section::Doubled => matches!(row, Row::Hard(6..=20) | Row::Soft(13..=20)),
            _ => row.position().is_some(),
        }
    }

    /// Whether an entry may stand in one of its rows.
    pub fn admits(self, row: Row, entry: Entry) -> bool {
        let Entry { cell, hit_from, hit_for, double_from } = entry;
        let is_playable = match self {
            Section::Doubled => {
                Section::DOUBLED_CELLS.contains(&cell) && hit_from.is_none() && hit_for.is_none()
            }
            _ => {
                cell != Cell::DoubleElseSurrender && (matches!(row, Row::Pair(_)) || !cell.splits())
            }
        };
        is_playable && hit_from.iter().chain(&double_from).all(|it| Entry::CARDS.contains(it))
    }

    /// The name of one of its rows, such as `hard 16` or `doubled hard 16`.
    pub fn label(self, row: Row) -> String {
        match self {
            Section::Main => row.to_string(),
            Section::Free => format!("free {row}"),
            Section::Doubled => format!("doubled {row}"),
        }
    }
}
