//! Changes to the house itself, each recorded in its own chain.

use cutcard_core::Money;

use super::connect::OpenError;
use super::{Param, Store, Transaction, Write, accounts, params, writes};
use crate::bytes::{Hash, Hex};
use crate::clock::Millis;
use crate::error::Error;
use crate::ids::PlayerId;
use crate::ledger::Transfer;
use crate::record::{Actor, Chain, Entry, HouseEvent, Signer, Tip};

/// A transaction that holds the end of the house's chain, so that only one runs at a time.
pub(crate) struct HouseTransaction<'a> {
    pub(crate) tx: Transaction,
    signer: &'a Signer,
    tip: Tip,
}

impl Store {
    pub(crate) async fn change_house(&self) -> Result<HouseTransaction<'_>, Error> {
        let mut tx = self.clerk.begin().await?;
        let house = tx.one("SELECT seq, hash FROM house FOR UPDATE", &[]).await?;
        let house = house.ok_or_else(|| Error::damaged("the house's own row is missing"))?;
        Ok(HouseTransaction {
            tx,
            signer: &self.signer,
            tip: Tip { seq: house.count(0)?, hash: house.hex(1)? },
        })
    }
}

impl HouseTransaction<'_> {
    /// The number that the next event will have.
    pub(crate) fn next_seq(&self) -> u64 {
        self.tip.seq + 1
    }

    pub(crate) async fn lock_balance(&mut self, player: PlayerId) -> Result<Money, Error> {
        let balance = accounts::lock_balance(&mut self.tx, player).await?;
        balance.ok_or_else(|| Error::not_found(format_args!("there is no player {player}")))
    }

    /// Stores a new table's first step.
    pub(crate) async fn add_table(&mut self, number: i64, first: Write) -> Result<(), Error> {
        let sql = "INSERT INTO tables (id, closed, seq, checkpoint, epoch) VALUES (?, 0, 0, 0, 0)";
        self.tx.run(sql, &params![number]).await?;
        writes::store(&mut self.tx, &[first]).await?.into_iter().collect()
    }

    /// Records the event with the money that it moves, and commits.
    pub(crate) async fn record(mut self, by: Actor, event: HouseEvent) -> Result<(), Error> {
        append(&mut self.tx, self.signer, self.tip, by, event).await?;
        Ok(self.tx.commit().await?)
    }
}

async fn append(
    tx: &mut Transaction,
    signer: &Signer,
    tip: Tip,
    by: Actor,
    event: HouseEvent,
) -> Result<(), Error> {
    let transfer = Transfer::of_house_event(tip.seq + 1, &event);
    let entry = Entry::after(tip.seq, Millis::now(), by, None, vec![event]);
    let sealed = signer.seal(Chain::House, tip, &entry)?;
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
    let secret = given.map_or_else(Hex::random, Ok)?;
    let (signer, stored) =
        (Signer::new(secret), Param::Bytes(given.is_none().then_some(&secret.0)));
    let sql = "INSERT INTO house (public_key, signing_key, seq, hash) VALUES (?, ?, 0, ?)";
    tx.run(sql, &params![&signer.public_key().bytes(), stored, &Tip::START.hash]).await?;
    append(tx, &signer, Tip::START, Actor::House, HouseEvent::Founded).await?;
    Ok(signer)
}
