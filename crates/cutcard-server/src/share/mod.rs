//! The way in for friends: this machine's address at home, and a code to scan.

mod network;
mod qr;

pub use network::{Adapter, home_addresses, rank_adapters};
pub use qr::qr_code;
