//! The learner's progress, as a list of drills or on the chart.

use anstyle::{AnsiColor, Style};
use cutcard_drills::{CaseReport, Drill, DrillReport, Progress, Standing, Trainer};
use cutcard_strategy::{Row, Section, StrategyCard, UPCARDS, value_symbol};

use super::draw::{self, BAD, BOLD, GOOD};
use crate::failure::Failure;
use crate::output;

const LABEL_WIDTH: usize = 5;
/// Between two tables that stand side by side.
const GAP: usize = 5;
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
        (Some(report), false) if report.drill == Drill::Strategy => chart(trainer, &report),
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

/// Each section with its hard totals on the left, and its soft totals and pairs on the right. An
/// ordinary chart fits 80×24 so. One with exceptions is too wide, and has them one below another.
fn chart(trainer: &Trainer, report: &DrillReport) -> Result<(), Failure> {
    let card = StrategyCard::new(trainer.chart(), trainer.rules());
    let width = report.cases.iter().map(|case| code(case).len()).max().unwrap_or(1) + 2;
    let breadth = LABEL_WIDTH + UPCARDS.len() * width;
    for section in Section::played(trainer.rules()) {
        if let Some(heading) = card.heading(section) {
            draw::part(format_args!("\n{BOLD}{heading}{BOLD:#}\n"))?;
        }
        let mut tables = section.kinds().into_iter().map(|(title, rows)| {
            table(report, &title[..4], rows.into_iter().map(|row| (section, row)), width)
        });
        let mut left = tables.next().unwrap_or_default();
        let mut right = Vec::from_iter(tables.flatten());
        if 2 * breadth + GAP > draw::WIDTH {
            left.append(&mut right);
        }
        let blank = " ".repeat(breadth);
        for place in 0..left.len().max(right.len()) {
            let [left, right] = [&left, &right].map(|lines| lines.get(place).unwrap_or(&blank));
            draw::part(format!("{left}{:GAP$}{right}", "").trim_end().to_owned() + "\n")?;
        }
    }
    key(report)?;
    let rescues = if trainer.rules().double_rescue { " or rescue" } else { "" };
    output::line(format_args!("H hit, S stand, D double, P split, R surrender{rescues}"))?;
    let mut exceptions = card.legend().into_iter().filter(|key| !key.is_short());
    exceptions
        .try_for_each(|key| output::line(format_args!("{} {}", key.codes.join(" "), key.meaning)))
}

fn table(
    report: &DrillReport,
    title: &str,
    rows: impl Iterator<Item = (Section, Row)>,
    width: usize,
) -> Vec<String> {
    let line = |(section, row): (Section, Row)| {
        let name = section.label(row);
        let is_in_row = |case: &&CaseReport| case.cell.as_ref().is_some_and(|it| it.0 == name);
        let cells =
            String::from_iter(report.cases.iter().filter(is_in_row).map(|it| cell(it, width)));
        let label = match row {
            Row::Hard(total) | Row::Soft(total) => total.to_string(),
            Row::Pair(value) => format!("{0},{0}", value_symbol(value)),
        };
        (!cells.is_empty()).then(|| format!("{label:>4} {cells}"))
    };
    let upcards = UPCARDS.map(|upcard| format!("{:width$}", value_symbol(upcard))).concat();
    let heading = format!("{BOLD}{title} {upcards}{BOLD:#}");
    std::iter::once(heading).chain(rows.filter_map(line)).collect()
}

/// The cell's first choice, and its exceptions.
fn code(case: &CaseReport) -> String {
    let lesson = case.lesson.as_deref().unwrap_or_default();
    if lesson.contains(char::is_numeric) {
        lesson.into()
    } else {
        lesson.replace(char::is_lowercase, "")
    }
}

fn cell(case: &CaseReport, width: usize) -> String {
    let ((mark, _, style), code) = (look(case.standing), code(case));
    format!("{style}{code}{mark}{style:#}{:1$}", "", width - code.len() - 1)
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
