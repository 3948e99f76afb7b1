//! The table in a terminal, as a client of a cutcard server.
//!
//! [`play`] runs one game. One session does the playing for either [`FrontEnd`]: the full screen
//! or plain lines.

mod connection;
mod error;
mod game;
mod interrupt;
mod lines;
mod screen;
mod session;
mod start;
mod words;

pub use connection::{Address, Keyring};
pub use error::Error;
pub use interrupt::raise as interrupt;
pub use lines::Script;
pub use session::Coach;
pub use start::{FrontEnd, Options, TableChoice, play};
