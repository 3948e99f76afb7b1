//! The odds of any side bet, from its definition.

mod counting;
mod deals;
mod odds;
mod shoe;

pub use counting::{BestCount, SideBetStudy};
pub use odds::{PayLine, SideBetOdds};
pub use shoe::SuitedShoe;
