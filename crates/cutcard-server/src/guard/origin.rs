//! Keeps other sites from acting through a player's browser.

use std::net::IpAddr;

use axum::extract::Request;
use axum::http::request::Parts;
use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use super::client::Connection;
use crate::options::Options;
use crate::problem::Problem;

const POLICY: &str = "default-src 'self'; base-uri 'none'; object-src 'none'; form-action 'self'; frame-ancestors 'none'";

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

/// Probes come by any name, and act for nobody. `/metrics` has a guard of its own.
const PROBES: [&str; 3] = ["/healthz", "/readyz", "/metrics"];

/// Headers that a proxy or a tunnel adds.
const FORWARDING: [&str; 7] = [
    "forwarded",
    "via",
    "x-forwarded-for",
    "x-forwarded-host",
    "x-forwarded-proto",
    "x-real-ip",
    "cf-connecting-ip",
];

pub(crate) async fn same_site_only(options: &Options, request: Request, next: Next) -> Response {
    let mut response = match check(request.headers(), &options.public_urls) {
        Err(problem) if !PROBES.contains(&request.uri().path()) => problem.into_response(),
        _ => next.run(request).await,
    };
    let headers = response.headers_mut();
    headers.insert(header::CONTENT_SECURITY_POLICY, HeaderValue::from_static(POLICY));
    headers.insert(header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    headers.insert(header::REFERRER_POLICY, HeaderValue::from_static("same-origin"));
    headers.entry(header::CACHE_CONTROL).or_insert(HeaderValue::from_static("no-store"));
    response
}

fn check(headers: &HeaderMap, public_urls: &[String]) -> Result<(), Problem> {
    let text =
        |name| headers.get(name).map(|value| value.to_str().unwrap_or("?").to_ascii_lowercase());
    let mut public = public_urls.iter().map(|url| authority(url).to_ascii_lowercase());
    let host = text(header::HOST).unwrap_or_default();
    // A site that makes its own name resolve to this machine is the same origin to a browser.
    if !is_private(name(&host)) && !public.clone().any(|known| name(&known) == name(&host)) {
        let message = "this server does not answer to that name; list it with --public-url";
        return Err(Problem::new(StatusCode::FORBIDDEN, "wrong_host", message));
    }
    match text(header::ORIGIN) {
        Some(origin)
            if authority(&origin) != host && !public.any(|known| known == authority(&origin)) =>
        {
            Err(Problem::new(
                StatusCode::FORBIDDEN,
                "wrong_origin",
                "other sites may not call this server",
            ))
        }
        _ => Ok(()),
    }
}

/// Whether a request began on this machine. Those through a proxy or a tunnel only arrive from it.
pub(crate) fn is_from_this_machine(parts: &Parts, options: &Options) -> bool {
    let host = parts.headers.get(header::HOST).and_then(|host| host.to_str().ok()).map(name);
    let is_loopback = |address: IpAddr| address.to_canonical().is_loopback();
    // A public address that no proxy serves is a tunnel's, which may add no header at all.
    (options.behind_proxy || options.public_urls.is_empty())
        && parts.extensions.get::<Connection>().is_some_and(|from| is_loopback(from.peer.ip()))
        && host.is_some_and(|host| host == "localhost" || host.parse().is_ok_and(is_loopback))
        && !FORWARDING.iter().any(|&name| parts.headers.contains_key(name))
}

/// The host and port of a URL.
fn authority(url: &str) -> &str {
    let rest = url.split_once("://").map_or(url, |(_, rest)| rest);
    rest.split('/').next().unwrap_or(rest)
}

/// A host without its port or brackets.
fn name(authority: &str) -> &str {
    let end = if authority.starts_with('[') { ']' } else { ':' };
    authority.trim_start_matches('[').split(end).next().unwrap_or(authority)
}

fn is_private(name: &str) -> bool {
    // With a final dot, a name of one word is a public top-level domain.
    let whole = name.trim_end_matches('.');
    name.parse::<IpAddr>().is_ok()
        || !name.contains('.')
        || PRIVATE_DOMAINS.iter().any(|ending| whole.ends_with(ending))
}
