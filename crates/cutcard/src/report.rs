//! `cutcard report`.

use std::future::ready;

use clap::Args;
use cutcard_core::BetKind;
use cutcard_house::books::{self, Books, Figures, Grouping, ReportRequest};
use cutcard_table::{ErrorKind, PlayerId, TableId};

use crate::failure::Failure;
use crate::house::{DatabaseFlag, block_on};
use crate::output;

const EXPLANATION: &str = "Expected is the hold against basic strategy. Chance alone leaves 95% of \
    holds within the band;\n* marks one outside it.";

/// Report rounds, stakes and the hold beside the expected one; works beside a live server
#[derive(Args)]
#[command(after_help = "Examples:\n  cutcard report\n  \
    cutcard report --by day --from 2026-03-01 --to 2026-03-31 --csv > march.csv")]
pub(crate) struct ReportCommand {
    #[command(flatten)]
    database: DatabaseFlag,
    /// What each row stands for: table, player, bet, hour, day, week or month
    #[arg(long, default_value_t, value_name = "ROW")]
    by: Grouping,
    /// The first day, 2026-03-01, or a time on the half-hour, 2026-03-01T18:30
    #[arg(long, value_name = "WHEN")]
    from: Option<String>,
    /// The last day, which is included, or a time on the half-hour at which to stop
    #[arg(long, value_name = "WHEN")]
    to: Option<String>,
    /// The time zone of days and times: Europe/London or +05:30 [default: this computer's]
    #[arg(long, allow_hyphen_values = true)]
    zone: Option<String>,
    /// Only this table
    #[arg(long, value_name = "NUMBER")]
    table: Option<TableId>,
    /// Only this player
    #[arg(long, value_name = "NUMBER")]
    player: Option<i64>,
    /// Print the rows as CSV
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl ReportCommand {
    pub(crate) fn run(self) -> Result<(), Failure> {
        let report = block_on(self.draw_up())??;
        if self.json {
            output::json(&report)
        } else if self.csv {
            output::line(report.to_csv().map_err(Failure::fault)?.trim_end())
        } else if report.rows.is_empty() {
            output::line("No rounds were played.")
        } else {
            output::line(format_args!("{}\n\n{EXPLANATION}", tabulate(&report)))
        }
    }

    async fn draw_up(&self) -> Result<books::HouseReport, Failure> {
        let mut request = ReportRequest::default();
        (request.by, request.table) = (self.by, self.table);
        (request.from, request.to) = (self.from.clone(), self.to.clone());
        request.zone = self.zone.clone().or_else(local_zone);
        request.player = self.player.map(PlayerId);

        let books = Books::open(&self.database.database()?).await;
        let books = books.map_err(|error| self.database.refused(error))?;
        let report =
            books.report(&request, |rules| ready(cutcard_lab::Odds::of(&rules).ok())).await;
        report.map_err(|error| match error.kind() {
            ErrorKind::Unavailable | ErrorKind::Damaged => Failure::fault(error),
            _ => Failure::input(error),
        })
    }
}

/// This computer's zone by name, or else by its offset now.
fn local_zone() -> Option<String> {
    let now = jiff::ZonedDateTime::now();
    now.time_zone().iana_name().map(str::to_owned).or_else(|| Some(now.strftime("%:z").to_string()))
}

fn tabulate(report: &books::HouseReport) -> String {
    let mut table = output::table([
        "", "Rounds", "An hour", "Wagered", "Paid", "Hold", "Hold %", "Expected", "Band",
    ]);
    let by_bet = report.by == Grouping::Bet;
    if by_bet {
        table.add_row(cells("Main game".to_owned(), &report.main_game));
    }
    for row in &report.rows {
        let is_part =
            by_bet && serde_json::from_value(row.key.as_str().into()).is_ok_and(BetKind::is_main);
        let name = format!("{}{}", if is_part { "  " } else { "" }, output::printable(&row.name));
        let is_numbered = matches!(report.by, Grouping::Table | Grouping::Player);
        let label = if is_numbered { format!("{name} (#{})", row.key) } else { name };
        table.add_row(cells(label, &row.figures));
    }
    table.add_row(cells("Total".to_owned(), &report.total)).trim_fmt()
}

fn cells(label: String, figures: &Figures) -> [String; 9] {
    let Figures { rounds, wagered, paid, hold, expected, .. } = *figures;
    let is_outside = expected.is_some_and(|band| !(band.low..=band.high).contains(&hold));
    [
        label,
        rounds.to_string(),
        figures.rounds_per_hour.map(|pace| format!("{pace:.0}")).unwrap_or_default(),
        wagered.to_string(),
        paid.to_string(),
        format!("{}{hold}", if is_outside { "* " } else { "" }),
        figures.hold_rate.map(|rate| format!("{:.2}%", rate * 100.0)).unwrap_or_default(),
        expected.map(|band| band.hold.to_string()).unwrap_or_default(),
        expected.map(|band| format!("{} to {}", band.low, band.high)).unwrap_or_default(),
    ]
}
