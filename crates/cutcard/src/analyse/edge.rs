//! `cutcard edge`: the exact edge of a game.

use clap::Args;
use cutcard_core::BetKind;
use cutcard_exact::SideBetsOdds;
use serde::Serialize;

use super::figures;
use super::flags::{GameFlags, Method, PlayFlag};
use crate::failure::Failure;
use crate::output;

const EXAMPLES: &str = "Examples:
  cutcard edge --rule decks=2 --rule soft17=hit
  cutcard edge --chart basic --shoe 4,2,2,2,1,2,4,4,4,16";

/// Work out the exact house edge of a game
///
/// The edge is that of the first round off the shoe, without insurance. Without --chart, every
/// hand makes the best move for its exact cards.
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Edge {
    #[command(flatten)]
    play: PlayFlag,
    /// Give the standard deviation of a round too
    #[arg(long)]
    sd: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    game: GameFlags,
}

#[derive(Serialize)]
struct Answer {
    ev: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    sd: Option<f64>,
    side_bets: Option<SideBetGains>,
}

#[derive(Serialize)]
struct SideBetGains {
    perfect_pairs: Option<f64>,
    twenty_one_three: Option<f64>,
}

impl Edge {
    pub(super) fn run(self) -> Result<(), Failure> {
        let (game, method) = (self.game.load()?, self.play.load_or(Method::CompositionDependent)?);
        let analyser = game.analyser();
        let answer = Answer {
            ev: analyser.edge(method.play())?,
            sd: self.sd.then(|| analyser.variance(method.play())).transpose()?.map(f64::sqrt),
            side_bets: game.shoe.is_none().then(|| SideBetsOdds::new(&game.rules).into()),
        };
        if self.json {
            return output::json(&answer);
        }
        output::line(format_args!("{game}\n"))?;
        output::line(format_args!("{:15}{} with {method}", "Blackjack", figures::edge(answer.ev)))?;
        if let Some(sd) = answer.sd {
            output::line(format_args!("{:15}standard deviation {sd:.3} antes a round", ""))?;
        }
        let side_bets = answer.side_bets.iter().flat_map(|bets| {
            [
                (BetKind::PerfectPairs, bets.perfect_pairs),
                (BetKind::TwentyOneThree, bets.twenty_one_three),
            ]
        });
        side_bets
            .filter_map(|(bet, ev)| Some(format!("{bet:15}{}", figures::edge(ev?))))
            .try_for_each(output::line)
    }
}

impl From<SideBetsOdds> for SideBetGains {
    fn from(bets: SideBetsOdds) -> SideBetGains {
        SideBetGains {
            perfect_pairs: bets.perfect_pairs.map(|bet| bet.ev),
            twenty_one_three: bets.twenty_one_three.map(|bet| bet.ev),
        }
    }
}
