//! Keeps other sites from acting through a player's browser.

use std::net::IpAddr;

use axum::extract::{Request, State};
use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use crate::app::App;
use crate::problem::Problem;

const POLICY: &str = "default-src 'self'; base-uri 'none'; object-src 'none'; form-action 'self'; frame-ancestors 'none'";

/// Endings that no public name has, so that no other site can point one at this server.
const PRIVATE_DOMAINS: [&str; 5] = [".localhost", ".local", ".lan", ".home.arpa", ".internal"];

pub(crate) async fn same_site_only(
    State(app): State<App>,
    request: Request,
    next: Next,
) -> Response {
    let mut response = match check(request.headers(), &app.options.public_urls) {
        Ok(()) => next.run(request).await,
        Err(problem) => problem.into_response(),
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
    name.parse::<IpAddr>().is_ok()
        || !name.contains('.')
        || PRIVATE_DOMAINS.iter().any(|ending| name.ends_with(ending))
}
