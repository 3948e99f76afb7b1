//! A table's events in sentences, from the player's side.

use cutcard_core::{Event, Money, Outcome, Phase, Rules, Seat, Settlement};
use cutcard_table::record::{Departure, PitEvent, Reaction, Retirement, TableEvent};
use cutcard_table::{HandView, PlayerId, View};

use super::stakes_told::{deed, settlement, wager_told};
use crate::words;

/// Each reaction, and the word for it.
pub(crate) const REACTIONS: [(Reaction, &str); 5] = [
    (Reaction::Nice, "nice"),
    (Reaction::Wow, "wow"),
    (Reaction::Ha, "ha"),
    (Reaction::Ouch, "ouch"),
    (Reaction::Luck, "luck"),
];

/// A sentence for the player.
pub(crate) struct Remark {
    pub(crate) tone: Tone,
    pub(crate) text: String,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Tone {
    /// A round begins.
    Heading,
    /// Anyone who can see the felt knows it already.
    Visible,
    News,
    Win,
    Loss,
    Warning,
}

pub(super) struct Narrator {
    me: PlayerId,
    /// The rules in force, which name the side bets.
    rules: Rules,
    /// Who sits in each seat, or last did.
    sitters: [Option<(PlayerId, String)>; Seat::COUNT],
    /// What the player's bets have come to in this round, if any has ended.
    pub(super) net: Option<Money>,
    /// How many hands are dealt, in a room.
    hands: Option<u64>,
    /// Whether reactions go unsaid.
    pub(super) is_muted: bool,
}

impl Narrator {
    pub(super) fn new(me: PlayerId, view: &View) -> Narrator {
        let ((sitters, net, is_muted), hands) = (Default::default(), view.room.map(|it| it.hands));
        let mut narrator =
            Narrator { me, rules: view.rules.clone(), sitters, net, hands, is_muted };
        narrator.learn(view);
        narrator
    }

    /// `view` is the table just after the event, where that is known.
    pub(super) fn narrate(&mut self, event: &TableEvent, view: Option<&View>) -> Option<Remark> {
        let (tone, text) = match event {
            TableEvent::Game(event) => self.game(event, view)?,
            TableEvent::Pit(PitEvent::Rewound) => {
                view.inspect(|view| self.learn(view));
                (Tone::News, "The table goes to another decision.".to_owned())
            }
            TableEvent::Pit(event) => (Tone::News, self.pit(event)?),
        };
        Some(Remark { tone, text })
    }

    fn learn(&mut self, view: &View) {
        self.rules = view.rules.clone();
        for sitter in &view.seats {
            self.sitters[sitter.seat.index()] = Some((sitter.player_id, sitter.player.clone()));
        }
        let own = view.seats.iter().filter(|sitter| sitter.player_id == self.me);
        let results = own.flat_map(|sitter| &sitter.results);
        self.net = results.map(Settlement::net).reduce(|sum, net| sum + net);
    }

    fn game(&mut self, event: &Event, view: Option<&View>) -> Option<(Tone, String)> {
        let visible = |text| Some((Tone::Visible, text));
        match *event {
            Event::RoundStarted { round } => {
                self.net = None;
                let in_a_room = self.hands.map(|hands| format!("Hand {round} of {hands}."));
                Some((Tone::Heading, in_a_room.unwrap_or_else(|| format!("Round {round}."))))
            }
            Event::Seated { seat, chips } => {
                visible(format!("{} down with {chips}.", self.does(seat, "sit")))
            }
            Event::ChipsAdded { seat, chips } if self.is_mine(seat) => {
                visible(format!("{} {chips} more in chips.", self.does(seat, "buy")))
            }
            Event::Left { seat, chips } => {
                Some((Tone::News, format!("{} with {chips}.", self.does(seat, "leave"))))
            }
            Event::BetPlaced { seat, wager } => {
                visible(format!("{} {}.", self.does(seat, "bet"), wager_told(wager, &self.rules)))
            }
            Event::ButtonMoved { seat } => visible(format!("{} first.", self.does(seat, "play"))),
            Event::BetCleared { seat } => {
                visible(format!("{} back the bet.", self.does(seat, "take")))
            }
            Event::CardDealt { seat, hand, card } => {
                let total = held(view, seat, hand)
                    .filter(|held| held.cards.len() > 1)
                    .map(words::hand_total);
                visible(dealt(&self.does(seat, "get"), &words::card(card), total))
            }
            Event::DealerDrew { card } | Event::HoleCardShown { card } => {
                let is_drawn = matches!(event, Event::DealerDrew { .. });
                let who = if is_drawn { "The dealer gets" } else { "The dealer turns over" };
                let dealer = view.filter(|view| view.dealer.cards.len() > 1);
                visible(dealt(who, &words::card(card), dealer.map(words::dealer_total)))
            }
            Event::Acted { seat, hand, action, stake } => {
                let doubles = held(view, seat, hand).map_or(0, |hand| hand.doubles);
                let (verb, rest) = deed(action, stake, doubles);
                visible(format!("{}{rest}.", self.does(seat, &verb)))
            }
            Event::Settled(bet) => Some(self.settled(bet, view)),
            Event::PhaseChanged { phase: Phase::RoundComplete } => {
                visible(format!("The round is over. {}", words::outcome(self.net?)))
            }
            Event::RulesChanged { ref rules } => {
                self.rules = Rules::clone(rules);
                Some((Tone::News, event.to_string()))
            }
            Event::Peeked { .. } | Event::DiscardsShuffled { .. } | Event::RoundVoided => {
                Some((Tone::News, event.to_string()))
            }
            _ => None,
        }
    }

    fn settled(&mut self, bet: Settlement, view: Option<&View>) -> (Tone, String) {
        let sitter = view.and_then(|view| view.seats.iter().find(|it| it.seat == bet.seat));
        let is_split = bet.hand > 0 || sitter.is_some_and(|sitter| sitter.hands.len() > 1);
        let hand = if is_split { format!(", hand {}", u16::from(bet.hand) + 1) } else { "".into() };
        let told = settlement(&bet, &self.rules);
        if !self.is_mine(bet.seat) {
            return (Tone::Visible, format!("{}{hand}: {told}.", self.name(bet.seat)));
        }
        self.net = Some(self.net.unwrap_or_default() + bet.net());
        let tone = match bet.outcome {
            Outcome::Won => Tone::Win,
            _ if bet.net().is_zero() => Tone::News,
            _ => Tone::Loss,
        };
        (tone, format!("Seat {}{hand}: your {told}.", bet.seat))
    }

    fn pit(&mut self, event: &PitEvent) -> Option<String> {
        Some(match event {
            PitEvent::SeatTaken { seat, occupant } => {
                self.sitters[seat.index()] = Some((occupant.player, occupant.name.clone()));
                return None;
            }
            PitEvent::Renamed { player, name } => {
                let theirs = self.sitters.iter_mut().flatten().filter(|(id, _)| id == player);
                theirs.for_each(|(_, known)| known.clone_from(name));
                return None;
            }
            PitEvent::TimedOut { seat } => format!("{} out of time.", self.does(*seat, "run")),
            PitEvent::Away { player } if *player == self.me => {
                "You are away, and nobody waits for you until you act again.".to_owned()
            }
            PitEvent::Reacted { player, reaction } if !self.is_muted => {
                let seat = Seat::ALL.into_iter().find(|seat| {
                    self.sitters[seat.index()].as_ref().is_some_and(|(id, _)| id == player)
                })?;
                let (_, said) = REACTIONS.iter().find(|(known, _)| known == reaction)?;
                format!("{} \"{said}\".", self.does(seat, "say"))
            }
            PitEvent::BetSealed { seat, .. } if self.is_mine(*seat) => {
                "Your bet is down, and hidden until the deal.".to_owned()
            }
            PitEvent::WentOut { seat } => format!("{} out of chips.", self.does(*seat, "run")),
            PitEvent::LastHandCalled => "Bets are open for the last hand.".to_owned(),
            PitEvent::Paused if self.hands.is_some() => "The host has paused the room.".to_owned(),
            PitEvent::Closing if self.hands.is_some() => return None,
            PitEvent::BetReturned { seat } if self.is_mine(*seat) => {
                format!("Your bet in seat {seat} would pass your own limits, so it comes back.")
            }
            PitEvent::Restarted { .. } => {
                "The house has started again, so the next round comes from a new shoe.".to_owned()
            }
            PitEvent::Leaving { seat, why: Departure::GaveWay, .. } if self.is_mine(*seat) => {
                format!("The table is full, so your spare seat {seat} goes to a newcomer.")
            }
            PitEvent::Leaving { seat, why: Departure::Idle, .. } if self.is_mine(*seat) => {
                format!("You have been away, so seat {seat} is given up.")
            }
            PitEvent::Leaving { seat, reason: Some(reason), .. } => {
                format!("The pit boss clears seat {seat}: {reason}")
            }
            PitEvent::ShoeRetired { why: Retirement::Spent, .. } => {
                "The cards will be shuffled before the next round.".to_owned()
            }
            PitEvent::ShuffleOrdered { reason } => {
                format!("The pit boss orders a shuffle: {reason}")
            }
            PitEvent::VoidOrdered { reason } => format!("The pit boss voids the round: {reason}"),
            PitEvent::RulesOrdered { rules } => {
                let (least, most) = (rules.min_bet, rules.max_bet);
                format!("The rules will change to: {rules}, with bets from {least} to {most}.")
            }
            PitEvent::Paused => "The pit boss has paused the table.".to_owned(),
            PitEvent::Resumed => "The table is open again.".to_owned(),
            PitEvent::Closing => "The table is closing.".to_owned(),
            _ => return None,
        })
    }

    fn is_mine(&self, seat: Seat) -> bool {
        self.sitters[seat.index()].as_ref().is_some_and(|(player, _)| *player == self.me)
    }

    /// Another's name never starts a line, so that it cannot pass for the dealer's words.
    fn name(&self, seat: Seat) -> String {
        match &self.sitters[seat.index()] {
            Some((_, name)) => format!("Seat {seat} ({name})"),
            None => format!("Seat {seat}"),
        }
    }

    /// A subject, and the verb that agrees with it.
    fn does(&self, seat: Seat, verb: &str) -> String {
        let own_seats = Seat::ALL.into_iter().filter(|&seat| self.is_mine(seat)).count();
        match (self.is_mine(seat), own_seats) {
            (true, 1) => format!("You {verb}"),
            (true, _) => format!("In seat {seat} you {verb}"),
            (false, _) => format!("{} {verb}s", self.name(seat)),
        }
    }
}

fn dealt(who_gets: &str, card: &str, total: Option<String>) -> String {
    match total {
        Some(total) => format!("{who_gets} {card}: {total}."),
        None => format!("{who_gets} {card}."),
    }
}

fn held(view: Option<&View>, seat: Seat, hand: u8) -> Option<&HandView> {
    view?.seats.iter().find(|sitter| sitter.seat == seat)?.hands.get(usize::from(hand))
}
