//! A house and its server inside this process, for a game with nothing to start.

use std::net::Ipv4Addr;
use std::path::{Path, PathBuf};
use std::time::Duration;

use cutcard_core::Rules;
use cutcard_house::{Database, House, HouseConfig, OpenError};
use cutcard_server::Options;
use cutcard_table::TableId;
use tempfile::TempDir;
use tokio::net::TcpListener;
use tokio::runtime::{Builder, Runtime};

use crate::failure::Failure;
use crate::house::data_file;

/// Every round is already durable, so closing is only tidiness and is not worth a longer wait.
const CLOSING: Duration = Duration::from_secs(1);

pub(crate) struct OwnHouse {
    pub(crate) origin: String,
    house: House,
    runtime: Option<Runtime>,
    /// The folder of a house that is not kept.
    scratch: Option<TempDir>,
}

impl OwnHouse {
    /// Opens the house in `file` or the usual one. A temporary house stands in for one that
    /// cannot be had, with a note, and for a seeded one that has no file.
    pub(crate) fn open(
        file: Option<PathBuf>,
        seed: Option<u64>,
        notes: &mut Vec<String>,
    ) -> Result<OwnHouse, Failure> {
        let runtime = Builder::new_multi_thread().worker_threads(2).enable_all().build();
        let runtime = runtime.map_err(Failure::fault)?;
        let open = |file: &Path| {
            let mut config = HouseConfig::new(Database::Sqlite(file.to_owned()));
            config.seed = seed;
            runtime.block_on(House::open(config))
        };
        let file = match (file, seed) {
            (None, None) => Some(data_file("terminal.db")?),
            (file, _) => file,
        };
        let kept = file.map(|file| or_note(open(&file), &file, notes)).transpose()?.flatten();
        let (house, scratch) = match kept {
            Some(house) => (house, None),
            None => {
                let folder = tempfile::tempdir().map_err(Failure::fault)?;
                (open(&folder.path().join("house.db")).map_err(Failure::fault)?, Some(folder))
            }
        };
        let origin = runtime.block_on(serve(house.clone()))?;
        Ok(OwnHouse { origin, house, runtime: Some(runtime), scratch })
    }

    /// Whether the house will be there next time.
    pub(crate) fn is_kept(&self) -> bool {
        self.scratch.is_none()
    }

    /// A table with these rules, which is opened if there is none.
    pub(crate) fn table_with(&self, rules: &Rules) -> Result<TableId, Failure> {
        let runtime = self.runtime.as_ref().ok_or_else(|| Failure::fault("the house is closed"))?;
        runtime.block_on(self.house.table_with(rules)).map_err(Failure::fault)
    }
}

impl Drop for OwnHouse {
    fn drop(&mut self) {
        let Some(runtime) = self.runtime.take() else { return };
        let _ = runtime.block_on(async { tokio::time::timeout(CLOSING, self.house.close()).await });
        // Odds that are still being worked out are not waited for.
        runtime.shutdown_background();
    }
}

/// The house, or a note where its file is busy or cannot be written. A wrong file is refused.
fn or_note(
    opened: Result<House, OpenError>,
    file: &Path,
    notes: &mut Vec<String>,
) -> Result<Option<House>, Failure> {
    let file = file.display();
    let cause = match opened {
        Ok(house) => return Ok(Some(house)),
        Err(
            error @ (OpenError::NotAHouse
            | OpenError::TooNew { .. }
            | OpenError::WrongKey
            | OpenError::Unseeded),
        ) => {
            return Err(Failure::Input(format!("cannot open {file}: {error}")));
        }
        Err(OpenError::InUse) => format!("another cutcard is using {file}"),
        Err(error) => format!("cannot open {file}: {error}"),
    };
    notes.push(format!("This game will not be kept: {cause}."));
    Ok(None)
}

/// Serves the house on loopback for as long as the runtime lasts, and says where.
async fn serve(house: House) -> Result<String, Failure> {
    house.open_default_tables().await.map_err(Failure::fault)?;
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).await.map_err(Failure::fault)?;
    let origin = format!("http://{}", listener.local_addr().map_err(Failure::fault)?);
    let never = Box::pin(std::future::pending());
    tokio::spawn(cutcard_server::serve(house, listener, Options::default(), never));
    Ok(origin)
}
