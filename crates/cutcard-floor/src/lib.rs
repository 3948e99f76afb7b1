//! What hosting a table takes, with no I/O: bots, a practice table's memory, and bankrolls.
//!
//! The server's house and the browser's are both built on it.

pub mod bankroll;
mod bot_seat;
mod bots;
mod practice;

pub use bot_seat::BotSeat;
pub use bots::{Bots, Lesson};
pub use practice::{Decision, MOST_PRACTICE_TABLES_EACH, PracticeLog, PracticeOrder};
