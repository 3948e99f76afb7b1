//! Calling a player's functions, and checking their answers.

use std::sync::Arc;

use cutcard_core::Move;
use cutcard_exact::MOVES;
use cutcard_strategy::{Ramp, Situation};
use pyo3::prelude::*;

use super::{ShoeState, Turn};
use crate::error::refused;

type Function = Option<Arc<Py<PyAny>>>;

/// A player's functions for moves, bets and insurance. The player's file decides the rest.
#[pyclass(module = "_cutcard.native", frozen, from_py_object)]
#[derive(Debug, Clone)]
pub(crate) struct Functions {
    pub(super) name: String,
    pub(super) play: Function,
    pub(super) bet: Function,
    pub(super) insure: Function,
}

#[pymethods]
impl Functions {
    #[new]
    fn new(
        name: String,
        play: Option<Py<PyAny>>,
        bet: Option<Py<PyAny>>,
        insure: Option<Py<PyAny>>,
    ) -> Self {
        let [play, bet, insure] = [play, bet, insure].map(|it| it.map(Arc::new));
        Functions { name, play, bet, insure }
    }
}

pub(super) fn turn(py: Python, situation: Situation, shoe: ShoeState) -> PyResult<Bound<Turn>> {
    Bound::new(py, PyClassInitializer::from(shoe).add_subclass(Turn(situation.in_brief())))
}

/// The function's move, by its name or its number. It must be one that `is_legal`.
pub(super) fn ask_move(
    function: &Py<PyAny>,
    turn: &Bound<Turn>,
    is_legal: impl Fn(Move) -> bool,
) -> PyResult<Option<Move>> {
    let answer = function.bind(turn.py()).call1((turn,))?;
    let play = match answer.extract::<&str>() {
        _ if answer.is_none() => return Ok(None),
        Ok(name) => MOVES.into_iter().find(|play| play.to_string() == name),
        Err(_) => answer.extract().ok().and_then(|number: usize| MOVES.get(number).copied()),
    };
    play.filter(|&play| is_legal(play)).map(Some).ok_or_else(|| {
        let legal = Vec::from_iter(MOVES.iter().filter(|&&it| is_legal(it)).map(Move::to_string));
        let legal = legal.join(", ");
        refused(format_args!("move gave {answer:?} for {turn:?}, but the moves there are {legal}"))
    })
}

/// The function's bet, in units.
pub(super) fn ask_bet(function: &Py<PyAny>, shoe: &Bound<ShoeState>) -> PyResult<f64> {
    let answer = function.bind(shoe.py()).call1((shoe,))?;
    answer.extract().ok().filter(|units| (0.0..=Ramp::MOST_UNITS).contains(units)).ok_or_else(
        || {
            refused(format_args!(
                "bet gave {answer:?} for {shoe:?}, but a bet is 0 to 100,000 units"
            ))
        },
    )
}

pub(super) fn ask_insure(function: &Py<PyAny>, shoe: &Bound<ShoeState>) -> PyResult<bool> {
    function.bind(shoe.py()).call1((shoe,))?.is_truthy()
}
