//! Hashing entries into a chain, and signing its head.

use std::fmt;

use derive_more::Display;
use ed25519_dalek::{Signer as _, SigningKey, VerifyingKey};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use utoipa::ToSchema;

use super::{Entry, FORMAT};
use crate::bytes::{Hash, Hex, Signature, sha256};
use crate::error::Error;
use crate::ids::TableId;

/// Which chain an entry belongs to.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Display)]
pub enum Chain {
    /// Players, sign-ins, grants and adjustments.
    #[display("house")]
    House,
    /// One table's play.
    #[display("table {_0}")]
    Table(TableId),
}

impl Chain {
    /// The chain's number in the database: its table's, or 0 for the house.
    pub fn number(self) -> Result<i64, Error> {
        match self {
            Chain::House => Ok(0),
            Chain::Table(table) => table.number(),
        }
    }
}

/// Where a chain ends.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Tip {
    /// The number of its last event.
    pub seq: u64,
    /// The hash of its last entry.
    pub hash: Hash,
}

impl Tip {
    /// The tip of a chain with no entries.
    pub const START: Tip = Tip { seq: 0, hash: Hex([0; 32]) };

    /// The hash of the entry with this body, if it came next.
    pub(crate) fn hash_with(&self, body: &str) -> Hash {
        sha256(&[&self.hash.0, body.as_bytes()])
    }
}

/// The house's signed word on how a chain stood. Whoever keeps one can prove a later rewrite.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Head {
    /// The number of the chain's last event.
    pub seq: u64,
    /// The SHA-256 of the previous entry's hash and this entry's text.
    pub hash: Hash,
    /// The house's Ed25519 signature of the chain, `seq` and `hash`.
    pub signature: Signature,
}

impl Head {
    /// Where the chain ended.
    pub fn tip(&self) -> Tip {
        Tip { seq: self.seq, hash: self.hash }
    }
}

fn statement(chain: Chain, Tip { seq, hash }: Tip) -> String {
    format!("cutcard-head-1\n{chain}\n{seq}\n{hash}")
}

/// An entry as it is stored: the exact text that was hashed, and the head that it made.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Sealed {
    /// The entry as JSON.
    pub body: String,
    /// The chain's head with this entry.
    pub head: Head,
}

impl Sealed {
    /// Reads the entry, without checking its hash.
    pub fn open<'a, E: Deserialize<'a>>(&'a self) -> Result<Entry<E>, Error> {
        let unreadable = |cause: &dyn fmt::Display| {
            Error::damaged(format_args!("record {} cannot be read: {cause}", self.head.seq))
        };
        let entry: Entry<E> =
            serde_json::from_str(&self.body).map_err(|cause| unreadable(&cause))?;
        if entry.format > FORMAT {
            return Err(unreadable(&"a newer cutcard wrote it"));
        }
        Ok(entry)
    }

    /// The JSON of each [`PublicEvent`](super::PublicEvent) after number `after`. It is made from
    /// the text that was signed, so no event is serialised twice.
    pub fn events_after(&self, after: u64) -> Result<Vec<Box<RawValue>>, Error> {
        let entry = self.open::<&RawValue>()?;
        let (at, by) = (entry.at.0, serde_json::to_string(&entry.by).map_err(Error::damaged)?);
        let shared = format!(r#","at":{at},"by":{by},"#);
        let events = entry.numbered().filter(|&(seq, _)| seq > after).map(|(seq, event)| {
            let fields = event.get().strip_prefix('{').unwrap_or_default();
            RawValue::from_string([r#"{"seq":"#, &seq.to_string(), &shared, fields].concat())
        });
        events.collect::<Result<_, _>>().map_err(Error::damaged)
    }
}

/// The key by which anyone can check the house's signatures.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct PublicKey(VerifyingKey);

impl PublicKey {
    /// The key with these bytes, if they are one.
    pub(crate) fn new(bytes: Hash) -> Option<PublicKey> {
        VerifyingKey::from_bytes(&bytes.0).ok().filter(|key| !key.is_weak()).map(PublicKey)
    }

    /// The key's bytes.
    pub fn bytes(&self) -> Hash {
        Hex(self.0.to_bytes())
    }

    /// Whether this key signed `head` for `chain`.
    pub(crate) fn signed(&self, chain: Chain, head: &Head) -> bool {
        self.signed_text(&statement(chain, head.tip()), &head.signature)
    }

    pub(crate) fn signed_text(&self, text: &str, signature: &Signature) -> bool {
        self.0.verify_strict(text.as_bytes(), &signature.0.into()).is_ok()
    }
}

/// The house's signing key.
pub struct Signer(SigningKey);

impl Signer {
    /// The key with this secret.
    pub fn new(secret: Hash) -> Signer {
        Signer(SigningKey::from_bytes(&secret.0))
    }

    /// The key that checks this one's signatures.
    pub fn public_key(&self) -> PublicKey {
        PublicKey(self.0.verifying_key())
    }

    pub(crate) fn sign(&self, text: &str) -> Signature {
        Hex(self.0.sign(text.as_bytes()).to_bytes())
    }

    /// Makes `entry` the next link of a chain that ends at `tip`.
    pub fn seal(
        &self,
        chain: Chain,
        tip: Tip,
        entry: &Entry<impl Serialize>,
    ) -> Result<Sealed, Error> {
        let body = serde_json::to_string(entry).map_err(Error::unavailable)?;
        let next = Tip { seq: entry.seq, hash: tip.hash_with(&body) };
        let signature = self.sign(&statement(chain, next));
        Ok(Sealed { body, head: Head { seq: next.seq, hash: next.hash, signature } })
    }
}
