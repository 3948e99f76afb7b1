//! Charts as people lay them out.

use std::fs;

use cutcard_core::Rules;
use cutcard_strategy::{
    Cell, Chart, ChartError, MAX_CHART_BYTES, Row, Situation, UPCARDS, value_symbol,
};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::{chart, reference};

/// Whether the file plays as `shoe-h17.csv` does, in every situation.
#[track_caller]
pub(crate) fn assert_is_shoe_h17(bytes: impl AsRef<[u8]>) {
    let shown = String::from_utf8_lossy(bytes.as_ref());
    let read = Chart::from_bytes(bytes.as_ref()).unwrap_or_else(|error| panic!("{error}\n{shown}"));
    assert_plays_as_shoe_h17(&read, &shown);
}

#[track_caller]
pub(crate) fn assert_plays_as_shoe_h17(read: &Chart, shown: &str) {
    let (expected, rules) = (chart("shoe-h17"), Rules::default());
    for (row, upcard) in Row::all().flat_map(|row| UPCARDS.map(|upcard| (row, upcard))) {
        for (can_double, can_surrender) in [(false, false), (true, false), (true, true)] {
            let at = Situation { can_double, can_surrender, ..Situation::new(row, upcard) };
            assert_eq!(read.decide(at, &rules), expected.decide(at, &rules), "{at:?}\n{shown}");
        }
    }
}

pub(crate) fn plain() -> String {
    chart("shoe-h17").to_csv()
}

pub(crate) fn fields() -> Vec<Vec<String>> {
    plain().lines().map(|line| line.split(',').map(String::from).collect()).collect()
}

pub(crate) fn join(lines: &[Vec<String>], separator: &str) -> String {
    lines.iter().map(|line| line.join(separator) + "\n").collect()
}

/// The chart with each row's label rewritten. A row without a label is dropped.
pub(crate) fn relabelled(label: impl Fn(Row) -> Option<String>) -> Vec<Vec<String>> {
    let lines = fields();
    let rows = Row::all().zip(&lines[1..]);
    let rows = rows.filter_map(|(row, line)| Some([&[label(row)?], &line[1..]].concat()));
    lines[..1].iter().cloned().chain(rows).collect()
}

pub(crate) fn refusal(text: &str) -> String {
    Chart::from_bytes(text.as_bytes()).unwrap_err().to_string()
}

#[test]
fn a_published_chart_is_written_as_it_was_read() {
    for name in ["shoe-s17", "shoe-h17", "single-s17", "single-h17"] {
        let written = fs::read_to_string(reference(&format!("charts/{name}.csv"))).unwrap();
        assert_eq!(chart(name).to_csv(), written);
    }
}

#[test]
fn every_reference_layout_plays_alike() {
    let files = Vec::from_iter(fs::read_dir(reference("charts/same-as-shoe-h17")).unwrap());
    assert_eq!(files.len(), 5);
    files.into_iter().for_each(|file| assert_is_shoe_h17(fs::read(file.unwrap().path()).unwrap()));
}

#[test]
fn the_refused_references_are_named_by_row_or_cell() {
    for (name, expected) in [
        ("missing-row", "the chart has no row for hard 12"),
        ("unknown-cell", "line 24, column 6: soft 17 against 6: \"X\" is not a move"),
        (
            "row-twice-and-different",
            "line 38, column 7: hard 16 against 7 is \"S\" here, but \"H\" at line 14",
        ),
    ] {
        let error = Chart::load(&reference(&format!("charts/refused/{name}.csv"))).unwrap_err();
        assert!(error.to_string().contains(expected), "{error}");
    }
}

#[test]
fn separators_line_ends_and_encodings_make_no_difference() {
    for separator in [";", "\t", " | ", " , ", "    "] {
        for end in ["\n", "\r\n", "\r", "\n\n"] {
            assert_is_shoe_h17(join(&fields(), separator).replace('\n', end));
        }
    }
    let utf16 = format!("\u{feff}{}", plain()).encode_utf16().collect::<Vec<_>>();
    assert_is_shoe_h17(Vec::from_iter(utf16.iter().flat_map(|unit| unit.to_le_bytes())));
    assert_is_shoe_h17(Vec::from_iter(utf16.iter().flat_map(|unit| unit.to_be_bytes())));
    assert_is_shoe_h17([b"Strat\xe9gie \"de base\n", plain().as_bytes()].concat());
    assert_is_shoe_h17(Vec::from_iter(utf16[1..].iter().flat_map(|unit| unit.to_le_bytes())));
    let ranged = plain()
        .replace("hard 4,H,H,H,H,H,H,H,H,H,H\nhard 5", "4–5")
        .replace("hard 13,S,S,S,S,S,H,H,H,H,H\nhard 14", "13–14");
    assert_is_shoe_h17(Vec::from_iter(
        ranged.chars().map(|it| if it == '–' { 0x96 } else { it as u8 }),
    ));
    assert_is_shoe_h17(plain().to_uppercase().replace(',', "\", \"").replace('\n', "\"\n\""));
}

#[test]
fn titles_notes_and_legends_around_a_chart_are_passed_over() {
    let beside = plain().replacen("H\n", "H,,H,Hit\n", 1).replace("Dh", "Ｄｈ");
    let legend = "Key,H,Hit,S,Stand,D,Double,P,Split";
    assert_is_shoe_h17(format!("H17,DAS\nRules,decks,6,hands,4\n{beside}{legend}\nS17"));
    assert_is_shoe_h17(plain() + "Key: H = hit  S=stand  Ds = double else stand  P = split");
}

#[test]
fn hands_may_be_named_in_many_ways() {
    type Spelling = fn(Row, &dyn Fn(u8) -> char) -> String;
    let symbol = value_symbol;
    let spellings: [Spelling; 5] = [
        |row, symbol| match row {
            Row::Hard(total) => format!("{total}.0"),
            Row::Soft(12) => "Soft 12".into(),
            Row::Soft(total) => format!("Ace, {}", total - 11),
            Row::Pair(value) => format!("Pair of {}s", symbol(value)),
        },
        |row, symbol| match row {
            Row::Hard(total) => format!("{total} hard"),
            Row::Soft(12) => "S-12".into(),
            Row::Soft(total) => format!("{}/A", total - 11),
            Row::Pair(value) => format!("{0}{0}", symbol(value)),
        },
        |row, symbol| match row {
            Row::Hard(..=8) => "8 or less".into(),
            Row::Hard(13..=14) => "13–14".into(),
            Row::Hard(18..) => "≥18".into(),
            Row::Soft(13..=14) => "A,2-A,3".into(),
            Row::Soft(15..=16) => "A,4-5".into(),
            Row::Soft(20) => "A9+".into(),
            Row::Pair(2..=3) => "2,2 / 3,3".into(),
            Row::Pair(1) => "Aces".into(),
            Row::Pair(10) => "10-10".into(),
            Row::Pair(value) => format!("{}'s", symbol(value)),
            total => total.to_string(),
        },
        |row, symbol| match row {
            Row::Hard(..=6) => "up to 6".into(),
            Row::Hard(7..=8) => "under 9".into(),
            Row::Hard(13..=14) => "H13 to H14".into(),
            Row::Hard(18..) => "more than 17".into(),
            Row::Soft(total @ 13..) => format!("A+{} ({total})", total - 11),
            Row::Pair(value) => format!("P{}", symbol(value)),
            total => total.to_string(),
        },
        |row, _| format!("**{}**", row.to_string().replace(' ', "_")),
    ];
    for spelling in spellings {
        assert_is_shoe_h17(join(&relabelled(|row| Some(spelling(row, &symbol))), ";"));
    }
}

#[test]
fn two_cards_need_no_quotes_in_csv() {
    let label = |row| match row {
        Row::Soft(12) => None,
        Row::Soft(total) => Some(format!("A,{}", total - 11)),
        Row::Pair(value) => Some(format!("{0},{0}", value_symbol(value))),
        Row::Hard(total) => Some(total.to_string()),
    };
    assert_is_shoe_h17(join(&relabelled(label), ","));
    assert_is_shoe_h17(plain().replace("hand,", ""));
}

#[test]
fn moves_may_be_spelled_out() {
    let spell = |field: &String| match field.as_str() {
        "H" => "Hit".into(),
        "S" => "STAND".into(),
        "P" => "split".into(),
        "Dh" => "Double if allowed, otherwise hit".into(),
        "Ds" => "DoubleOrStand".into(),
        "Rh" => "Surrender".into(),
        "Rs" => "Surrender or stand".into(),
        "Rp" => "R-P".into(),
        _ => field.clone(),
    };
    let lines = fields().iter().map(|line| line.iter().map(spell).collect()).collect::<Vec<_>>();
    assert_is_shoe_h17(join(&lines, "\t"));
}

#[test]
fn tables_may_stand_side_by_side_with_bare_numbers() {
    let lines = relabelled(|row| row.to_string().split(' ').next_back().map(String::from));
    let table = |title: &str, rows: &[Vec<String>], line: usize| match line {
        0 => [&[title.to_owned()], &lines[0][1..]].concat(),
        _ => rows.get(line - 1).cloned().unwrap_or(vec![String::new(); 11]),
    };
    let tables =
        [("Soft totals", &lines[18..27]), ("Pairs", &lines[27..]), ("Hard", &lines[1..18])];
    let line = |line| tables.map(|(title, rows)| table(title, rows, line)).join(&String::new());
    assert_is_shoe_h17(join(&Vec::from_iter((0..18).map(line)), ","));
}

#[test]
fn splits_may_be_yes_or_no_and_surrender_a_table_of_its_own() {
    let mut text = String::new();
    for line in fields() {
        let is_pair = line[0].starts_with("pair");
        let mark = |field: &String| match field.as_str() {
            "P" | "Rp" => "Y".into(),
            "H" | "S" | "Dh" if is_pair => "N".into(),
            other => other.replace("Rh", "H").replace("Rs", "S"),
        };
        text += &join(&[line.iter().map(mark).collect()], ",");
    }
    text +=
        "Late surrender\n17,,,,,,,,,,SUR\n16,,,,,,,,SUR,SUR,SUR\n15,,,,,,,,,Y,Y\n88,,,,,,,,,N,R\n";
    assert_is_shoe_h17(text);
}

#[test]
fn a_list_of_cells_may_have_its_columns_in_any_order() {
    let chart = chart("shoe-h17");
    let cells = Row::all().flat_map(|row| UPCARDS.map(|upcard| (row, upcard)));
    let lines = cells.map(|(row, upcard)| format!("{};{upcard};{row}\n", chart.cell(row, upcard)));
    assert_is_shoe_h17(format!(
        "My chart\nPlay;Dealer card;Player hand\n{}",
        String::from_iter(lines)
    ));
}

#[test]
fn a_list_of_cells_needs_no_headings_even_with_letters_for_kinds() {
    let mut text = String::new();
    for line in &fields()[1..] {
        let (kind, hand) = line[0].split_once(' ').unwrap();
        for (upcard, cell) in UPCARDS.iter().zip(&line[1..]) {
            text += &format!("{upcard},{cell},{hand},{}\n", &kind[..1]);
        }
    }
    assert_is_shoe_h17(text);
}

#[test]
fn two_aces_among_the_soft_hands_are_a_pair_if_they_split() {
    let text = plain().replace("pair A,", "Soft\nA-A,").replace("soft 12,", "Soft\nA-A,");
    assert_is_shoe_h17(text);
}

#[test]
fn undoubted_rows_are_filled_in_and_a_missing_pair_plays_as_its_total() {
    let doubted = |row| matches!(row, Row::Hard(9..=17) | Row::Soft(13..=19));
    let text = join(&relabelled(|row| doubted(row).then(|| row.to_string())), ",");
    let (read, whole) = (Chart::from_bytes(text.as_bytes()).unwrap(), chart("shoe-h17"));
    assert_eq!(read, Chart::from_fn(|row, upcard| whole.cell(row.as_total(), upcard)));
    assert_eq!(read.cell(Row::Pair(8), 10), Cell::SurrenderElseHit);
}

#[test]
fn what_could_be_read_in_two_ways_is_refused_with_its_place() {
    for (from, to, expected) in [
        ("hard 16,S,S", "hard 16,,S", "line 14, column 2: hard 16 against 2 is empty"),
        ("hard 16,S,S", "hard 16,P,S", "hard 16 against 2: \"P\" is only for pairs"),
        ("hard 16,S,S", "hard 16,H/S,S", "\"H/S\" is not a move"),
        ("hard 16,S,S", "hard 16,S,S,S", "line 14, column 12: hard 16 has more moves"),
        ("hard 16,", "sixteen-ish,", "line 14, column 1: \"sixteen-ish\" is not a hand"),
        ("hard 8,", "\"5,3\",", "\"5,3\" is not a hand"),
        ("soft ", "", "line 19, column 4: hard 12 against 4 is \"H\" here, but \"S\" at line 10"),
        (",T,A", ",T,", "line 1, column 2: the dealer's upcards lack A"),
        ("hard 16,", ",", "line 14, column 2: these moves have no hand beside them"),
        ("pair 2,", "Pairs,9,T,A\npair 2,", "line 28, column 2: the dealer's upcards lack 2"),
        ("hand,", "S = split\nhand,", "hard 12 against 4: \"S\" is only for pairs"),
        ("hard 16,S", "hard 16,\u{1b}[2JX", "\"\u{fffd}[2JX\" is not a move"),
    ] {
        let message = refusal(&plain().replace(from, to));
        assert!(message.contains(expected), "{to}: {message}");
    }
    assert!(refusal("").starts_with("found no chart"));
}

#[test]
fn a_file_past_the_limits_is_refused() {
    for text in ["\n".repeat(MAX_CHART_BYTES + 1), "H,".repeat(30_000)] {
        assert_eq!(Chart::from_bytes(text.as_bytes()), Err(ChartError::TooLarge));
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, rng_seed: RngSeed::Fixed(21), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn rows_and_columns_may_come_in_any_order_either_way_up(
        rows in Just(Vec::from_iter(1..37_usize)).prop_shuffle(),
        columns in Just(Vec::from_iter(0..11_usize)).prop_shuffle(),
        transposed: bool,
    ) {
        let (fields, rows) = (fields(), [&[0], &rows[..]].concat());
        let field = |row: usize, column: usize| fields[row][column].clone();
        let lines: Vec<Vec<String>> = if transposed {
            columns.iter().map(|&column| rows.iter().map(|&row| field(row, column)).collect()).collect()
        } else {
            rows.iter().map(|&row| columns.iter().map(|&column| field(row, column)).collect()).collect()
        };
        assert_is_shoe_h17(join(&lines, ","));
    }

    #[test]
    fn a_damaged_chart_never_panics(edits in prop::collection::vec((0..1000_usize, "[,;\n\"A2T+é≤ -]{0,3}"), 1..12)) {
        let mut text = plain();
        for (place, insertion) in edits {
            let range = text.floor_char_boundary(place)..text.floor_char_boundary(place + 2);
            text.replace_range(range, &insertion);
        }
        if let Ok(read) = Chart::from_bytes(text.as_bytes()) {
            prop_assert_eq!(Chart::from_bytes(read.to_csv().as_bytes()), Ok(read));
        }
    }
}

#[test]
fn text_is_read_as_its_file_is() {
    let files = fs::read_dir(reference("charts/same-as-shoe-h17")).unwrap();
    let texts = Vec::from_iter(files.filter_map(|it| fs::read_to_string(it.unwrap().path()).ok()));
    assert_eq!(texts.len(), 5);
    for text in texts {
        let text = format!("\u{feff}{}", text.replace('\n', "\r"));
        assert_eq!(Chart::from_text(&text).unwrap(), Chart::from_bytes(text.as_bytes()).unwrap());
    }
}
