//! Where the server listens, and how friends are told to reach it.

use std::io::{self, Write};
use std::net::{IpAddr, Ipv4Addr, SocketAddr};

use anstyle::Ansi256Color;
use clap::Args;
use clap::builder::FalseyValueParser;
use cutcard_server::{Origin, home_addresses, qr_code};
use tokio::net::TcpListener;

use crate::failure::Failure;
use crate::output;

const PRIVATE: &str = "127.0.0.1:2121";
const SHARED: &str = "0.0.0.0:2121";

const NO_NETWORK: &str = "this machine is on no home network; join a Wi-Fi or wired network, or \
                          give the address that friends can reach with --listen ADDRESS:2121";

/// Themes change the first sixteen colours, and leave these two alone.
const BLACK: Ansi256Color = Ansi256Color(16);
const WHITE: Ansi256Color = Ansi256Color(231);

#[derive(Args)]
#[command(about = None, long_about = None)]
pub(super) struct Sharing {
    /// Let in friends on your home network, and show the address and its QR code
    #[arg(long, env = "CUTCARD_SHARE", value_parser = FalseyValueParser::new())]
    pub(super) share: bool,
    /// The address and port to listen on; port 0 takes any that is free [default: 127.0.0.1:2121, or 0.0.0.0:2121 with --share]
    #[arg(long, env = "CUTCARD_LISTEN", value_name = "ADDRESS")]
    listen: Option<String>,
}

impl Sharing {
    /// Opens the port, unless `--share` would then let no friend in.
    pub(super) async fn listen(&self, public: Option<&Origin>) -> Result<TcpListener, Failure> {
        let address = match &self.listen {
            Some(address) => address,
            None if !self.share => PRIVATE,
            None if !home_addresses(Ipv4Addr::UNSPECIFIED.into()).is_empty() => SHARED,
            // Any other network may be the whole internet, which was not asked for.
            None if public.is_some() => PRIVATE,
            None => return Err(Failure::fault(format_args!("cannot share: {NO_NETWORK}"))),
        };
        let listener = TcpListener::bind(address).await.map_err(|error| match error.kind() {
            io::ErrorKind::AddrInUse => {
                Failure::Fault(format!("{address} is in use; choose another with --listen"))
            }
            io::ErrorKind::InvalidInput => {
                Failure::input_at("--listen", "write an address and a port, such as 127.0.0.1:2121")
            }
            _ => Failure::Fault(format!("cannot listen on {address}: {error}")),
        })?;
        let bound = listener.local_addr()?;
        if self.share && public.is_none() && bound.ip().to_canonical().is_loopback() {
            let port = bound.port();
            let why = format!("friends cannot reach {address}; use --listen 0.0.0.0:{port}");
            return Err(Failure::input_at("--share", why));
        }
        Ok(listener)
    }

    /// Prints each way in for friends, and with `--share` the first one's QR code.
    pub(super) fn invite(&self, bound: SocketAddr, public: Option<&Origin>) -> Result<(), Failure> {
        let url = |address: IpAddr| format!("http://{}", SocketAddr::new(address, bound.port()));
        let home = Vec::from_iter(home_addresses(bound.ip()).into_iter().map(url));
        let link = public.map(Origin::as_str).or(home.first().map(String::as_str));
        if let Some(code) = link.filter(|_| self.share).and_then(qr_code) {
            writeln!(anstream::stdout(), "\n{}", drawn(&code))?;
        }
        if let Some(public) = public {
            output::line(format_args!("Friends can join at {public}"))?;
        }
        match home.split_first() {
            Some((best, others)) => {
                output::line(format_args!("Friends on your network can join at {best}"))?;
                if !others.is_empty() {
                    output::line(format_args!("If that fails, try {}", others.join(" or ")))?;
                }
            }
            None if self.share && link.is_none() => {
                output::note(format_args!("Nobody can join yet: {NO_NETWORK}"));
            }
            None => {}
        }
        Ok(())
    }
}

/// Two rows to a line. The ink is the light modules, so that without its colours the code is still
/// right on a dark terminal.
fn drawn(code: &[Vec<bool>]) -> String {
    let (ink, solid) = (WHITE.on(BLACK), WHITE.on(WHITE));
    let mut text = String::new();
    for rows in code.chunks(2) {
        for (column, &top) in rows[0].iter().enumerate() {
            let (style, block) = match (top, rows.get(1).is_some_and(|row| row[column])) {
                // A font's blocks may leave gaps between lines, which the background fills.
                (false, false) => (solid, '█'),
                (false, true) => (ink, '▀'),
                (true, false) => (ink, '▄'),
                (true, true) => (ink, ' '),
            };
            text += &format!("{style}{block}{style:#}");
        }
        text.push('\n');
    }
    text
}
