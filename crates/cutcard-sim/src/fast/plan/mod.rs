//! Compiles rules and players into the small tables that the kernel reads.

mod cases;
mod chart;
mod count;
mod exceptions;
mod game;

use std::ops::Range;

use cutcard_core::{Deck, HoleCard, Rank, Rules, Seat};
use cutcard_strategy::{Betting, Player, Trigger};

pub(super) use chart::{LOWEST_HARD_ROW, Question, Questions};
pub(super) use count::{BettingCount, Start, Tags};
pub(super) use exceptions::{Exceptions, Scope};
pub(super) use game::Game;
pub use game::SUPPORTED_RULES;

use super::unsupported::Unsupported;
use count::{Limits, PlayingCount};

/// The cards of the largest shoe.
pub(super) const MOST_CARDS: usize = 8 * Deck::STANDARD.size() as usize;
/// The length of whatever has an entry for each card. A step may look a whole deal past the last.
pub(super) const LINE: usize = MOST_CARDS + 2 * (Seat::COUNT + 1);

/// A set-up, ready for the kernel.
#[derive(Debug, Clone)]
pub(super) struct Plan {
    pub(super) pace: Pace,
    pub(super) game: Game,
    pub(super) players: Vec<PlayerPlan>,
    pub(super) seats: Vec<SeatPlan>,
    /// The running counts that the players keep between them.
    pub(super) counts: Vec<Tags>,
    /// Whether the set-up needs the kernel's `SIDE_RULES`.
    pub(super) side_rules: bool,
}

/// The measures of a shoe. Its cards are numbered from the first after the burn.
#[derive(Debug, Clone, Copy)]
pub(super) struct Pace {
    /// How many cards the shoe has, the burn included.
    pub(super) cards: usize,
    pub(super) burn: usize,
    /// A round starts only before this card.
    pub(super) cut: usize,
    /// How many cards the kernel is given. A shoe that needs more is left to the table engine.
    pub(super) laid_out: usize,
    /// The fewest cards that a round can take.
    pub(super) span: usize,
    /// How many spans lie before the cut card, and so the most rounds that a shoe can have.
    pub(super) slots: usize,
}

#[derive(Debug, Clone)]
pub(super) struct PlayerPlan {
    /// The player's seats.
    pub(super) places: Range<usize>,
    /// What the seats' nets add up to in a slot without a round. Every net is nearer to zero.
    pub(super) no_round: i16,
    pub(super) betting_count: Option<BettingCount>,
}

#[derive(Debug, Clone)]
pub(super) struct SeatPlan {
    pub(super) place: usize,
    pub(super) chart: Questions,
    /// Which of the plan's counts decides the plays.
    pub(super) playing_count: Option<usize>,
    /// The seat decides nothing that the one before has not decided for it.
    pub(super) follows_the_seat_before: bool,
    /// The seat has something to do as the deal ends: to note the count, or to answer an offer.
    pub(super) considers_offers: bool,
    /// When the seat insures.
    pub(super) insurance: Limits,
    /// The same for a natural, which may take even money instead.
    pub(super) even_money: Limits,
}

impl Plan {
    pub(super) fn new(rules: &Rules, players: &[Player]) -> Result<Plan, Unsupported> {
        let seats = || players.iter().map(|player| usize::from(player.seats));
        if !(1..=Seat::COUNT).contains(&seats().sum()) || seats().any(|seats| seats == 0) {
            return Err(Unsupported::Seats);
        }
        let mut plan = Plan {
            pace: Pace::new(rules, seats().sum()),
            game: Game::new(rules)?,
            players: Vec::new(),
            seats: Vec::new(),
            counts: Vec::new(),
            side_rules: rules.hole_card != HoleCard::Peek
                || rules.surrenders_early_against(Rank::Ten)
                || rules.double_any_cards
                || players.iter().any(|player| player.even_money != Trigger::Never),
        };
        players.iter().try_for_each(|player| plan.seat(player, rules))?;
        Ok(plan)
    }

    fn seat(&mut self, player: &Player, rules: &Rules) -> Result<(), Unsupported> {
        if !matches!(player.betting, Betting::Ramp(_)) {
            return Err(Unsupported::Progression);
        }
        if !player.side_bets.is_empty() {
            return Err(Unsupported::SideBets);
        }
        let count = PlayingCount::new(player, rules, self.pace)?;
        let insures = |count| rules.insurance && player.insurance.applies(count);
        let takes_even_money = |count| rules.offers_even_money() && player.takes_even_money(count);
        let seat = SeatPlan {
            place: 0,
            chart: Questions::new(player, rules, &count)?,
            playing_count: count.tags().map(|tags| tags.index_in(&mut self.counts)),
            follows_the_seat_before: false,
            considers_offers: self.side_rules || player.counting.is_some() || insures(0),
            insurance: count.under_an_ace(insures),
            even_money: count.under_an_ace(|count| insures(count) || takes_even_money(count)),
        };

        let places = self.seats.len()..self.seats.len() + usize::from(player.seats);
        for place in places.clone() {
            let follows_the_seat_before =
                self.seats.last().is_some_and(|before| seat.follows(before));
            self.seats.push(SeatPlan { place, follows_the_seat_before, ..seat.clone() });
        }
        let betting_count = BettingCount::new(player, rules, self.pace, &mut self.counts)?;
        let no_round = i16::from(player.seats) * i16::from(self.game.no_round());
        self.players.push(PlayerPlan { places, no_round, betting_count });
        Ok(())
    }

    /// Whether the set-up needs the kernel's `COUNTING`.
    pub(super) fn counting(&self) -> bool {
        self.seats.iter().any(|seat| seat.considers_offers || seat.chart.has_exceptions)
    }
}

impl Pace {
    fn new(rules: &Rules, seats: usize) -> Pace {
        let (cards, burn) = (rules.cards(), usize::from(rules.burn));
        let cut = rules.cut() - burn;
        let span = 2 * seats + if rules.hole_card == HoleCard::None { 1 } else { 2 };
        let very_long_round = 20 + 6 * seats;
        let laid_out = (cut + very_long_round).min(cards - burn);
        Pace { cards, burn, cut, laid_out, span, slots: cut.div_ceil(span) }
    }
}

impl SeatPlan {
    fn follows(&self, before: &SeatPlan) -> bool {
        !self.considers_offers && before.playing_count.is_none() && self.chart == before.chart
    }
}
