//! A site, as a browser names it.

use std::fmt;
use std::net::Ipv6Addr;
use std::str::FromStr;

/// A scheme, a host and any port, such as `https://games.example`, in the form in which a browser
/// sends them as `Origin`. It is safe to put in a header, a page or a shell's command.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Origin(String);

impl Origin {
    /// The site of a URL that may have a path, and that is `https` unless it says otherwise.
    pub fn of_url(url: &str) -> Option<Origin> {
        let (scheme, rest) = url.split_once("://").unwrap_or(("https", url));
        format!("{scheme}://{}", rest.split('/').next()?).parse().ok()
    }

    /// As text.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl FromStr for Origin {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Origin, &'static str> {
        let text = text.trim().to_ascii_lowercase();
        if text.contains('*') {
            return Err("name each site in full, as there are no wildcards");
        }
        let (scheme, usual_port, rest) = match text.split_once("://") {
            Some(("http", rest)) => ("http", 80, rest),
            Some(("https", rest)) => ("https", 443, rest),
            _ => return Err("start with https:// or http://, as in https://games.example"),
        };
        let rest = rest.strip_suffix('/').unwrap_or(rest);
        if rest.contains(['/', '?', '#']) {
            return Err("write the site without a path, as in https://games.example");
        }
        let (host, port) = match rest.rsplit_once(':').filter(|_| !rest.ends_with(']')) {
            Some((host, port)) => (host, port.parse::<u16>().ok().filter(|&port| port > 0)),
            None => (rest, Some(usual_port)),
        };
        let port = port.ok_or("a port is a number from 1 to 65535")?;
        let host = plain_host(host)
            .ok_or("a host is an IP address, or a name of ASCII letters, digits, - and .")?;
        let port = if port == usual_port { String::new() } else { format!(":{port}") };
        Ok(Origin(format!("{scheme}://{host}{port}")))
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.0)
    }
}

fn plain_host(host: &str) -> Option<String> {
    if let Some(address) = host.strip_prefix('[') {
        return Some(format!("[{}]", address.strip_suffix(']')?.parse::<Ipv6Addr>().ok()?));
    }
    let is_plain = |mark: char| mark.is_ascii_alphanumeric() || "-._".contains(mark);
    ((1..=253).contains(&host.len()) && host.chars().all(is_plain)).then(|| host.to_owned())
}
