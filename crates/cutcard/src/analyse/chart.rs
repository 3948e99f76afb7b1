//! `cutcard chart`: basic strategy for a game, and the exceptions to it.

use std::io::Write;
use std::path::PathBuf;

use anstyle::{Ansi256Color, Style};
use clap::{Args, ValueEnum};
use cutcard_exact::{Exception, cell_colour, chart_svg};
use cutcard_lab::{Ask, ChartAnswer, ChartQuestion, Monitor};
use cutcard_strategy::{Cell, StrategyCard, value_symbol};

use super::figures::{percent, signed_percent};
use super::flags::{Game, SharedFlags, name, read_chart};
use crate::failure::Failure;
use crate::output;

const EXAMPLES: &str = "Examples:
  cutcard chart --rule decks=1 --rule soft17=hit
  cutcard chart --rules spanish-21
  cutcard chart --format svg > basic-strategy.svg
  cutcard chart --rule decks=1 --exceptions";

/// How many exceptions are listed for people, who would not learn hundreds.
const EXCEPTIONS_SHOWN: usize = 25;

/// Generate the basic strategy chart of a game
#[derive(Args)]
#[command(after_help = EXAMPLES, mut_arg("json", |flag| flag.conflicts_with("format")))]
pub(crate) struct ShowChart {
    /// Show this chart instead, as cutcard reads it from its files or its folder
    files: Vec<PathBuf>,
    /// How to write the chart
    #[arg(long, value_enum, default_value_t = Format::Text, ignore_case = true)]
    format: Format,
    /// List the hands whose exact cards call for another move than the chart's
    #[arg(long, conflicts_with = "format")]
    exceptions: bool,
    /// List every exception, not just the most valuable
    #[arg(long, requires = "exceptions")]
    all: bool,
    #[command(flatten)]
    flags: SharedFlags,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    /// For the terminal, in colour
    Text,
    /// For a spreadsheet, or for --chart
    Csv,
    /// One page to print
    Svg,
}

impl ShowChart {
    pub(crate) fn run(self) -> Result<(), Failure> {
        let game = self.flags.game()?;
        // Someone's own chart need not be meant for these rules.
        let (chart, title, caption) = match &self.files[..] {
            [] => (None, "Basic strategy", game.to_string()),
            paths => (Some(read_chart(paths)?), "Strategy chart", name(paths)),
        };
        let question =
            ChartQuestion { game: game.conditions(), chart, exceptions: self.exceptions };
        let ChartAnswer { chart, exceptions } = question.ask(&Monitor::default())?;
        let card = StrategyCard::new(&chart, &game.rules);
        match self.format {
            _ if let Some(exceptions) = exceptions => self.list_exceptions(&game, &exceptions),
            _ if self.flags.json => output::json(&chart),
            Format::Csv => output::line(chart.to_csv().trim_end()),
            Format::Svg => output::line(chart_svg(card, title, &caption).trim_end()),
            Format::Text => draw(card, &caption),
        }
    }

    fn list_exceptions(&self, game: &Game, exceptions: &[Exception]) -> Result<(), Failure> {
        if self.flags.json {
            return output::json(&serde_json::json!({ "exceptions": exceptions }));
        } else if exceptions.is_empty() {
            return output::line(format_args!(
                "{game}\n\nNo hand does better by leaving the chart."
            ));
        }
        let shown =
            if self.all { exceptions.len() } else { EXCEPTIONS_SHOWN.min(exceptions.len()) };
        let mut table = output::table(["Hand", "Row", "Chart", "Best", "Rounds", "Adds"]);
        table.add_rows(exceptions[..shown].iter().map(exception_row));
        let worth = signed_percent(exceptions.iter().map(|exception| exception.worth).sum());
        output::line(format_args!("{game}\n\n{}\n", table.trim_fmt()))?;
        let more = if shown < exceptions.len() { " --all lists the rest." } else { "" };
        output::line(format_args!("Exceptions: {}, adding {worth} in all.{more}", exceptions.len()))
    }
}

fn exception_row(exception: &Exception) -> [String; 6] {
    [
        format!("{} v {}", exception.hand, value_symbol(exception.upcard)),
        exception.row.to_string(),
        exception.chart.to_string(),
        exception.best.to_string(),
        percent(exception.chance),
        format!("{:+.6}%", exception.worth * 100.0),
    ]
}

/// Colours are dropped where the output is not a terminal, or `NO_COLOR` is set.
fn draw(card: StrategyCard, caption: &str) -> Result<(), Failure> {
    Ok(writeln!(anstream::stdout().lock(), "{caption}\n{}", card.to_text(painted, bold))?)
}

fn bold(text: &str) -> String {
    format!("{0}{text}{0:#}", Style::new().bold())
}

/// A cell in black on its colour, from the 256 that every terminal has.
fn painted(cell: Cell, text: &str) -> String {
    const CUBE: u8 = 16;
    let level = |light: u8| light.saturating_sub(35) / 40;
    let [red, green, blue] = cell_colour(cell).map(level);
    let style = Ansi256Color(CUBE).on(Ansi256Color(CUBE + 36 * red + 6 * green + blue));
    format!("{style}{text}{style:#}")
}
