//! `cutcard ramp`: the best bet at each count.

use std::path::PathBuf;

use clap::Args;
use cutcard_core::Money;
use cutcard_sim::{BestRamp, Circumstances, RampLimits, Run, SimError};
use cutcard_strategy::{Betting, Player, Ramp};
use serde::Serialize;

use super::figures::{self, chance, count, estimate, line, money};
use super::flags::{FormatFlags, RiskFlags, RunFlags, check_destination};
use super::players::{Lobby, PlayerFlags};
use super::plot::{self, Bar, Panel};
use super::{progress, report, sim};
use crate::failure::Failure;
use crate::output;
use crate::rules::RulesFlags;

const EXAMPLES: &str = "Examples:
  cutcard ramp --bankroll 20000 --spread 12
  cutcard ramp --player me.toml --bankroll 50000 --spread 8 --chip 25 --sit-out --save me.toml";

/// Find the best bet ramp for a bankroll, a spread and real chips
///
/// The ramp is for the last player, who is `hi-lo` by default. It wins the most that the bankroll
/// can within the accepted risk of ruin; full Kelly is --risk 13.5%.
#[derive(Args)]
#[command(after_help = EXAMPLES, mut_arg("bankroll", |flag| flag.required(true).help("The money to size the ramp for")))]
pub(crate) struct FindRamp {
    /// The largest bet over the least, such as 12 or 1-12
    #[arg(long, value_name = "N", default_value = "12", value_parser = parse_spread)]
    spread: f64,
    /// Bet in multiples of this [default: the largest chip that makes up min_bet]
    #[arg(long, value_name = "MONEY")]
    chip: Option<Money>,
    /// Sit out the counts that have no edge
    #[arg(long)]
    sit_out: bool,
    /// Use a run saved by `cutcard sim --save`, and play no new one
    #[arg(long, value_name = "RUN")]
    #[arg(conflicts_with_all = ["save", "PlayerFlags", "rules", "settings", "rounds", "precision", "seed"])]
    from: Option<PathBuf>,
    /// Write the player with this ramp, as a player file
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Draw the ramp, as SVG
    #[arg(long, value_name = "FILE")]
    plot: Option<PathBuf>,
    #[command(flatten)]
    format: FormatFlags,
    #[command(flatten)]
    risk: RiskFlags,
    #[command(flatten)]
    players: PlayerFlags,
    #[command(flatten)]
    rules: RulesFlags,
    #[command(flatten)]
    length: RunFlags,
}

#[derive(Serialize)]
struct Answer<'a> {
    rounds: u64,
    seed: u64,
    #[serde(flatten)]
    ramp: &'a BestRamp,
}

impl FindRamp {
    pub(super) fn run(self) -> Result<(), Failure> {
        let given = self.risk.circumstances()?;
        let mut limits = RampLimits::new(self.spread);
        (limits.chip, limits.sit_out) = (self.chip, self.sit_out);
        limits.check()?;
        check_destination(self.save.as_deref()).and(check_destination(self.plot.as_deref()))?;
        let lobby = Lobby::new(self.rules.load()?);
        let (run, player) = match &self.from {
            Some(path) => (sim::load(path)?, None),
            None => self.play(&lobby)?,
        };
        let (best, report) = (run.best_ramp(&limits, &given)?, run.report(&given)?);
        if let (Some(path), Some(mut player)) = (&self.save, player) {
            (player.betting, player.unit) = (Betting::Ramp(best.ramp()), Some(best.unit));
            output::save(path, player.to_toml(&lobby.basic()?))?;
        }
        if let Some(path) = &self.plot {
            plot::save(path, &[panel(&best)])?;
        }
        warn(&best, &given);
        let answer = Answer { rounds: report.rounds, seed: report.seed, ramp: &best };
        let text = || format!("{}\n\n{}", report::heading(&report), text(&best, &given));
        self.format.print(&answer, &best.lines, text)
    }

    /// The run, and the player whom the ramp is for.
    fn play(&self, lobby: &Lobby) -> Result<(Run, Option<Player>), Failure> {
        let mut players = self.players.load(lobby, "hi-lo")?;
        let subject = players.last().cloned();
        if let Some(player) = players.last_mut() {
            player.counting.as_ref().ok_or(SimError::NoCount(player.name.clone()))?;
            // The old bets need not suit this table, and make no difference to the new ones.
            (player.betting, player.side_bets) = (Betting::Ramp(Ramp::flat()), Default::default());
            player.unit = None;
        }
        let setup = lobby.seat(players)?;
        let options = self.length.options(std::slice::from_ref(&setup))?;
        let monitor = self.length.threads.monitor();
        Ok((progress::show(&monitor, "rounds", |monitor| setup.run(&options, monitor))?, subject))
    }
}

fn parse_spread(text: &str) -> Result<f64, String> {
    let (least, most) = text.split_once(['-', ':']).unwrap_or(("1", text));
    let spread =
        most.trim().parse::<f64>().and_then(|most| Ok(most / least.trim().parse::<f64>()?));
    spread.map_err(|_| "write it like 12 or 1-12".into())
}

fn warn(best: &BestRamp, given: &Circumstances) {
    if best.ev <= 0.0 {
        output::note("warning: even the best such ramp loses; try a wider spread or --sit-out");
    } else if best.outlook.risk_of_ruin.is_some_and(|risk| risk > given.risk) {
        output::note(
            "warning: the bankroll is too small for that risk; this is the least risky ramp",
        );
    }
}

fn text(best: &BestRamp, given: &Circumstances) -> String {
    let mut table = output::table(["Count", "Bet", "Units", "Frequency", "Edge"]);
    let ramp = best.ramp();
    for (place, step) in best.lines.iter().enumerate() {
        let counts = match best.lines.get(place + 1).map(|next| next.count - 1) {
            None if place == 0 => "any".into(),
            None => format!("{} or more", count(step.count)),
            Some(last) if place == 0 => format!("{} or less", count(last)),
            Some(last) if last == step.count => count(last),
            Some(last) => format!("{} to {}", count(step.count), count(last)),
        };
        let bet = if step.bet.is_zero() { "sit out".into() } else { money(step.bet) };
        let (units, edge) = (ramp.units(step.count), format!("{:+.2}%", 100.0 * step.edge));
        table.add_row([counts, bet, units.to_string(), chance(step.frequency), edge]);
    }
    let mut lines = vec![
        line("One unit", money(best.unit)),
        line("Win rate, units a round", estimate(best.ev, best.se)),
        line("Standard deviation, units", format!("{:.4}", best.sd)),
        line("Average bet, units", format!("{:.3}", best.average_bet)),
    ];
    lines.extend(figures::rating_lines(best.n0, best.score));
    lines.extend(figures::outlook_lines(&best.outlook, given));
    let summary = figures::side_by_side(&[("With this ramp".into(), lines)]);
    format!("{}\n\n{}", table.trim_fmt(), summary.trim_fmt())
}

fn panel(best: &BestRamp) -> Panel {
    let counts = || best.lines.iter().map(|step| step.count);
    let (low, high) = (counts().min().unwrap_or(0), counts().max().unwrap_or(0));
    let bar = |count| {
        let step = best.lines.iter().rfind(|step| step.count <= count).unwrap_or(&best.lines[0]);
        Bar::at_count(count, step.bet.cents() as f64 / 100.0, step.edge > 0.0)
    };
    let bars = (low - 2..=high + 2).map(bar).collect();
    Panel { title: "The best ramp".into(), across: "Count before the deal", upward: "Bet", bars }
}
