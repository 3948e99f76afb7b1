//! The verifier against a house that cheats.

mod forgery;
mod signatures;
