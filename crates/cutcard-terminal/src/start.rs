//! From the options to a seat, and away again: which house, as whom, and at which table.

use cutcard_core::Rules;
use cutcard_table::{Hash, Profile, RoomCode, Settings, TableId, View};
use serde::Deserialize;
use serde_json::json;

use crate::connection::{Client, Keyring};
use crate::error::Error;
use crate::lines::{self, Script};
use crate::session::{Coach, Room, Session};
use crate::{interrupt, screen};

/// Stands for the address of the player's own house, whose port is never the same.
const OWN_ADDRESS: &str = "own";

/// Where to play, and as whom.
pub struct Options {
    /// The server's scheme, host and port.
    pub origin: String,
    /// Whether it is the player's own house, where they keep their seats between games.
    pub is_own_house: bool,
    /// The player's tokens, unless the house will not be there next time.
    pub keyring: Option<Keyring>,
    /// The player's name, or else the newest in the keyring.
    pub name: Option<String>,
    /// The table.
    pub table: TableChoice,
    /// What the coach advises by.
    pub coach: Coach,
    /// Warnings to show once the player is seated.
    pub notes: Vec<String>,
}

/// Which table to sit at.
pub enum TableChoice {
    /// The one where the player's chips are, or else the first with room.
    Usual,
    /// The one with this id or name.
    Named(String),
    /// A new practice table with these rules.
    Practice(Rules),
    /// The one that this room gives the player, once it starts.
    Room(RoomCode),
}

/// How the table is shown.
pub enum FrontEnd {
    /// On the full screen.
    Screen {
        /// Whether to use colour.
        in_colour: bool,
    },
    /// In sentences, with commands from a script or else typed.
    Lines(Option<Script>),
}

/// Plays until the player quits or is [interrupted](crate::interrupt()), and says farewell.
pub fn play(options: Options, front_end: FrontEnd) -> Result<(), Error> {
    let keeps_seats = options.is_own_house && options.keyring.is_some();
    let mut session = match options.connect() {
        Err(_) if interrupt::is_raised() => return Ok(()),
        session => session?,
    };
    let played = match front_end {
        FrontEnd::Screen { in_colour } => screen::play(&mut session, in_colour),
        FrontEnd::Lines(script) => lines::play(&mut session, script),
    };
    let farewell = session.depart(keeps_seats);
    played.and_then(|()| lines::say(farewell))
}

impl Options {
    fn connect(mut self) -> Result<Session, Error> {
        let mut client = Client::new(self.origin.clone());
        let me = self.sign_in(&mut client)?;
        let mut room = None;
        let table = match &self.table {
            TableChoice::Room(code) => {
                // Output that has failed fails again at the table.
                let say = |news| drop(lines::say([news]));
                room.insert(Room::join(&client, *code)?).await_start(&client, me.id, say)?
            }
            TableChoice::Usual => usual_table(&client, &me)?,
            TableChoice::Named(named) => client.find_table(named)?,
            TableChoice::Practice(rules) => open_practice(&client, rules, &mut self.notes)?,
        };
        let mut session = Session::new(client, me, (table, room), self.coach)?;
        if self.is_own_house {
            session.gather_chips();
        }
        session.take_place();
        self.notes.into_iter().for_each(|note| session.warn(note));
        Ok(session)
    }

    /// Comes in as the player of last time, or else as a new guest.
    fn sign_in(&mut self, client: &mut Client) -> Result<Profile, Error> {
        #[derive(Deserialize)]
        struct Identity {
            key: Hash,
        }
        let Identity { key } = client.get("/house")?;
        let address = if self.is_own_house { OWN_ADDRESS } else { &self.origin };
        let name = self.name.as_deref().map(str::trim);
        client.token = self.keyring.as_ref().and_then(|keyring| keyring.find(address, key, name));
        if client.token.is_some() {
            match client.get("/me") {
                Err(rejection) if rejection.is_unauthorised() => client.token = None,
                profile => return Ok(profile?),
            }
        }
        let guest: cutcard_table::Session =
            client.post("/players", &json!({"name": name.unwrap_or("Guest")}))?;
        let kept = self.keyring.as_ref().map(|keyring| keyring.keep(address, key, &guest));
        self.notes.extend(kept.and_then(Result::err));
        client.token = Some(guest.token);
        Ok(guest.profile)
    }
}

/// Only the pit boss sets the rules of a server's tables, but anyone may practise with their own.
fn open_practice(
    client: &Client,
    rules: &Rules,
    notes: &mut Vec<String>,
) -> Result<TableId, Error> {
    let view: View = client.post("/practice", &Settings::new("Practice", rules))?;
    notes.push(format!("Friends can join you at {}/table/{}", client.origin, view.id));
    Ok(view.id)
}

fn usual_table(client: &Client, me: &Profile) -> Result<TableId, Error> {
    if let Some(&table) = me.tables.first() {
        return Ok(table);
    }
    let lobby = client.lobby()?;
    let with_room = lobby.iter().find(|table| table.free_seats.len() + table.bot_seats.len() > 0);
    let table = with_room.or(lobby.first()).map(|table| table.id);
    table.ok_or_else(|| Error::Server("this house has no open table".into()))
}
