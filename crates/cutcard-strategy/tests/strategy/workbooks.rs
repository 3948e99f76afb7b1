//! Charts in xlsx.

use std::io::{Cursor, Write};

use cutcard_strategy::{Chart, ChartError};
use zip::write::SimpleFileOptions;

use crate::layouts::{assert_is_shoe_h17, fields};

const OFFICE: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

/// A sheet's XML, with its fields from B3 on. Numbers are stored as numbers, as a spreadsheet does.
fn sheet(lines: &[Vec<String>], after: &str) -> String {
    let rows = lines.iter().zip(3..).map(|(line, row)| {
        let cells = line.iter().zip('B'..).map(|(text, column)| match text.parse::<u8>() {
            Ok(number) => format!(r#"<c r="{column}{row}"><v>{number}</v></c>"#),
            Err(_) => format!(r#"<c r="{column}{row}" t="inlineStr"><is><t>{text}</t></is></c>"#),
        });
        format!(r#"<row r="{row}">{}</row>"#, String::from_iter(cells))
    });
    format!("<worksheet><sheetData>{}</sheetData>{after}</worksheet>", String::from_iter(rows))
}

fn workbook(sheets: &[(&str, String)]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let mut add = |name: &str, content: &str| {
        archive.start_file(name, SimpleFileOptions::default()).unwrap();
        archive.write_all(content.as_bytes()).unwrap();
    };
    let link = |id: &str, kind: &str, target: &str| {
        format!(r#"<Relationship Id="{id}" Type="{OFFICE}/{kind}" Target="{target}"/>"#)
    };
    let (mut listed, mut links) = (String::new(), String::new());
    for ((name, content), id) in sheets.iter().zip(1..) {
        listed += &format!(r#"<sheet name="{name}" sheetId="{id}" r:id="s{id}"/>"#);
        links += &link(&format!("s{id}"), "worksheet", &format!("worksheets/sheet{id}.xml"));
        add(&format!("xl/worksheets/sheet{id}.xml"), content);
    }
    let root = link("book", "officeDocument", "xl/workbook.xml");
    add("_rels/.rels", &format!("<Relationships>{root}</Relationships>"));
    add("xl/_rels/workbook.xml.rels", &format!("<Relationships>{links}</Relationships>"));
    add(
        "xl/workbook.xml",
        &format!(r#"<workbook xmlns:r="{OFFICE}"><sheets>{listed}</sheets></workbook>"#),
    );
    archive.finish().unwrap().into_inner()
}

#[test]
fn a_chart_is_found_behind_a_sheet_of_notes() {
    let notes = sheet(&[vec!["Read me".into()]], "");
    assert_is_shoe_h17(workbook(&[("Notes", notes), ("Chart", sheet(&fields(), ""))]));
}

#[test]
fn a_sheet_is_named_for_the_hands_on_it() {
    let mut lines = fields();
    lines.iter_mut().for_each(|line| line[0] = line[0].split(' ').next_back().unwrap().into());
    let part = |rows: &[Vec<String>]| sheet(&[&lines[..1], rows].concat(), "");
    let (hard, soft, pairs) = (part(&lines[1..18]), part(&lines[18..27]), part(&lines[27..]));
    assert_is_shoe_h17(workbook(&[("Soft", soft), ("Hard totals", hard), ("Splits", pairs)]));
}

#[test]
fn a_merged_move_fills_its_cells() {
    let mut lines = fields();
    lines[1].truncate(2);
    let merged = r#"<mergeCells count="1"><mergeCell ref="C4:L4"/></mergeCells>"#;
    assert_is_shoe_h17(workbook(&[("Chart", sheet(&lines, merged))]));

    let unmerged = Chart::from_bytes(&workbook(&[("Chart", sheet(&lines, ""))])).unwrap_err();
    assert_eq!(unmerged.to_string(), "sheet \"Chart\", row 4, column 4: hard 4 against 3 is empty");
}

#[test]
fn a_stray_cell_in_the_farthest_corner_costs_nothing() {
    let corner = r#"<row r="1048576"><c r="XFD1048576"><v>1</v></c></row></sheetData>"#;
    assert_is_shoe_h17(workbook(&[(
        "Chart",
        sheet(&fields(), "").replace("</sheetData>", corner),
    )]));
}

#[test]
fn a_workbook_that_is_cut_short_or_unpacks_to_too_much_is_refused() {
    let whole = workbook(&[("Chart", sheet(&fields(), ""))]);
    assert!(matches!(Chart::from_bytes(&whole[..500]), Err(ChartError::Workbook(_))));
    let padded = workbook(&[("Chart", sheet(&fields(), &" ".repeat(9 << 20)))]);
    assert_eq!(Chart::from_bytes(&padded), Err(ChartError::TooLarge));
}
