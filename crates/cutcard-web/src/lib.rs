//! The pages of cutcard, as files. A release build carries them inside it, and a debug build reads
//! them from disk.

mod page;

use std::borrow::Cow;

use cutcard_core::{Rules, SideBet};
pub use page::Page;
use rust_embed::{Embed, EmbeddedFile};
use serde_json::json;
use sha2::{Digest, Sha256};

/// The module from which the pages know the rules and the side bets.
const DECLARED: &str = "lib/declared.js";

#[derive(Embed)]
#[folder = "web/"]
struct Web;

/// One file of the web client.
pub struct Asset {
    /// Its media type.
    pub kind: String,
    /// The SHA-256 of `data`.
    pub hash: [u8; 32],
    /// Its bytes.
    pub data: Cow<'static, [u8]>,
}

impl Asset {
    /// The file with this path, such as `table/main.js`.
    pub fn at(path: &str) -> Option<Asset> {
        match path {
            _ if path.contains("..") || path.contains('\\') || is_template(path) => None,
            DECLARED => Some(declarations()),
            _ => Web::get(path).map(|EmbeddedFile { data, metadata }| Asset {
                kind: metadata.mimetype().to_owned(),
                hash: metadata.sha256_hash(),
                data,
            }),
        }
    }

    /// The path of every file.
    pub fn paths() -> impl Iterator<Item = Cow<'static, str>> {
        Web::iter().filter(|path| !is_template(path)).chain([DECLARED.into()])
    }

    /// A file of this media type and text.
    pub fn written(kind: &str, text: String) -> Asset {
        Asset {
            kind: kind.into(),
            hash: Sha256::digest(&text).into(),
            data: text.into_bytes().into(),
        }
    }
}

fn is_template(path: &str) -> bool {
    path.starts_with("pages/")
}

fn declarations() -> Asset {
    let side_bets = Vec::from_iter(SideBet::built_in().map(|bet| {
        let mut defined = json!(bet.usual());
        defined["key"] = json!(bet);
        defined
    }));
    let (rules, side_bets) = (json!(Rules::declared()), json!(side_bets));
    let module = format!("export const RULES = {rules};\nexport const SIDE_BETS = {side_bets};\n");
    Asset::written("text/javascript", module)
}
