//! What the sites of `--allow-origin` may do: call the API, and frame the players' pages.

use axum::extract::Request;
use axum::http::{HeaderMap, HeaderValue, Method, StatusCode, header};
use axum::response::{IntoResponse, Response};

use crate::site::Origin;

const POLICY: &str = "default-src 'self'; base-uri 'none'; object-src 'none'; form-action 'self'; frame-ancestors 'none'";

/// The request's `Origin`, if it is one of the `allowed`.
pub(super) fn caller(headers: &HeaderMap, allowed: &[Origin]) -> Option<HeaderValue> {
    let origin = headers.get(header::ORIGIN)?;
    allowed.iter().any(|site| origin == site.as_str()).then(|| origin.clone())
}

/// The answer, if a browser is only asking whether it may make a call.
pub(super) fn preflight(request: &Request) -> Option<Response> {
    let asks = request.method() == Method::OPTIONS
        && request.headers().contains_key(header::ACCESS_CONTROL_REQUEST_METHOD);
    let terms = [
        ("access-control-allow-methods", "GET, POST, PUT, PATCH, DELETE"),
        ("access-control-allow-headers", "authorization, content-type"),
        ("access-control-max-age", "600"),
        // Chromium may ask this before it lets a public site call a home address.
        ("access-control-allow-private-network", "true"),
    ];
    asks.then(|| (StatusCode::NO_CONTENT, terms).into_response())
}

/// Lets `caller` read an answer, or a refusal. Credentials are not allowed, so cookies are no use.
pub(super) fn show_to(caller: HeaderValue, answer: &mut HeaderMap) {
    answer.insert(header::ACCESS_CONTROL_ALLOW_ORIGIN, caller);
    let exposed = HeaderValue::from_static("retry-after, content-disposition");
    answer.insert(header::ACCESS_CONTROL_EXPOSE_HEADERS, exposed);
    answer.insert(header::VARY, HeaderValue::from_static("origin"));
}

/// The content security policy of a path. A frame could trick the pit boss into giving an order.
pub(super) fn policy(path: &str, allowed: &[Origin]) -> HeaderValue {
    let unframed = HeaderValue::from_static(POLICY);
    if allowed.is_empty() || path.split('/').find(|part| !part.is_empty()) == Some("pit") {
        return unframed;
    }
    let sites = Vec::from_iter(allowed.iter().map(Origin::as_str)).join(" ");
    HeaderValue::try_from(
        POLICY.replace("frame-ancestors 'none'", &format!("frame-ancestors {sites}")),
    )
    .unwrap_or(unframed)
}
