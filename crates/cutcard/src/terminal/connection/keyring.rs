//! The file of a user's tokens. It only grows, a line at a time, so no token is ever overwritten.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::PathBuf;

use cutcard_house::{Hash, Session};
use serde::{Deserialize, Serialize};

use crate::failure::Failure;
use crate::input;

const FORMAT: u32 = 1;

/// A token, and where it is good. A house's key is public, so the address must match too, or any
/// server could ask for another's token.
#[derive(Serialize, Deserialize)]
pub(crate) struct Pass {
    format: u32,
    address: String,
    house: Hash,
    name: String,
    token: String,
}

impl Pass {
    pub(crate) fn new(address: String, house: Hash, guest: &Session) -> Pass {
        let (name, token) = (guest.profile.name.clone(), guest.token.clone());
        Pass { format: FORMAT, address, house, name, token }
    }
}

pub(crate) struct Keyring(pub(crate) PathBuf);

impl Keyring {
    /// The newest token for this house, and for this name if one is given.
    pub(crate) fn find(
        &self,
        address: &str,
        house: Hash,
        name: Option<&str>,
    ) -> Result<Option<String>, Failure> {
        let text = if self.0.exists() { input::text(&self.0)? } else { String::new() };
        Ok(newest(&text, address, house, name))
    }

    /// Adds a pass, or says why it could not.
    pub(crate) fn keep(&self, pass: &Pass) -> Result<(), String> {
        self.append(pass).map_err(|error| {
            format!("This bankroll will not be kept: cannot write {}: {error}.", self.0.display())
        })
    }

    fn append(&self, pass: &Pass) -> io::Result<()> {
        self.0.parent().map_or(Ok(()), fs::create_dir_all)?;
        let mut options = File::options();
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        let mut file = options.create(true).append(true).open(&self.0)?;
        let is_torn = fs::read(&self.0)?.last().is_some_and(|&last| last != b'\n');
        let start = if is_torn { "\n" } else { "" };
        file.write_all(format!("{start}{}\n", serde_json::to_string(pass)?).as_bytes())?;
        file.sync_all()
    }
}

/// A line that was cut short, or that a later release wrote, is passed over.
fn newest(text: &str, address: &str, house: Hash, name: Option<&str>) -> Option<String> {
    let mut passes = text.lines().filter_map(|line| serde_json::from_str::<Pass>(line).ok());
    let fits = |pass: &Pass| {
        (pass.format, pass.address.as_str(), pass.house) == (FORMAT, address, house)
            && name.is_none_or(|name| name.to_lowercase() == pass.name.to_lowercase())
    };
    passes.rfind(fits).map(|pass| pass.token)
}

#[cfg(test)]
mod tests {
    use cutcard_house::Hex;

    use super::*;

    #[test]
    fn a_token_of_format_1_is_found_only_for_its_address_house_and_name() {
        let (house, other) = (Hex([1; 32]), Hex([2; 32]));
        let text = format!(
            r#"{{"format":1,"address":"own","house":"{house}","name":"Ada","token":"first"}}
            {{"format":1,"addr
            {{"format":1,"address":"own","house":"{house}","name":"Guest","token":"second"}}
            {{"format":2,"address":"own","house":"{house}","name":"Ada","token":"later"}}"#
        );
        assert_eq!(newest(&text, "own", house, None).as_deref(), Some("second"));
        assert_eq!(newest(&text, "own", house, Some("ada")).as_deref(), Some("first"));
        assert_eq!(newest(&text, "own", other, None), None);
        assert_eq!(newest(&text, "http://cards.example", house, None), None);
    }
}
