//! The commands that run a house.

mod database;
mod migrate;
mod operating;
mod serve;
mod signals;

use clap::{Args, Subcommand};
use cutcard_house::House;

use crate::failure::Failure;
use crate::output;
pub(crate) use database::{DatabaseFlag, block_on, data_file};
pub(crate) use serve::Serve;

#[derive(Subcommand)]
pub(crate) enum Command {
    Serve(Box<Serve>),
    PitLink(PitLink),
    Migrate(migrate::Migrate),
    /// Print the OpenAPI document of the server's routes
    #[command(after_help = "Example:\n  cutcard openapi > openapi.json")]
    Openapi,
}

impl Command {
    pub(crate) fn run(self) -> Result<(), Failure> {
        match self {
            Command::Serve(serve) => serve.run(),
            Command::PitLink(link) => link.run(),
            Command::Migrate(migrate) => migrate.run(),
            Command::Openapi => output::json(&cutcard_server::openapi()),
        }
    }
}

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
    fn run(self) -> Result<(), Failure> {
        let code = block_on(House::recover_pit(self.database.config()?, self.revoke))?;
        output::line(pit_link(&self.url, &code.map_err(|error| self.database.refused(error))?))
    }
}

/// The code follows the `#`, so that it reaches no log.
fn pit_link(url: &str, code: &str) -> String {
    format!("{}/pit#code={code}", url.trim_end_matches('/'))
}
