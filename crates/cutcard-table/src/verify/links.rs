//! Checking a run of records' numbers, hashes and signatures.

use serde::de::DeserializeOwned;

use super::report::{Finding, require};
use crate::record::{Chain, Entry, FORMAT, Head, PublicKey, Sealed, Tip};

/// The records of a run that the house did write, up to the first that it did not.
pub struct Links<E> {
    /// The good records.
    pub sound: Vec<(Head, Entry<E>)>,
    /// What is wrong with the one after them.
    pub broken: Option<Finding>,
}

impl<E: DeserializeOwned> Links<E> {
    /// Checks that `run` carries on from `tip`.
    pub fn check(key: PublicKey, chain: Chain, mut tip: Tip, run: &[Sealed]) -> Links<E> {
        let mut links = Links { sound: Vec::with_capacity(run.len()), broken: None };
        for sealed in run {
            match open(key, chain, tip, sealed) {
                Ok(entry) => links.sound.push((sealed.head, entry)),
                Err(fault) => {
                    links.broken = Some(Finding::at(chain, sealed.head.seq, fault));
                    break;
                }
            }
            tip = sealed.head.tip();
        }
        links
    }
}

/// The entry of a record that the house wrote next after `tip`.
pub(super) fn open<E: DeserializeOwned>(
    key: PublicKey,
    chain: Chain,
    tip: Tip,
    sealed: &Sealed,
) -> Result<Entry<E>, String> {
    let is_linked = tip.hash_with(&sealed.body) == sealed.head.hash;
    let edited = "it does not match its hash, so it has been changed";
    let entry: Entry<E> = serde_json::from_str(&sealed.body).map_err(|cause| {
        if is_linked { format!("it cannot be read: {cause}") } else { edited.to_owned() }
    })?;
    let (first, due) = (entry.previous_seq().saturating_add(1), tip.seq.saturating_add(1));
    require(
        first == due,
        format_args!(
            "it starts at event {first} where {due} is due, so records are missing or out of order"
        ),
    )?;
    require(is_linked, edited)?;
    require(entry.seq == sealed.head.seq, format_args!("it is really record {}", entry.seq))?;
    require(entry.format <= FORMAT, "a newer cutcard wrote it; check it with that one")?;
    require(!entry.events.is_empty(), "it has no events")?;
    let forged = "the house's key did not sign it, so it is forged or rewritten";
    require(key.signed(chain, &sealed.head), forged)?;
    Ok(entry)
}
