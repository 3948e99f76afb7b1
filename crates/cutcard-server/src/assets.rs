//! The web client, which a release build carries inside it.

use axum::http::{HeaderMap, Method, StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};
use cutcard_table::{Error, Hex};
use rust_embed::{Embed, EmbeddedFile};

use crate::problem::Problem;

#[derive(Embed)]
#[folder = "web/"]
struct Web;

pub(crate) async fn serve(
    method: Method,
    uri: Uri,
    headers: HeaderMap,
) -> Result<Response, Problem> {
    let file = find(uri.path().trim_start_matches('/'))
        .filter(|_| method == Method::GET || method == Method::HEAD);
    let file = file.ok_or_else(|| Error::not_found("there is no such page or route"))?;
    let tag = format!("\"{}\"", Hex(file.metadata.sha256_hash()));
    let is_cached = headers
        .get(header::IF_NONE_MATCH)
        .is_some_and(|known| known.as_bytes().ends_with(tag.as_bytes()));
    let caching = [(header::ETAG, tag), (header::CACHE_CONTROL, "no-cache".to_owned())];
    if is_cached {
        return Ok((StatusCode::NOT_MODIFIED, caching).into_response());
    }
    let kind = file.metadata.mimetype();
    let kind =
        if kind.starts_with("text/") { format!("{kind}; charset=utf-8") } else { kind.to_owned() };
    Ok((caching, [(header::CONTENT_TYPE, kind)], file.data).into_response())
}

/// A file by its path, or the page of a path with no extension: `table/3` is `table/index.html`.
fn find(path: &str) -> Option<EmbeddedFile> {
    match path.split('/').next() {
        _ if path.contains("..") || path.contains('\\') => None,
        _ if path.contains('.') => Web::get(path),
        Some("") | None => Web::get("index.html"),
        Some(page) => Web::get(&format!("{page}/index.html")),
    }
}
