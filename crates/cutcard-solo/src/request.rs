//! A page's call.

use cutcard_api::{Problem, parse_body, written};
use serde::Serialize;
use serde::de::DeserializeOwned;

/// The text of an answer, or the refusal.
pub(crate) type Reply = Result<String, Problem>;

pub(crate) fn json(answer: impl Serialize) -> Reply {
    Ok(Box::<str>::from(written(&answer)).into())
}

/// A call, as it would be made of a server.
#[derive(Debug, Clone, Copy)]
pub struct Request<'a> {
    /// Such as `POST`.
    pub method: &'a str,
    /// The path below `/api/v1`, with any query.
    pub target: &'a str,
    /// The body, which may be empty.
    pub body: &'a [u8],
}

impl Request<'_> {
    pub(crate) fn path(&self) -> &str {
        self.target.split_once('?').map_or(self.target, |(path, _)| path)
    }

    pub(crate) fn query<T: DeserializeOwned>(&self) -> Result<T, Problem> {
        let (_, query) = self.target.split_once('?').unwrap_or_default();
        serde_urlencoded::from_str(query).map_err(Problem::invalid)
    }

    pub(crate) fn json<T: DeserializeOwned>(&self) -> Result<T, Problem> {
        parse_body(self.body)
    }
}
