//! The latest rounds as a watcher saw them, for a review.

use std::collections::VecDeque;
use std::sync::Arc;

use cutcard_core::{Event, Phase};

use crate::ids::PlayerId;
use crate::record::{PitEvent, Sight, TableEvent};

/// The most rounds of one player that are kept for a review.
pub const MOST_ROUNDS_REVIEWED: usize = 100;
/// The most that are kept for all players together.
const MOST_ROUNDS_KEPT: usize = 400;

/// A round as a watcher saw it, or as much of it as has been played.
#[derive(Debug, Clone)]
pub struct SeenRound {
    /// How things stood before the deal.
    pub before: Sight,
    /// What happened to the dealer and to the seats in play.
    pub events: Vec<Event>,
}

impl SeenRound {
    /// Whether it has been played to its end.
    pub fn is_finished(&self) -> bool {
        self.events.last() == Some(&Event::PhaseChanged { phase: Phase::RoundComplete })
    }

    fn has(&self, player: PlayerId) -> bool {
        self.before.seats_of(player).next().is_some()
    }

    /// However often chips are added between two moves, the round grows by one event a seat.
    fn push(&mut self, event: &Event) {
        let is_in_play = |seat| self.before.game.spot(seat).is_some_and(|it| it.wager().is_some());
        if !event.seat().is_none_or(is_in_play) {
            return;
        }
        if let &Event::ChipsAdded { seat, chips } = event {
            for earlier in self.events.iter_mut().rev() {
                let Event::ChipsAdded { seat: same, chips: so_far } = earlier else { break };
                if *same == seat {
                    return *so_far += chips;
                }
            }
        }
        self.events.push(event.clone());
    }
}

/// Each person's latest rounds. What happens between rounds takes no room.
#[derive(Debug, Clone, Default)]
pub struct SeenRounds {
    /// None until an opening or a checkpoint has been watched.
    now: Option<Sight>,
    rounds: VecDeque<Arc<SeenRound>>,
    is_in_round: bool,
    /// The one player whose rounds are wanted, if not everyone's.
    only: Option<PlayerId>,
}

impl SeenRounds {
    /// Keeps only this player's rounds.
    pub fn of_only(player: PlayerId) -> SeenRounds {
        SeenRounds { only: Some(player), ..SeenRounds::default() }
    }

    /// Takes in the table's next event.
    pub fn watch(&mut self, event: &TableEvent) {
        if matches!(event, TableEvent::Pit(PitEvent::Opened { .. } | PitEvent::Checkpoint(_))) {
            self.now.get_or_insert_default();
        }
        let Some(now) = &mut self.now else { return };
        let starts = matches!(event, TableEvent::Game(Event::RoundStarted { .. }));
        let round = starts.then(|| SeenRound { before: now.clone(), events: Vec::new() });
        now.watch(event);
        if let Some(round) = round.filter(|round| self.only.is_none_or(|only| round.has(only))) {
            self.make_room();
            self.rounds.push_back(Arc::new(round));
            self.is_in_round = true;
        }
        if let (TableEvent::Game(event), Some(round), true) =
            (event, self.rounds.back_mut(), self.is_in_round)
        {
            let round = Arc::make_mut(round);
            round.push(event);
            self.is_in_round = !round.is_finished();
            if *event == Event::RoundVoided {
                self.rounds.pop_back();
                self.is_in_round = false;
            }
        }
    }

    /// Passes over some events. A checkpoint must come next.
    pub fn skip(&mut self) {
        self.rounds.pop_back_if(|round| !round.is_finished());
        (self.now, self.is_in_round) = (None, false);
    }

    /// Forgets the oldest round once each of its people has enough later ones.
    fn make_room(&mut self) {
        while let Some(oldest) =
            self.rounds.front().filter(|_| self.rounds.len() > MOST_ROUNDS_REVIEWED)
        {
            let mut people = oldest.before.players.iter().flatten().filter(|&&it| oldest.has(it));
            let is_wanted = people.any(|&player| self.of(player).count() <= MOST_ROUNDS_REVIEWED);
            if is_wanted && self.rounds.len() < MOST_ROUNDS_KEPT {
                return;
            }
            self.rounds.pop_front();
        }
    }

    /// A player's `most` latest rounds, oldest first.
    pub fn latest_of(&self, player: PlayerId, most: usize) -> Vec<Arc<SeenRound>> {
        let mut rounds = Vec::from_iter(self.of(player).cloned());
        rounds.split_off(rounds.len().saturating_sub(most))
    }

    /// A player's rounds, oldest first.
    pub fn of(&self, player: PlayerId) -> impl Iterator<Item = &Arc<SeenRound>> {
        self.rounds.iter().filter(move |round| round.has(player))
    }
}
