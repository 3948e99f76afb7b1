"""The exact answer for `cutcard/Blackjack-v0`: action values, and the grade of any policy.

A state is the environment's default observation. All is for the first round off the shoe, without
insurance, which is every round under `rules={"shuffle": "continuous"}`.
"""

import copy
import functools
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from _cutcard import native

from ._charts import ChartLike, chart_text
from ._result import Record, Result, Shown, grid, percent
from ._rules import RulesLike, rules_json

MOVES = ("stand", "hit", "double", "split", "surrender")
#: A policy goes by this many numbers of an observation at least.
_LEAST = 3

Floats: TypeAlias = NDArray[np.float64]
Policy: TypeAlias = Callable[[tuple[int, ...]], ArrayLike] | Mapping[Any, ArrayLike] | ArrayLike


@dataclass(frozen=True, repr=False, eq=False)
class _States(Result):
    fields: tuple[str, ...]
    """The name of each number of an observation."""
    states: NDArray[np.int64]
    """A row for each observation on which an action can be taken."""
    frequency: Floats
    """How many times a round comes to each state under this policy, on average."""

    # The arrays have no one truth value to compare by.
    __eq__, __hash__ = object.__eq__, object.__hash__

    def _table(self, **columns: Sequence[Any] | NDArray[Any]) -> list[Record]:
        named = dict(zip(self.fields, self.states.T, strict=True)) | columns
        cells = zip(*(np.asarray(column).tolist() for column in named.values()), strict=True)
        return [dict(zip(named, row, strict=True)) for row in cells]

    def _in_words(self, records: list[Record]) -> list[list[str]]:
        """The records as a narrow table, with each state's numbers as one name."""
        figures = ({key: it[key] for key in it if key not in self.fields} for it in records)
        return grid(
            [{"state": _name(it)} | rest for it, rest in zip(records, figures, strict=True)]
        )


@dataclass(frozen=True, repr=False, eq=False)
class ActionValues(_States):
    """Every state's exact action values, under the best policy that sees only the observation.

    `values[observation]` is one state's row of `q`.
    """

    ev: float
    """That policy's expected gain, in antes a round."""
    q: Floats
    """Each state's expected gain by each action, in antes, with NaN for one that is illegal. After
    a split it is the gain of the hand in play, without that of the seat's other hands."""
    best: NDArray[np.int64]
    """Each state's best action."""
    shape: tuple[int, ...]
    """That of an array with an entry for every observation."""

    @functools.cached_property
    def policy(self) -> NDArray[np.int8]:
        """The best actions, so that `policy[observation]` serves one environment or many."""
        return self._spread(self.best, np.zeros(self.shape, np.int8))

    def to_array(self) -> Floats:
        """`q` as an array that is indexed by the observation and then the action."""
        return self._spread(self.q, np.full((*self.shape, len(MOVES)), np.nan))

    def __getitem__(self, observation: Sequence[int]) -> Floats:
        values: Floats = self.q[self._places[tuple(observation)]]
        return values

    @functools.cached_property
    def _places(self) -> dict[tuple[int, ...], int]:
        return {tuple(state): place for place, state in enumerate(self.states.tolist())}

    def _spread(self, rows: ArrayLike, into: NDArray[Any]) -> NDArray[Any]:
        into[tuple(self.states.T)] = rows
        return into

    def _records(self) -> list[Record]:
        values = dict(zip(MOVES, self.q.T, strict=True))
        return self._table(frequency=self.frequency, **values, best=np.take(MOVES, self.best))

    def _grids(self) -> list[list[list[str]]]:
        commonest = sorted(self._records(), key=lambda it: -it["frequency"])
        return [[["", "ev"], ["Best policy", percent(self.ev)]], self._in_words(commonest)]


@dataclass(frozen=True, repr=False, eq=False)
class PolicyGrade(_States):
    """A policy beside the best one. Gains are in antes a round."""

    ev: float
    """Its exact expected gain."""
    best_ev: float
    regret: float
    """`best_ev` less `ev`."""
    action: NDArray[np.int64]
    """What it does in each state, or does most often."""
    best: NDArray[np.int64]
    state_regret: Floats
    """What it loses each time that it comes to a state, by that state's exact action values."""

    @property
    def cost(self) -> Floats:
        """What each state loses in a round. These add up to very nearly `regret`."""
        return self.frequency * self.state_regret

    def _records(self) -> list[Record]:
        moves = {"action": np.take(MOVES, self.action), "best": np.take(MOVES, self.best)}
        losses = {"frequency": self.frequency, "regret": self.state_regret, "cost": self.cost}
        return sorted(self._table(**moves, **losses), key=lambda it: -it["cost"])

    def _grids(self) -> list[list[list[str]]]:
        gains = [["This policy", percent(self.ev)], ["Best policy", percent(self.best_ev)]]
        dearest = [it for it in self._records()[:10] if it["cost"] > 0]
        return [[["", "ev"], *gains, ["Regret", f"{self.regret:.4%}"]], self._in_words(dearest)]


def action_values(*, rules: RulesLike = None) -> ActionValues:
    """The exact action values of every state of `cutcard/Blackjack-v0`.

    Args:
        rules: The keys that differ from the defaults, a preset's name, or a rules file.
    """
    return copy.deepcopy(_solved(rules_json(rules))[1])


def basic_policy(*, rules: RulesLike = None, chart: ChartLike = "basic") -> NDArray[np.int8]:
    """Basic strategy, or any chart, as an array of actions: `action = policy[observation]`."""
    exact, values = _solved(rules_json(rules))
    return values._spread(exact.follow(chart_text(chart)), np.zeros(values.shape, np.int8))


def grade_policy(
    policy: Policy, *, rules: RulesLike = None, stochastic: bool = False
) -> PolicyGrade:
    """The exact expected gain of a policy for `cutcard/Blackjack-v0`, and its regret by state.

    Args:
        policy: A function of an observation, a mapping from observations, or an array that is
            indexed by them. It gives an action, or else a float for each action, of which the
            best legal one is taken. An array or a mapping may go by only the first three or more
            numbers and know only the first actions, as one made for `Blackjack-v1` does.
            An illegal action stands, and so does a state that a plain `dict` lacks.
        rules: The keys that differ from the defaults, a preset's name, or a rules file.
        stochastic: Whether the floats are the chance of each action.
    """
    exact, values = _solved(rules_json(rules))
    legal = ~np.isnan(values.q)
    has_choice = legal[:, 1:].any(axis=1)
    shares: Floats = np.zeros(legal.shape)
    shares[~has_choice, 0] = 1
    states = values.states[has_choice]
    answers = _answers(policy, states, values.shape, stochastic)
    shares[has_choice] = _shares(answers, states, legal[has_choice], stochastic)
    ev, by_state = exact.grade(shares.tolist())
    frequency, state_regret = np.array(by_state).T
    return PolicyGrade(
        *(values.fields, values.states.copy(), frequency, ev, values.ev, values.ev - ev),
        *(shares.argmax(axis=1), values.best.copy(), state_regret),
        _shown=values._shown,
    )


@functools.lru_cache(maxsize=16)
def _solved(rules: str) -> tuple[native.Exact, ActionValues]:
    """The best policy and its values. They are shared, so users get copies of the arrays."""
    task = native.Task(rules, "{}")
    exact, shown = native.Exact(task), Shown(native.summary(rules))
    names, _, highest = zip(*task.fields(), strict=True)
    states, frequency, q, best = map(np.array, zip(*exact.states(), strict=True))
    shape = tuple(high + 1 for high in highest)
    ev, q = exact.ev(), q.astype(float)
    return exact, ActionValues(names, states, frequency, ev, q, best, shape, _shown=shown)


def _name(state: Record) -> str:
    """Such as `hard 16 v T, split from 8s, no double`."""
    total, symbols = state["total"], " A23456789T"
    hand = f"{'soft' if state['soft'] else 'hard'} {total}"
    if state["can_split"]:
        hand = f"pair {symbols[1 if state['soft'] else total // 2]}"
    notes = {
        f"split from {symbols[state['from_pair']]}s": state["from_pair"],
        f"{state.get('cards')} cards": state.get("cards", 2) > 2,
        ("", "unsuited", "suited", "in spades")[state.get("reach", 0)]: state.get("reach"),
        f"doubled {state.get('doubles')}×": state.get("doubles"),
        "free": state.get("free"),
        "no double": state["can_hit"] and not state["can_double"],
        "no choice": not any(state[f"can_{move}"] for move in MOVES[1:]),
    }
    return ", ".join([f"{hand} v {symbols[state['upcard']]}", *filter(notes.get, notes)])


def _answers(
    policy: Any, states: NDArray[np.int64], shape: tuple[int, ...], stochastic: bool
) -> NDArray[Any]:
    """What the policy gives in each state."""
    if callable(policy):
        return np.array([policy(tuple(state)) for state in states.tolist()])
    if isinstance(policy, Mapping):
        return _looked_up(policy, states)
    table = np.asarray(policy)
    is_scored = table.dtype.kind == "f" and table.ndim > _LEAST and table.shape[-1] <= len(MOVES)
    fields = table.ndim - (is_scored or stochastic)
    if fields < _LEAST or table.shape[:fields] != shape[:fields]:
        raise ValueError(
            f"a policy's shape is the first {_LEAST} or more of {shape}, and for floats then the "
            f"number of actions, not {table.shape}"
        )
    answers: NDArray[Any] = table[tuple(states.T[:fields])]
    return answers


def _looked_up(policy: Mapping[Any, Any], states: NDArray[np.int64]) -> NDArray[Any]:
    """A mapping's answers, without adding keys to a `defaultdict`."""
    first = next(iter(policy), tuple(states[0]))
    keys = [tuple(it[: len(first)]) for it in states.tolist()] if isinstance(first, tuple) else []
    if policy and not any(key in policy for key in keys if len(key) >= _LEAST):
        raise ValueError(f"a policy's keys are observations, such as (16, 10, 0), not {first!r}")
    default = getattr(policy, "default_factory", None)
    sample = next(iter(policy.values()), 0)
    missing = default() if default else 0 if np.ndim(sample) == 0 else np.eye(np.size(sample))[0]
    return np.array([policy.get(key, missing) for key in keys])


def _shares(
    answers: NDArray[Any], states: NDArray[np.int64], legal: NDArray[np.bool_], stochastic: bool
) -> Floats:
    """The chance of each legal action in each state."""

    def require(holds: Any, what: str) -> None:
        if not holds.all():
            answer, state = answers[~holds].tolist()[0], tuple(states[~holds][0].tolist())
            raise ValueError(f"the policy gave {answer!r} for {state}, but {what}")

    actions, shares = np.arange(len(MOVES)), np.zeros(legal.shape)
    if answers.size == len(states):
        # A network gives one action as a batch of one.
        answers = answers.ravel()
        require(np.isin(answers, actions), "an action is from 0 to 4")
        shares[answers[:, None] == actions] = 1
    else:
        is_scores = answers.dtype.kind in "biuf" and answers.shape[1:] <= actions.shape
        require(np.full(len(states), is_scores and answers.ndim == 2), "there are 5 actions")
        known = answers.shape[1]
        if stochastic:
            sums = answers.sum(axis=1)
            require((answers >= 0).all(axis=1) & (abs(sums - 1) < 1e-4), "chances add up to 1")
            shares[:, :known] = answers / sums[:, None]
        else:
            scores = np.where(legal[:, :known], answers, -np.inf)
            require(~np.isnan(scores).any(axis=1), "a legal action needs a number")
            shares[scores.argmax(axis=1)[:, None] == actions] = 1
    shares[:, 0] += np.where(legal, 0, shares).sum(axis=1)
    return np.where(legal, shares, 0)
