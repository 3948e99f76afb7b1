//! Auditing the house's own chain, and the rows of players that follow from it.

use std::collections::BTreeMap;
use std::time::Duration;

use cutcard_core::Money;
use cutcard_table::ledger::Transfer;
use cutcard_table::record::{Actor, Chain, Entry, HouseEvent, RoomEvent, Signer, Tip};
use cutcard_table::verify::{Finding, Verdict, require};
use cutcard_table::{Error, Millis, PIT_BOSS, PlayerId, RoomCode, TableId};

use super::database::{Audit, Stop};
use super::reader::Reader;
use super::rows::surplus;
use crate::database::Row;
use crate::store::order_row;

/// Schema 1 stamped a player's row a moment before their record.
const STAMPING: Duration = Duration::from_secs(60);

/// Who and what the house's chain has let in.
#[derive(Default)]
pub(super) struct Register {
    /// In the order of their numbers, each with its room if it has one.
    pub(super) tables: Vec<(TableId, Option<RoomCode>)>,
    players: BTreeMap<PlayerId, Member>,
    /// How many tokens each has been given and has not given up.
    tokens: BTreeMap<PlayerId, i64>,
}

struct Member {
    name: String,
    is_bot: bool,
    joined: Millis,
    has_login: bool,
}

impl Audit<'_> {
    pub(super) async fn house_chain(&mut self) -> Result<Register, Stop> {
        let (mut reader, mut register) = (Reader::new(self.key, Chain::House), Register::default());
        while let Some(links) = reader.next(&mut self.tx).await? {
            let (totals, mut transfers) = (&mut self.report.totals, Vec::new());
            for (_, entry) in &links.sound {
                for (seq, event) in entry.numbered() {
                    let mut in_room = || match event {
                        HouseEvent::Room { code, change } => {
                            self.rooms.take(*code, change, entry.by, entry.at)
                        }
                        _ => Ok(()),
                    };
                    register
                        .take(seq, entry, event)
                        .and_then(|()| in_room())
                        .map_err(|fault| Finding::at(Chain::House, entry.seq, fault))?;
                    self.books.note(event);
                    let transfer = Transfer::of_house_event(seq, event);
                    transfers.extend(transfer.map(|transfer| (entry.at, transfer)));
                    totals.events += 1;
                }
                totals.records += 1;
            }
            totals.transfers += transfers.len() as u64;
            links.broken.map_or(Ok(()), Err)?;
            self.post(Chain::House, &transfers).await?;
            let orders = links.sound.iter().filter_map(|(_, entry)| order_row(entry));
            self.orders.expect(&mut self.tx, orders.collect()).await?;
        }
        let sql = "SELECT seq, hash, signing_key FROM house";
        for row in self.tx.all(sql, &[]).await? {
            self.check_house_row(&row, reader.tip)
                .map_err(|fault| Finding::at(Chain::House, reader.tip.seq, fault))?;
        }
        Ok(register)
    }

    fn check_house_row(&self, row: &Row, end: Tip) -> Verdict {
        require(
            (row.count(0), row.hex(1)) == (Ok(end.seq), Ok(end.hash)) && end.seq > 0,
            "the chain ends here, but the house's row names another end",
        )?;
        let is_kept_elsewhere = row.get::<Option<&[u8]>>(2) == Ok(None);
        let fits = row.hex(2).is_ok_and(|secret| Signer::new(secret).public_key() == self.key);
        require(is_kept_elsewhere || fits, "the stored signing key is not the house's")
    }

    pub(super) async fn check_players(&mut self, register: &Register) -> Result<(), Stop> {
        let findings = &mut self.report.findings;
        let sql = "SELECT id, name, bot, joined, login, password FROM players ORDER BY id";
        let slack = if self.schema == 1 { STAMPING } else { Duration::ZERO };
        for row in self.tx.all(sql, &[]).await? {
            let player = PlayerId(row.get(0)?);
            let member = register.players.get(&player);
            if !member.is_some_and(|member| member.has_row(&row, slack) == Ok(true)) {
                let fault = format_args!("player {player} is not as the records have them");
                findings.push(Finding::within("players", fault));
            }
        }
        findings.extend(surplus(&mut self.tx, "players", register.players.len() as u64).await?);
        for row in self.tx.all("SELECT player, COUNT(*) FROM tokens GROUP BY player", &[]).await? {
            let (player, held) = (PlayerId(row.get(0)?), row.get::<i64>(1)?);
            if held > register.tokens.get(&player).copied().unwrap_or(0) {
                let fault = format_args!("player {player} has a token that no sign-in gave them");
                findings.push(Finding::within("tokens", fault));
            }
        }
        Ok(())
    }
}

impl Member {
    fn has_row(&self, row: &Row, slack: Duration) -> Result<bool, Error> {
        let is_set = |column| row.get::<Option<&str>>(column).map(|text| text.is_some());
        let joined = Millis(row.get(3)?);
        Ok((row.get(1)?, row.count(2)?) == (self.name.as_str(), self.is_bot.into())
            && (self.joined - slack..=self.joined).contains(&joined)
            && [is_set(4)?, is_set(5)?] == [self.has_login; 2])
    }
}

impl Register {
    fn take(&mut self, seq: u64, entry: &Entry<HouseEvent>, event: &HouseEvent) -> Verdict {
        require((seq == 1) == (*event == HouseEvent::Founded), "a house is founded once, first")?;
        let actor = match *event {
            HouseEvent::Founded | HouseEvent::PitLinkIssued => Actor::House,
            HouseEvent::PlayerJoined { player, ref name, bot, grant } => {
                require(player.0 == seq as i64, "a player's number is that of their record")?;
                require(grant > Money::ZERO, "a player joins with no bankroll")?;
                let (name, joined) = (name.clone(), entry.at);
                self.players.insert(player, Member { name, is_bot: bot, joined, has_login: false });
                if bot { Actor::Pit } else { self.count_token(player, 1) }
            }
            HouseEvent::Renamed { player, ref name } => {
                self.member(player)?.name.clone_from(name);
                Actor::Player(player)
            }
            HouseEvent::LimitsSet { player, .. } => {
                self.member(player).map(|_| Actor::Player(player))?
            }
            HouseEvent::ToppedUp { player, amount } => {
                require(amount > Money::ZERO, "a top-up takes money away")?;
                self.member(player).map(|_| Actor::Player(player))?
            }
            HouseEvent::Adjusted { player, ref reason, .. } => {
                require(!reason.trim().is_empty(), "a balance is adjusted with no reason")?;
                self.member(player).map(|_| Actor::Pit)?
            }
            HouseEvent::LoginAdded { player } => {
                self.member(player)?.has_login = true;
                Actor::Player(player)
            }
            HouseEvent::SignedIn { player, .. } => {
                require(self.member(player)?.has_login, "a player with no login signs in")?;
                self.count_token(player, 1)
            }
            HouseEvent::SignInFailed { .. } => Actor::Stranger,
            HouseEvent::SignedOut => match entry.by {
                Actor::Player(player) => self.count_token(player, -1),
                _ => self.count_token(PIT_BOSS, -1),
            },
            HouseEvent::PitSignedIn { .. } => self.count_token(PIT_BOSS, 1),
            HouseEvent::TableOpened { table } => {
                self.add_table(table, None)?;
                if entry.by == Actor::House { Actor::House } else { Actor::Pit }
            }
            HouseEvent::Room { code, ref change } => {
                if let RoomEvent::Started { tables } = change {
                    tables.iter().try_for_each(|&table| self.add_table(table, Some(code)))?;
                }
                match entry.by {
                    Actor::Player(player) => self.member(player).map(|_| entry.by)?,
                    _ => Actor::Pit,
                }
            }
        };
        require(entry.by == actor, "it is not its actor's to do")
    }

    fn add_table(&mut self, table: TableId, room: Option<RoomCode>) -> Verdict {
        self.tables.push((table, room));
        let is_next = table.number() == Ok(self.tables.len() as i64);
        require(is_next && table.is_in_a_room() == room.is_some(), "a table opens out of turn")
    }

    fn member(&mut self, player: PlayerId) -> Result<&mut Member, String> {
        self.players.get_mut(&player).ok_or_else(|| format!("player {player} never joined"))
    }

    /// Returns whose token it is.
    fn count_token(&mut self, holder: PlayerId, change: i64) -> Actor {
        *self.tokens.entry(holder).or_default() += change;
        if holder == PIT_BOSS { Actor::Pit } else { Actor::Player(holder) }
    }
}
