//! `cutcard play`, whose server runs inside this process if no address is given.

mod own_house;

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::{env, iter};

use clap::Args;
use cutcard_strategy::{Chart, Count, PlayerFile};
use cutcard_table::RoomCode;
use cutcard_terminal::{Address, Coach, Error, FrontEnd, Keyring, Options, TableChoice};

use crate::failure::Failure;
use crate::house::data_file;
use crate::input;
use crate::rules::RulesFlags;
use own_house::OwnHouse;

/// Play in this terminal, by yourself or at a server's tables
#[derive(Args)]
#[command(after_help = "Examples:
  cutcard play                        # a game of your own, which is there next time
  cutcard play --rules downtown
  cutcard play 192.168.1.20:2121      # the same tables as the browsers
  cutcard play http://192.168.1.20:2121/room/WDJBMJHT    # a friend's game night
  printf 'deal 25\\nstand\\n' | cutcard play --seed 1")]
pub(crate) struct Play {
    /// A server, or the link to one of its tables or rooms [default: a house of your own]
    address: Option<Address>,
    /// The table's number or name [default: where your chips are, or the first with a seat]
    #[arg(long)]
    table: Option<String>,
    /// The code of a room to join at that server
    #[arg(long, value_name = "CODE", requires = "address", conflicts_with = "table")]
    room: Option<RoomCode>,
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
    pub(crate) fn run(self) -> Result<(), Failure> {
        ctrlc::set_handler(cutcard_terminal::interrupt).map_err(Failure::fault)?;
        let coach = coach_named(&self.coach)?;
        let rules = self.rules.if_given()?;
        let linked = self.address.as_ref().and_then(|address| address.table);
        let named = self.table.clone().or(linked.map(|table| table.to_string()));
        let room = self.room.or(self.address.as_ref().and_then(|address| address.room));
        if rules.is_some() && (named.is_some() || room.is_some()) {
            return Err(Failure::input(
                "a table has its own rules; give a table or rules, not both",
            ));
        }
        let mut notes = Vec::new();
        let (origin, own) = match &self.address {
            Some(address) => (address.origin.clone(), None),
            None => {
                let house = OwnHouse::open(self.db.clone(), self.seed, &mut notes)?;
                (house.origin.clone(), Some(house))
            }
        };
        let is_kept = own.as_ref().is_none_or(OwnHouse::is_kept);
        let keyring = is_kept.then(|| self.keyring()).transpose()?;
        let table = match (rules, &own) {
            (Some(rules), Some(house)) => TableChoice::Named(house.table_with(&rules)?.to_string()),
            (Some(rules), None) => TableChoice::Practice(rules),
            (None, _) if let Some(code) = room => TableChoice::Room(code),
            (None, _) => named.map_or(TableChoice::Usual, TableChoice::Named),
        };
        let (is_own_house, name) = (own.is_some(), self.name.clone());
        let options = Options { origin, is_own_house, keyring, name, table, coach, notes };
        cutcard_terminal::play(options, self.front_end()).map_err(|error| match error {
            Error::Input(message) => Failure::Input(message),
            Error::Server(message) => Failure::Fault(message),
            Error::Output(cause) => cause.into(),
        })
    }

    fn keyring(&self) -> Result<Keyring, Failure> {
        let path = self.tokens.clone().map_or_else(|| data_file("tokens.jsonl"), Ok)?;
        let text = if path.exists() { input::text(&path)? } else { String::new() };
        Ok(Keyring { path, text })
    }

    fn front_end(&self) -> FrontEnd {
        let is_dumb = env::var_os("TERM").is_some_and(|kind| kind == "dumb");
        let no_colour = self.no_colour || env::var_os("NO_COLOR").is_some_and(|it| !it.is_empty());
        if !io::stdin().is_terminal() {
            FrontEnd::Lines(Some(piped_lines))
        } else if self.plain || is_dumb || !io::stdout().is_terminal() {
            // Telling a file's encoding takes three bytes, which a typed line need not have.
            FrontEnd::Lines(None)
        } else {
            FrontEnd::Screen { in_colour: !no_colour }
        }
    }
}

fn piped_lines() -> Box<dyn Iterator<Item = Result<String, String>>> {
    let lines: Box<dyn Iterator<Item = _>> = match input::lines(Path::new("-")) {
        Ok(lines) => Box::new(lines),
        Err(failure) => Box::new(iter::once(Err(failure))),
    };
    Box::new(lines.map_while(|line| match line {
        Ok((_, text)) => Some(Ok(text)),
        Err(Failure::Input(message) | Failure::Fault(message)) => Some(Err(message)),
        Err(Failure::ReaderGone) => None,
    }))
}

/// Reads `basic`, `perfect`, a count, or the name of a player file or a chart.
fn coach_named(name: &str) -> Result<Coach, Failure> {
    let (path, mut coach) = (Path::new(name), Coach::default());
    let chart = |path: &Path| Chart::load(path).map(|it| it.to_csv()).map_err(Failure::input);
    match name.to_lowercase().as_str() {
        "basic" => {}
        "perfect" => coach.level = Some("perfect"),
        _ if Chart::is_at(path) => coach.chart = Some(chart(path)?),
        _ if path.extension().is_some_and(|it| it == "toml") || path.is_file() => {
            let text = input::text(path)?;
            let file = PlayerFile::from_toml(&text).map_err(|it| Failure::input_at(name, it))?;
            coach.chart = file.chart().map(|it| chart(&path.with_file_name(it))).transpose()?;
            coach.player = Some(text);
        }
        _ => {
            name.parse::<Count>().map_err(|cause| Failure::input_at("--coach", cause))?;
            (coach.level, coach.count) = (Some("own"), Some(name.into()));
        }
    }
    Ok(coach)
}
