//! The commands that run a house.

mod database;
pub(crate) mod migrate;
mod operating;
mod serve;
mod sharing;
mod signals;

use clap::Args;
use cutcard_house::House;

use crate::failure::Failure;
use crate::output;
pub(crate) use database::{DatabaseFlag, block_on, data_file};
pub(crate) use serve::Serve;

/// Print a one-time link that signs a browser in as the pit boss
#[derive(Args)]
#[command(after_help = "Example:\n  cutcard pit-link --url https://cards.example")]
pub(crate) struct PitLink {
    #[command(flatten)]
    database: DatabaseFlag,
    /// The address at which the server is reached
    #[arg(long, default_value = "http://127.0.0.1:2121")]
    url: String,
    /// Also sign the pit boss out everywhere
    #[arg(long)]
    revoke: bool,
}

impl PitLink {
    pub(crate) fn run(self) -> Result<(), Failure> {
        let code = block_on(House::recover_pit(self.database.config()?, self.revoke))?;
        output::line(pit_link(&self.url, &code.map_err(|error| self.database.refused(error))?))
    }
}

/// The code follows the `#`, so that it reaches no log.
fn pit_link(url: &str, code: &str) -> String {
    format!("{}/pit#code={code}", url.trim_end_matches('/'))
}
