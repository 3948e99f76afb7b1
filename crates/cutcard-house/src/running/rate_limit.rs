//! A bound on what a player can add to a table's record without playing.

use std::collections::HashMap;
use std::time::Duration;

use cutcard_core::Event;
use cutcard_table::record::{Actor, Entry, TableEvent};
use cutcard_table::{Error, ErrorKind, PlayerId};
use tokio::time::Instant;

/// How many changes a player may make between two deals at any speed,
const FREE_CHANGES: u32 = 1000;
/// and how long each further one must wait.
const PAUSE: Duration = Duration::from_secs(1);

/// How many changes each player has made since the last deal, and when they made the latest.
#[derive(Default)]
pub(super) struct RateLimit(HashMap<PlayerId, (u32, Instant)>);

impl RateLimit {
    /// Counts an entry that is about to be stored, unless it is one too many.
    pub(super) fn admit(&mut self, entry: &Entry<TableEvent>) -> Result<(), Error> {
        if entry.starts_a_round() {
            self.0.clear();
            return Ok(());
        }
        let moves_on = |event: &TableEvent| {
            matches!(event, TableEvent::Game(Event::Acted { .. } | Event::Left { .. }))
        };
        // A number below zero is that of a bot at a practice table.
        let Actor::Player(player @ PlayerId(1..)) = entry.by else { return Ok(()) };
        let (changes, latest) = self.0.entry(player).or_insert((0, Instant::now()));
        if *changes >= FREE_CHANGES
            && latest.elapsed() < PAUSE
            && !entry.events.iter().any(moves_on)
        {
            let message = format_args!(
                "you have made {FREE_CHANGES} changes since the last deal; deal, or make one a second"
            );
            return Err(Error::new(ErrorKind::TooMany, "rate_limited", message));
        }
        (*changes, *latest) = (changes.saturating_add(1), Instant::now());
        Ok(())
    }
}
