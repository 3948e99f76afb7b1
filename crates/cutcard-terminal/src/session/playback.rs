//! The server sends at once all that follows a command. This shows it at a dealer's pace.
//!
//! The frames on the way come from playing the events over the last view that the server sent.
//! The last frame is its next view, and so always the truth.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Instant;

use cutcard_core::{Event, Phase};
use cutcard_table::record::{PitEvent, PublicEvent, TableEvent};
use cutcard_table::{Sight, Update, View};

/// With this many frames waiting, the screen catches up without pauses.
const LONGEST_BACKLOG: usize = 120;
/// How long another player's bet waits before it sweeps the results away, in beats.
const RESULTS_STAY: u32 = 4;

pub(super) struct Frame {
    pub(super) event: TableEvent,
    /// The table just after the event, unless that cannot be told.
    pub(super) view: Option<Arc<View>>,
}

pub(super) struct Playback {
    pub(super) shown: Arc<View>,
    /// The felt after the last event that has come. Going back at a practice table loses it.
    felt: Option<Sight>,
    waiting: VecDeque<Frame>,
    next_at: Instant,
    sweep_at: Instant,
    is_hurried: bool,
}

impl Playback {
    pub(super) fn new(shown: Arc<View>) -> Playback {
        let (now, felt, waiting) = (Instant::now(), Some(shown.felt()), VecDeque::new());
        Playback { shown, felt, waiting, next_at: now, sweep_at: now, is_hurried: false }
    }

    pub(super) fn push(&mut self, update: Update) {
        // The view shows what was done by any event that only a newer release can read.
        let known = update.events.iter().flat_map(|it| serde_json::from_str(it.get()));
        let mut known = known.peekable();
        while let Some(PublicEvent { seq, event, .. }) = known.next() {
            self.felt.take_if(|_| event == PitEvent::Rewound.into());
            self.felt.iter_mut().for_each(|felt| felt.watch(&event));
            let view = update.view.as_ref().and_then(|last| match known.peek() {
                Some(_) => Some(Arc::new(last.frame(self.felt.as_ref()?, seq))),
                None => Some(last.clone()),
            });
            self.waiting.push_back(Frame { event, view });
        }
        self.felt = update.view.map(|view| view.felt()).or(self.felt.take());
    }

    /// Shows all that is waiting without pauses.
    pub(super) fn hurry(&mut self) {
        self.is_hurried = true;
    }

    /// Shows the next frame, if it is due.
    pub(super) fn advance(&mut self) -> Option<Frame> {
        let now = Instant::now();
        let Some(next) = self.waiting.front() else {
            if std::mem::take(&mut self.is_hurried) {
                (self.next_at, self.sweep_at) = (now, now);
            }
            return None;
        };
        let sweeps = matches!(next.event, TableEvent::Game(Event::BetPlaced { .. }));
        let due = if sweeps { self.sweep_at } else { self.next_at };
        if now < due && !self.is_hurried && self.waiting.len() < LONGEST_BACKLOG {
            return None;
        }
        let frame = self.waiting.pop_front()?;
        if let (Some(view), TableEvent::Game(event)) = (&frame.view, &frame.event) {
            let beat = view.timing.pace.per_card();
            match event {
                Event::PhaseChanged { phase: Phase::RoundComplete } => {
                    self.sweep_at = now + beat * RESULTS_STAY;
                }
                Event::HoleCardDealt => self.next_at = now + beat,
                _ if event.card_shown().is_some() => self.next_at = now + beat,
                _ => {}
            }
        }
        self.shown = frame.view.clone().unwrap_or_else(|| self.shown.clone());
        Some(frame)
    }
}
