//! The server sends at once all that follows a command. This shows it at a dealer's pace.
//!
//! The frames on the way are made by taking cards and payouts back off the server's own view, so
//! the last one is always the truth.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Instant;

use cutcard_core::{Event, Hand, Phase, Seat};
use cutcard_table::record::{PitEvent, PublicEvent, TableEvent};
use cutcard_table::{SeatView, Update, View};

/// With this many frames waiting, the screen catches up without pauses.
const LONGEST_BACKLOG: usize = 120;
/// How long another player's bet waits before it sweeps the results away, in beats.
const RESULTS_STAY: u32 = 4;

pub(super) struct Frame {
    pub(super) event: TableEvent,
    /// The table just after the event, unless it is too far back to tell.
    pub(super) view: Option<Arc<View>>,
}

pub(super) struct Playback {
    pub(super) shown: Arc<View>,
    waiting: VecDeque<Frame>,
    next_at: Instant,
    sweep_at: Instant,
    is_hurried: bool,
}

impl Playback {
    pub(super) fn new(shown: Arc<View>) -> Playback {
        let now = Instant::now();
        Playback { shown, waiting: VecDeque::new(), next_at: now, sweep_at: now, is_hurried: false }
    }

    pub(super) fn push(&mut self, update: Update) {
        let (mut view, mut frames) = (update.view, Vec::new());
        // The view shows what was done by any event that only a newer release can read.
        let known =
            update.events.iter().flat_map(|it| serde_json::from_str::<PublicEvent>(it.get()));
        for public in known.rev() {
            let earlier = view.as_deref().and_then(|view| before(view, &public.event));
            frames.push(Frame { event: public.event, view });
            view = earlier.map(Arc::new);
        }
        self.waiting.extend(frames.into_iter().rev());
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

/// The table just before an event, where that can be told from the table just after it.
fn before(view: &View, event: &TableEvent) -> Option<View> {
    let mut view = view.clone();
    let event = match event {
        TableEvent::Game(event) => event,
        TableEvent::Pit(PitEvent::Rewound) => return None,
        TableEvent::Pit(_) => return Some(view),
    };
    match *event {
        Event::CardDealt { seat, hand, .. } => {
            let hand = sitter(&mut view, seat)?.hands.get_mut(usize::from(hand))?;
            hand.cards.pop();
            let left: Hand = hand.cards.iter().copied().collect();
            (hand.total, hand.soft, hand.natural) = (left.total(), left.is_soft(), false);
        }
        Event::DealerDrew { .. } | Event::HoleCardDealt => drop(view.dealer.cards.pop()),
        Event::HoleCardShown { .. } => *view.dealer.cards.last_mut()? = None,
        Event::Settled(bet) => {
            let sitter = sitter(&mut view, bet.seat)?;
            sitter.results.pop();
            sitter.chips -= bet.paid;
        }
        Event::Prompted { seat, .. } => view.prompts.retain(|prompt| prompt.seat != seat),
        Event::PhaseChanged { phase: Phase::RoundComplete } => view.phase = Phase::Resolving,
        Event::PhaseChanged { .. } | Event::Peeked { .. } | Event::Left { .. } => {}
        _ => return None,
    }
    let dealer: Hand = view.dealer.cards.iter().flatten().copied().collect();
    (view.dealer.total, view.dealer.soft) = (dealer.total(), dealer.is_soft());
    Some(view)
}

fn sitter(view: &mut View, seat: Seat) -> Option<&mut SeatView> {
    view.seats.iter_mut().find(|sitter| sitter.seat == seat)
}
