//! `cutcard grade`: what is wrong with a chart.

use std::path::PathBuf;

use clap::Args;
use cutcard_lab::{Ask, GradeQuestion, Monitor};

use super::figures::{self, percent};
use super::flags::{SharedFlags, name, read_chart};
use crate::failure::Failure;
use crate::output;

/// Find the cells of a chart that are wrong for a game, and what each costs
#[derive(Args)]
#[command(after_help = "Example:\n  cutcard grade my-chart.xlsx --rule soft17=hit")]
pub(crate) struct GradeChart {
    /// The chart's files or its folder: CSV, TSV, Markdown, JSON or xlsx; `-` is standard input
    #[arg(required = true)]
    files: Vec<PathBuf>,
    #[command(flatten)]
    flags: SharedFlags,
}

impl GradeChart {
    pub(crate) fn run(self) -> Result<(), Failure> {
        let game = self.flags.game()?;
        let question = GradeQuestion { game: game.conditions(), chart: read_chart(&self.files)? };
        let grade = question.ask(&Monitor::default())?.grade;
        if self.flags.json {
            return output::json(&grade);
        }
        let (own, basic) = (figures::edge(grade.ev), figures::edge(grade.basic_ev));
        let name = name(&self.files);
        output::line(format_args!("{game}\n\n{name}: {own}\nBasic strategy: {basic}\n"))?;
        if grade.mistakes.is_empty() {
            return output::line("No cell is wrong for this game.");
        }
        let mut table = output::table(["Wrong cell", "Chart", "Basic", "Costs"]);
        table.add_rows(grade.mistakes.iter().map(|mistake| {
            let cost =
                if mistake.cost < 5e-7 { "<0.0001%".to_owned() } else { percent(mistake.cost) };
            let cell = figures::cell(mistake.section.label(mistake.row), mistake.upcard);
            [cell, mistake.cell.to_string(), mistake.basic.to_string(), cost]
        }));
        output::line(table.trim_fmt())
    }
}
