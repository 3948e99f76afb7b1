//! The cutcard server: HTTP, WebSockets, sign-in and the web client.
//!
//! It translates and guards; every decision about a game or a cent is the
//! [`House`](cutcard_house::House)'s. [`openapi`] describes the routes.

mod api;
mod app;
mod assets;
mod extract;
mod guard;
mod listen;
mod meter;
mod options;
mod problem;
mod relay;
mod serve;
mod share;
mod site;
mod work;

pub use api::openapi;
pub use options::Options;
pub use serve::serve;
pub use share::{Adapter, home_addresses, qr_code, rank_adapters};
pub use site::Origin;
