//! The simulator's questions. A `seed` decides every shoe.

mod advice;
mod log;
mod runs;
mod seating;
mod sessions;

pub use advice::{
    FoundIndices, FoundRamp, IndicesQuestion, RampQuestion, SavedRampQuestion, SizedRamp,
};
pub use log::LogQuestion;
pub use runs::{
    BankrollRisk, ComparisonAnswer, ComparisonQuestion, MergeQuestion, MergedRun, Simulation,
    SimulationQuestion,
};
pub use seating::{RunLength, Seating};
pub use sessions::{PlayedSessions, SessionsQuestion};
