//! The table in a terminal.
//!
//! It is always a client of a server, which runs inside this process if no address is given. One
//! [`Session`] does the playing, for either front end: the full screen or plain lines.

mod arrival;
mod connection;
mod interrupt;
mod lines;
mod screen;
mod session;
mod words;

use std::env;
use std::io::{self, IsTerminal};
use std::path::PathBuf;

use clap::{Args, Subcommand};

use crate::failure::Failure;
use crate::output;
use crate::rules::RulesFlags;
use connection::Address;
use session::{Course, Session};

#[derive(Subcommand)]
pub(crate) enum Command {
    Play(Play),
}

impl Command {
    pub(crate) fn run(self) -> Result<(), Failure> {
        let Command::Play(play) = self;
        interrupt::listen()?;
        play.run()
    }
}

/// Play in this terminal, by yourself or at a server's tables
#[derive(Args)]
#[command(after_help = "Examples:
  cutcard play                        # a game of your own, which is there next time
  cutcard play --rules downtown
  cutcard play 192.168.1.20:2121      # the same tables as the browsers
  printf 'deal 25\\nstand\\n' | cutcard play --seed 1")]
pub(crate) struct Play {
    /// A server, or the link to one of its tables [default: a house of your own]
    address: Option<Address>,
    /// The table's number or name [default: where your chips are, or the first with a seat]
    #[arg(long)]
    table: Option<String>,
    /// Your name at the table; each name has its own bankroll [default: the newest, or Guest]
    #[arg(long)]
    name: Option<String>,
    /// What the coach advises by: basic, a count, a player file, a chart, or perfect memory
    #[arg(
        long,
        value_name = "basic|COUNT|FILE|perfect",
        default_value = "basic",
        allow_hyphen_values = true
    )]
    coach: String,
    /// Read commands and write sentences, as for a pipe; for screen readers
    #[arg(long)]
    plain: bool,
    /// Draw without colour, as NO_COLOR does
    #[arg(long, alias = "no-color")]
    no_colour: bool,
    /// Deal the same cards every time, in a house that is not kept unless --db names one
    #[arg(long, value_name = "N", conflicts_with = "address")]
    seed: Option<u64>,
    /// The file of your own house [default: cutcard/terminal.db in your data folder]
    #[arg(long, value_name = "PATH", conflicts_with = "address")]
    db: Option<PathBuf>,
    /// The file of your tokens [default: cutcard/tokens.jsonl in your data folder]
    #[arg(long, env = "CUTCARD_TOKENS", value_name = "PATH")]
    tokens: Option<PathBuf>,
    #[command(flatten)]
    rules: RulesFlags,
}

impl Play {
    fn run(self) -> Result<(), Failure> {
        let course = Course::named(&self.coach)?;
        let (mut session, own_house) = match self.arrive() {
            Err(_) if interrupt::is_raised() => return Ok(()),
            arrival => arrival?,
        };
        session.course = course;
        let played = if self.has_screen() {
            let is_unwanted = env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
            screen::play(&mut session, !self.no_colour && !is_unwanted)
        } else {
            lines::play(&mut session)
        };
        let keeps_seats = own_house.as_ref().is_some_and(|house| house.is_kept());
        let farewell = session.depart(keeps_seats);
        played.and_then(|()| output::line(words::plain(&farewell)))
    }

    fn has_screen(&self) -> bool {
        let is_dumb = env::var_os("TERM").is_some_and(|kind| kind == "dumb");
        !self.plain && !is_dumb && io::stdin().is_terminal() && io::stdout().is_terminal()
    }
}
