//! The learner's progress, as a list of drills or on the chart.

use anstyle::{AnsiColor, Style};
use cutcard_drills::{CaseReport, Drill, DrillReport, Progress, Standing, Trainer};
use cutcard_strategy::{Row, UPCARDS, value_symbol};

use super::draw::{self, BAD, BOLD, GOOD};
use crate::failure::Failure;
use crate::output;

/// A label of five columns, and ten cells of three.
const SECTION_WIDTH: usize = 35;
const STANDINGS: [Standing; 4] =
    [Standing::Known, Standing::Learning, Standing::Missed, Standing::New];

pub(super) fn show(
    trainer: &Trainer,
    progress: &Progress,
    drill: Option<Drill>,
    json: bool,
) -> Result<(), Failure> {
    match (drill.map(|drill| trainer.report(drill, progress)), json) {
        (None, true) => {
            let drills = Drill::ALL.map(|drill| trainer.report(drill, progress));
            output::json(&serde_json::json!({ "drills": drills }))
        }
        (None, false) => overview(trainer, progress),
        (Some(report), true) => output::json(&report),
        (Some(DrillReport { unavailable: Some(reason), .. }), false) => Err(Failure::Input(reason)),
        (Some(report), false) if report.drill == Drill::Strategy => chart(&report),
        (Some(report), false) => list(&report),
    }
}

pub(super) fn overview(trainer: &Trainer, progress: &Progress) -> Result<(), Failure> {
    draw::paragraph(&format!("{}; counting {}\n\n", trainer.rules(), trainer.counting().count))?;
    Drill::ALL.into_iter().zip(1..).try_for_each(|(drill, number)| {
        let report = trainer.report(drill, progress);
        let known = match report.unavailable {
            Some(_) => "not available".to_owned(),
            None => {
                format!("{:3} of {:3} known", report.count(Standing::Known), report.cases.len())
            }
        };
        let (title, summary) = (drill.title(), drill.summary());
        draw::part(format_args!("  {BOLD}{number}  {title:17}{BOLD:#}{summary:36}{known:>16}\n"))
    })
}

/// A standing's mark, which says it without colour, its word and its style.
fn look(standing: Standing) -> (char, &'static str, Style) {
    match standing {
        Standing::Known => ('+', "known", GOOD),
        Standing::Learning => ('~', "learning", AnsiColor::Yellow.on_default()),
        Standing::Missed => ('!', "missed", BAD),
        Standing::New => (' ', "new", Style::new().dimmed()),
    }
}

fn key(report: &DrillReport) -> Result<(), Failure> {
    let entries = STANDINGS.map(|standing| {
        let (mark, word, style) = look(standing);
        format!("{style}{}{style:#} {}", format!("{mark} {word}").trim(), report.count(standing))
    });
    draw::part(format_args!("{}\n", entries.join("    ")))
}

/// Hard totals on the left, and soft totals and pairs on the right, to fit 80×24.
fn chart(report: &DrillReport) -> Result<(), Failure> {
    let hard = section(report, "Hard", |row| matches!(row, Row::Hard(_)));
    let mut others = section(report, "Soft", |row| matches!(row, Row::Soft(_)));
    others.extend(section(report, "Pair", |row| matches!(row, Row::Pair(_))));
    let blank = " ".repeat(SECTION_WIDTH);
    for place in 0..hard.len().max(others.len()) {
        let [left, right] = [&hard, &others].map(|lines| lines.get(place).unwrap_or(&blank));
        draw::part(format!("{left}     {right}").trim_end().to_owned() + "\n")?;
    }
    key(report)?;
    output::line("H hit, S stand, D double, P split, R surrender")
}

fn section(report: &DrillReport, title: &str, holds: fn(Row) -> bool) -> Vec<String> {
    let line = |cases: &[CaseReport]| {
        let label = match cases.first()?.cell.map(|(row, _)| row).filter(|&row| holds(row))? {
            Row::Hard(total) | Row::Soft(total) => total.to_string(),
            Row::Pair(value) => format!("{0},{0}", value_symbol(value)),
        };
        Some(format!("{label:>4} {}", cases.iter().map(cell).collect::<String>()))
    };
    let upcards = UPCARDS.map(|upcard| format!("{:3}", value_symbol(upcard))).concat();
    let heading = format!("{BOLD}{title} {upcards}{BOLD:#}");
    std::iter::once(heading).chain(report.cases.chunks(UPCARDS.len()).filter_map(line)).collect()
}

/// The cell's first choice, with its mark.
fn cell(case: &CaseReport) -> String {
    let (mark, _, style) = look(case.standing);
    format!("{style}{:.1}{mark}{style:#} ", case.lesson.as_deref().unwrap_or_default())
}

fn list(report: &DrillReport) -> Result<(), Failure> {
    let mut table = output::table([report.title, "Right", "Wrong", ""]);
    table.add_rows(report.cases.iter().map(|case| {
        let name = match (&case.lesson, report.drill) {
            (Some(lesson), Drill::Deviations) => format!("{} {lesson}", case.case),
            (Some(lesson), _) => format!("{}: {lesson}", case.case),
            (None, _) => case.case.clone(),
        };
        [name, case.right.to_string(), case.wrong.to_string(), look(case.standing).1.to_owned()]
    }));
    output::line(table.trim_fmt())
}
