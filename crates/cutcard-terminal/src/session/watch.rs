//! One table as it is known here: the latest view, the view on show, and the server's clock.

use std::sync::Arc;
use std::sync::mpsc::Receiver;
use std::time::{Duration, Instant, SystemTime};

use cutcard_table::{Millis, TableId, View};

use super::playback::Playback;
use crate::connection::{Client, Rejection, Signal, follow};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Link {
    Up,
    LostSince(Instant),
    Ended,
}

pub(super) struct Watch {
    /// What commands are based on. The screen may be some cards behind it.
    pub(super) latest: Arc<View>,
    pub(super) playback: Playback,
    pub(super) link: Link,
    signals: Receiver<Signal>,
    /// The number of the last event that has come.
    heard: u64,
    /// The server's time, and when that was.
    clock: (Millis, Instant),
}

impl Watch {
    pub(super) fn start(client: &Client, table: TableId) -> Result<Watch, Rejection> {
        let latest: Arc<View> = client.get(&format!("/tables/{table}"))?;
        Ok(Watch {
            playback: Playback::new(latest.clone()),
            link: Link::Up,
            signals: follow(&client.origin, table, latest.seq),
            heard: latest.seq,
            clock: (SystemTime::now().into(), Instant::now()),
            latest,
        })
    }

    /// Takes in what has come, waiting this long for the first of it.
    pub(super) fn listen(&mut self, mut wait: Duration) {
        while let Ok(signal) = self.signals.recv_timeout(std::mem::take(&mut wait)) {
            match signal {
                Signal::Update(update) => {
                    (self.link, self.heard) = (Link::Up, update.head.seq);
                    self.clock = (update.now, Instant::now());
                    update.view.iter().for_each(|view| self.learn(view.clone()));
                    self.playback.push(*update);
                }
                Signal::Lost if self.link == Link::Up => {
                    self.link = Link::LostSince(Instant::now())
                }
                Signal::Ended => self.link = Link::Ended,
                Signal::Lost | Signal::Quiet => {}
            }
        }
    }

    pub(super) fn learn(&mut self, view: Arc<View>) {
        if view.seq >= self.latest.seq {
            self.latest = view;
        }
    }

    /// Whether a command has been answered whose events are still on their way.
    pub(super) fn awaits_events(&self) -> bool {
        self.link == Link::Up && self.heard < self.latest.seq
    }

    pub(super) fn time_until(&self, deadline: Millis) -> Duration {
        deadline.since(self.clock.0 + self.clock.1.elapsed())
    }
}
