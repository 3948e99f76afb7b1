//! A report as CSV.

use cutcard_table::Error;

use super::{Expectation, HouseReport, ReportRow};

const COLUMNS: [&str; 9] = [
    "rounds",
    "rounds_per_hour",
    "wagered",
    "paid",
    "hold",
    "hold_percent",
    "expected_hold",
    "expected_low",
    "expected_high",
];

impl HouseReport {
    /// The rows as CSV, with no total, so that a column can be summed. It starts with a byte order
    /// mark, without which Excel garbles names, and no name can be taken for a formula.
    pub fn to_csv(&self) -> Result<String, Error> {
        let mut sheet = csv::Writer::from_writer(Vec::from("\u{feff}"));
        let by = self.by.to_string();
        sheet.write_record([&by, "name"].into_iter().chain(COLUMNS)).map_err(Error::unavailable)?;
        for row in &self.rows {
            sheet.write_record(cells(row)).map_err(Error::unavailable)?;
        }
        String::from_utf8(sheet.into_inner().map_err(Error::unavailable)?)
            .map_err(Error::unavailable)
    }
}

fn cells(ReportRow { key, name, figures, .. }: &ReportRow) -> [String; 11] {
    let expected = |part: fn(Expectation) -> cutcard_core::Money| {
        figures.expected.map(|expected| part(expected).to_string()).unwrap_or_default()
    };
    [
        key.clone(),
        inert(name),
        figures.rounds.to_string(),
        figures.rounds_per_hour.map(|pace| format!("{pace:.1}")).unwrap_or_default(),
        figures.wagered.to_string(),
        figures.paid.to_string(),
        figures.hold.to_string(),
        figures.hold_rate.map(|rate| format!("{:.3}", rate * 100.0)).unwrap_or_default(),
        expected(|expected| expected.hold),
        expected(|expected| expected.low),
        expected(|expected| expected.high),
    ]
}

/// Puts an apostrophe before any formula sign that could start a cell. A spreadsheet that is set
/// for semicolons cuts the line at those, so a cell may start after one too.
fn inert(name: &str) -> String {
    let (mut text, mut may_start) = (String::new(), true);
    for mark in name.chars() {
        if may_start && "=+-@＝＋－＠".contains(mark) {
            text.push('\'');
        }
        may_start = mark == ';' || (may_start && (mark.is_whitespace() || mark == '"'));
        text.push(mark);
    }
    text
}
