//! The server, through its public routes.

mod accounts;
mod bots;
mod coach;
mod pit;
mod play;
mod practice;
mod secrecy;
mod site;
