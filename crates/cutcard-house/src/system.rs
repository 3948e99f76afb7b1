//! The operating system's clock and random numbers.

use std::time::SystemTime;

use cutcard_table::fairness::Entropy;
use cutcard_table::{Error, Hex, Millis};

/// Where shoes come from, unless a house is seeded.
pub(crate) const ENTROPY: Entropy = Entropy::Random(random);

pub(crate) fn now() -> Millis {
    SystemTime::now().into()
}

pub(crate) fn random<const N: usize>() -> Result<Hex<N>, Error> {
    let mut bytes = [0; N];
    getrandom::fill(&mut bytes).map_err(Error::unavailable)?;
    Ok(Hex(bytes))
}
