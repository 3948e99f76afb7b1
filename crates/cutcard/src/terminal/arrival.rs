//! From the flags to a seat: which house, as whom, and at which table.

use cutcard_core::Rules;
use cutcard_house::table::{Settings, View};
use cutcard_house::{Hash, Profile, TableId};
use serde::Deserialize;
use serde_json::json;

use super::connection::{Client, Keyring, OwnHouse, Pass};
use super::{Play, Session};
use crate::failure::Failure;
use crate::house::data_file;

/// Stands for the address of the player's own house, whose port is never the same.
const OWN_ADDRESS: &str = "own";

impl Play {
    /// The session, and the house that must outlive it if it is the player's own.
    pub(super) fn arrive(&self) -> Result<(Session, Option<OwnHouse>), Failure> {
        let rules = self.rules.are_given().then(|| self.rules.load()).transpose()?;
        let linked = self.address.as_ref().and_then(|address| address.table);
        let named = self.table.clone().or(linked.map(String::from));
        if rules.is_some() && named.is_some() {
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
        let mut client = Client::new(origin);
        let me = self.come_in(&mut client, own.as_ref(), &mut notes)?;
        let table = match (named, rules, &own) {
            (Some(named), ..) => client.find_table(&named)?,
            (None, Some(rules), Some(house)) => house.table_with(&rules)?,
            (None, Some(rules), None) => open_practice(&client, &rules, &mut notes)?,
            (None, None, _) => usual_table(&client, &me)?,
        };
        let mut session = Session::new(client, me, table)?;
        if own.is_some() {
            session.gather_chips();
        }
        session.take_place();
        notes.into_iter().for_each(|note| session.warn(note));
        Ok((session, own))
    }

    /// Comes in as the player of last time, or else as a new guest.
    fn come_in(
        &self,
        client: &mut Client,
        own: Option<&OwnHouse>,
        notes: &mut Vec<String>,
    ) -> Result<Profile, Failure> {
        #[derive(Deserialize)]
        struct Identity {
            key: Hash,
        }
        let Identity { key } = client.get("/house")?;
        let address = own.map_or_else(|| client.origin().to_owned(), |_| OWN_ADDRESS.to_owned());
        let name = self.name.as_deref().map(str::trim);
        let keyring = if own.is_none_or(OwnHouse::is_kept) { Some(self.keyring()?) } else { None };
        if let Some(keyring) = &keyring
            && let Some(token) = keyring.find(&address, key, name)?
        {
            client.token = Some(token);
            match client.get("/me") {
                Err(setback) if setback.is_unauthorised() => client.token = None,
                profile => return Ok(profile?),
            }
        }
        let guest: cutcard_house::Session =
            client.post("/players", &json!({"name": name.unwrap_or("Guest")}))?;
        let pass = Pass::new(address, key, &guest);
        notes.extend(keyring.and_then(|keyring| keyring.keep(&pass).err()));
        client.token = Some(guest.token);
        Ok(guest.profile)
    }

    fn keyring(&self) -> Result<Keyring, Failure> {
        self.tokens.clone().map_or_else(|| data_file("tokens.jsonl"), Ok).map(Keyring)
    }
}

/// Only the pit boss sets the rules of a server's tables, but anyone may practise with their own.
fn open_practice(
    client: &Client,
    rules: &Rules,
    notes: &mut Vec<String>,
) -> Result<TableId, Failure> {
    let view: View = client.post("/practice", &Settings::new("Practice", rules))?;
    notes.push(format!("Friends can join you at {}/table/{}", client.origin(), view.id));
    Ok(view.id)
}

/// The table where the player's chips are, or else the first with room.
fn usual_table(client: &Client, me: &Profile) -> Result<TableId, Failure> {
    if let Some(&table) = me.tables.first() {
        return Ok(table);
    }
    let lobby = client.lobby()?;
    let with_room = lobby.iter().find(|table| table.free_seats.len() + table.bot_seats.len() > 0);
    let table = with_room.or(lobby.first()).map(|table| table.id);
    table.ok_or_else(|| Failure::fault("this house has no open table"))
}
