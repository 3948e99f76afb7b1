//! A chart as it is shown to people, at one table.

use cutcard_core::Rules;

use super::{Cell, Chart, Entry, Row, Section, UPCARDS, value_symbol};
use crate::Reach;

/// A chart in a table's own terms: `FD` and `FP` where a move is free, and `R` for a rescue.
///
/// ```
/// use cutcard_core::Preset;
/// use cutcard_strategy::{Cell, Chart, Row, Section, StrategyCard};
///
/// let (chart, rules) = (Chart::from_fn(|_, _| Cell::DoubleElseHit), Preset::FreeBet.rules());
/// let card = StrategyCard::new(&chart, &rules);
/// assert_eq!(card.code(Section::Main, Row::Hard(11), 6), "FD");
/// assert_eq!(card.code(Section::Main, Row::Soft(17), 6), "Dh");
/// ```
#[derive(Clone, Copy, Debug)]
pub struct StrategyCard<'a> {
    chart: &'a Chart,
    rules: &'a Rules,
}

/// One line of a card's legend.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LegendKey {
    /// The codes that it explains, such as `S4` and `S5`.
    pub codes: Vec<String>,
    /// The cell whose colour they have.
    pub cell: Cell,
    /// What they say to do.
    pub meaning: String,
}

/// What a code is made from, less its exceptions.
#[derive(Clone, Copy, PartialEq)]
enum Base {
    Plain(Cell),
    FreeDouble,
    FreeSplit,
    Rescue,
}

/// Every base in the legend's order, with its meaning.
const BASES: [(Base, &str); 15] = [
    (Base::Plain(Cell::Hit), "hit"),
    (Base::Plain(Cell::Stand), "stand"),
    (Base::Plain(Cell::Split), "split"),
    (Base::FreeSplit, "split for free"),
    (Base::FreeDouble, "free double, else hit"),
    (Base::Plain(Cell::DoubleElseHit), "double, else hit"),
    (Base::Plain(Cell::DoubleElseStand), "double, else stand"),
    (Base::Plain(Cell::DoubleElseSurrender), "double, else rescue"),
    (Base::Plain(Cell::SurrenderElseHit), "surrender, else hit"),
    (Base::Plain(Cell::SurrenderElseStand), "surrender, else stand"),
    (Base::Plain(Cell::SurrenderElseSplit), "surrender, else split"),
    (Base::Rescue, "rescue"),
    (Base::Plain(Cell::SplitElseHit), "split with DAS, else hit"),
    (Base::Plain(Cell::SplitElseStand), "split with DAS, else stand"),
    (Base::Plain(Cell::SplitElseDouble), "split with DAS, else double"),
];

/// The longest meaning that shares a line of text with others.
const SHORT_MEANING: usize = 27;

impl Base {
    fn code(self, entry: Entry) -> String {
        let plain = entry.to_string();
        match self {
            Base::Plain(_) => plain,
            Base::FreeDouble | Base::FreeSplit => format!("F{}", plain.replace('h', "")),
            Base::Rescue => plain.replace('s', ""),
        }
    }
}

impl LegendKey {
    /// Whether it is short enough to share a line with others.
    pub fn is_short(&self) -> bool {
        self.codes.len() == 1 && self.meaning.len() <= SHORT_MEANING
    }
}

impl<'a> StrategyCard<'a> {
    /// The card of a chart under some rules.
    pub fn new(chart: &'a Chart, rules: &'a Rules) -> StrategyCard<'a> {
        StrategyCard { chart, rules }
    }

    /// The chart.
    pub fn chart(self) -> &'a Chart {
        self.chart
    }

    /// What a section is headed by, unless it is the only one.
    pub fn heading(self, section: Section) -> Option<&'static str> {
        let has = |wanted| self.chart.sections().any(|section| section == wanted);
        match section {
            Section::Main if has(Section::Free) => Some("On your own stake"),
            Section::Main => has(Section::Doubled).then_some("Before doubling"),
            Section::Free => Some("On a free stake"),
            Section::Doubled => Some("After doubling"),
        }
    }

    /// What is written in a cell.
    pub fn code(self, section: Section, row: Row, upcard: u8) -> String {
        let (base, entry) = self.at(section, row, upcard);
        base.code(entry)
    }

    /// The codes and the signs that the card uses, with their meanings.
    pub fn legend(self) -> Vec<LegendKey> {
        let rows = self.chart.sections().flat_map(|it| it.rows().map(move |row| (it, row)));
        let used = Vec::from_iter(
            rows.flat_map(|(section, row)| UPCARDS.map(|upcard| self.at(section, row, upcard))),
        );
        let key = |(base, meaning): (Base, &str), counts: &[Option<u8>]| {
            let entries = counts.iter().filter_map(|&hit_from| {
                let found = used.iter().find(|it| it.0 == base && it.1.hit_from == hit_from);
                found.map(|&(_, entry)| Entry { hit_for: None, double_from: None, ..entry })
            });
            let cell = entries.clone().next()?.cell;
            let codes = entries.map(|entry| base.code(entry)).collect();
            Some(LegendKey { codes, cell, meaning: meaning.into() })
        };
        let counts = Vec::from_iter(Entry::CARDS.map(Some));
        let counted = BASES.into_iter().filter_map(|(base, meaning)| {
            let meaning = meaning.trim_end_matches(", else hit");
            key((base, &format!("{meaning}, but hit with that many cards or more")), &counts)
        });
        let signed = |&reach: &Reach| used.iter().any(|(_, entry)| entry.hit_for == Some(reach));
        let signs = Reach::ALL.into_iter().filter(signed).map(|reach| {
            let bonus = match reach {
                Reach::Mixed => "any 6-7-8 or 7-7-7",
                Reach::Suited => "a suited 6-7-8 or 7-7-7",
                Reach::Spades => "a 6-7-8 or 7-7-7 of spades",
            };
            let meaning = format!("hit if {bonus} is in reach");
            LegendKey { codes: vec![reach.mark().into()], cell: Cell::Hit, meaning }
        });
        let is_used = |&cards: &u8| used.iter().any(|(_, entry)| entry.double_from == Some(cards));
        let codes = Vec::from_iter(Entry::CARDS.filter(is_used).map(|cards| format!("/D{cards}")));
        let meaning = "double if allowed, with that many cards or more".into();
        let doubled = LegendKey { codes, cell: Cell::DoubleElseHit, meaning };
        BASES
            .into_iter()
            .filter_map(|base| key(base, &[None]))
            .chain(counted)
            .chain(signs)
            .chain(Some(doubled).filter(|key| !key.codes.is_empty()))
            .collect()
    }

    /// The card as text lined up with spaces. `paint` may colour a cell's text, and `stress` a heading.
    pub fn to_text(
        self,
        paint: impl Fn(Cell, &str) -> String,
        stress: impl Fn(&str) -> String,
    ) -> String {
        let codes = |section: Section, row| UPCARDS.map(|upcard| self.code(section, row, upcard));
        let all =
            self.chart.sections().flat_map(|it| it.rows().flat_map(move |row| codes(it, row)));
        let width = all.map(|code| code.len()).fold(3, usize::max);
        let painted = |cell, code: &str| paint(cell, &format!(" {code:width$}"));
        let upcards = UPCARDS.map(|upcard| format!(" {:width$}", value_symbol(upcard))).concat();
        let mut lines = Vec::new();
        for section in self.chart.sections() {
            lines.extend(self.heading(section).map(|heading| format!("\n{}", stress(heading))));
            for (place, (_, rows)) in section.kinds().into_iter().enumerate() {
                let gap = if self.heading(section).is_some() && place == 0 { "" } else { "\n" };
                lines.push(format!("{gap}{:9}{}", "", stress(upcards.trim_end())));
                lines.extend(rows.into_iter().map(|row| {
                    let cell = |up| self.chart.entry(section, row, up).cell;
                    let cells = UPCARDS.map(|up| painted(cell(up), &self.code(section, row, up)));
                    format!("{row:9}{}", cells.concat())
                }));
            }
        }
        let written = |key: &LegendKey| {
            let codes = key.codes.iter().map(|code| painted(key.cell, code));
            format!("{} {:21} ", String::from_iter(codes), key.meaning)
        };
        let (short, long): (Vec<_>, Vec<_>) =
            self.legend().into_iter().partition(LegendKey::is_short);
        let keys = short.chunks(3).chain(long.chunks(1));
        lines.push(String::new());
        lines.extend(keys.map(|it| String::from_iter(it.iter().map(written)).trim_end().into()));
        lines.join("\n")
    }

    fn at(self, section: Section, row: Row, upcard: u8) -> (Base, Entry) {
        let entry = self.chart.entry(section, row, upcard);
        let doubles_free = self.rules.free_doubles && matches!(row.as_total(), Row::Hard(9..=11));
        let base = match (entry.cell, row) {
            (Cell::SurrenderElseStand, _) if section == Section::Doubled => Base::Rescue,
            (Cell::DoubleElseHit, _) if doubles_free => Base::FreeDouble,
            (Cell::Split, Row::Pair(value)) if self.rules.splits_free(value) => Base::FreeSplit,
            (cell, _) => Base::Plain(cell),
        };
        (base, entry)
    }
}
