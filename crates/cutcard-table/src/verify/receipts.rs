//! What the checker knows from outside the house: its key, and the heads that players kept.

use std::collections::{HashMap, VecDeque};

use serde::{Deserialize, Serialize};

use super::report::{Finding, Verdict, require};
use crate::bytes::Hash;
use crate::ids::TableId;
use crate::record::{Chain, Head, PublicKey};

/// The signed heads that a player kept at one table, as the table page saves them.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Receipts {
    /// The version of this layout.
    pub format: u32,
    /// The key that signed them.
    pub house_key: Hash,
    /// The table.
    pub table: TableId,
    /// The heads, in any order.
    pub heads: Vec<Head>,
}

/// Receipts that prove nothing.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum BadReceipts {
    /// A later release saved them.
    #[error("these receipts have format {0}, and this cutcard reads format 1")]
    Format(u32),
    /// They name another key than the pinned one, or than other receipts.
    #[error("these receipts are from the house with key {0}, not from the one being checked")]
    OtherHouse(Hash),
    /// The head with this number was never signed.
    #[error("the receipt for record {0} does not bear the house's signature")]
    Unsigned(u64),
    /// They are from a practice table.
    #[error("these receipts are from a practice table, of which the house keeps no record")]
    Practice,
}

/// What is known beforehand. Without it, a house that rewrote and signed everything would pass.
#[derive(Debug, Clone, Default)]
pub struct Evidence {
    key: Option<Hash>,
    heads: HashMap<TableId, Vec<Head>>,
}

impl Evidence {
    /// Knows that the house's public key is `key`.
    pub fn with_key(key: Hash) -> Evidence {
        Evidence { key: Some(key), ..Evidence::default() }
    }

    /// Adds a player's receipts, which also pin the house's key.
    pub fn add(&mut self, receipts: Receipts) -> Result<(), BadReceipts> {
        let Receipts { format, house_key, table, heads } = receipts;
        if format != 1 {
            return Err(BadReceipts::Format(format));
        }
        table.number().map_err(|_| BadReceipts::Practice)?;
        let key = PublicKey::new(house_key).filter(|_| self.key.is_none_or(|key| key == house_key));
        let key = key.ok_or(BadReceipts::OtherHouse(house_key))?;
        if let Some(unsigned) = heads.iter().find(|head| !key.signed(Chain::Table(table), head)) {
            return Err(BadReceipts::Unsigned(unsigned.seq));
        }
        self.key = Some(house_key);
        self.heads.entry(table).or_default().extend(heads);
        Ok(())
    }

    /// The key that the records claim, unless another is known.
    pub fn admit_key(&self, claimed: Hash) -> Result<PublicKey, Finding> {
        let fault = match (self.key, PublicKey::new(claimed)) {
            (Some(known), _) if known != claimed => format!("its key is {claimed}, not {known}"),
            (_, None) => format!("{claimed} is not a public key"),
            (_, Some(key)) => return Ok(key),
        };
        Err(Finding::within(Chain::House, fault))
    }

    /// Takes out one table's receipts.
    pub fn take(&mut self, table: TableId) -> PendingReceipts {
        let mut heads = self.heads.remove(&table).unwrap_or_default();
        heads.sort_by_key(|head| head.seq);
        PendingReceipts(heads.into())
    }

    /// The tables whose receipts have not been taken.
    pub fn tables_left(&self) -> impl Iterator<Item = TableId> {
        self.heads.keys().copied()
    }
}

/// The receipts of one table that its chain has yet to reach.
#[derive(Debug)]
pub struct PendingReceipts(VecDeque<Head>);

impl PendingReceipts {
    /// Holds the chain's next head against those up to it, and counts the ones that agree.
    pub(super) fn meet(&mut self, head: &Head, agreeing: &mut u64) -> Verdict {
        while let Some(kept) = self.0.pop_front_if(|kept| kept.seq <= head.seq) {
            require(
                kept.tip() == head.tip(),
                format_args!(
                    "a player holds the house's signature of a different record {}, so the house \
                     has rewritten the chain at or before it",
                    kept.seq
                ),
            )?;
            *agreeing += 1;
        }
        Ok(())
    }

    /// Checks that nobody holds a receipt from beyond the chain's end.
    pub(super) fn end(&self) -> Verdict {
        self.0.back().map_or(Ok(()), |kept| {
            Err(format!(
                "the chain ends here, but a player holds the house's signature of record {}",
                kept.seq
            ))
        })
    }
}
