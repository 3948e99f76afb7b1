//! The requests, answers and refusals of cutcard's API, with no I/O.
//!
//! The server reads them from the network, and the static site from its pages. Whatever both of
//! them answer is defined here, so that they cannot come to differ.

pub mod coach;
pub mod game;
mod json;
pub mod lab;
pub mod orders;
pub mod players;
pub mod practice;
mod problem;
pub mod request;
pub mod rules;
pub mod tables;

pub use json::{parse, parse_body, written};
pub use problem::Problem;
