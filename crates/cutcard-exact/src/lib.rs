//! Exact blackjack probabilities and best play, by combinatorial analysis.
//!
//! An [`Analyser`] holds the rules and a shoe. It gives the edge of any way to play, the value of each
//! move of a hand, basic strategy, and what follows from those. Nothing is sampled.
//!
//! ```
//! use cutcard_core::{Card, Move, Rules};
//! use cutcard_exact::{Analyser, Play};
//!
//! let analyser = Analyser::new(&Rules::default());
//! let edge = analyser.edge(Play::CompositionDependent)?;
//! assert_eq!(format!("{edge:.6}"), "-0.003303");
//!
//! let sixteen = analyser.hand(&Card::parse_many("T 6")?, "KD".parse()?)?;
//! assert_eq!(sixteen.best, Move::Surrender);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod analyser;
mod basic;
mod cards;
mod composition;
mod dealer;
mod error;
mod holding;
mod picture;
mod play;
mod report;
mod side_bets;
mod suits;
mod supported;

pub use analyser::{Analyser, Play, Splits};
pub use composition::Composition;
pub use error::AnalysisError;
pub use picture::{cell_colour, chart_svg};
pub use play::{Decision, MOVES, Shares};
pub use report::exceptions::Exception;
pub use report::grade::{Grade, Mistake};
pub use report::hand::{DealerOutcomes, HandValues};
pub use report::hand_state::HandState;
pub use report::insurance::Insurance;
pub use report::policy::{Evaluation, StateValues};
pub use report::removal::{Correlations, Removal};
pub use report::rule_effects::{Alternative, RuleEffect};
pub use side_bets::{BestCount, PayLine, SideBetOdds, SideBetStudy, SuitedShoe};
pub use supported::PLAYED_RULES;
