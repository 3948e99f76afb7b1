//! Hashing entries into a chain, and signing its head.

use std::fmt;

use aws_lc_rs::signature::{Ed25519KeyPair, KeyPair};
use ed25519_dalek::VerifyingKey;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Entry, FORMAT, to_json};
use crate::bytes::{Hash, Hex, Signature, sha256};
use crate::error::Error;
use crate::ids::TableId;

/// Which chain an entry belongs to.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Chain {
    /// Players, sign-ins, grants and adjustments.
    House,
    /// One table's play.
    Table(TableId),
}

impl Chain {
    /// The chain's number in the database: its table's, or 0 for the house.
    pub(crate) fn number(self) -> Result<i64, Error> {
        match self {
            Chain::House => Ok(0),
            Chain::Table(table) => table.number(),
        }
    }
}

impl fmt::Display for Chain {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Chain::House => f.write_str("house"),
            Chain::Table(table) => write!(f, "table {table}"),
        }
    }
}

/// Where a chain ends.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Tip {
    pub(crate) seq: u64,
    pub(crate) hash: Hash,
}

impl Tip {
    /// The tip of a chain with no entries.
    pub(crate) const START: Tip = Tip { seq: 0, hash: Hex([0; 32]) };

    /// The hash of the entry with this body, if it came next.
    pub(crate) fn hash_with(&self, body: &str) -> Hash {
        sha256(&[&self.hash.0, body.as_bytes()])
    }
}

/// The house's signed word on how a chain stood. Whoever keeps one can prove a later rewrite.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[non_exhaustive]
pub struct Head {
    /// The number of the chain's last event.
    pub seq: u64,
    /// The SHA-256 of the previous entry's hash and this entry's text.
    pub hash: Hash,
    /// The house's Ed25519 signature of the chain, `seq` and `hash`.
    pub signature: Signature,
}

impl Head {
    pub(crate) fn tip(&self) -> Tip {
        Tip { seq: self.seq, hash: self.hash }
    }
}

fn statement(chain: Chain, Tip { seq, hash }: Tip) -> String {
    format!("cutcard-head-1\n{chain}\n{seq}\n{hash}")
}

/// An entry as it is stored: the exact text that was hashed, and the head that it made.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Sealed {
    /// The entry as JSON.
    pub(crate) body: String,
    /// The chain's head with this entry.
    pub(crate) head: Head,
}

impl Sealed {
    /// Reads the entry, without checking its hash.
    pub(crate) fn open<E: DeserializeOwned>(&self) -> Result<Entry<E>, Error> {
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
}

/// The key by which anyone can check the house's signatures.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct PublicKey(VerifyingKey);

impl PublicKey {
    /// The key with these bytes, if they are one.
    pub(crate) fn new(bytes: Hash) -> Option<PublicKey> {
        VerifyingKey::from_bytes(&bytes.0).ok().filter(|key| !key.is_weak()).map(PublicKey)
    }

    /// The key's bytes.
    pub(crate) fn bytes(&self) -> Hash {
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

/// The house's signing key. Every command is signed, which AWS-LC does in half of dalek's time.
pub(crate) struct Signer {
    pair: Ed25519KeyPair,
    public: PublicKey,
}

impl Signer {
    pub(crate) fn new(secret: Hash) -> Signer {
        let pair = Ed25519KeyPair::from_seed_unchecked(&secret.0).expect("any 32 bytes are a seed");
        let public = VerifyingKey::try_from(pair.public_key().as_ref()).expect("a seed has a key");
        Signer { pair, public: PublicKey(public) }
    }

    pub(crate) fn public_key(&self) -> PublicKey {
        self.public
    }

    pub(crate) fn sign(&self, text: &str) -> Signature {
        let signature = self.pair.sign(text.as_bytes());
        Hex(signature.as_ref().try_into().expect("an Ed25519 signature has 64 bytes"))
    }

    /// Makes `entry` the next link of a chain that ends at `tip`.
    pub(crate) fn seal(
        &self,
        chain: Chain,
        tip: Tip,
        entry: &Entry<impl Serialize>,
    ) -> Result<Sealed, Error> {
        let body = to_json(entry, entry.events.len()).map_err(Error::unavailable)?;
        let next = Tip { seq: entry.seq, hash: tip.hash_with(&body) };
        let signature = self.sign(&statement(chain, next));
        Ok(Sealed { body, head: Head { seq: next.seq, hash: next.hash, signature } })
    }
}
