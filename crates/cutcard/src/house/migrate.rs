//! `cutcard migrate`.

use clap::Args;
use cutcard_house::{CopyError, Database};

use super::database::DatabaseParser;
use super::{DatabaseFlag, block_on};
use crate::failure::Failure;
use crate::output;

/// Move an SQLite house to an empty PostgreSQL database
///
/// Stop the server first. The house arrives whole or not at all, and the file is left as it is.
#[derive(Args)]
#[command(
    after_help = "Example:\n  cutcard migrate --db house.db --to postgres://cutcard@localhost/cutcard"
)]
pub(crate) struct Migrate {
    #[command(flatten)]
    database: DatabaseFlag,
    /// The PostgreSQL database; its password may be given as PGPASSWORD
    #[arg(long, value_name = "URL", value_parser = DatabaseParser)]
    to: Database,
    /// Print the number of rows copied to each table, as JSON
    #[arg(long)]
    json: bool,
}

impl Migrate {
    pub(crate) fn run(self) -> Result<(), Failure> {
        let (from, to) = (self.database.database()?, &self.to);
        let copied = block_on(from.copy_to(to))?.map_err(|error| match error {
            CopyError::From(error) => self.database.refused(error),
            CopyError::To(error) => Failure::Fault(format!("cannot copy to {to}: {error}")),
            CopyError::NotEmpty => Failure::input_at(to, error),
            _ => Failure::input(error),
        })?;
        if self.json {
            return output::json(&copied);
        }
        let rows: u64 = copied.rows.values().sum();
        output::line(format_args!("Copied {rows} rows from {from} to {to}."))?;
        output::line(
            "Check it with `cutcard audit`, and serve it from now on in place of the file.",
        )
    }
}
