//! A server's address, as people type it or copy it from a browser.

use std::str::FromStr;

use cutcard_table::{RoomCode, TableId};
use ureq::http::Uri;

const USUAL_PORT: u16 = 2121;

/// A server, or the link to one of its tables or rooms.
#[derive(Debug, Clone, PartialEq)]
pub struct Address {
    /// The scheme, host and port.
    pub origin: String,
    /// The table that a link leads to.
    pub table: Option<TableId>,
    /// The room that a link leads to.
    pub room: Option<RoomCode>,
}

impl FromStr for Address {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Address, &'static str> {
        const ADVICE: &str = "write a host and port, such as 127.0.0.1:2121, or a table's link";
        let text = text.trim().to_lowercase();
        let (scheme, rest) = match text.split_once("://") {
            Some((scheme @ ("http" | "https"), rest)) => (Some(scheme), rest),
            Some(_) => return Err("an address starts with http:// or https://"),
            None => (None, text.as_str()),
        };
        let uri: Uri = format!("http://{rest}").parse().map_err(|_| ADVICE)?;
        let host = uri.host().filter(|host| !host.is_empty()).ok_or(ADVICE)?;
        let written = uri.port_u16().map_or(host.to_owned(), |port| format!("{host}:{port}"));
        if uri.authority().is_none_or(|authority| authority.as_str() != written) {
            return Err(ADVICE);
        }
        let origin = match (scheme, uri.port_u16()) {
            (None, None) => format!("http://{host}:{USUAL_PORT}"),
            _ => format!("{}://{written}", scheme.unwrap_or("http")),
        };
        let after = |folder| uri.path().strip_prefix(folder)?.split('/').next();
        let table = after("/table/").map(str::parse).transpose();
        let room = after("/room/").map(str::parse).transpose();
        Ok(Address {
            origin,
            table: table.map_err(|_| "that is no table's link")?,
            room: room.map_err(|_| "that is no room's link")?,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_is_read_as_people_write_it() {
        for (text, origin, table) in [
            ("localhost", "http://localhost:2121", None),
            (" 127.0.0.1:80 ", "http://127.0.0.1:80", None),
            ("[::1]:9/table/2/", "http://[::1]:9", Some(2)),
            ("HTTPS://Cards.Example/", "https://cards.example", None),
            ("http://cards.example/table/12?sit#top", "http://cards.example", Some(12)),
        ] {
            let (origin, table) = (origin.to_owned(), table.map(TableId::House));
            assert_eq!(text.parse(), Ok(Address { origin, table, room: None }));
        }
    }

    #[test]
    fn what_is_no_address_is_refused() {
        for text in ["", "ftp://host", "a b", "host:99999", "me@host", ":80", "host/table/x"] {
            assert!(text.parse::<Address>().is_err(), "{text}");
        }
    }
}
