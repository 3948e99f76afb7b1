//! A chart as a picture to print.

use std::fmt::Display;

use cutcard_core::Move;
use cutcard_strategy::{Cell, Chart, Row, UPCARDS, value_symbol};

/// The page is A4, in tenths of a millimetre.
const PAGE: [usize; 2] = [2100, 2970];
const MARGIN: usize = 170;
const LABEL_WIDTH: usize = 260;
const CELL: [usize; 2] = [150, 56];
const CAPTION_LETTERS: usize = 88;
const CAPTION_LINES: usize = 3;

/// The red, green and blue behind a cell. Black text reads on all of them.
pub fn cell_colour(cell: Cell) -> [u8; 3] {
    match cell.first_choice() {
        Move::Stand => [0xf6, 0xdd, 0x6e],
        Move::Double => [0x7f, 0xd1, 0xae],
        Move::Split => [0x8f, 0xb8, 0xf2],
        Move::Surrender => [0xee, 0x96, 0x84],
        _ => [0xf4, 0xf4, 0xf0],
    }
}

/// The cells that a chart uses, each with its meaning.
pub fn legend(chart: &Chart) -> Vec<(Cell, &'static str)> {
    let all = [
        (Cell::Hit, "hit"),
        (Cell::Stand, "stand"),
        (Cell::Split, "split"),
        (Cell::DoubleElseHit, "double, else hit"),
        (Cell::DoubleElseStand, "double, else stand"),
        (Cell::SurrenderElseHit, "surrender, else hit"),
        (Cell::SurrenderElseStand, "surrender, else stand"),
        (Cell::SurrenderElseSplit, "surrender, else split"),
        (Cell::SplitElseHit, "split with DAS, else hit"),
        (Cell::SplitElseStand, "split with DAS, else stand"),
        (Cell::SplitElseDouble, "split with DAS, else double"),
    ];
    let used = |cell| Row::all().any(|row| UPCARDS.iter().any(|&up| chart.cell(row, up) == cell));
    all.into_iter().filter(|&(cell, _)| used(cell)).collect()
}

/// A chart as one page of SVG. The title and the caption, such as the rules, are plain text.
pub fn chart_svg(chart: &Chart, title: &str, caption: &str) -> String {
    let ([width, height], title) = (PAGE, escaped(title));
    let mut svg = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="210mm" height="297mm" viewBox="0 0 {width} {height}" font-family="Helvetica, Arial, sans-serif" font-size="34">
<title>{title}</title><rect width="100%" height="100%" fill="white"/>
<text x="{MARGIN}" y="170" font-size="72" font-weight="bold">{title}</text>
"#
    );
    let mut top = 185;
    for line in wrapped(caption).iter().take(CAPTION_LINES) {
        top += 46;
        svg += &text([MARGIN, top], "font-size=\"36\"", escaped(line));
    }
    for row in Row::all() {
        if let Some(heading) = heading(row) {
            top += 26;
            svg += &headings(top, heading);
            top += CELL[1];
        }
        svg += &text([MARGIN, top + BASELINE], "", label(row));
        for (column, upcard) in UPCARDS.into_iter().enumerate() {
            svg += &cell([left_of(column), top], chart.cell(row, upcard));
        }
        top += CELL[1];
    }
    for (place, (key, meaning)) in legend(chart).into_iter().enumerate() {
        let [x, y] = [MARGIN + place % 3 * 600, top + 40 + place / 3 * (CELL[1] + 8)];
        svg += &cell([x, y], key);
        svg += &text([x + CELL[0] + 18, y + BASELINE], "", meaning);
    }
    svg + "</svg>\n"
}

/// How far below the top of a cell its text sits.
const BASELINE: usize = 40;

fn left_of(column: usize) -> usize {
    MARGIN + LABEL_WIDTH + column * CELL[0]
}

/// The heading of the section that this row starts, if it starts one.
fn heading(row: Row) -> Option<&'static str> {
    match row {
        Row::Hard(4) => Some("Hard totals"),
        Row::Soft(12) => Some("Soft totals"),
        Row::Pair(2) => Some("Pairs"),
        _ => None,
    }
}

fn label(row: Row) -> String {
    match row {
        Row::Hard(total) => total.to_string(),
        Row::Soft(12) => "12 (unsplit)".to_owned(),
        Row::Soft(total) => format!("{total} (A, {})", value_symbol(total - 11)),
        Row::Pair(value) => format!("{0}, {0}", value_symbol(value)),
    }
}

fn headings(top: usize, heading: &str) -> String {
    let upcards = UPCARDS.into_iter().enumerate().map(|(column, upcard)| {
        let style = r#"font-weight="bold" text-anchor="middle""#;
        text([left_of(column) + CELL[0] / 2, top + BASELINE], style, value_symbol(upcard))
    });
    text([MARGIN, top + BASELINE], r#"font-weight="bold""#, heading) + &String::from_iter(upcards)
}

fn cell([x, y]: [usize; 2], cell: Cell) -> String {
    let ([width, height], [red, green, blue]) = (CELL, cell_colour(cell));
    let code = text([x + width / 2, y + BASELINE], r#"text-anchor="middle""#, cell);
    format!(
        r##"<rect x="{x}" y="{y}" width="{width}" height="{height}" fill="#{red:02x}{green:02x}{blue:02x}" stroke="white" stroke-width="4"/>{code}"##
    )
}

fn text([x, y]: [usize; 2], style: &str, text: impl Display) -> String {
    format!("<text x=\"{x}\" y=\"{y}\" {style}>{text}</text>\n")
}

/// SVG does not wrap text itself.
fn wrapped(caption: &str) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in caption.split_whitespace() {
        match lines.last_mut() {
            Some(line) if line.len() + word.len() < CAPTION_LETTERS => line.extend([" ", word]),
            _ => lines.push(word.to_owned()),
        }
    }
    lines
}

fn escaped(text: &str) -> String {
    let text = text.replace(char::is_control, "");
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
