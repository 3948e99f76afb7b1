//! What a player's functions are shown.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use cutcard_core::{Hand, Money};
use cutcard_exact::MOVES;
use cutcard_strategy::{Reach, Row, Situation};
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::error::refused;

/// All that is known at a table, and that a tabulated function does without.
pub(super) struct Live {
    pub(super) running_count: f64,
    pub(super) decks_left: f64,
    pub(super) composition: [u16; 10],
    pub(super) last_net: f64,
    pub(super) chips: Money,
    pub(super) hand: Hand,
}

/// What a player knows of the shoe. A tabulated function may use only `count`.
#[pyclass(module = "cutcard", frozen, subclass)]
pub(crate) struct ShoeState {
    count: i32,
    /// Whether the function has looked at the count.
    pub(super) is_counted: AtomicBool,
    live: Option<Live>,
}

/// A hand that is to be played, with the shoe. A tabulated function may not use `cards`.
#[pyclass(module = "cutcard", frozen, extends = ShoeState)]
pub(crate) struct Turn(pub(super) Situation);

impl ShoeState {
    pub(super) fn new(count: i32, live: Option<Live>) -> ShoeState {
        ShoeState { count, is_counted: false.into(), live }
    }

    fn live(&self, name: &str) -> PyResult<&Live> {
        let only = "a tabulated function goes by the hand, the upcard and the count alone";
        self.live.as_ref().ok_or_else(|| refused(format_args!("{only}, and cannot use {name}")))
    }
}

#[pymethods]
impl ShoeState {
    /// The count as the player works it out: the true count, or an unbalanced running count.
    #[getter]
    fn count(&self) -> i32 {
        self.is_counted.store(true, Relaxed);
        self.count
    }

    /// The running count.
    #[getter]
    fn running_count(&self) -> PyResult<f64> {
        Ok(self.live("running_count")?.running_count)
    }

    /// The unseen cards, in decks.
    #[getter]
    fn decks_left(&self) -> PyResult<f64> {
        Ok(self.live("decks_left")?.decks_left)
    }

    /// The unseen cards of each value, aces first and tens last.
    #[getter]
    fn composition<'a>(&self, py: Python<'a>) -> PyResult<Bound<'a, PyTuple>> {
        PyTuple::new(py, self.live("composition")?.composition)
    }

    /// What the last round won or lost, in units.
    #[getter]
    fn last_net(&self) -> PyResult<f64> {
        Ok(self.live("last_net")?.last_net)
    }

    /// The money on the seat: what is left of a session's bankroll, and otherwise ample.
    #[getter]
    fn chips(&self) -> PyResult<f64> {
        Ok(self.live("chips")?.chips.cents() as f64 / 100.0)
    }

    fn __repr__(&self) -> String {
        format!("<a count of {}>", self.count)
    }
}

#[pymethods]
impl Turn {
    /// The hand's best total.
    #[getter]
    fn total(&self) -> u8 {
        self.0.total
    }

    /// Whether an ace counts 11.
    #[getter]
    fn soft(&self) -> bool {
        self.0.soft
    }

    /// The value of the dealer's upcard, with an ace as 1.
    #[getter]
    fn upcard(&self) -> u8 {
        self.0.upcard
    }

    /// The value of the pair, only if it may be split now.
    #[getter]
    fn pair(&self) -> Option<u8> {
        self.0.pair
    }

    /// The names of the moves that the table allows.
    #[getter]
    fn legal(&self) -> Vec<String> {
        MOVES.iter().filter(|&&play| self.0.allows(play)).map(ToString::to_string).collect()
    }

    /// How many cards the hand has, up to 9.
    #[getter]
    fn size(&self) -> u8 {
        self.0.cards
    }

    /// Whether the hand has doubled, and may double again or be rescued.
    #[getter]
    fn doubled(&self) -> bool {
        self.0.doubles > 0
    }

    /// Whether the house put up the hand's stake.
    #[getter]
    fn free(&self) -> bool {
        self.0.free
    }

    /// "mixed", "suited" or "spades", if one more card could make a 6-7-8 or 7-7-7 that pays.
    #[getter]
    fn reach(&self) -> Option<&'static str> {
        self.0.reach.map(|reach| match reach {
            Reach::Mixed => "mixed",
            Reach::Suited => "suited",
            Reach::Spades => "spades",
        })
    }

    /// The value of each card in the order that they came, with an ace as 1.
    #[getter]
    fn cards<'a>(this: PyRef<'a, Self>) -> PyResult<Bound<'a, PyTuple>> {
        let cards = this.as_super().live("cards")?.hand.cards();
        PyTuple::new(this.py(), cards.iter().map(|card| card.value()))
    }

    fn __repr__(this: PyRef<Self>) -> String {
        let Situation { cards, upcard, .. } = this.0;
        let (row, count): (Row, _) = (this.0.row(), this.as_super().count);
        let upcard = cutcard_strategy::value_symbol(upcard);
        format!("<{row} of {cards} cards against {upcard}, at a count of {count}>")
    }
}
