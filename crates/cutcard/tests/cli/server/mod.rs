//! The server, through its public routes.

mod accounts;
mod bots;
mod coach;
mod no_waiting;
mod orders;
mod other_sites;
mod pit;
mod play;
mod practice;
mod secrecy;
mod session;
mod sharing;
mod site;
