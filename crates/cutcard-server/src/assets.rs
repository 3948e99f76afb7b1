//! Serving the web client.

use axum::http::{HeaderMap, Method, StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};
use cutcard_table::Hex;
use cutcard_web::{Asset, Page};

use crate::problem::Problem;

pub(crate) async fn serve(
    method: Method,
    uri: Uri,
    headers: HeaderMap,
) -> Result<Response, Problem> {
    let file = find(uri.path().trim_start_matches('/'))
        .filter(|_| method == Method::GET || method == Method::HEAD);
    let Asset { kind, hash, data } = file.ok_or_else(cutcard_api::Problem::no_such_route)?;
    let tag = format!("\"{}\"", Hex(hash));
    let is_cached = headers
        .get(header::IF_NONE_MATCH)
        .is_some_and(|known| known.as_bytes().ends_with(tag.as_bytes()));
    let caching = [(header::ETAG, tag), (header::CACHE_CONTROL, "no-cache".to_owned())];
    if is_cached {
        return Ok((StatusCode::NOT_MODIFIED, caching).into_response());
    }
    let kind = if kind.starts_with("text/") { format!("{kind}; charset=utf-8") } else { kind };
    Ok((caching, [(header::CONTENT_TYPE, kind)], data).into_response())
}

/// A file by its path, or the page of a path with no extension: `table/3` is the page `table`.
fn find(path: &str) -> Option<Asset> {
    let page = match path.split_once('/').unwrap_or((path, "")) {
        ("index.html", "") => "",
        (folder, rest) if rest == "index.html" || !path.contains('.') => folder,
        _ => return Asset::at(path),
    };
    Some(Asset::written("text/html", Page::named(page)?.html("", "")))
}
