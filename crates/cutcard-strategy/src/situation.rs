//! A decision as a chart sees it.

use cutcard_core::{Action, Move, Question, Rules, Seat, Table};

use crate::{Reach, Row, Section};

/// A hand, the dealer's upcard and the moves that the table allows. Standing is always allowed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Situation {
    /// The hand's best total.
    pub total: u8,
    /// Whether an ace counts as 11 in that total.
    pub soft: bool,
    /// The value of the pair, 1 to 10, only if it may be split now.
    pub pair: Option<u8>,
    /// The value of the dealer's upcard, 1 to 10.
    pub upcard: u8,
    /// How many cards the hand has.
    pub cards: u8,
    /// The 6-7-8 or 7-7-7 that one more card could make, only where it pays a bonus.
    pub reach: Option<Reach>,
    /// How often the hand has doubled.
    pub doubles: u8,
    /// Whether the house put up the hand's stake.
    pub free: bool,
    /// Whether the hand may hit. Doubled hands cannot, nor split aces that may only split again.
    pub can_hit: bool,
    /// Whether the hand may double, or double again.
    pub can_double: bool,
    /// Whether the hand may surrender, which for a doubled hand is a rescue.
    pub can_surrender: bool,
}

impl Situation {
    /// Two cards of a chart's row on the player's own stake, with no bonus in reach. They may hit
    /// and stand, and split if the row is a pair's.
    #[inline]
    pub fn new(row: Row, upcard: u8) -> Situation {
        let (Row::Hard(total) | Row::Soft(total) | Row::Pair(total)) = row.as_total();
        Situation {
            total,
            soft: matches!(row.as_total(), Row::Soft(_)),
            pair: if let Row::Pair(value) = row { Some(value) } else { None },
            upcard,
            cards: 2,
            reach: None,
            doubles: 0,
            free: false,
            can_hit: true,
            can_double: false,
            can_surrender: false,
        }
    }

    /// The decision before a seat that is asked to play, or offered early surrender.
    ///
    /// On that offer the hand is shown as it would be played after the peek, so that any move
    /// but surrender means declining.
    #[inline]
    pub fn at(table: &Table, seat: Seat) -> Option<Situation> {
        let (spot, rules) = (table.spot(seat)?, table.rules());
        let (question, place) = spot.prompt()?;
        let played = spot.hands().get(place)?;
        let hand = &played.cards;
        let (can_hit, can_split) = match (question, hand.cards()) {
            (Question::Play, _) => {
                (table.check(seat, Action::Hit).is_ok(), table.check(seat, Action::Split).is_ok())
            }
            (Question::EarlySurrender, &[first, second]) => {
                (true, rules.max_hands > 1 && rules.is_pair(first, second))
            }
            _ => return None,
        };
        Some(Situation {
            total: hand.total(),
            soft: hand.is_soft(),
            pair: hand.cards().first().filter(|_| can_split).map(|card| card.value()),
            upcard: table.upcard()?.value(),
            cards: hand.cards().len() as u8,
            reach: Reach::of(hand.cards(), rules),
            doubles: played.doubles(),
            free: played.free,
            can_hit,
            can_double: table.check(seat, Action::Double(None)).is_ok(),
            can_surrender: table.check(seat, Action::Surrender).is_ok(),
        })
    }

    /// The same, but on an offer of early surrender the hand may double if it could after the peek.
    #[inline]
    pub fn past_offers(table: &Table, seat: Seat) -> Option<Situation> {
        let situation = Situation::at(table, seat)?;
        Some(match table.question(seat)? {
            Question::Play => situation,
            _ => Situation { can_double: table.will_let_double(seat), ..situation },
        })
    }

    /// The same decision, where a player's own limits forbid some moves that cost more.
    #[must_use]
    pub fn without(self, barred: &[Move]) -> Situation {
        let pair = self.pair.filter(|_| !barred.contains(&Move::Split));
        Situation { pair, can_double: self.can_double && !barred.contains(&Move::Double), ..self }
    }

    /// The section of a chart that the hand plays by.
    #[inline]
    pub fn section(self) -> Section {
        match self {
            Situation { doubles: 1.., .. } => Section::Doubled,
            Situation { free: true, .. } => Section::Free,
            _ => Section::Main,
        }
    }

    /// Whether the house would put up the stake for a move.
    pub fn is_free(self, play: Move, rules: &Rules) -> bool {
        match play {
            Move::Double => {
                rules.free_doubles
                    && matches!(self, Situation { cards: 2, soft: false, total: 9..=11, .. })
            }
            Move::Split => self.pair.is_some_and(|value| rules.splits_free(value)),
            _ => false,
        }
    }

    /// Whether one more card could earn a bonus or make a Charlie.
    #[inline]
    pub fn draws_to_bonus(self, rules: &Rules) -> bool {
        self.can_hit
            && (self.reach.is_some()
                || rules.bonus_21 && self.cards >= 4
                || rules.charlie > 0 && self.cards >= rules.charlie - 1)
    }

    /// The row of a chart that the hand plays by.
    #[inline]
    pub fn row(self) -> Row {
        match self.pair {
            Some(value) => Row::Pair(value),
            None if self.soft => Row::Soft(self.total),
            None => Row::Hard(self.total),
        }
    }

    /// Whether the hand may do anything but stand.
    #[inline]
    pub fn has_choice(self) -> bool {
        self.can_hit || self.can_double || self.can_surrender || self.pair.is_some()
    }

    /// Whether the table allows a move.
    #[inline]
    pub fn allows(self, play: Move) -> bool {
        match play {
            Move::Hit => self.can_hit,
            Move::Double => self.can_double,
            Move::Split => self.pair.is_some(),
            Move::Surrender => self.can_surrender,
            other => other == Move::Stand,
        }
    }
}
