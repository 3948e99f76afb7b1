//! The well-known games.

use std::str::FromStr;

use super::side_bets::at_odds;
use super::{Dealer22, Doubling, HoleCard, Rules, RulesDraft, Soft17, Splitting, Surrender};
use crate::money::{Money, Ratio};
use crate::side_bets::{Odds, SideBet};
use crate::text::{closest, folded, quoted};

/// A named set of rules.
///
/// ```
/// use cutcard_core::Preset;
///
/// let preset: Preset = "Atlantic City".parse()?;
/// assert_eq!(preset.rules().decks, 8);
/// # Ok::<(), String>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Preset {
    /// Six decks, S17, late surrender and resplit aces.
    VegasStrip,
    /// Two decks, H17 and no surrender.
    Downtown,
    /// Eight decks, S17 and late surrender.
    AtlanticCity,
    /// No hole card, doubles on 9 to 11, and one split.
    European,
    /// One deck and H17, with naturals at 6:5.
    SingleDeck65,
    /// Eight decks half dealt, a peek under aces only, and one split.
    LiveDealer,
    /// Six decks with no 10s, bonuses for 21s, and doubles on any cards, with rescue.
    Spanish21,
    /// Free doubles and splits, paid for by a dealer's 22 that pushes.
    FreeBet,
}

impl Preset {
    /// Every preset.
    pub const ALL: &[Preset] = {
        use Preset::*;
        &[
            VegasStrip,
            Downtown,
            AtlanticCity,
            European,
            SingleDeck65,
            LiveDealer,
            Spanish21,
            FreeBet,
        ]
    };

    /// The name on the table's sign.
    pub const fn title(self) -> &'static str {
        match self {
            Preset::VegasStrip => "Vegas Strip",
            Preset::Downtown => "Downtown",
            Preset::AtlanticCity => "Atlantic City",
            Preset::European => "European",
            Preset::SingleDeck65 => "Single Deck 6:5",
            Preset::LiveDealer => "Live Dealer",
            Preset::Spanish21 => "Spanish 21",
            Preset::FreeBet => "Free Bet",
        }
    }

    /// The name on a command line, such as `vegas-strip`.
    pub fn name(self) -> String {
        name_of(self.title())
    }

    /// The game's rules.
    pub fn rules(self) -> Rules {
        let usual = RulesDraft { split: Splitting::Value, ..RulesDraft::default() };
        let plain = RulesDraft { surrender: Surrender::None, ..usual.clone() };
        let five = Money::units(5);
        Rules::trusted(match self {
            Preset::VegasStrip => RulesDraft { resplit_aces: true, ..usual },
            Preset::Downtown => RulesDraft {
                decks: 2,
                penetration: 0.65,
                soft17: Soft17::Hit,
                min_bet: five,
                ..plain
            },
            Preset::AtlanticCity => RulesDraft { decks: 8, ..usual },
            Preset::European => RulesDraft {
                hole_card: HoleCard::None,
                double: Doubling::NineToEleven,
                max_hands: 2,
                ..plain
            },
            Preset::SingleDeck65 => RulesDraft {
                decks: 1,
                penetration: 0.5,
                soft17: Soft17::Hit,
                natural: Ratio::SIX_TO_FIVE,
                das: false,
                min_bet: five,
                side_bets: Default::default(),
                ..plain
            },
            Preset::LiveDealer => RulesDraft {
                decks: 8,
                penetration: 0.5,
                hole_card: HoleCard::PeekAce,
                das: false,
                max_hands: 2,
                ..plain
            },
            Preset::Spanish21 => RulesDraft {
                spanish_decks: true,
                player_21_wins: true,
                bonus_21: true,
                double_rescue: true,
                double_any_cards: true,
                resplit_aces: true,
                hit_split_aces: true,
                // The usual odds of Perfect Pairs favour the player in these decks.
                side_bets: (SideBet::built_in().filter(|bet| bet.key() == "match_the_dealer"))
                    .filter_map(|bet| {
                        Some((bet, at_odds(bet.usual()?.clone(), &[9, 4].map(Odds::to_one))))
                    })
                    .collect(),
                ..usual
            },
            Preset::FreeBet => RulesDraft {
                soft17: Soft17::Hit,
                dealer_22: Dealer22::Push,
                free_doubles: true,
                free_splits: true,
                resplit_aces: true,
                ..plain
            },
        })
    }
}

fn name_of(title: &str) -> String {
    folded(title, "-").replace(':', "-")
}

impl FromStr for Preset {
    type Err = String;

    fn from_str(text: &str) -> Result<Preset, String> {
        let typed = name_of(text);
        Preset::ALL.iter().copied().find(|preset| preset.name() == typed).ok_or_else(|| {
            let names: Vec<String> = Preset::ALL.iter().map(|preset| preset.name()).collect();
            match closest(&typed, names.iter().map(String::as_str)) {
                Some(meant) => format!("{} is not a preset; did you mean {meant}?", quoted(text)),
                None => format!("{} is not a preset; they are {}", quoted(text), names.join(", ")),
            }
        })
    }
}
