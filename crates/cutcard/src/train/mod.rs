//! `cutcard train`: the drills in a terminal.

mod draw;
mod keyboard;
mod progress_file;
mod session;
mod standing;

use std::path::{Path, PathBuf};

use clap::Args;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use cutcard_drills::{Drill, Hands, Options, Trainer};
use cutcard_lab::Course;
use cutcard_strategy::{Count, PlayerFile, PlayerText};

use crate::failure::Failure;
use crate::rules::RulesFlags;
use crate::{house, output};
use progress_file::ProgressFile;
use session::{Pace, Session};

const EXAMPLES: &str = "Examples:
  cutcard train
  cutcard train strategy --rules downtown --hands soft
  cutcard train strategy --rules spanish-21
  cutcard train running-count --count zen --cards 52 --speed 3 --at-once 2
  cutcard train strategy --progress";

/// Practise basic strategy and card counting
///
/// Cases that you miss come back more often, and your progress is kept after every answer.
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Train {
    /// The drill; with none, there is a menu
    #[arg(value_parser = drill_parser(), ignore_case = true)]
    drill: Option<Drill>,
    /// Stop after this many answers
    #[arg(long, short = 'n', value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    questions: Option<u32>,
    /// Make the questions repeatable, from the same progress
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Print JSON: a line for each question and each marking, or the progress
    #[arg(long)]
    json: bool,

    /// Show your progress, on the chart where the drill has one
    #[arg(long, help_heading = "Progress")]
    progress: bool,
    /// Forget your progress in this drill
    #[arg(long, requires = "drill", conflicts_with = "progress", help_heading = "Progress")]
    forget: bool,
    /// Keep the progress here [default: progress.json in cutcard's data folder]
    #[arg(long, value_name = "FILE", env = "CUTCARD_PROGRESS", help_heading = "Progress")]
    file: Option<PathBuf>,

    #[command(flatten)]
    course: CourseFlags,
    #[command(flatten)]
    pace: Pace,
    #[command(flatten)]
    rules: RulesFlags,
}

#[derive(Args)]
#[command(next_help_heading = "What to learn", about = None, long_about = None)]
struct CourseFlags {
    /// The count: Hi-Lo, KO, Hi-Opt I, Hi-Opt II, Omega II, Zen, Halves, Red 7, or ten tags
    #[arg(long, default_value = "Hi-Lo", allow_hyphen_values = true)]
    count: Count,
    /// Learn a player file's chart, count, deviations and bets instead
    #[arg(long, value_name = "FILE", conflicts_with = "count")]
    player: Option<PathBuf>,
    /// Ask basic strategy about these hands only
    #[arg(long, value_parser = hands_parser(), ignore_case = true)]
    hands: Option<Hands>,
    /// The cards in each run of the running count
    #[arg(long, value_name = "N", default_value_t = Options::default().cards, value_parser = cards_parser())]
    cards: u16,
    /// Judge the decks from the tray in the true count and bet sizing drills too
    #[arg(long)]
    tray_only: bool,
}

fn drill_parser() -> impl TypedValueParser<Value = Drill> {
    let named = |name: String| {
        Drill::ALL.into_iter().find(|drill| drill.name().eq_ignore_ascii_case(&name))
    };
    PossibleValuesParser::new(
        Drill::ALL.map(|drill| PossibleValue::new(drill.name()).help(drill.summary())),
    )
    .try_map(move |name| named(name).ok_or("there is no such drill"))
}

fn hands_parser() -> impl TypedValueParser<Value = Hands> {
    PossibleValuesParser::new(["hard", "soft", "pairs", "free", "doubled"])
        .try_map(|name| serde_json::from_value(name.to_lowercase().into()))
}

fn cards_parser() -> impl TypedValueParser<Value = u16> {
    clap::value_parser!(u16)
        .range(i64::from(*Options::CARDS.start())..=i64::from(*Options::CARDS.end()))
}

impl CourseFlags {
    fn trainer(&self, flags: &RulesFlags) -> Result<Trainer, Failure> {
        let (rules, count) = (Some((&flags.load()?).into()), Some(self.count.to_string()));
        let player = self.player.as_deref().map(with_its_chart).transpose()?;
        Ok(Course { rules, count, player }.trainer()?)
    }

    fn options(&self) -> Options {
        Options { hands: self.hands, cards: self.cards, tray_only: self.tray_only }
    }
}

/// A player file's text, which holds any chart that the file names.
fn with_its_chart(path: &Path) -> Result<String, Failure> {
    let (text, chart) = PlayerFile::read(path).map_err(Failure::input)?;
    let mut text = PlayerText::parse(&text).map_err(Failure::input)?;
    chart.iter().for_each(|chart| text.set_chart(chart));
    Ok(text.to_string())
}

impl Train {
    pub(crate) fn run(self) -> Result<(), Failure> {
        let file =
            ProgressFile::new(self.file.map_or_else(|| house::data_file("progress.json"), Ok)?);
        if let (true, Some(drill)) = (self.forget, self.drill) {
            file.update(|progress| progress.forget(drill))?;
            output::note(format_args!("{} starts afresh.", drill.title()));
            return Ok(());
        }
        let (trainer, progress) = (self.course.trainer(&self.rules)?, file.read()?);
        if self.progress {
            return standing::show(&trainer, &progress, self.drill, self.json);
        } else if self.json && self.drill.is_none() {
            return Err(Failure::input("--json has no menu: name a drill, or add --progress"));
        }
        let mut session = Session {
            keyboard: keyboard::Keyboard::listen()?,
            seed: self.seed.map_or_else(getrandom::u64, Ok).map_err(Failure::fault)?,
            options: self.course.options(),
            pace: self.pace,
            most: self.questions,
            json: self.json,
            trainer,
            progress,
            file,
        };
        match self.drill {
            Some(drill) => session.drill(drill),
            None => session.menu(),
        }
    }
}
