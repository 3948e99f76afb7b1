//! Storage, in SQLite or PostgreSQL behind the same code.

mod accounts;
mod backup;
mod commit;
mod connect;
mod copy;
mod house_chain;
mod leases;
mod migrations;
mod postgres;
mod recent;
mod row;
mod sql;
mod sqlite;
mod tables;
mod writes;

use std::fs::File;
use std::num::NonZeroUsize;
use std::sync::Arc;

use tokio::sync::mpsc;

use crate::books::OwnLimits;
use crate::bytes::Hash;
use crate::error::{Error, ErrorKind};
use crate::house::{Player, Setup};
use crate::ids::PlayerId;
use crate::record::Signer;
pub(crate) use accounts::holdings;
pub use backup::BackupError;
pub(crate) use commit::LARGEST_GROUP;
use commit::Queued;
pub use connect::{Database, NotADatabase, OpenError};
pub use copy::{Copied, CopyError};
pub(crate) use house_chain::HouseTransaction;
pub use leases::Node;
pub(crate) use leases::NodeId;
pub(crate) use migrations::version as schema_version;
use recent::Recent;
pub(crate) use row::{Param, Row, params, to_json};
pub(crate) use sql::{Pool, SqlError, Transaction, patiently};
pub(crate) use tables::{ENTRIES_AFTER, Loaded};
pub(crate) use writes::Write;

/// An open database, with the key that signs what is written to it.
#[derive(Clone)]
pub(crate) struct Store {
    pub(crate) readers: Pool,
    pub(crate) signer: Arc<Signer>,
    /// Players by the hashes of their tokens.
    pub(crate) recent_players: Arc<Recent<Hash, Player>>,
    pub(crate) recent_limits: Arc<Recent<PlayerId, OwnLimits>>,
    writer: Pool,
    clerk: Pool,
    leases: Pool,
    queue: mpsc::Sender<Queued>,
    last_failure: commit::LastFailure,
    _lock: Option<Arc<File>>,
}

impl Store {
    /// Opens the database for a server, making or upgrading it as needed.
    pub(crate) async fn serve(setup: &Setup, node: Option<NodeId>) -> Result<Store, OpenError> {
        let (database, key) = (&setup.database, setup.signing_key);
        database.create()?;
        let pools = database.connect(node).await?;
        // A look comes first, as merely opening another program's SQLite file to write changes it.
        if let Database::Sqlite(_) = database {
            migrations::version(&mut pools.readers.snapshot().await?).await?;
        }
        let lock = database.occupy()?;
        database.make_private()?;
        let mut tx = pools.clerk.begin().await?;
        migrations::migrate(&mut tx).await?;
        if setup.seed.is_some() && tables::has_unseeded(&mut tx).await? {
            return Err(OpenError::Unseeded);
        }
        let signer = match house_chain::signer(&mut tx, key).await? {
            Some(signer) => signer,
            None => house_chain::found(&mut tx, key).await?,
        };
        tx.commit().await?;
        if let Pool::Sqlite(writer) = &pools.writer {
            writer.checkpoint().await?;
            tokio::spawn(sqlite::Pool::checkpoint_when_quiet(Arc::downgrade(writer)));
        }
        Store::new(pools, signer, lock, setup.largest_group)
    }

    /// Opens a house's database to write to it, whether or not a server is running on it.
    pub(crate) async fn visit(database: &Database, key: Option<Hash>) -> Result<Store, OpenError> {
        let pools = database.connect(None).await?;
        let mut tx = Store::snapshot_of(&pools.readers).await?;
        let signer = house_chain::signer(&mut tx, key).await?.ok_or(OpenError::NotAHouse)?;
        Store::new(pools, signer, None, LARGEST_GROUP)
    }

    /// Opens a house's database only to read it, which takes no key and no lock.
    pub(crate) async fn read(database: &Database) -> Result<Pool, OpenError> {
        let readers = database.connect(None).await?.readers;
        Store::snapshot_of(&readers).await?;
        Ok(readers)
    }

    async fn snapshot_of(readers: &Pool) -> Result<Transaction, OpenError> {
        let mut tx = readers.snapshot().await?;
        if migrations::version(&mut tx).await? == 0 { Err(OpenError::NotAHouse) } else { Ok(tx) }
    }

    fn new(
        pools: connect::Pools,
        signer: Signer,
        lock: Option<File>,
        largest_group: NonZeroUsize,
    ) -> Result<Store, OpenError> {
        let queue = commit::start(pools.writer.clone(), largest_group)?;
        Ok(Store {
            signer: Arc::new(signer),
            recent_players: Arc::new(Recent::of(&pools.readers)),
            recent_limits: Arc::new(Recent::of(&pools.readers)),
            readers: pools.readers,
            writer: pools.writer,
            clerk: pools.clerk,
            leases: pools.leases,
            queue,
            last_failure: commit::LastFailure::default(),
            _lock: lock.map(Arc::new),
        })
    }

    /// Whether the database answers, and can be written to.
    pub(crate) async fn ping(&self) -> Result<(), Error> {
        patiently(self.readers.one("SELECT 1 FROM house", &[])).await?;
        let fault = match &self.writer {
            Pool::Sqlite(writer) if writer.is_out_of_room() => "the database's disk is full",
            _ if self.last_failure.is_recent() => "the latest write to the database failed",
            _ => return Ok(()),
        };
        Err(Error::new(ErrorKind::Unavailable, "unavailable", fault))
    }

    /// Waits for writes in progress, and takes no more.
    pub(crate) async fn close(&self) {
        for pool in [&self.readers, &self.leases, &self.clerk, &self.writer] {
            pool.close().await;
        }
    }
}
