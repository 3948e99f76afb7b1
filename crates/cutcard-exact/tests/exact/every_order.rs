//! Plays a round on the real engine in every order that a shoe's cards can come.

use cutcard_core::{Card, Command, Dealer, Event, Money, Move, Rules, Seat, Stacked, Table, Wager};

pub(crate) const SEAT: Seat = Seat::FIRST;
const ANTE: Money = Money::units(100);
const CHIPS: Money = Money::units(10_000);

/// Sums over the orders of the cards, each weighted by its chance. Gains are in antes.
#[derive(Debug, Default)]
pub(crate) struct Sums {
    /// Of the orders that were counted.
    pub(crate) chance: f64,
    pub(crate) gain: f64,
    pub(crate) square: f64,
    pub(crate) ran_dry: bool,
}

/// Answers the seat's question, or gives `None` to leave this order out of the sums.
pub(crate) trait Player: Fn(&Table) -> Option<Move> {}
impl<F: Fn(&Table) -> Option<Move>> Player for F {}

/// A round in progress.
#[derive(Clone)]
pub(crate) struct Round {
    table: Table,
    dealer: Dealer<Stacked>,
}

impl Round {
    pub(crate) fn new(rules: &Rules) -> Round {
        let mut round =
            Round { table: Table::new(rules.clone()), dealer: Dealer::new(Stacked::default()) };
        for command in [
            Command::Sit { seat: SEAT, chips: CHIPS },
            Command::Bet { seat: SEAT, wager: Wager::ante(ANTE) },
        ] {
            round = round.after(&command, &[]).unwrap();
        }
        round
    }

    /// The round after a command, unless that needs more cards than these.
    pub(crate) fn after(&self, command: &Command, cards: &[Card]) -> Option<Round> {
        let (mut next, mut events) = (self.clone(), Vec::new());
        *next.dealer.source_mut() = cards.iter().copied().collect();
        next.table.execute(command.clone(), &mut next.dealer, &mut events).unwrap();
        (!events.contains(&Event::RoundVoided)).then_some(next)
    }

    /// Gives a command and plays to the end, with `first` and then every order of `shoe` to come.
    pub(crate) fn every_order(
        &self,
        command: Command,
        first: &[Card],
        shoe: &[Card],
        player: &impl Player,
    ) -> Sums {
        let mut left: Vec<(Card, u32)> = Vec::new();
        for &card in shoe {
            match left.iter_mut().find(|(known, _)| *known == card) {
                Some((_, count)) => *count += 1,
                None => left.push((card, 1)),
            }
        }
        let mut search = Search { left, player, sums: Sums::default() };
        search.explore(self, &command, first.to_vec(), 1.0);
        search.sums
    }
}

pub(crate) fn act(play: Move) -> Command {
    Command::Act { seat: SEAT, action: play.into() }
}

struct Search<'a, P> {
    left: Vec<(Card, u32)>,
    player: &'a P,
    sums: Sums,
}

impl<P: Player> Search<'_, P> {
    fn explore(&mut self, round: &Round, command: &Command, cards: Vec<Card>, chance: f64) {
        if let Some(next) = round.after(command, &cards) {
            return self.play_on(&next, chance);
        }
        let all: u32 = self.left.iter().map(|(_, count)| count).sum();
        self.sums.ran_dry |= all == 0;
        for place in 0..self.left.len() {
            if let (card, count @ 1..) = self.left[place] {
                self.left[place].1 -= 1;
                let chance = chance * f64::from(count) / f64::from(all);
                self.explore(round, command, [&cards[..], &[card]].concat(), chance);
                self.left[place].1 += 1;
            }
        }
    }

    fn play_on(&mut self, round: &Round, chance: f64) {
        if round.table.question(SEAT).is_none() {
            let net = round.table.spot(SEAT).unwrap().chips() - CHIPS;
            let gain = net.cents() as f64 / ANTE.cents() as f64;
            self.sums.chance += chance;
            self.sums.gain += chance * gain;
            self.sums.square += chance * gain * gain;
        } else if let Some(play) = (self.player)(&round.table) {
            self.explore(round, &act(play), Vec::new(), chance);
        }
    }
}
