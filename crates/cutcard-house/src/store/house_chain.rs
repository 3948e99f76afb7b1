//! Changes to the house itself, each recorded in its own chain.

use cutcard_core::Money;
use cutcard_table::ledger::Transfer;
use cutcard_table::record::{Actor, Chain, Entry, HouseEvent, Signer, Tip};
use cutcard_table::{Error, Hash, Millis, PIT_BOSS, PlayerId, RoomCode, Step};

use super::{Store, UnindexedCommands, Write, writes};
use crate::books::accounts;
use crate::database::{OpenError, Transaction, Value, params};
use crate::system;

/// A transaction that holds the end of the house's chain, so that only one runs at a time.
pub(crate) struct HouseTransaction<'a> {
    pub(crate) tx: Transaction,
    store: &'a Store,
    tip: Tip,
    /// The time of the record.
    pub(crate) at: Millis,
    /// The id of the order that it carries out.
    order: Option<String>,
}

impl Store {
    pub(crate) async fn change_house(&self) -> Result<HouseTransaction<'_>, Error> {
        let mut tx = self.house_writer.begin().await?;
        let house = tx.one("SELECT seq, hash FROM house FOR UPDATE", &[]).await?;
        let house = house.ok_or_else(|| Error::damaged("the house's own row is missing"))?;
        Ok(HouseTransaction {
            tx,
            store: self,
            tip: Tip { seq: house.count(0)?, hash: house.hex(1)? },
            at: system::now(),
            order: None,
        })
    }
}

impl HouseTransaction<'_> {
    /// The number that the next event will have.
    pub(crate) fn next_seq(&self) -> u64 {
        self.tip.seq + 1
    }

    /// Takes on an order's id. If the order has been carried out before, this is what it did.
    pub(crate) async fn earlier(
        &mut self,
        scope: Scope,
        id: Option<&str>,
    ) -> Result<Option<HouseEvent>, Error> {
        let Some(id) = id else { return Ok(None) };
        self.order = Some(id.to_owned());
        let sql = "SELECT entries.seq, body, hash, signature
            FROM orders JOIN entries ON chain = 0 AND entries.seq = orders.seq
            WHERE kind = ? AND player = ? AND id = ?";
        let (kind, player) = scope.key();
        let Some(row) = self.tx.one(sql, &params![kind, player, id]).await? else {
            return Ok(None);
        };
        Ok(row.sealed()?.open()?.events.pop())
    }

    pub(crate) async fn lock_balance(&mut self, player: PlayerId) -> Result<Money, Error> {
        let balance = accounts::lock_balances(&mut self.tx, [player].into()).await?.remove(&player);
        balance.ok_or_else(|| Error::not_found(format_args!("there is no player {player}")))
    }

    /// Stores a new table's first step.
    pub(crate) async fn add_table(
        &mut self,
        mut first: Step,
        room: Option<RoomCode>,
    ) -> Result<(), Error> {
        let id = first.table.id();
        let sealed = self.store.signer.seal(Chain::Table(id), Tip::START, &first.entry)?;
        let first = Write::new(None, &UnindexedCommands::default(), &mut first, sealed, 0)?;
        let sql = "INSERT INTO tables (id, room, closed, seq, checkpoint, epoch)
            VALUES (?, ?, 0, 0, 0, 0)";
        self.tx.run(sql, &params![id.number()?, room]).await?;
        writes::store(&mut self.tx, &[first]).await?.into_iter().collect()
    }

    /// Records the event with the money that it moves, and commits.
    pub(crate) async fn record(mut self, by: Actor, event: HouseEvent) -> Result<(), Error> {
        let entry = Entry::after(self.tip.seq, self.at, by, self.order, vec![event]);
        let commit = async {
            append(&mut self.tx, &self.store.signer, self.tip, &entry).await?;
            Ok(self.tx.commit().await?)
        };
        self.store.note_commit(commit.await)
    }
}

/// The orders among which an id may be used only once.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Scope {
    Adjustments(PlayerId),
    TopUps(PlayerId),
    Tables,
    Bots,
    Rooms(Actor),
}

impl Scope {
    fn key(self) -> (&'static str, PlayerId) {
        match self {
            Scope::Adjustments(player) => ("adjust", player),
            Scope::TopUps(player) => ("top_up", player),
            Scope::Tables => ("open", PIT_BOSS),
            Scope::Bots => ("bot", PIT_BOSS),
            Scope::Rooms(Actor::Player(player)) => ("room", player),
            Scope::Rooms(_) => ("room", PIT_BOSS),
        }
    }
}

/// The entry's row in `orders`, if it came with an id.
pub(crate) fn order_row(entry: &Entry<HouseEvent>) -> Option<[Value; 4]> {
    let scope = match *entry.events.last()? {
        HouseEvent::Adjusted { player, .. } => Scope::Adjustments(player),
        HouseEvent::ToppedUp { player, .. } => Scope::TopUps(player),
        HouseEvent::TableOpened { .. } => Scope::Tables,
        HouseEvent::PlayerJoined { bot: true, .. } => Scope::Bots,
        HouseEvent::Room { .. } => Scope::Rooms(entry.by),
        _ => return None,
    };
    let (kind, player) = scope.key();
    Some(params![kind, player, entry.command.as_ref()?, entry.seq])
}

async fn append(
    tx: &mut Transaction,
    signer: &Signer,
    tip: Tip,
    entry: &Entry<HouseEvent>,
) -> Result<(), Error> {
    let transfer = entry.events.last().and_then(|event| Transfer::of_house_event(entry.seq, event));
    let sql = "INSERT INTO orders (kind, player, id, seq) VALUES {rows}";
    tx.for_rows(sql, Vec::from_iter(order_row(entry))).await?;
    let sealed = signer.seal(Chain::House, tip, entry)?;
    let head = &sealed.head;
    let sql = "INSERT INTO entries (chain, seq, body, hash, signature) VALUES (0, ?, ?, ?, ?)";
    tx.run(sql, &params![head.seq, &sealed.body, &head.hash, &head.signature]).await?;
    tx.run("UPDATE house SET seq = ?, hash = ?", &params![head.seq, &head.hash]).await?;
    accounts::post(tx, transfer.as_ref().map(|transfer| (0, entry.at, transfer)).as_slice()).await
}

/// The house's signer, from the database or the key given; `None` before the house is founded.
pub(super) async fn signer(
    tx: &mut Transaction,
    given: Option<Hash>,
) -> Result<Option<Signer>, OpenError> {
    let Some(house) = tx.one("SELECT public_key, signing_key FROM house", &[]).await? else {
        return Ok(None);
    };
    let signer = Signer::new(given.or(house.hex(1).ok()).ok_or(OpenError::WrongKey)?);
    if signer.public_key().bytes() == house.hex(0)? {
        Ok(Some(signer))
    } else {
        Err(OpenError::WrongKey)
    }
}

/// Begins the house's chain. A key that was given is not stored.
pub(super) async fn found(tx: &mut Transaction, given: Option<Hash>) -> Result<Signer, Error> {
    let secret = given.map_or_else(system::random, Ok)?;
    let (signer, stored) =
        (Signer::new(secret), Value::Bytes(given.is_none().then(|| secret.0.to_vec())));
    let sql = "INSERT INTO house (public_key, signing_key, seq, hash) VALUES (?, ?, 0, ?)";
    tx.run(sql, &params![&signer.public_key().bytes(), stored, &Tip::START.hash]).await?;
    let entry = Entry::after(0, system::now(), Actor::House, None, vec![HouseEvent::Founded]);
    append(tx, &signer, Tip::START, &entry).await?;
    Ok(signer)
}
