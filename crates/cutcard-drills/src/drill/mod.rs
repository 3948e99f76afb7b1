//! The six drills, and the cases of each.

mod betting;
mod deal;
mod decks;
mod deviations;
mod reasons;
mod running;
mod strategy;
mod true_count;

use std::ops::RangeInclusive;

use cutcard_core::Move;
use cutcard_strategy::{Deviation, Row};
use serde::{Deserialize, Serialize};

use crate::dice::Dice;
use crate::question::Solution;
use crate::{Choice, DrillError, Hands, Options, Question, Scene, Trainer};

/// A skill to practise.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Drill {
    /// The chart's move for a hand.
    Strategy,
    /// The count of cards that go by.
    RunningCount,
    /// The decks that are left, judged from the discard tray.
    Decks,
    /// The running count for each deck that is left.
    TrueCount,
    /// The moves that the count changes, and insurance.
    Deviations,
    /// The bet for a count.
    Betting,
}

impl Drill {
    /// Every drill, in the order to learn them.
    pub const ALL: [Drill; 6] = {
        use Drill::*;
        [Strategy, RunningCount, Decks, TrueCount, Betting, Deviations]
    };

    /// Its name for programs, as in JSON.
    pub fn name(self) -> &'static str {
        self.words()[0]
    }

    /// Its name for people.
    pub fn title(self) -> &'static str {
        self.words()[1]
    }

    /// What it teaches, in a line.
    pub fn summary(self) -> &'static str {
        self.words()[2]
    }

    fn words(self) -> [&'static str; 3] {
        match self {
            Drill::Strategy => ["strategy", "Basic strategy", "The best move for every hand"],
            Drill::RunningCount => {
                ["running-count", "Running count", "Keep count as the cards go by"]
            }
            Drill::Decks => ["decks", "Deck estimation", "Judge what is left from the tray"],
            Drill::TrueCount => ["true-count", "True count", "Divide by the decks that are left"],
            Drill::Betting => ["betting", "Bet sizing", "Bet more as the count rises"],
            Drill::Deviations => ["deviations", "Deviations", "Know when to leave the chart"],
        }
    }

    pub(crate) fn cases(self, trainer: &Trainer) -> Result<Vec<Case>, DrillError> {
        match self {
            Drill::Strategy => Ok(strategy::cases(trainer)),
            Drill::RunningCount => Ok(running::cases(trainer)),
            Drill::Decks => Ok(decks::cases(trainer)),
            Drill::TrueCount => true_count::cases(trainer),
            Drill::Deviations => deviations::cases(trainer),
            Drill::Betting => betting::cases(trainer),
        }
    }
}

/// One thing to learn, of which many questions can be made.
pub(crate) struct Case {
    pub(crate) name: String,
    /// The right answer in short, where it is always the same.
    pub(crate) lesson: Option<String>,
    subject: Subject,
}

enum Subject {
    Cell { row: Row, upcard: u8 },
    Run(running::Start),
    Tray { left: u32 },
    Division { left: u32, sign: i32 },
    Deviation { deviation: Deviation, cards: usize },
    Insurance { index: i32 },
    Bet { counts: RangeInclusive<i32> },
}

/// The part of a question that each drill makes in its own way.
struct Posed {
    scene: Scene,
    prompt: &'static str,
    choices: Vec<Choice>,
    hint: String,
    solution: Solution,
}

impl Case {
    /// What the case is filed under.
    pub(crate) fn key(&self) -> String {
        self.lesson.as_ref().map_or(self.name.clone(), |lesson| format!("{}: {lesson}", self.name))
    }

    pub(crate) fn cell(&self) -> Option<(Row, u8)> {
        match self.subject {
            Subject::Cell { row, upcard } => Some((row, upcard)),
            Subject::Deviation { deviation, .. } => Some((deviation.row, deviation.upcard)),
            _ => None,
        }
    }

    pub(crate) fn play(&self) -> Option<Move> {
        if let Subject::Deviation { deviation, .. } = self.subject {
            Some(deviation.play)
        } else {
            None
        }
    }

    /// Whether hardly anyone needs to be taught it.
    pub(crate) fn is_obvious(&self) -> bool {
        use Row::*;
        matches!(self.subject, Subject::Cell { row: Hard(..=7 | 18..) | Soft(20), .. })
    }

    pub(crate) fn suits(&self, options: &Options) -> bool {
        match (&self.subject, options.hands) {
            (&Subject::Cell { row, .. }, Some(hands)) => Hands::of(row) == hands,
            _ => true,
        }
    }

    pub(crate) fn ask(
        self,
        drill: Drill,
        trainer: &Trainer,
        options: &Options,
        dice: &mut Dice,
    ) -> Result<Question, DrillError> {
        let key = self.key();
        let Posed { scene, prompt, choices, hint, solution } = match self.subject {
            Subject::Cell { row, upcard } => strategy::pose(trainer, row, upcard, dice)?,
            Subject::Run(start) => running::pose(trainer, start, options.cards, dice)?,
            Subject::Tray { left } => decks::pose(trainer, left, dice),
            Subject::Division { left, sign } => {
                true_count::pose(trainer, left, sign, options, dice)
            }
            Subject::Deviation { deviation, cards } => {
                deviations::pose(trainer, deviation, cards, dice)?
            }
            Subject::Insurance { index } => deviations::pose_insurance(trainer, index, dice)?,
            Subject::Bet { counts } => betting::pose(trainer, counts, options, dice)?,
        };
        Ok(Question {
            drill,
            case: self.name,
            scene,
            prompt: prompt.into(),
            choices,
            hint,
            key,
            solution,
        })
    }
}
