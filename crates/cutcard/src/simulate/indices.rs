//! `cutcard indices`: the counts at which a move should change.

use std::path::PathBuf;

use clap::Args;
use cutcard_sim::{Indices, usual_ramp};
use cutcard_strategy::{Betting, Count, Counting, Player, Ramp, Threshold};
use serde::Serialize;

use super::flags::{FormatFlags, ThreadsFlag, check_destination};
use super::players::Lobby;
use super::save::{save, saved_player};
use super::{figures, progress, report};
use crate::failure::Failure;
use crate::output;
use crate::rules::RulesFlags;

const EXAMPLES: &str = "Examples:
  cutcard indices --top 22
  cutcard indices --count zen --rule decks=2 --rule soft17=hit --save me.toml
  cutcard indices --player me.toml --top 30 --save me.toml";

/// Generate the playing indices of any count, for any rules
///
/// They are departures from the player's chart, and are ranked by what they gain with the player's
/// ramp. The player is the one in the --save file, if that exists, and else `hi-lo`.
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct FindIndices {
    /// A count's name, or ten tags from ace to ten, for basic strategy and a spread of 1 to 12
    #[arg(long, value_name = "NAME|TAGS", allow_hyphen_values = true, conflicts_with = "player")]
    count: Option<Count>,
    /// A player file, whose chart, count, rounding and ramp are used
    #[arg(long, value_name = "FILE")]
    player: Option<String>,
    /// Keep only this many plays, the most valuable
    #[arg(long, value_name = "N")]
    top: Option<usize>,
    /// Put these indices in a player file, and change nothing else in it
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    #[command(flatten)]
    format: FormatFlags,
    #[command(flatten)]
    threads: ThreadsFlag,
    #[command(flatten)]
    rules: RulesFlags,
}

/// A line of the table, insurance included.
#[derive(Serialize)]
struct Row {
    hand: String,
    play: String,
    when: &'static str,
    index: i32,
    gain: f64,
}

impl FindIndices {
    pub(super) fn run(self) -> Result<(), Failure> {
        check_destination(self.save.as_deref())?;
        let lobby = Lobby::new(self.rules.load()?);
        let name = self.player.clone().or_else(|| saved_player(self.save.as_deref()));
        let mut player = self.player(&lobby, name.as_deref())?;
        let work = |monitor: &_| cutcard_sim::indices(&lobby.rules, &player, monitor);
        let mut found = progress::show(&self.threads.monitor(), "hands", work)?;
        let all_gain = rows(&found).iter().map(|row| row.gain).sum();
        found.plays.truncate(self.top.unwrap_or(usize::MAX));
        if let Some(path) = &self.save {
            player.set_indices(found.deviations(), found.insure_at);
            save(path, (&lobby, name.as_deref().unwrap_or_default()), &player, |text| {
                self.count.iter().for_each(|count| text.set_count(count));
                text.set_indices(&player);
            })?;
        }
        let text = || {
            let counting = player.counting.as_ref().map(|it| convention(it, lobby.rules.decks));
            let (game, table) = (report::game(&lobby.rules), table(&rows(&found), all_gain));
            format!("{game}\n{}\n\n{table}", counting.unwrap_or_default())
        };
        self.format.print(&found, rows(&found), text)
    }

    fn player(&self, lobby: &Lobby, name: Option<&str>) -> Result<Player, Failure> {
        let Some(count) = &self.count else { return lobby.read(name.unwrap_or("hi-lo")) };
        let mut player = lobby.read(name.unwrap_or("basic"))?;
        let mut counting = player.counting.take().unwrap_or_else(|| Counting::new(count.clone()));
        if counting.count != *count {
            (counting.count, counting.true_count) = (count.clone(), count.is_balanced());
        }
        if name.is_none() || player.betting == Betting::Ramp(Ramp::flat()) {
            player.betting = Betting::Ramp(usual_ramp(&lobby.rules, &counting));
        }
        (player.name, player.counting) = (count.name().into(), Some(counting));
        Ok(player)
    }
}

fn convention(counting: &Counting, decks: u8) -> String {
    let start = f64::from(counting.initial_running(decks)) / f64::from(counting.count.scale());
    let kind = if counting.true_count { "true" } else { "running" };
    format!("{}, by the {kind} count; the running count starts at {start}", counting.count)
}

fn rows(found: &Indices) -> Vec<Row> {
    let insurance = found.insure_at.map(|index| {
        let (hand, play) = ("any v A".into(), "insure".into());
        Row { hand, play, when: "at", index, gain: found.insurance_gain }
    });
    let plays = found.plays.iter().map(|found| Row {
        hand: found.deviation.hand(),
        play: found.deviation.play.to_string(),
        when: if matches!(found.deviation.when, Threshold::At(_)) { "at" } else { "below" },
        index: found.index,
        gain: found.gain,
    });
    insurance.into_iter().chain(plays).collect()
}

fn table(rows: &[Row], all_gain: f64) -> String {
    let mut table = output::table(["Hand", "Move", "Count", "Units in 100 rounds", "Share so far"]);
    let mut so_far = 0.0;
    for Row { hand, play, when, index, gain } in rows {
        so_far += gain;
        let (gain, share) =
            (format!("{:.4}", 100.0 * gain), format!("{:.0}%", 100.0 * so_far / all_gain));
        table.add_row([hand, play, &format!("{when} {}", figures::count(*index)), &gain, &share]);
    }
    table.trim_fmt()
}
