//! What the table has done before, so that it need not be asked again.
//!
//! The memo knows no rule. It takes two unsplit hands with the same [`Key`] to go on alike, card for
//! card, and it takes the dealer's hand to matter only by its total and by whether it has two cards.

use std::collections::HashMap;

use cutcard_core::{Card, Money, Move};
use cutcard_strategy::Reach;

use super::Turn;
use super::round::Round;
use crate::State;

/// The cards that are dealt before any hole card: the seat's, the upcard and the seat's second.
pub(crate) const FACE_UP: usize = 3;

/// Enough for each action and each card, or for each of the dealer's hands.
const LINKS: usize = 80;

/// A hand's number in the memo.
pub(super) type Place = u16;

#[derive(Debug, PartialEq, Eq, Hash)]
struct Key {
    state: State,
    has_drawn: bool,
    /// An offer of insurance does not show this.
    is_pair: bool,
    dealer_has_natural: bool,
    is_over: bool,
    ended_by: Option<Move>,
    double: (Money, bool),
    held: Option<Move>,
}

/// What comes of a deal, of an action and the next card, or of the dealer's hand. It is kept to
/// four bytes, as a step's time goes on fetching these.
#[derive(Debug, Clone, Copy)]
enum Link {
    Unknown,
    /// The hand that it leads to, and whether that took the card.
    Hand(Place, bool),
    DealerDraws,
    Net(i16),
}

#[derive(Debug, Clone, Copy)]
struct Known {
    state: State,
    legal: u8,
    is_over: bool,
}

/// The unsplit hands that have been met, and where each has led.
#[derive(Debug)]
pub(super) struct Memo {
    /// How many cards a deal takes.
    dealt: usize,
    deals: Vec<Link>,
    places: HashMap<Key, Place>,
    hands: Vec<Known>,
    links: Vec<[Link; LINKS]>,
}

/// The dealer's hand, as it is drawn.
#[derive(Clone, Copy, Default)]
struct DealerHand {
    points: u8,
    has_ace: bool,
    cards: u8,
}

impl Memo {
    pub(super) fn new(has_hole_card: bool) -> Memo {
        let (places, hands, links) = Default::default();
        let deals = vec![Link::Unknown; 2 << 12];
        Memo { dealt: FACE_UP + usize::from(has_hole_card), deals, places, hands, links }
    }

    /// Takes a turn on past an action, or with none past the deal, if where that leads is known.
    #[inline(always)]
    pub(super) fn recall(&self, turn: &mut Turn, cards: &[Card], action: Option<u8>) -> Option<()> {
        let deal = cards.get(..self.dealt)?;
        let (link, mut drawn) = match action {
            None => (self.deals[deal_number(deal)], self.dealt),
            Some(action) => {
                let number = action_number(action, cards.get(turn.drawn)?.value());
                (self.links[turn.place? as usize][number], turn.drawn)
            }
        };
        let Link::Hand(place, took_card) = link else { return None };
        drawn += usize::from(took_card);
        let (Known { state, legal, is_over }, mut net) = (self.hands[place as usize], None);
        let mut dealer = DealerHand::dealt(deal);
        while is_over && net.is_none() {
            match self.links[place as usize][dealer.number()] {
                Link::DealerDraws => (dealer, drawn) = (dealer.with(*cards.get(drawn)?), drawn + 1),
                Link::Net(won) => net = Some(won.into()),
                _ => return None,
            }
        }
        *turn = Turn { state, legal, drawn, net, ran_dry: false, place: Some(place) };
        Some(())
    }

    /// Notes how the table has played what could not be recalled, and gives the hand's place.
    pub(super) fn learn(
        &mut self,
        round: &Round,
        turn: &Turn,
        after: Option<(&Turn, u8)>,
    ) -> Option<Place> {
        let (cards, [hand]) = (&round.dealer.source().drawn, round.spot().hands()) else {
            return None;
        };
        let rules = round.table.rules();
        // A bonus in reach turns on suits, and a dry shoe may have made the round void.
        if Reach::of(hand.cards.cards(), rules).is_some() || turn.ran_dry {
            return None;
        }
        let after = match after {
            Some((earlier, action)) => Some((earlier.place?, earlier.drawn, action)),
            None => None,
        };
        let deal = &cards[..self.dealt];
        let key = Key {
            state: turn.state,
            has_drawn: hand.cards.cards().len() > 2,
            is_pair: matches!(*hand.cards.cards(), [first, second] if rules.is_pair(first, second)),
            dealer_has_natural: DealerHand::dealt(deal).is_natural(),
            is_over: turn.net.is_some(),
            ended_by: hand.ended_by,
            double: (hand.double, hand.free_double),
            held: round.held,
        };
        let next = Place::try_from(self.hands.len()).ok()?;
        let place = *self.places.entry(key).or_insert_with(|| {
            self.hands.push(Known {
                state: turn.state,
                legal: turn.legal,
                is_over: turn.net.is_some(),
            });
            self.links.push([Link::Unknown; _]);
            next
        });
        if let Some((before, drawn, action)) = after {
            let took_card = self.dealt + hand.cards.cards().len() - 2 > drawn;
            let taken = took_card.then(|| cards[drawn].value());
            // An action that takes no card does the same whatever the next one is.
            for value in (1..=10).filter(|&value| taken.is_none_or(|taken| taken == value)) {
                self.links[before as usize][action_number(action, value)] =
                    Link::Hand(place, took_card);
            }
        } else {
            self.deals[deal_number(deal)] = Link::Hand(place, false);
        }
        if let Some(net) = turn.net {
            let (links, mut dealer) = (&mut self.links[place as usize], DealerHand::dealt(deal));
            for &card in &round.table.dealer_hand().cards()[dealer.cards.into()..] {
                links[dealer.number()] = Link::DealerDraws;
                dealer = dealer.with(card);
            }
            links[dealer.number()] = net.try_into().map_or(Link::Unknown, Link::Net);
        }
        Some(place)
    }
}

impl DealerHand {
    #[inline(always)]
    fn dealt(deal: &[Card]) -> DealerHand {
        deal[FACE_UP..].iter().fold(DealerHand::default().with(deal[1]), |hand, &it| hand.with(it))
    }

    #[inline]
    fn with(self, card: Card) -> DealerHand {
        let DealerHand { points, has_ace, cards } = self;
        let value = card.value();
        DealerHand { points: points + value, has_ace: has_ace | (value == 1), cards: cards + 1 }
    }

    #[inline]
    fn is_natural(self) -> bool {
        self.has_ace & (self.points == 11)
    }

    /// Soft hands come after the hard ones, which have 26 points at most.
    #[inline]
    fn number(self) -> usize {
        let soft = 26 * u8::from(self.has_ace & (self.points <= 11));
        usize::from(2 * (self.points + soft) + u8::from(self.cards == 2))
    }
}

#[inline]
fn deal_number(deal: &[Card]) -> usize {
    let ranks = deal[..FACE_UP].iter().fold(0, |number, card| number << 4 | card.rank as usize);
    2 * ranks + usize::from(DealerHand::dealt(deal).is_natural())
}

#[inline]
fn action_number(action: u8, next_value: u8) -> usize {
    10 * usize::from(action) + usize::from(next_value - 1)
}
