//! `cutcard backup`.

use std::path::PathBuf;

use clap::Args;
use cutcard_house::BackupError;
use serde_json::json;

use crate::failure::Failure;
use crate::house::{DatabaseFlag, block_on};
use crate::output;

/// Copy a house into a new SQLite file, while its server runs
///
/// The file is a whole house: serve it with --db to restore it, or move it to PostgreSQL with
/// `cutcard migrate`. It holds the seeds of shoes in play, so keep it as private as the database.
#[derive(Args)]
#[command(after_help = "Example:\n  cutcard backup --db house.db monday.db")]
pub(crate) struct Backup {
    #[command(flatten)]
    database: DatabaseFlag,
    /// The file to make
    file: PathBuf,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Backup {
    pub(crate) fn run(self) -> Result<(), Failure> {
        let (database, file) = (self.database.database()?, self.file.display());
        block_on(database.back_up(&self.file))?.map_err(|error| match error {
            BackupError::From(error) => self.database.refused(error),
            BackupError::Exists => Failure::input_at(&file, error),
            _ => Failure::Fault(format!("cannot write {file}: {error}")),
        })?;
        if self.json {
            let bytes = self.file.metadata().map_err(Failure::fault)?.len();
            return output::json(&json!({"file": file.to_string(), "bytes": bytes}));
        }
        output::line(format_args!("Backed up {database} to {file}."))
    }
}
