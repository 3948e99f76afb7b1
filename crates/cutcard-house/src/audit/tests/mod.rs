//! The auditor as the judge of a simulated house, and the auditor itself on trial.

mod calendar;
mod crowd;
mod races;
mod simulation;
mod tampering;

use cutcard_table::verify::{AuditReport, Evidence};
use tempfile::TempDir;

use crate::House;
use crate::audit::audit;
use crate::config::HouseConfig;
use crate::database::Database;

/// A house's database, which is cleared away afterwards.
struct TestDatabase {
    database: Database,
    _folder: TempDir,
}

impl TestDatabase {
    fn new() -> TestDatabase {
        let folder = tempfile::tempdir().unwrap();
        TestDatabase { database: Database::Sqlite(folder.path().join("house.db")), _folder: folder }
    }

    async fn open(&self, seed: u64) -> House {
        House::open(HouseConfig { seed: Some(seed), ..HouseConfig::new(self.database.clone()) })
            .await
            .unwrap()
    }

    async fn audit(&self) -> AuditReport {
        audit(&self.database, Evidence::default()).await.unwrap()
    }
}
