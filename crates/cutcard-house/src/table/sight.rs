//! What someone who watched every card knows, and the rounds that they saw.

use std::collections::VecDeque;
use std::sync::Arc;

use cutcard_core::{Event, Phase, Rules, Seat, Table};

use crate::ids::PlayerId;
use crate::record::{PitEvent, SeenCards, TableEvent};

/// The most rounds of one player that are kept for a review.
pub const MOST_ROUNDS_REVIEWED: usize = 100;
/// The most that are kept for all players together.
const MOST_ROUNDS_KEPT: usize = 400;

/// What someone who watched every card knows of a table.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Sight {
    /// The felt, which holds no card that is face down.
    pub game: Table,
    /// The person in each seat. A bot is nobody.
    pub players: [Option<PlayerId>; Seat::COUNT],
    /// The cards of the shoe in play that have been shown.
    pub seen: SeenCards,
}

impl Default for Sight {
    fn default() -> Sight {
        Sight {
            game: Table::new(Rules::default()),
            players: Default::default(),
            seen: SeenCards::default(),
        }
    }
}

impl Sight {
    /// Takes in an event of the game.
    pub fn apply(&mut self, event: &Event) {
        self.seen.watch(event);
        self.game.apply(event);
    }

    /// Takes in the next of the events that start at a table's opening or a checkpoint.
    fn watch(&mut self, event: &TableEvent) {
        match event {
            TableEvent::Pit(PitEvent::Opened { rules, .. }) => {
                self.game = Table::new(rules.clone())
            }
            TableEvent::Pit(PitEvent::Checkpoint(checkpoint)) => {
                self.game = checkpoint.game();
                self.seen = checkpoint.shoe().map(|shoe| shoe.seen.clone()).unwrap_or_default();
                for held in &checkpoint.seats {
                    self.players[held.seat.index()] = held.occupant.person();
                }
            }
            TableEvent::Pit(PitEvent::SeatTaken { seat, occupant }) => {
                self.players[seat.index()] = occupant.person()
            }
            TableEvent::Pit(PitEvent::ShoeRetired { .. }) => self.seen = SeenCards::default(),
            TableEvent::Pit(_) => {}
            TableEvent::Game(event) => self.apply(event),
        }
    }

    /// The seats in which a player has a bet.
    pub fn seats_of(&self, player: PlayerId) -> impl Iterator<Item = Seat> {
        let bets = self.game.spots().filter(|(_, spot)| spot.wager().is_some());
        bets.map(|(seat, _)| seat).filter(move |seat| self.players[seat.index()] == Some(player))
    }
}

/// A round as a watcher saw it, or as much of it as has been played.
#[derive(Debug, Clone)]
#[non_exhaustive]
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
pub(crate) struct SeenRounds {
    /// None until an opening or a checkpoint has been watched.
    now: Option<Sight>,
    rounds: VecDeque<Arc<SeenRound>>,
    is_in_round: bool,
    /// The one player whose rounds are wanted, if not everyone's.
    only: Option<PlayerId>,
}

impl SeenRounds {
    pub(crate) fn of_only(player: PlayerId) -> SeenRounds {
        SeenRounds { only: Some(player), ..SeenRounds::default() }
    }

    pub(crate) fn watch(&mut self, event: &TableEvent) {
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
    pub(crate) fn skip(&mut self) {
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

    /// A player's rounds, oldest first.
    pub(crate) fn of(&self, player: PlayerId) -> impl Iterator<Item = &Arc<SeenRound>> {
        self.rounds.iter().filter(move |round| round.has(player))
    }
}
