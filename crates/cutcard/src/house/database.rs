//! The `--db` flag that the house's commands share.

use std::ffi::OsStr;
use std::io::ErrorKind;
use std::path::PathBuf;

use clap::builder::{StringValueParser, TypedValueParser};
use clap::{Arg, Args, Command};
use cutcard_house::{Database, HouseConfig, OpenError};

use crate::failure::Failure;

#[derive(Args, Clone, Default)]
#[command(about = None, long_about = None)]
pub(crate) struct DatabaseFlag {
    /// An SQLite file or a postgres:// address [default: cutcard/house.db in your data folder]
    #[arg(long, env = "CUTCARD_DB", hide_env_values = true, value_name = "PATH|URL", value_parser = DatabaseParser)]
    db: Option<Database>,
}

/// Reads a database's place. Left to itself, clap would repeat a wrong one, password and all.
#[derive(Clone)]
pub(crate) struct DatabaseParser;

impl TypedValueParser for DatabaseParser {
    type Value = Database;

    fn parse_ref(
        &self,
        command: &Command,
        flag: Option<&Arg>,
        value: &OsStr,
    ) -> Result<Database, clap::Error> {
        StringValueParser::new().parse_ref(command, flag, value)?.parse().map_err(|fault| {
            let flag = flag.and_then(Arg::get_long).unwrap_or("db");
            clap::Error::raw(clap::error::ErrorKind::InvalidValue, format!("--{flag}: {fault}\n"))
        })
    }
}

/// A secret, which comes from the environment alone: any user of a machine can read another's flags.
pub(super) fn secret(name: &str) -> Option<String> {
    std::env::var(name).ok().map(|text| text.trim().to_owned()).filter(|text| !text.is_empty())
}

impl DatabaseFlag {
    pub(crate) fn database(&self) -> Result<Database, Failure> {
        self.db.clone().map_or_else(|| data_file("house.db").map(Database::Sqlite), Ok)
    }

    /// Gives a seeded house a file of its own, so that known cards win nothing in the real one.
    pub(super) fn apart_for(self, seed: Option<u64>) -> Result<DatabaseFlag, Failure> {
        match (&self.db, seed) {
            (None, Some(seed)) => Ok(DatabaseFlag {
                db: Some(Database::Sqlite(data_file(&format!("seed-{seed}.db"))?)),
            }),
            _ => Ok(self),
        }
    }

    /// The database with the house's secrets.
    pub(crate) fn config(&self) -> Result<HouseConfig, Failure> {
        let mut config = HouseConfig::new(self.database()?);
        config.pit_token = secret("CUTCARD_PIT_TOKEN");
        let key = secret("CUTCARD_SIGNING_KEY").map(|key| key.parse()).transpose();
        config.signing_key =
            key.map_err(|fault| Failure::input_at("CUTCARD_SIGNING_KEY", fault))?;
        Ok(config)
    }

    /// Says which database could not be opened, and why.
    pub(crate) fn refused(&self, error: OpenError) -> Failure {
        let place = self.database().map(|database| database.to_string()).unwrap_or_default();
        let message = format!("cannot open {place}: {error}");
        match error {
            OpenError::NotAHouse | OpenError::Unseeded => Failure::Input(message),
            OpenError::File(cause) if cause.kind() == ErrorKind::NotFound => {
                Failure::Input(message)
            }
            _ => Failure::Fault(message),
        }
    }
}

/// Where cutcard keeps a file for this user.
pub(crate) fn data_file(name: &str) -> Result<PathBuf, Failure> {
    let folder = dirs::data_local_dir()
        .ok_or_else(|| Failure::input("this user has no data folder; name a file instead"))?;
    Ok(folder.join("cutcard").join(name))
}

/// Runs the house's asynchronous work to its end.
pub(crate) fn block_on<T>(work: impl Future<Output = T>) -> Result<T, Failure> {
    Ok(tokio::runtime::Runtime::new().map_err(Failure::fault)?.block_on(work))
}
