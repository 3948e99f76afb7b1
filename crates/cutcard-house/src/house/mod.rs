//! The house: its players, its tables and its pit boss.

mod bots;
mod cluster;
mod export;
mod floor;
mod limits;
mod passwords;
mod pit;
mod players;
mod practice;
mod replay;
mod rooms;
mod sharing;

use std::sync::Arc;

use cutcard_table::fairness::Entropy;
use cutcard_table::{Error, Hash, sha256};

use crate::books::Books;
use crate::config::HouseConfig;
use crate::database::{Database, OpenError};
use crate::store::{NodeId, Store};
use crate::system;
use cluster::Cluster;
use floor::Floor;
pub use passwords::Credentials;
pub use practice::Opener;

/// A running house. Clones are the same house.
///
/// ```
/// use cutcard_core::{Money, Preset, Seat};
/// use cutcard_table::{PlayerCommand, PlayerOrder, Settings};
/// use cutcard_house::{AuthenticatedPlayer, Database, House, HouseConfig};
///
/// # tokio::runtime::Runtime::new()?.block_on(async {
/// # let folder = tempfile::tempdir()?;
/// let house = House::open(HouseConfig::new(Database::Sqlite(folder.path().join("house.db")))).await?;
/// let table = house.open_table(&Settings::of_preset(Preset::Downtown)).await?;
/// let guest = AuthenticatedPlayer::from(house.join("Guest").await?);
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
    pub async fn open(config: HouseConfig) -> Result<House, OpenError> {
        let is_shared = matches!(config.database, Database::Postgres(_));
        let node = is_shared.then_some(NodeId::of(system::random()?));
        let mut house = House::with(Store::serve(&config, node).await?, &config);
        match node {
            Some(node) => {
                house.cluster = Some(Arc::new(Cluster::join(&house.store, node, &config).await?))
            }
            None if config.seed.is_none() => house.store.mark_restart().await?,
            None => {}
        }
        house.resume_tables().await?;
        Ok(house)
    }

    fn with(store: Store, config: &HouseConfig) -> House {
        House {
            store,
            floor: Arc::default(),
            practice: Arc::default(),
            cluster: None,
            entropy: config.seed.map_or(system::ENTROPY, Entropy::Seeded),
            pit_token: config.pit_token.as_deref().map(token_hash),
        }
    }

    /// The key by which anyone can check the house's signatures.
    pub fn public_key(&self) -> Hash {
        self.store.signer.public_key().bytes()
    }

    /// This house's books.
    pub fn books(&self) -> Books {
        Books { readers: self.store.readers.clone() }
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
