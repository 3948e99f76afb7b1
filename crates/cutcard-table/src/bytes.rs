//! Hashes, keys and signatures, which are all written in hexadecimal.

use std::borrow::Cow;
use std::fmt;
use std::str::FromStr;

use cutcard_core::serde_as_text;
use derive_more::Debug;
use sha2::{Digest, Sha256};
use utoipa::openapi::{RefOr, Schema};

/// `N` bytes, written as lower-case hexadecimal.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
#[debug("{self}")]
pub struct Hex<const N: usize>(pub [u8; N]);

impl<const N: usize> fmt::Display for Hex<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut digits = [[0; 2]; N];
        hex::encode_to_slice(self.0, digits.as_flattened_mut()).map_err(|_| fmt::Error)?;
        f.write_str(str::from_utf8(digits.as_flattened()).map_err(|_| fmt::Error)?)
    }
}

/// The SHA-256 of these parts, one after another.
pub fn sha256(parts: &[&[u8]]) -> Hex<32> {
    Hex(parts.iter().fold(Sha256::new(), Digest::chain_update).finalize().into())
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

serde_as_text!(Hex<N> where const N);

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
