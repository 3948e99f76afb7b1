//! The file of a user's tokens. It only grows, a line at a time, so no token is ever overwritten.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::PathBuf;

use cutcard_table::{Hash, Session};
use serde::{Deserialize, Serialize};

const FORMAT: u32 = 1;

/// A token, and where it is good. A house's key is public, so the address must match too, or any
/// server could ask for another's token.
#[derive(Serialize, Deserialize)]
struct SavedToken {
    format: u32,
    address: String,
    house: Hash,
    name: String,
    token: String,
}

/// The file of a user's tokens.
pub struct Keyring {
    /// Where it is, or is to be made.
    pub path: PathBuf,
    /// What it holds.
    pub text: String,
}

impl Keyring {
    /// The newest token for this house, and for this name if one is given. A line that was cut
    /// short, or that a later release wrote, is passed over.
    pub(crate) fn find(&self, address: &str, house: Hash, name: Option<&str>) -> Option<String> {
        let mut tokens =
            self.text.lines().filter_map(|line| serde_json::from_str::<SavedToken>(line).ok());
        let fits = |saved: &SavedToken| {
            (saved.format, saved.address.as_str(), saved.house) == (FORMAT, address, house)
                && name.is_none_or(|name| name.to_lowercase() == saved.name.to_lowercase())
        };
        tokens.rfind(fits).map(|saved| saved.token)
    }

    /// Adds a token, or says why it could not.
    pub(crate) fn keep(&self, address: &str, house: Hash, guest: &Session) -> Result<(), String> {
        let (name, token) = (guest.profile.name.clone(), guest.token.clone());
        let saved = SavedToken { format: FORMAT, address: address.into(), house, name, token };
        let path = self.path.display();
        self.append(&saved).map_err(|error| {
            format!("This bankroll will not be kept: cannot write {path}: {error}.")
        })
    }

    fn append(&self, saved: &SavedToken) -> io::Result<()> {
        self.path.parent().map_or(Ok(()), fs::create_dir_all)?;
        let mut options = File::options();
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        let mut file = options.create(true).append(true).open(&self.path)?;
        let is_torn = fs::read(&self.path)?.last().is_some_and(|&last| last != b'\n');
        let start = if is_torn { "\n" } else { "" };
        file.write_all(format!("{start}{}\n", serde_json::to_string(saved)?).as_bytes())?;
        file.sync_all()
    }
}

#[cfg(test)]
mod tests {
    use cutcard_table::Hex;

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
        let keyring = Keyring { path: PathBuf::new(), text };
        assert_eq!(keyring.find("own", house, None).as_deref(), Some("second"));
        assert_eq!(keyring.find("own", house, Some("ada")).as_deref(), Some("first"));
        assert_eq!(keyring.find("own", other, None), None);
        assert_eq!(keyring.find("http://cards.example", house, None), None);
    }
}
