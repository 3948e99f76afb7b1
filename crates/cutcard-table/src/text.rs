//! The limits on what people may write.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use crate::error::Error;

/// A kind of text, and how many characters it may have.
pub struct TextLimit {
    what: &'static str,
    longest: usize,
}

/// A player's or a table's name.
pub const NAME: TextLimit = TextLimit { what: "a name", longest: 40 };
/// What a player signs in with.
pub const LOGIN: TextLimit = TextLimit { what: "a login", longest: 64 };
/// What the pit boss looks for among the players.
pub const SEARCH: TextLimit = TextLimit { what: "a search", ..LOGIN };
/// The pit boss's reason for an order.
pub const REASON: TextLimit = TextLimit { what: "a reason", longest: 500 };
/// The id that makes a command safe to send again.
pub const COMMAND_ID: TextLimit = TextLimit { what: "a command's id", longest: 128 };
pub(crate) const SEED: TextLimit = TextLimit { what: "a seed", longest: 128 };

/// The id that an order may come with, if it is a fitting one.
pub fn order_id(id: Option<&str>) -> Result<Option<&str>, Error> {
    id.map(|id| COMMAND_ID.check(id).map(|_| id)).transpose()
}

/// Whether a character would command a terminal, or turn the text after it around and so disguise
/// one name as another.
pub fn is_control(mark: char) -> bool {
    mark.is_control() || matches!(mark, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Text as people compare it: in lower case, and without accents.
pub fn folded(text: &str) -> String {
    text.nfkd().filter(|&mark| !is_combining_mark(mark)).flat_map(char::to_lowercase).collect()
}

impl TextLimit {
    /// The text and then `ending`, with the text cut short where both would not fit.
    pub fn with_ending(&self, text: &str, ending: &str) -> String {
        let room = self.longest.saturating_sub(ending.chars().count());
        format!("{text:.room$}{ending}")
    }

    /// The text without its outer spaces, if it is one line of a fitting length.
    pub fn check(&self, text: &str) -> Result<String, Error> {
        let TextLimit { what, longest } = self;
        let (whole, text) = (text, text.trim());
        if text.is_empty() || whole.chars().count() > *longest {
            Err(Error::invalid(format_args!("{what} has 1 to {longest} characters")))
        } else if whole.chars().any(is_control) {
            Err(Error::invalid(format_args!("{what} cannot hold control characters")))
        } else {
            Ok(text.to_owned())
        }
    }
}
