//! `cutcard serve`.

use std::net::{Ipv4Addr, SocketAddr};

use clap::Args;
use cutcard_house::House;

use super::operating::{Guards, Logs, Nodes};
use super::sharing::Sharing;
use super::signals::stop_signal;
use super::{DatabaseFlag, block_on, pit_link};
use crate::failure::Failure;
use crate::output;
use crate::rules::RulesFlags;

/// Serve the tables, and open them in your browser
#[derive(Args)]
#[command(
    after_help = "Example:\n  cutcard serve --share    # friends on your network join with one scan"
)]
pub(crate) struct Serve {
    #[command(flatten)]
    sharing: Sharing,
    #[command(flatten)]
    database: DatabaseFlag,
    /// Make every table repeatable, and mark it predictable
    #[arg(long, env = "CUTCARD_SEED", hide_env_values = true, value_name = "N")]
    seed: Option<u64>,
    /// Do not open a browser
    #[arg(long, env = "CUTCARD_NO_OPEN", value_parser = clap::builder::FalseyValueParser::new())]
    no_open: bool,
    #[command(flatten)]
    rules: RulesFlags,
    #[command(flatten)]
    guards: Guards,
    #[command(flatten)]
    nodes: Nodes,
    #[command(flatten)]
    logs: Logs,
}

impl Serve {
    pub(crate) fn run(self) -> Result<(), Failure> {
        self.logs.start();
        block_on(self.serve())?
    }

    async fn serve(self) -> Result<(), Failure> {
        let rules = self.rules.if_given()?;
        let stop = Box::pin(stop_signal().map_err(Failure::fault)?);
        let database = self.database.clone().apart_for(self.seed)?;
        let mut config = database.config()?;
        config.seed = self.seed;
        let place = config.database.to_string();
        let public = self.guards.public_site();
        let listener = self.sharing.listen(public.as_ref()).await?;
        let bound = listener.local_addr()?;
        self.nodes.apply(&mut config, bound);
        let house = House::open(config).await.map_err(|error| database.refused(error))?;
        // A house that cannot write just now still serves what it has.
        let opened = match rules {
            Some(rules) => house.table_with(&rules).await.map(drop),
            None => house.open_default_tables().await,
        };
        if let Err(error) = opened {
            tracing::warn!(%error, "cannot open the first tables");
        }
        let url = Serve::url(bound);
        let pit = house.first_pit_code().await.ok().flatten().map(|code| pit_link(&url, &code));
        // Nobody need be reading these for the tables to run.
        let _ = self
            .announce(&url, &place, pit)
            .and_then(|()| self.sharing.invite(bound, public.as_ref()));
        if !self.no_open && open::that_detached(&url).is_err() {
            output::note("No browser would open; go to that address yourself.");
        }
        let served =
            cutcard_server::serve(house.clone(), listener, self.guards.options(), stop).await;
        house.close().await;
        served.map_err(Failure::fault)
    }

    fn url(mut bound: SocketAddr) -> String {
        if bound.ip().is_unspecified() {
            bound.set_ip(Ipv4Addr::LOCALHOST.into());
        }
        format!("http://{bound}")
    }

    fn announce(&self, url: &str, place: &str, pit: Option<String>) -> Result<(), Failure> {
        output::line(format_args!("cutcard is open at {url}"))?;
        output::line(format_args!("Its records are in {place}"))?;
        if self.seed.is_some() {
            output::line("The shuffles follow from --seed, so every table is marked predictable.")?;
        }
        match pit {
            // Friends are about to point their cameras at this screen.
            Some(_) if self.sharing.share => {
                let command = format!("cutcard pit-link --url {url} --db \"{place}\"");
                output::line(format_args!("To be the pit boss, run: {command}"))
            }
            Some(link) => {
                output::line(format_args!("To be the pit boss, open this link once: {link}"))
            }
            None => Ok(()),
        }
    }
}
