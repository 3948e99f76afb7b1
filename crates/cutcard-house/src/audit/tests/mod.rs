//! The auditor as the judge of a simulated house, and the auditor itself on trial.

mod calendar;
mod crowd;
mod forgery;
mod races;
mod signatures;
mod simulation;
mod tampering;

use tempfile::TempDir;

use crate::audit::{Evidence, Report, audit};
use crate::{Database, House, Setup};

/// A house's database, which is cleared away afterwards.
struct Premises {
    database: Database,
    _folder: TempDir,
}

impl Premises {
    fn new() -> Premises {
        let folder = tempfile::tempdir().unwrap();
        Premises { database: Database::Sqlite(folder.path().join("house.db")), _folder: folder }
    }

    async fn open(&self, seed: u64) -> House {
        House::open(Setup { seed: Some(seed), ..Setup::new(self.database.clone()) }).await.unwrap()
    }

    async fn audit(&self) -> Report {
        audit(&self.database, Evidence::default()).await.unwrap()
    }
}
