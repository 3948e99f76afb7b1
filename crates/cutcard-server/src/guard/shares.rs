//! A number of places, of which nobody may take all.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::net::IpAddr;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::Client;
use crate::problem::Problem;

/// No share is smaller than this, so a small limit is not shared out at all.
const LEAST_SHARE: usize = 64;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Holder {
    Everyone,
    Address(IpAddr),
    Client(Client),
}

type Held = Arc<Mutex<HashMap<Holder, usize>>>;

pub(super) struct Shares {
    what: &'static str,
    pub(super) most: usize,
    held: Held,
}

/// Places under a limit, given back when this is dropped.
pub(crate) struct Place {
    held: Held,
    holders: Vec<Holder>,
    weight: usize,
}

impl Shares {
    pub(super) fn new(what: &'static str, most: usize) -> Shares {
        Shares { what, most, held: Held::default() }
    }

    fn share(&self, holder: Holder) -> usize {
        let quarters = match holder {
            Holder::Everyone => return self.most,
            Holder::Address(_) => 3,
            Holder::Client(Client { token: None, .. }) => 2,
            Holder::Client(_) => 1,
        };
        (self.most / 4 * quarters).max(LEAST_SHARE).min(self.most)
    }

    /// Takes `weight` places, which count against everyone and against each of `holders`.
    pub(super) fn take(&self, holders: &[Holder], weight: usize) -> Result<Place, Problem> {
        let holders = [&[Holder::Everyone], holders].concat();
        // However heavy, a thing fits when its holder has nothing else.
        let weight = holders.iter().fold(weight, |weight, &holder| weight.min(self.share(holder)));
        let mut held = lock(&self.held);
        let is_over =
            |holder: &&Holder| held.get(holder).unwrap_or(&0) + weight > self.share(**holder);
        match holders.iter().find(is_over) {
            Some(Holder::Everyone) => Err(Problem::full(self.what, self.most)),
            Some(_) => Err(Problem::too_fast(
                &format!("{} at once from this address", self.what),
                Duration::ZERO,
            )),
            None => {
                holders.iter().for_each(|&holder| *held.entry(holder).or_default() += weight);
                Ok(Place { held: self.held.clone(), holders, weight })
            }
        }
    }

    /// Takes one place, where each address has a limit of its own and there is none in all.
    pub(super) fn take_own(&self, address: IpAddr) -> Result<Place, Problem> {
        let (holder, mut held) = (Holder::Address(address), lock(&self.held));
        let count = held.entry(holder).or_default();
        if *count >= self.most {
            let what = format!("{} from this address", self.what);
            return Err(Problem::too_fast(&what, Duration::ZERO));
        }
        *count += 1;
        Ok(Place { held: self.held.clone(), holders: vec![holder], weight: 1 })
    }

    pub(super) fn taken(&self) -> usize {
        lock(&self.held).get(&Holder::Everyone).copied().unwrap_or(0)
    }
}

impl Drop for Place {
    fn drop(&mut self) {
        let mut held = lock(&self.held);
        for &holder in &self.holders {
            if let Entry::Occupied(mut count) = held.entry(holder) {
                *count.get_mut() -= self.weight;
                if *count.get() == 0 {
                    count.remove();
                }
            }
        }
    }
}

/// Whoever panics while holding one of the guards' locks leaves its counts whole.
pub(crate) fn lock<T>(guarded: &Mutex<T>) -> MutexGuard<'_, T> {
    guarded.lock().unwrap_or_else(PoisonError::into_inner)
}
