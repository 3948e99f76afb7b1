//! The odds of Perfect Pairs and 21+3.

use cutcard_core::{Card, PairLine, Rules, ThreeCardLine};
use serde::Serialize;

/// The side bets that a table offers, off a full shoe.
///
/// ```
/// use cutcard_core::Rules;
/// use cutcard_exact::SideBetsOdds;
///
/// let pairs = SideBetsOdds::new(&Rules::default()).perfect_pairs.unwrap();
/// assert_eq!(format!("{:.4}", pairs.ev), "-0.0611");
/// ```
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct SideBetsOdds {
    /// Perfect Pairs, if it is offered.
    pub perfect_pairs: Option<SideBetOdds>,
    /// 21+3, if it is offered.
    pub twenty_one_three: Option<SideBetOdds>,
}

/// The odds of one side bet, for each unit staked.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct SideBetOdds {
    /// The expected gain. Above zero, the pay table favours the player.
    pub ev: f64,
    /// The variance of the gain.
    pub variance: f64,
    /// The chance that some line wins.
    pub hit_rate: f64,
    /// The pay table, best line first.
    pub lines: Vec<PayLine>,
}

/// A winning line of a side bet.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct PayLine {
    /// What the line is called: `straight flush`.
    pub name: &'static str,
    /// What it pays, to one.
    pub odds: u32,
    /// The chance that it is the best line made.
    pub chance: f64,
}

const DECK: usize = 52;
const PAIR_LINES: [&str; 3] = ["perfect pair", "coloured pair", "mixed pair"];
const THREE_CARD_LINES: [&str; 5] =
    ["suited trips", "straight flush", "trips", "straight", "flush"];

impl SideBetsOdds {
    /// Counts every deal of the rules' full shoe, and asks the table's own code what it pays.
    pub fn new(rules: &Rules) -> SideBetsOdds {
        SideBetsOdds {
            perfect_pairs: rules.perfect_pairs.map(|odds| {
                let line = |cards| PairLine::of(cards).map(|line| line as usize);
                SideBetOdds::new(PAIR_LINES, odds, chances(rules.decks, line))
            }),
            twenty_one_three: rules.twenty_one_three.map(|odds| {
                let line = |cards| ThreeCardLine::of(cards).map(|line| line as usize);
                SideBetOdds::new(THREE_CARD_LINES, odds, chances(rules.decks, line))
            }),
        }
    }
}

impl SideBetOdds {
    fn new<const N: usize>(
        names: [&'static str; N],
        odds: [u32; N],
        chances: [f64; N],
    ) -> SideBetOdds {
        let line = |line| PayLine { name: names[line], odds: odds[line], chance: chances[line] };
        let lines: Vec<PayLine> = (0..N).map(line).collect();
        let hit_rate: f64 = chances.iter().sum();
        let paid = |power| -> f64 {
            lines.iter().map(|line| line.chance * f64::from(line.odds).powi(power)).sum()
        };
        let ev = paid(1) - (1.0 - hit_rate);
        SideBetOdds { ev, variance: paid(2) + (1.0 - hit_rate) - ev * ev, hit_rate, lines }
    }
}

/// The chance of each line that the first `CARDS` cards off a shoe can make.
fn chances<const CARDS: usize, const LINES: usize>(
    decks: u8,
    line: impl Fn([Card; CARDS]) -> Option<usize>,
) -> [f64; LINES] {
    let deck: Vec<Card> = Card::deck().collect();
    // No line favours a suit, so the first card may as well be a spade.
    let deals = DECK.pow(CARDS as u32) / 4;
    let (mut wins, mut all) = ([0; LINES], 0);
    for deal in 0..deals {
        let cards: [Card; CARDS] =
            std::array::from_fn(|place| deck[deal / DECK.pow((CARDS - 1 - place) as u32) % DECK]);
        let copies_left = |place: usize| {
            let gone = cards[..place].iter().filter(|&&card| card == cards[place]).count();
            usize::from(decks).saturating_sub(gone) as u32
        };
        let ways: u32 = (0..CARDS).map(copies_left).product();
        all += ways;
        if let Some(line) = line(cards) {
            wins[line] += ways;
        }
    }
    wins.map(|wins| f64::from(wins) / f64::from(all))
}
