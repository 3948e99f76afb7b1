"""The engine: a table of seven seats, and its shoe."""

import json
import os
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

from _cutcard import native

from ._json import Money, dumps, load, money
from ._rules import RulesLike
from ._rules import rules as read_rules

Move: TypeAlias = Literal[
    "hit", "stand", "double", "split", "surrender", "insure", "even_money", "decline"
]


@dataclass(frozen=True, repr=False)
class Event:
    """One thing that happened. No event holds a card that is face down.

    `type` is a word such as `"card_dealt"` or `"settled"`, and `text` tells it in a sentence. The
    other fields are `None` where the event has no such thing.
    """

    type: str
    text: str
    seat: int | None = None
    hand: int | None = None
    card: str | None = None
    question: str | None = None
    action: Move | None = None
    bet: str | None = None
    stake: float | None = None
    outcome: str | None = None
    paid: float | None = None
    """What went back to the seat's chips, the stake included."""
    phase: str | None = None

    def __repr__(self) -> str:
        return f"<{self.type}: {self.text}>"


@dataclass(frozen=True)
class Hand:
    """One of a seat's hands."""

    cards: list[str]
    total: int
    soft: bool
    natural: bool
    bet: float
    """All that the player has staked on it, doubles included."""
    ended_by: Move | None
    doubles: int = 0


@dataclass(frozen=True)
class Settlement:
    """A bet that has ended."""

    hand: int
    bet: str
    stake: float
    outcome: str
    paid: float

    @property
    def net(self) -> float:
        """What the seat gained by it."""
        return round(self.paid - self.stake, 2)


@dataclass(frozen=True)
class Seat:
    """An occupied seat."""

    seat: int
    chips: float
    wager: dict[str, float] | None
    insurance: float
    hands: list[Hand]
    results: list[Settlement]


@dataclass(frozen=True)
class Dealer:
    """The dealer's hand, with `None` for a card that is face down."""

    cards: list[str | None]
    total: int
    soft: bool


@dataclass(frozen=True)
class Prompt:
    """A question that waits for a seat's answer."""

    seat: int
    question: Literal["play", "insurance", "even_money", "early_surrender"]
    hand: int
    legal: list[Move]


@dataclass(frozen=True)
class View:
    """All that the players can see."""

    round: int
    phase: str
    cards_left: int
    dealer: Dealer
    seats: list[Seat]
    prompts: list[Prompt]


class Game:
    """A table whose dealer shuffles at the cut card. Seats are numbered from 1 to 7.

    Each command returns its events, or raises `ValueError` and changes nothing. A game can be
    copied and pickled, in mid-round too, and the copy is dealt the same cards.

    Args:
        rules: The keys that differ from the defaults, a preset's name, or a rules file.
        seed: Decides every shuffle. By default the system's random numbers do.
    """

    def __init__(self, *, rules: RulesLike = None, seed: int | None = None) -> None:
        options = dumps({"rules": read_rules(rules), "seed": seed})
        self._engine = native.Engine(options, os.urandom(32))

    def sit(self, seat: int, chips: Money) -> list[Event]:
        """Take a free seat with these chips."""
        return self._execute({"sit": {"seat": seat, "chips": money(chips)}})

    def add_chips(self, seat: int, chips: Money) -> list[Event]:
        """Bring more chips to a seat."""
        return self._execute({"addChips": {"seat": seat, "chips": money(chips)}})

    def leave(self, seat: int) -> list[Event]:
        """Give up a seat that is not in a round."""
        return self._execute({"leave": {"seat": seat}})

    def bet(self, seat: int, ante: Money, **side_bets: Money) -> list[Event]:
        """Set a seat's stakes for the next round, as in `bet(1, 10, perfect_pairs=5)`."""
        wager = {key: money(stake) for key, stake in {"ante": ante, **side_bets}.items()}
        return self._execute({"bet": {"seat": seat, "wager": wager}})

    def clear_bet(self, seat: int) -> list[Event]:
        """Take a seat's stakes back."""
        return self._execute({"clearBet": {"seat": seat}})

    def deal(self) -> list[Event]:
        """Start a round, and play up to its first question."""
        return self._execute("deal")

    def act(self, seat: int, move: str, amount: Money | None = None) -> list[Event]:
        """Make one of a seat's `legal` moves. An amount is for doubling or insuring for less."""
        if amount is not None and move not in ("double", "insure"):
            raise ValueError(f"only double and insure take an amount, and {move} does not")
        return self._execute({"act": {"seat": seat, "action": str(move), "amount": money(amount)}})

    def legal(self, seat: int) -> list[Move]:
        """The moves that a seat may make now."""
        moves: list[Move] = json.loads(self._engine.legal(dumps(seat)))
        return moves

    def view(self) -> View:
        """All that the players can see."""
        return load(View, json.loads(self._engine.view()))

    @property
    def rules(self) -> dict[str, Any]:
        """The rules in force."""
        keys: dict[str, Any] = json.loads(self._engine.view())["rules"]
        return keys

    def save(self) -> str:
        """The whole game as text. It tells every card to come, so keep it from players."""
        return self._engine.save()

    @classmethod
    def restore(cls, text: str) -> "Game":
        """A game that `save` wrote."""
        return cls._of(native.Engine.restore(text))

    def copy(self) -> "Game":
        """A game that goes on just as this one would."""
        return self._of(self._engine.copy())

    __copy__ = copy

    def __deepcopy__(self, _: object) -> "Game":
        return self.copy()

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self).restore, (self.save(),)

    def __repr__(self) -> str:
        view = self.view()
        return f"<Game: round {view.round}, {view.phase}, {view.cards_left} cards left>"

    @classmethod
    def _of(cls, engine: native.Engine) -> "Game":
        game = cls.__new__(cls)
        game._engine = engine
        return game

    def _execute(self, order: object) -> list[Event]:
        return [load(Event, event) for event in json.loads(self._engine.execute(dumps(order)))]
