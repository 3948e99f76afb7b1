//! The web client, which a release build carries inside it.

use std::borrow::Cow;
use std::collections::HashMap;
use std::sync::LazyLock;

use axum::http::{HeaderMap, Method, StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};
use cutcard_core::{Rules, SideBet};
use cutcard_table::{Error, Hex};
use rust_embed::{Embed, EmbeddedFile};
use serde::Deserialize;
use serde_json::json;
use sha2::{Digest, Sha256};

use crate::problem::Problem;

#[derive(Embed)]
#[folder = "web/"]
struct Web;

/// Each page, by the first segment of its path.
static PAGES: LazyLock<HashMap<&str, Page>> = LazyLock::new(|| {
    serde_json::from_str(include_str!("../web/pages/pages.json")).expect("the pages are valid")
});

/// What one page puts into the HTML template that all of them share.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Page {
    title: String,
    styles: Vec<String>,
    /// Images to preload.
    #[serde(default)]
    images: Vec<String>,
    script: String,
    /// The `cutcard` command to suggest to a browser that has no JavaScript.
    command: String,
}

impl Page {
    fn render(&self) -> Asset {
        let style = |href| format!(r#"<link rel="stylesheet" href="{href}" />"#);
        let image = |href| format!(r#"<link rel="preload" href="{href}" as="image" />"#);
        let links = self.styles.iter().map(style).chain(self.images.iter().map(image));
        let html = include_str!("../web/pages/template.html")
            .replace("{{title}}", &self.title)
            .replace("{{links}}", &links.collect::<Vec<_>>().join("\n    "))
            .replace("{{script}}", &self.script)
            .replace("{{command}}", &self.command);
        Asset::written("text/html", html)
    }
}

/// The declarations of the rules and the side bets, from which the pages know them.
fn declarations() -> Asset {
    let side_bets = Vec::from_iter(SideBet::all().map(|bet| json!(*bet)));
    let (rules, side_bets) = (json!(Rules::declared()), json!(side_bets));
    let module = format!("export const RULES = {rules};\nexport const SIDE_BETS = {side_bets};\n");
    Asset::written("text/javascript", module)
}

struct Asset {
    kind: String,
    hash: [u8; 32],
    data: Cow<'static, [u8]>,
}

impl Asset {
    fn written(kind: &str, text: String) -> Asset {
        Asset {
            kind: kind.into(),
            hash: Sha256::digest(&text).into(),
            data: text.into_bytes().into(),
        }
    }
}

pub(crate) async fn serve(
    method: Method,
    uri: Uri,
    headers: HeaderMap,
) -> Result<Response, Problem> {
    let file = find(uri.path().trim_start_matches('/'))
        .filter(|_| method == Method::GET || method == Method::HEAD);
    let Asset { kind, hash, data } =
        file.ok_or_else(|| Error::not_found("there is no such page or route"))?;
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
    let (folder, rest) = path.split_once('/').unwrap_or((path, ""));
    match folder {
        _ if path.contains("..") || path.contains('\\') => None,
        "pages" => None,
        _ if path == "lib/declared.js" => Some(declarations()),
        _ if path == "index.html" => PAGES.get("").map(Page::render),
        _ if rest == "index.html" || !path.contains('.') => PAGES.get(folder).map(Page::render),
        _ => Web::get(path).map(|EmbeddedFile { data, metadata }| Asset {
            kind: metadata.mimetype().to_owned(),
            hash: metadata.sha256_hash(),
            data,
        }),
    }
}
