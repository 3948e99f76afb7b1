//! Keeps other sites from acting through a player's browser, unless the operator has named them.

use axum::extract::Request;
use axum::http::request::Parts;
use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use super::client::Connection;
use super::cors;
use super::hosts::{self, authority};
use crate::options::Options;
use crate::problem::Problem;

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

pub(crate) async fn known_sites_only(options: &Options, request: Request, next: Next) -> Response {
    let (path, headers) = (request.uri().path(), request.headers());
    let policy = cors::policy(path, &options.allowed_origins);
    let caller =
        cors::caller(headers, &options.allowed_origins).filter(|_| path.starts_with("/api/"));
    let at_the_door = match caller {
        _ if PROBES.contains(&path) => None,
        // A preflight passes whatever the host, so that the call itself can hear why it is refused.
        Some(_) => cors::preflight(&request).or_else(|| wrong_host(headers, options)),
        None => wrong_host(headers, options).or_else(|| wrong_origin(headers, options)),
    };
    let mut response = match at_the_door {
        Some(response) => response,
        None => next.run(request).await,
    };
    let headers = response.headers_mut();
    if let Some(caller) = caller {
        cors::show_to(caller, headers);
    }
    headers.entry(header::CONTENT_SECURITY_POLICY).or_insert(policy);
    headers.insert(header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    headers.insert(header::REFERRER_POLICY, HeaderValue::from_static("same-origin"));
    headers.entry(header::CACHE_CONTROL).or_insert(HeaderValue::from_static("no-store"));
    response
}

fn wrong_host(headers: &HeaderMap, options: &Options) -> Option<Response> {
    let is_known = hosts::is_known(&hosts::host(headers), &options.public_urls);
    (!is_known).then(|| hosts::refusal(headers))
}

fn wrong_origin(headers: &HeaderMap, options: &Options) -> Option<Response> {
    let message = "other sites may not call this server, unless --allow-origin names them";
    is_from_another_site(headers, options)
        .then(|| Problem::new(StatusCode::FORBIDDEN, "wrong_origin", message).into_response())
}

/// Whether a page that is not this server's made the request.
pub(crate) fn is_from_another_site(headers: &HeaderMap, options: &Options) -> bool {
    headers.get(header::ORIGIN).is_some_and(|origin| {
        let is_it = |own: &str| own.eq_ignore_ascii_case(authority(origin.to_str().unwrap_or("?")));
        !is_it(&hosts::host(headers))
            && !options.public_urls.iter().any(|url| is_it(authority(url)))
    })
}

/// Whether a request began on this machine. Those through a proxy or a tunnel only arrive from it,
/// and another site's are only carried by a browser here.
pub(crate) fn is_from_this_machine(parts: &Parts, options: &Options) -> bool {
    let peer = parts.extensions.get::<Connection>().map(|connection| connection.peer.ip());
    // A public address that no proxy serves is a tunnel's, which may add no header at all.
    (options.behind_proxy || options.public_urls.is_empty())
        && peer.is_some_and(|peer| peer.to_canonical().is_loopback())
        && hosts::is_loopback(&hosts::host(&parts.headers))
        && !FORWARDING.iter().any(|&name| parts.headers.contains_key(name))
        && !is_from_another_site(&parts.headers, options)
}
