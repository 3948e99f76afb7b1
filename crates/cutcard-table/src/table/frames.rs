//! The views in between two that a server sends, for a client that shows a card at a time.

use cutcard_core::{Event, Money, Move, Phase};

use super::view::{DealerView, HandView, SeatView, View};
use crate::record::{Sight, table_before_deal};

impl View {
    /// The felt in this view, ready to watch the events that follow. It has seen no cards.
    pub fn felt(&self) -> Sight {
        let seats = self.seats.iter().map(|held| (held.seat, Money::ZERO, held.wager));
        let mut game = table_before_deal(self.rules.clone(), self.round, seats);
        if !self.dealer.cards.is_empty() {
            let dealer =
                self.dealer.cards.iter().map(|card| {
                    card.map_or(Event::HoleCardDealt, |card| Event::DealerDrew { card })
                });
            let phase = if self.phase.in_round() { self.phase } else { Phase::RoundComplete };
            game.apply(&Event::RoundStarted { round: self.round });
            self.seats.iter().flat_map(play_of).chain(dealer).for_each(|event| game.apply(&event));
            game.apply(&Event::PhaseChanged { phase });
        }
        for &SeatView { seat, chips, .. } in &self.seats {
            let so_far = game.spot(seat).map_or(Money::ZERO, |spot| spot.chips());
            game.apply(&Event::ChipsAdded { seat, chips: chips - so_far });
        }
        Sight { game, ..Sight::default() }
    }

    /// This view with the felt as it stood earlier, after event number `seq`.
    pub fn frame(&self, Sight { game, .. }: &Sight, seq: u64) -> View {
        let seats = self.seats.iter().cloned().map(|held| match game.spot(held.seat) {
            Some(spot) => held.showing(spot),
            None => held,
        });
        let prompts = self.prompts.iter().filter(|prompt| prompt.turn <= seq).cloned().collect();
        let is_over = !game.phase().in_round() && !self.phase.in_round();
        let phase = if is_over { self.phase } else { game.phase() };
        View {
            phase,
            dealer: DealerView::of(game),
            seats: seats.collect(),
            prompts,
            ..self.clone()
        }
    }
}

/// Events that leave a seat that has bet with these hands and results.
fn play_of(held: &SeatView) -> Vec<Event> {
    let (seat, ante) = (held.seat, held.wager.unwrap_or_default().ante);
    let (mut events, hands) = (Vec::new(), (0..=u8::MAX).zip(&held.hands));
    // Each hand's first card is split off the hand before it.
    for (place, view) in hands.clone() {
        let hand = place.saturating_sub(1);
        events.extend(view.cards.first().map(|&card| Event::CardDealt { seat, hand, card }));
        events.extend((place > 0).then_some(Event::Acted {
            seat,
            hand,
            action: Move::Split,
            stake: first_stake(view, ante),
        }));
    }
    for (hand, view) in hands {
        events.extend(view.cards.iter().skip(1).map(|&card| Event::CardDealt { seat, hand, card }));
        let acted = |action, stake| Event::Acted { seat, hand, action, stake };
        events.extend(doubles_of(view, ante).map(|stake| acted(Move::Double, stake)));
        let last = view.ended_by.filter(|&action| action != Move::Double);
        events.extend(last.map(|action| acted(action, Money::ZERO)));
    }
    events.push(Event::Acted { seat, hand: 0, action: Move::Insure, stake: held.insurance });
    events.extend(held.results.iter().copied().map(Event::Settled));
    events
}

/// What the seat paid to start this hand.
fn first_stake(hand: &HandView, ante: Money) -> Money {
    if hand.free.contains(&Move::Split) { Money::ZERO } else { ante }
}

/// What the seat paid for each of this hand's doubles. A later one matches the whole stake.
fn doubles_of(hand: &HandView, ante: Money) -> impl Iterator<Item = Money> {
    let first = if hand.doubles > 1 { ante } else { hand.bet - first_stake(hand, ante) };
    std::iter::successors(Some(first), |&stake| Some(stake + stake)).take(hand.doubles.into())
}
