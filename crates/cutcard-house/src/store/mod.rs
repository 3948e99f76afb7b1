//! What a running house stores and reads back: its chains, its tables and its leases.

mod cache;
mod commit;
mod house_chain;
mod leases;
mod rooms;
mod tables;
mod unindexed;
mod writes;

use std::fs::File;
use std::sync::Arc;
use std::time::Instant;

use cutcard_table::record::Signer;
use cutcard_table::{Error, ErrorKind, Hash, OwnLimits, PlayerId};
use parking_lot::Mutex;
use tokio::sync::mpsc;

use crate::caller::AuthenticatedPlayer;
use crate::config::HouseConfig;
use crate::database::{Database, OpenError, Pool, Pools, migrations, sqlite, with_timeout};
use cache::ReadCache;
use commit::Queued;
pub(crate) use house_chain::{HouseTransaction, Scope, order_row};
pub use leases::Node;
pub(crate) use leases::NodeId;
pub(crate) use rooms::{ROOM_COLUMNS, RoomRow, StoredRoom};
pub(crate) use tables::{Loaded, next_table};
pub(crate) use unindexed::UnindexedCommands;
pub(crate) use writes::Write;

/// An open database, with the key that signs what is written to it.
#[derive(Clone)]
pub(crate) struct Store {
    pub(crate) readers: Pool,
    pub(crate) signer: Arc<Signer>,
    /// Players by the hashes of their tokens.
    pub(crate) cached_players: Arc<ReadCache<Hash, AuthenticatedPlayer>>,
    pub(crate) cached_limits: Arc<ReadCache<PlayerId, OwnLimits>>,
    writer: Pool,
    house_writer: Pool,
    leases: Pool,
    queue: mpsc::Sender<Queued>,
    /// When the latest commit failed, if it did.
    failed_at: Arc<Mutex<Option<Instant>>>,
    _lock: Option<Arc<File>>,
}

impl Store {
    /// Opens the database for a server, making or upgrading it as needed.
    pub(crate) async fn serve(
        config: &HouseConfig,
        node: Option<NodeId>,
    ) -> Result<Store, OpenError> {
        let (database, key) = (&config.database, config.signing_key);
        database.create()?;
        let pools = database.connect(node.map(|node| node.0)).await?;
        // A look comes first, as merely opening another program's SQLite file to write changes it.
        if let Database::Sqlite(_) = database {
            migrations::version(&mut pools.readers.snapshot().await?).await?;
        }
        let lock = database.occupy()?;
        database.make_private()?;
        let mut tx = pools.house_writer.begin().await?;
        migrations::migrate(&mut tx).await?;
        if config.seed.is_some() && tables::has_unseeded(&mut tx).await? {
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
        Store::new(pools, signer, lock, config)
    }

    /// Opens a house's database to write to it, whether or not a server is running on it.
    pub(crate) async fn visit(config: &HouseConfig) -> Result<Store, OpenError> {
        let (pools, key) = (config.database.visit().await?, config.signing_key);
        let mut tx = pools.readers.snapshot().await?;
        let signer = house_chain::signer(&mut tx, key).await?.ok_or(OpenError::NotAHouse)?;
        Store::new(pools, signer, None, config)
    }

    fn new(
        pools: Pools,
        signer: Signer,
        lock: Option<File>,
        config: &HouseConfig,
    ) -> Result<Store, OpenError> {
        let queue = commit::start(pools.writer.clone(), config.largest_group)?;
        Ok(Store {
            signer: Arc::new(signer),
            cached_players: Arc::new(ReadCache::of(&pools.readers)),
            cached_limits: Arc::new(ReadCache::of(&pools.readers)),
            readers: pools.readers,
            writer: pools.writer,
            house_writer: pools.house_writer,
            leases: pools.leases,
            queue,
            failed_at: Arc::default(),
            _lock: lock.map(Arc::new),
        })
    }

    /// Whether the database answers, and can be written to.
    pub(crate) async fn ping(&self) -> Result<(), Error> {
        with_timeout(self.readers.one("SELECT 1 FROM house", &[])).await?;
        let fault = match &self.writer {
            Pool::Sqlite(writer) if writer.is_out_of_room() => "the database's disk is full",
            _ if self.has_just_failed() => "the latest write to the database failed",
            _ => return Ok(()),
        };
        Err(Error::new(ErrorKind::Unavailable, "unavailable", fault))
    }

    /// Waits for writes in progress, and takes no more.
    pub(crate) async fn close(&self) {
        for pool in [&self.readers, &self.leases, &self.house_writer, &self.writer] {
            pool.close().await;
        }
    }
}
