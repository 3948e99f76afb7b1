//! A bet or a move that is in the record before anyone may know it.

use cutcard_core::{Money, Move, Question, Rules, SideBet, SideStakes, Wager};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha512};
use utoipa::ToSchema;

use crate::bytes::{Hash, Hex};

/// Room for an ante and its side bets.
const NUMBERS: usize = 1 + SideBet::MOST;
// The zeros that follow are what keeps a second key from opening it to other numbers.
const _: () = assert!(NUMBERS * 8 + 24 <= 64);

/// Up to five numbers of eight bytes, filled out with zeros and XORed with the SHA-512 of a key that
/// seals nothing else. Every envelope looks alike, and opens in one way only.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[schema(value_type = String)]
pub struct Envelope(Hex<64>);

impl Envelope {
    /// Seals the ante, and the stake on each side bet that the rules offer, in cents.
    pub(crate) fn of_bet(wager: Wager, rules: &Rules, key: Hash) -> Envelope {
        let side = rules.side_bets.keys().map(|&bet| wager.side.on(bet));
        Envelope::seal([wager.ante].into_iter().chain(side).map(Money::cents), key)
    }

    pub(crate) fn bet(self, rules: &Rules, key: Hash) -> Option<Wager> {
        let [ante, side @ ..] = self.open(key)?.map(Money::from_cents);
        let side = SideStakes::new(rules.side_bets.keys().copied().zip(side)).ok()?;
        Some(Wager { ante, side })
    }

    /// Seals a move's place among hit, stand, double, split and surrender.
    pub(crate) fn of_move(chosen: Move, key: Hash) -> Envelope {
        let earlier = Question::Play.moves().iter().take_while(|&&other| other != chosen);
        Envelope::seal([earlier.count() as i64], key)
    }

    pub(crate) fn chosen(self, key: Hash) -> Option<Move> {
        Question::Play.moves().get(usize::try_from(self.open(key)?[0]).ok()?).copied()
    }

    fn seal(numbers: impl IntoIterator<Item = i64>, key: Hash) -> Envelope {
        let mut bytes = numbers.into_iter().flat_map(i64::to_be_bytes);
        Envelope(Hex(masked(std::array::from_fn(|_| bytes.next().unwrap_or(0)), key)))
    }

    fn open(self, key: Hash) -> Option<[i64; NUMBERS]> {
        let bytes = masked(self.0.0, key);
        let (numbers, zeros) = bytes.as_chunks::<8>().0.split_first_chunk::<NUMBERS>()?;
        zeros.iter().all(|word| *word == [0; 8]).then(|| numbers.map(i64::from_be_bytes))
    }
}

fn masked(bytes: [u8; 64], key: Hash) -> [u8; 64] {
    let mask = Sha512::digest(key.0);
    std::array::from_fn(|place| bytes[place] ^ mask[place])
}
