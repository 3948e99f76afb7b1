//! Hashes, keys and signatures, which are all written in hexadecimal.

use std::borrow::Cow;
use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use sha2::{Digest, Sha256};
use utoipa::openapi::{RefOr, Schema};

/// `N` bytes, written as lower-case hexadecimal.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Hex<const N: usize>(pub [u8; N]);

/// The SHA-256 of these parts, one after another.
pub fn sha256(parts: &[&[u8]]) -> Hex<32> {
    Hex(parts.iter().fold(Sha256::new(), Digest::chain_update).finalize().into())
}

impl<const N: usize> fmt::Display for Hex<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&hex::encode(self.0))
    }
}

impl<const N: usize> fmt::Debug for Hex<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl<const N: usize> FromStr for Hex<N> {
    type Err = String;

    fn from_str(text: &str) -> Result<Hex<N>, String> {
        let mut bytes = [0; N];
        hex::decode_to_slice(text, &mut bytes)
            .map_err(|_| format!("expected {} hexadecimal digits", 2 * N))?;
        Ok(Hex(bytes))
    }
}

impl<const N: usize> Serialize for Hex<N> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de, const N: usize> Deserialize<'de> for Hex<N> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Hex<N>, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
    }
}

impl<const N: usize> utoipa::PartialSchema for Hex<N> {
    fn schema() -> RefOr<Schema> {
        String::schema()
    }
}

impl<const N: usize> utoipa::ToSchema for Hex<N> {
    fn name() -> Cow<'static, str> {
        "Hex".into()
    }
}

/// A SHA-256 hash or another 256-bit value.
pub type Hash = Hex<32>;

/// An Ed25519 signature.
pub type Signature = Hex<64>;

impl Hash {
    /// The first 48 bits, which JavaScript reads exactly.
    pub fn short(&self) -> u64 {
        self.0[..6].iter().fold(0, |number, &byte| number << 8 | u64::from(byte))
    }
}
