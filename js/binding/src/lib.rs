//! cutcard for JavaScript: the one WebAssembly module under the static site and the npm package.
//!
//! It holds no rule. Values cross as JSON text, and errors as an `Error` with a `code`.
//! `scripts/wasm` builds it.

mod failure;
mod questions;

pub use questions::ask;
