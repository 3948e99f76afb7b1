//! The names that the server answers to, and the page for a browser that came by another.

use std::net::IpAddr;

use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{Html, IntoResponse, Response};

use crate::problem::Problem;
use crate::site::Origin;

/// Endings that home routers give out, and under which no other site can point a name at this server.
const PRIVATE_DOMAINS: [&str; 11] = [
    ".localhost",
    ".local",
    ".localdomain",
    ".lan",
    ".home",
    ".home.arpa",
    ".internal",
    ".intranet",
    ".corp",
    ".fritz.box",
    ".speedport.ip",
];

/// The page's style is inline, as a style sheet would be refused too.
const PAGE_POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'";

/// The host and port that a request names, in lower case.
pub(crate) fn host(headers: &HeaderMap) -> String {
    let host = headers.get(header::HOST);
    host.map_or("", |host| host.to_str().unwrap_or("?")).to_ascii_lowercase()
}

/// The host and port of a URL.
pub(super) fn authority(url: &str) -> &str {
    let rest = url.split_once("://").map_or(url, |(_, rest)| rest);
    rest.split('/').next().unwrap_or(rest)
}

/// A host without its port or brackets.
fn name(authority: &str) -> &str {
    let end = if authority.starts_with('[') { ']' } else { ':' };
    authority.trim_start_matches('[').split(end).next().unwrap_or(authority)
}

/// Whether a URL has the same name as `host`, whatever their ports.
pub(crate) fn has_name(url: &str, host: &str) -> bool {
    name(authority(url)).eq_ignore_ascii_case(name(host))
}

/// Whether a host means the machine that uses it.
pub(crate) fn is_loopback(host: &str) -> bool {
    let name = name(host);
    name == "localhost"
        || name.parse().is_ok_and(|address: IpAddr| address.to_canonical().is_loopback())
}

/// A site that makes its own name resolve to this machine is the same origin to a browser.
pub(super) fn is_known(host: &str, public_urls: &[String]) -> bool {
    let name = name(host);
    // With a final dot, a name of one word is a public top-level domain.
    let whole = name.trim_end_matches('.');
    name.parse::<IpAddr>().is_ok()
        || !name.contains('.')
        || PRIVATE_DOMAINS.iter().any(|ending| whole.ends_with(ending))
        || public_urls.iter().any(|url| has_name(url, host))
}

/// The answer to a name that is not known: a page for a person, and JSON for a program.
pub(super) fn refusal(headers: &HeaderMap) -> Response {
    let text = |name| headers.get(name).and_then(|value| value.to_str().ok());
    if !text("accept").is_some_and(|kinds| kinds.contains("text/html")) {
        let message = "this server does not answer to that name; list it with --public-url";
        return Problem::new(StatusCode::FORBIDDEN, "wrong_host", message).into_response();
    }
    let host = host(headers);
    let usual = if host.contains(':') { "http" } else { "https" };
    // The command will be pasted into a shell, so it takes only a name that is harmless there.
    let url = format!("{}://{host}", text("x-forwarded-proto").unwrap_or(usual)).parse::<Origin>();
    let page = include_str!("wrong_host.html")
        .replace("{{url}}", url.as_ref().map_or("https://your-name.example", Origin::as_str))
        .replace("{{name}}", &escaped(&format!("{:.253}", name(&host))));
    let policy = [(header::CONTENT_SECURITY_POLICY, PAGE_POLICY)];
    (StatusCode::FORBIDDEN, policy, Html(page)).into_response()
}

/// Text for between two tags.
fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
