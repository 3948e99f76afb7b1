//! The flags of `cutcard serve` for those who run it for others.

use std::io::{self, IsTerminal};
use std::net::SocketAddr;
use std::num::{NonZeroU32, NonZeroUsize};
use std::time::Duration;

use clap::builder::FalseyValueParser;
use clap::{Args, ValueEnum, value_parser};
use cutcard_house::HouseConfig;
use cutcard_server::{Options, Origin};
use tracing::Level;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

#[derive(Args)]
#[command(next_help_heading = "Proxies and limits", about = None, long_about = None)]
pub(super) struct Guards {
    /// An address by which browsers reach the server, such as https://cards.example; may be repeated
    #[arg(long, env = "CUTCARD_PUBLIC_URL", value_delimiter = ',', value_name = "URL")]
    public_url: Vec<String>,
    /// Another site that may call the API and frame the pages, such as https://games.example; may be repeated
    #[arg(long, env = "CUTCARD_ALLOW_ORIGIN", value_delimiter = ',', value_name = "ORIGIN")]
    allow_origin: Vec<Origin>,
    /// Take each client's address from the X-Forwarded-For header of a proxy
    #[arg(long, env = "CUTCARD_BEHIND_PROXY", value_parser = FalseyValueParser::new())]
    behind_proxy: bool,
    /// How many guests one address may bring in each minute
    #[arg(long, env = "CUTCARD_GUESTS_PER_MINUTE", default_value_t = Options::default().guests_per_minute, value_name = "N")]
    guests_per_minute: NonZeroU32,
    /// How many commands and other calls one player may make each second
    #[arg(long, env = "CUTCARD_COMMANDS_PER_SECOND", default_value_t = Options::default().commands_per_second, value_name = "N")]
    commands_per_second: NonZeroU32,
    /// The most connections, WebSockets included
    #[arg(long, env = "CUTCARD_MAX_CONNECTIONS", default_value_t = Options::default().max_connections, value_name = "N")]
    max_connections: NonZeroU32,
    /// The most requests and commands in progress
    #[arg(long, env = "CUTCARD_MAX_REQUESTS", default_value_t = Options::default().max_requests, value_name = "N")]
    max_requests: NonZeroU32,
    /// The most WebSockets from one address other than this machine's
    #[arg(long, env = "CUTCARD_SOCKETS_PER_ADDRESS", default_value_t = Options::default().sockets_per_address, value_name = "N")]
    sockets_per_address: NonZeroU32,
}

impl Guards {
    /// The public address to give to friends.
    pub(super) fn public_site(&self) -> Option<Origin> {
        Origin::of_url(self.public_url.first()?)
    }

    pub(super) fn options(&self) -> Options {
        Options {
            public_urls: self.public_url.clone(),
            allowed_origins: self.allow_origin.clone(),
            behind_proxy: self.behind_proxy,
            guests_per_minute: self.guests_per_minute,
            commands_per_second: self.commands_per_second,
            max_connections: self.max_connections,
            max_requests: self.max_requests,
            sockets_per_address: self.sockets_per_address,
            metrics_token: super::database::secret("CUTCARD_METRICS_TOKEN"),
        }
    }
}

#[derive(Args)]
#[command(next_help_heading = "Storage and several nodes", about = None, long_about = None)]
pub(super) struct Nodes {
    /// Where other nodes on the same PostgreSQL reach this one [default: where it listens]
    #[arg(long, env = "CUTCARD_ADVERTISE", value_parser = host_and_port, value_name = "HOST:PORT")]
    advertise: Option<String>,
    /// How long a node may be silent before the others take its tables [default: 5]
    #[arg(long, env = "CUTCARD_LEASE_SECONDS", value_parser = value_parser!(u64).range(1..=300), value_name = "N")]
    lease_seconds: Option<u64>,
    /// The most commands that share a commit [default: 512]
    #[arg(long, env = "CUTCARD_COMMIT_GROUP", value_name = "N")]
    commit_group: Option<NonZeroUsize>,
}

impl Nodes {
    pub(super) fn apply(&self, config: &mut HouseConfig, listening: SocketAddr) {
        config.address = self.advertise.clone().unwrap_or_else(|| listening.to_string());
        config.lease = self.lease_seconds.map_or(config.lease, Duration::from_secs);
        config.largest_group = self.commit_group.unwrap_or(config.largest_group);
    }
}

fn host_and_port(text: &str) -> Result<String, &'static str> {
    let is_host = |host: &str| {
        let is_plain = |mark: char| mark.is_ascii_alphanumeric() || "-._".contains(mark);
        !host.is_empty() && host.chars().all(is_plain)
    };
    let is_named = text
        .rsplit_once(':')
        .is_some_and(|(host, port)| is_host(host) && port.parse::<u16>().is_ok());
    if is_named || text.parse::<SocketAddr>().is_ok() {
        Ok(text.to_owned())
    } else {
        Err("write a host and a port, such as 10.0.0.5:2121")
    }
}

#[derive(Args)]
#[command(next_help_heading = "Logs", about = None, long_about = None)]
pub(super) struct Logs {
    /// How the log on stderr is written
    #[arg(long, env = "CUTCARD_LOG_FORMAT", value_enum, default_value_t = Format::Text, value_name = "FORMAT")]
    log_format: Format,
    /// The least that is logged: error, warn, info, or debug for a line on every request
    #[arg(long, env = "CUTCARD_LOG_LEVEL", default_value = "info", value_name = "LEVEL")]
    log_level: Level,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Text,
    Json,
}

impl Logs {
    pub(super) fn start(&self) {
        // In their detail, the libraries would log whole messages, tokens and all.
        let wanted = Targets::new()
            .with_default(self.log_level.min(Level::WARN))
            .with_target("cutcard", self.log_level);
        let lines =
            tracing_subscriber::fmt::layer().with_writer(io::stderr).log_internal_errors(false);
        let lines = match self.log_format {
            Format::Text => lines.with_ansi(io::stderr().is_terminal()).boxed(),
            Format::Json => lines.json().flatten_event(true).boxed(),
        };
        tracing_subscriber::registry().with(lines).with(wanted).init();
    }
}
