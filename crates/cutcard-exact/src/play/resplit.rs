//! The ways in which a split can grow into more hands.

/// The second cards dealt to a split pair's hands, for as long as a pair would be split again.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Sequence {
    /// Cards that paired, and were split off.
    pub(crate) pairs: usize,
    /// Cards that did not pair. Each starts a hand.
    pub(crate) others: usize,
    /// Hands still waiting when the seat is full. These take whatever comes.
    pub(crate) waiting: usize,
}

impl Sequence {
    pub(crate) fn hands(self) -> usize {
        self.others + self.waiting
    }

    /// The chance of this sequence, from the chance that `k` given cards all pair.
    pub(crate) fn chance(self, pairing: &impl Fn(usize) -> f64) -> f64 {
        alongside(self.pairs, self.others, pairing)
    }
}

/// Every sequence that a seat with room for this many hands can be dealt.
pub(crate) fn sequences(most_hands: u8) -> Vec<Sequence> {
    let mut finished = Vec::new();
    let mut growing = vec![Sequence { pairs: 0, others: 0, waiting: 2 }];
    while let Some(sequence @ Sequence { pairs, others, waiting }) = growing.pop() {
        if waiting == 0 || sequence.hands() >= most_hands.into() {
            finished.push(sequence);
        } else {
            growing.push(Sequence { pairs: pairs + 1, others, waiting: waiting + 1 });
            growing.push(Sequence { pairs, others: others + 1, waiting: waiting - 1 });
        }
    }
    finished
}

/// An expectation over the deals in which `pairs` given cards pair and `others` do not, from the same
/// expectation over the deals in which `k` given cards pair. A card that does not pair is any card
/// less one that does.
pub(super) fn alongside(pairs: usize, others: usize, pairing: &impl Fn(usize) -> f64) -> f64 {
    match others.checked_sub(1) {
        None => pairing(pairs),
        Some(others) => alongside(pairs, others, pairing) - alongside(pairs + 1, others, pairing),
    }
}
