//! Strategy charts: a move for every hand against every upcard.

mod card;
mod cell;
mod entry;
pub(crate) mod read;
mod row;
mod section;

use cutcard_core::{Move, Rules};
use serde::{Serialize, Serializer};

pub use card::{LegendKey, StrategyCard};
pub use cell::Cell;
pub use entry::Entry;
pub use row::{Row, UPCARDS, value_symbol};
pub use section::Section;

use crate::Situation;

type Entries = [[Entry; 10]; Row::COUNT];

/// A complete total-dependent strategy.
///
/// Without a [section](Section) for them, free hands play as any other. Doubled hands then double
/// again where the main section doubles, and are rescued as Spanish 21's cards have it: 16 or less
/// against 8 to ace, and hard 17 against an ace.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Chart {
    main: Entries,
    free: Option<Box<Entries>>,
    doubled: Option<Box<Entries>>,
}

impl Chart {
    /// Builds a chart by asking for the cell of each row and upcard (1 to 10).
    ///
    /// # Panics
    /// If a cell splits a hand that is no pair.
    pub fn from_fn(mut cell: impl FnMut(Row, u8) -> Cell) -> Chart {
        let main = [[Cell::Hit.into(); 10]; Row::COUNT];
        let chart = Chart { main, free: None, doubled: None };
        chart.with_section(Section::Main, |row, upcard| cell(row, upcard).into())
    }

    /// The chart with a whole section added or replaced.
    ///
    /// # Panics
    /// As [`Chart::set_entry`] does.
    #[must_use]
    pub fn with_section(
        mut self,
        section: Section,
        mut entry: impl FnMut(Row, u8) -> Entry,
    ) -> Chart {
        for row in section.rows() {
            for upcard in UPCARDS {
                self.set_entry(section, row, upcard, entry(row, upcard));
            }
        }
        self
    }

    /// The sections that the chart has.
    pub fn sections(&self) -> impl Iterator<Item = Section> + Clone {
        Section::ALL.into_iter().filter(|&section| self.entries(section).is_some())
    }

    /// The main section's cell for a row and an upcard (1 to 10), without its exceptions.
    #[inline]
    pub fn cell(&self, row: Row, upcard: u8) -> Cell {
        self.entry(Section::Main, row, upcard).cell
    }

    /// The entry that a hand plays by, even in a section that the chart lacks. A total of 21 or
    /// more stands.
    #[inline]
    pub fn entry(&self, section: Section, row: Row, upcard: u8) -> Entry {
        let Some(position) = row.position() else { return Cell::Stand.into() };
        let at = |entries: &Entries| entries[position][row::column(upcard)];
        match (self.entries(section), section) {
            (Some(entries), _) => at(entries),
            (None, Section::Doubled) => usual_doubled(row, upcard, at(&self.main).cell).into(),
            (None, _) => at(&self.main),
        }
    }

    /// Replaces one entry of the main section by a cell without exceptions.
    ///
    /// # Panics
    /// If the row is not one of [`Row::all`], or the cell splits a hand that is no pair.
    pub fn set(&mut self, row: Row, upcard: u8, cell: Cell) {
        self.set_entry(Section::Main, row, upcard, cell.into());
    }

    /// Replaces one entry, less any exception that could change no move there. A section that the
    /// chart lacked starts as the chart played without it.
    ///
    /// # Panics
    /// Unless the section [has](Section::has) the row and [admits](Section::admits) the entry.
    pub fn set_entry(&mut self, section: Section, row: Row, upcard: u8, entry: Entry) {
        let Some(position) = row.position().filter(|_| section.has(row)) else {
            panic!("a chart has no row for {}", section.label(row))
        };
        assert!(section.admits(row, entry), "{} cannot be {entry}", section.label(row));
        let entries = match section {
            Section::Main => &mut self.main,
            Section::Free => self.free.get_or_insert_with(|| Box::new(self.main)),
            Section::Doubled => self.doubled.get_or_insert_with(|| doubled_from(&self.main)),
        };
        entries[position][row::column(upcard)] = entry.in_row(row);
    }

    /// The chart's move in a situation. It is always one that the situation allows.
    #[inline]
    pub fn decide(&self, situation: Situation, rules: &Rules) -> Move {
        let entry = self.entry(situation.section(), situation.row(), situation.upcard);
        if let Some(play) = entry.exception(situation) {
            return play;
        }
        let play = entry.cell.choose(situation.can_double, situation.can_surrender, rules.das);
        if situation.allows(play) { play } else { Move::Stand }
    }

    /// The chart as CSV, with a row for each hand and a column for each upcard.
    pub fn to_csv(&self) -> String {
        let line = |(hand, entries): (_, [Entry; 10])| {
            format!("{hand},{}\n", entries.map(|entry| entry.to_string()).join(","))
        };
        let header = "hand,2,3,4,5,6,7,8,9,T,A\n".to_owned();
        std::iter::once(header).chain(self.lines().map(line)).collect()
    }

    fn lines(&self) -> impl Iterator<Item = (String, [Entry; 10])> {
        self.sections().flat_map(move |section| {
            let entries = move |row| UPCARDS.map(|upcard| self.entry(section, row, upcard));
            section.rows().map(move |row| (section.label(row), entries(row)))
        })
    }

    #[inline]
    fn entries(&self, section: Section) -> Option<&Entries> {
        match section {
            Section::Main => Some(&self.main),
            Section::Free => self.free.as_deref(),
            Section::Doubled => self.doubled.as_deref(),
        }
    }
}

/// The cell of a doubled hand in a chart that does not say, where `main` is the undoubled hand's.
fn usual_doubled(row: Row, upcard: u8, main: Cell) -> Cell {
    let is_rescued = matches!(
        (row, upcard),
        (Row::Hard(..=16) | Row::Soft(..=16), 1 | 8..) | (Row::Hard(17), 1)
    );
    match (main.first_choice() == Move::Double, is_rescued) {
        (true, true) => Cell::DoubleElseSurrender,
        (true, false) => Cell::DoubleElseStand,
        (false, true) => Cell::SurrenderElseStand,
        (false, false) => Cell::Stand,
    }
}

/// Rows that no doubled hand has are left standing, so that equal charts compare equal.
fn doubled_from(main: &Entries) -> Box<Entries> {
    let mut doubled = Box::new([[Cell::Stand.into(); 10]; Row::COUNT]);
    for (position, row) in Row::all().enumerate().filter(|&(_, row)| Section::Doubled.has(row)) {
        let usual = |upcard| usual_doubled(row, upcard, main[position][row::column(upcard)].cell);
        doubled[position] = UPCARDS.map(|upcard| usual(upcard).into());
    }
    doubled
}

/// A map from each row's [label](Section::label) to its ten entries, in the order of [`UPCARDS`].
impl Serialize for Chart {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(Vec::from_iter(self.lines()))
    }
}
