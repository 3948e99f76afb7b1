//! The name of a side bet in files and records.

use std::str::FromStr;

use derive_more::{Debug, Display};

use crate::text::{quoted, serde_as_text};

/// Small letters, digits and `_`, a letter first. It is held in place, so that stakes and
/// settlements can be copied freely and read with no rules at hand.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug, Display)]
#[debug("{self}")]
#[display("{}", self.as_str())]
pub(crate) struct Key([u8; Key::LONGEST]);

impl Key {
    /// With any more, an event would pass 128 bytes and the engine would slow by a tenth.
    const LONGEST: usize = 19;

    /// The key as text.
    pub(crate) fn as_str(&self) -> &str {
        str::from_utf8(&self.0).unwrap_or_default().trim_end_matches('\0')
    }

    /// The key as people would write it: `Hot 3` for `hot_3`.
    pub(crate) fn in_words(self) -> String {
        let mut words = self.as_str().replace('_', " ");
        words[..1].make_ascii_uppercase();
        words
    }
}

impl FromStr for Key {
    type Err = String;

    fn from_str(text: &str) -> Result<Key, String> {
        let is_key = text.len() <= Key::LONGEST
            && text.starts_with(|first: char| first.is_ascii_lowercase())
            && text.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'_'));
        if !is_key {
            return Err(format!(
                "{} is not a key: write up to {} small letters, digits and _, with a letter first",
                quoted(text),
                Key::LONGEST
            ));
        }
        let mut key = [0; Key::LONGEST];
        key[..text.len()].copy_from_slice(text.as_bytes());
        Ok(Key(key))
    }
}

serde_as_text!(Key);
