//! cutcard for JavaScript: the one WebAssembly module under the static site and the npm package.
//!
//! It holds no rule. Values cross as JSON text, and errors as an `Error` with a `code`.
//! `scripts/wasm` builds it.

mod failure;
mod game;
mod questions;
mod relay;
mod site;

pub use failure::Failure;
pub use game::Engine;
pub use questions::ask;
pub use relay::{Lead, errand};
pub use site::{ask_lab, remember_indices, take_indices};
