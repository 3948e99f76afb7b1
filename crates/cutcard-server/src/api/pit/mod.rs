//! The pit boss's routes.

pub(super) mod house;
pub(super) mod tables;
