//! The house: its players, its tables and its pit boss.

mod bots;
mod cluster;
mod floor;
mod passwords;
mod pit;
mod players;
mod practice;
mod replay;
mod sharing;

use std::num::NonZeroUsize;
use std::sync::Arc;
use std::time::Duration;

use crate::bytes::{Hash, Hex, sha256};
use crate::error::Error;
use crate::fairness::Entropy;
use crate::store::{Database, LARGEST_GROUP, NodeId, OpenError, Store};
use cluster::Cluster;
use floor::Floor;
pub use passwords::Credentials;
pub use players::{Caller, Player, Profile, Session};
pub use practice::Opener;

/// How to open a [`House`].
#[derive(Clone)]
#[non_exhaustive]
pub struct Setup {
    /// Where the records are kept.
    pub database: Database,
    /// Makes every table repeatable, and marks it predictable.
    pub seed: Option<u64>,
    /// A token that is always the pit boss's.
    pub pit_token: Option<String>,
    /// The house's signing key, to keep it out of the database. A house founded with one needs it
    /// from then on.
    pub signing_key: Option<Hash>,
    /// On PostgreSQL, the host and port at which other nodes reach this one. `0.0.0.0` stands for
    /// the address from which it reaches the database.
    pub address: String,
    /// On PostgreSQL, how long a node may be silent before the others take its tables.
    pub lease: Duration,
    /// The most steps of tables that share a commit.
    pub largest_group: NonZeroUsize,
}

impl Setup {
    /// A house in this database, with no seed and no fixed token.
    pub fn new(database: Database) -> Setup {
        Setup {
            database,
            seed: None,
            pit_token: None,
            signing_key: None,
            address: String::new(),
            lease: Duration::from_secs(5),
            largest_group: LARGEST_GROUP,
        }
    }
}

/// A running house. Clones are the same house.
///
/// ```
/// use cutcard_core::{Money, Preset, Seat};
/// use cutcard_house::table::{PlayerCommand, PlayerOrder, Settings};
/// use cutcard_house::{Database, House, Setup};
///
/// # tokio::runtime::Runtime::new()?.block_on(async {
/// # let folder = tempfile::tempdir()?;
/// let house = House::open(Setup::new(Database::Sqlite(folder.path().join("house.db")))).await?;
/// let table = house.open_table(&Settings::of_preset(Preset::Downtown)).await?;
/// let guest = house.join("Guest").await?.player();
///
/// let order = PlayerOrder::Sit { seat: Seat::FIRST, buy_in: Money::units(200) };
/// table.command(&guest, PlayerCommand { id: "first".into(), order }).await?;
/// assert_eq!(house.profile(guest.id).await?.balance, Money::units(800));
/// # house.close().await;
/// # Ok::<(), Box<dyn std::error::Error>>(()) })?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct House {
    pub(crate) store: Store,
    floor: Arc<Floor>,
    practice: Arc<practice::Openings>,
    cluster: Option<Arc<Cluster>>,
    entropy: Entropy,
    pit_token: Option<Hash>,
}

impl House {
    /// Opens the house, founding it in an empty database, and resumes every table where it stood.
    ///
    /// A copy of a database cannot be told from the original. So if no other node is running, each
    /// unseeded table finishes its round and then retires its live and its promised shoe.
    pub async fn open(setup: Setup) -> Result<House, OpenError> {
        let is_shared = matches!(setup.database, Database::Postgres(_));
        let node = is_shared.then_some(NodeId::of(Hex::random()?));
        let mut house = House::with(Store::serve(&setup, node).await?, &setup);
        match node {
            Some(node) => {
                house.cluster = Some(Arc::new(Cluster::join(&house.store, node, &setup).await?))
            }
            None if setup.seed.is_none() => house.store.mark_restart().await?,
            None => {}
        }
        house.resume_tables().await?;
        Ok(house)
    }

    fn with(store: Store, setup: &Setup) -> House {
        let pit_token = setup.pit_token.as_ref().map(|token| token_hash(token));
        House {
            store,
            floor: Arc::default(),
            practice: Arc::default(),
            cluster: None,
            entropy: setup.seed.map_or(Entropy::System, Entropy::Seeded),
            pit_token,
        }
    }

    /// The key by which anyone can check the house's signatures.
    pub fn public_key(&self) -> Hash {
        self.store.signer.public_key().bytes()
    }

    /// Whether the database takes writes, and this node holds its lease and an address of its own.
    pub async fn ping(&self) -> Result<(), Error> {
        if let Some(cluster) = &self.cluster {
            cluster.await_lease().await?;
            cluster.require_own_address()?;
        }
        self.store.ping().await
    }

    /// Stops the tables where they stand, leaves them to any other nodes, and closes the database.
    /// No round is lost by it.
    pub async fn close(&self) {
        self.floor.stop().await;
        if let Some(cluster) = &self.cluster {
            cluster.lapse();
            // Failing this, the lease runs out by itself.
            let _ = tokio::time::timeout(cluster.beat(), self.store.resign(cluster.me.id)).await;
        }
        self.store.close().await;
    }
}

/// Tokens are long and random, so a fast hash keeps them safe in the database.
fn token_hash(token: &str) -> Hash {
    sha256(&[token.as_bytes()])
}
