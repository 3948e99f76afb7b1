//! The rooms' codes that each address has got right, and so may use at any rate.

use std::collections::HashSet;
use std::net::IpAddr;
use std::sync::Mutex;

use cutcard_table::RoomCode;

use super::shares::lock;

/// With this many, all are forgotten. Each address then spends one try on each of its rooms.
const MOST: usize = 100_000;

#[derive(Default)]
pub(crate) struct KnownCodes(Mutex<HashSet<(IpAddr, RoomCode)>>);

impl KnownCodes {
    pub(crate) fn is_known(&self, address: IpAddr, code: RoomCode) -> bool {
        lock(&self.0).contains(&(address, code))
    }

    pub(crate) fn learn(&self, address: IpAddr, code: RoomCode) {
        let mut known = lock(&self.0);
        if known.len() >= MOST {
            known.clear();
        }
        known.insert((address, code));
    }
}
