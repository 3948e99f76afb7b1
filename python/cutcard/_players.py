"""Who sits at a simulated table."""

import dataclasses
import json
import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, SupportsFloat, SupportsIndex, TypeAlias

from _cutcard import native
from _cutcard.native import ShoeState, Turn

from ._analyses import Chart
from ._charts import chart_text
from ._json import Money, PathLike, dumps, money
from ._lab import Own

#: `"basic"`, `"hi-lo"`, a player file's path, text or keys, or a chart or its file.
Described: TypeAlias = PathLike | Mapping[str, Any] | Chart

UNNAMED = "python"


@dataclass(frozen=True)
class Player:
    """A player whose moves, bets or insurance are Python functions.

    Args:
        base: The player who decides all else, and whose count the functions are shown. By default
            that is basic strategy, a flat bet and Hi-Lo. One who keeps no count is given Hi-Lo.
        move: Takes a `Turn`. It returns `"stand"`, `"hit"`, `"double"`, `"split"` or
            `"surrender"`, or that move's number from 0, or `None` for the base's own move.
        bet: Takes a `ShoeState`, and returns the units to bet. With 0 the round is sat out.
        insure: Takes a `ShoeState`, and returns whether to insure.
        name: What reports call the player. Runs can be merged only for one who has been named.
        tabulated: See `tabulate`.
    """

    base: Described | None = None
    _: KW_ONLY
    move: Callable[[Turn], str | SupportsIndex | None] | None = None
    bet: Callable[[ShoeState], SupportsFloat] | None = None
    insure: Callable[[ShoeState], object] | None = None
    name: str = UNNAMED
    tabulated: bool = False
    _tables: dict[str, native.Tabulation] = field(
        default_factory=dict, init=False, repr=False, compare=False
    )

    def __post_init__(self) -> None:
        if isinstance(self.base, Player):
            raise ValueError(
                "to add a function to a Player, use dataclasses.replace(player, bet=…)"
            )
        if callable(self.base):
            raise ValueError("give a function by its name, as in Player(move=…) or Player(bet=…)")

    def tabulate(self) -> "Player":
        """The same player for the fast engine.

        At its first use under some rules, the functions are called for every case. They may go only
        by the hand, the upcard and the count, and using more then raises `ValueError`.
        """
        return dataclasses.replace(self, tabulated=True)

    def __getstate__(self) -> dict[str, Any]:
        return self.__dict__ | {"_tables": {}}

    def _own(self, rules: str) -> Own:
        functions = native.Functions(self.name, self.move, self.bet, self.insure)
        if self.tabulated and rules not in self._tables:
            self._tables[rules] = native.Tabulation(functions, rules)
        return self._tables.get(rules, functions)


PlayerLike: TypeAlias = Described | Player
#: One player, or several from first base on.
Players: TypeAlias = PlayerLike | Sequence[PlayerLike]


def several(items: Any) -> list[Any]:
    """A list, of which one player or one set of rules may have been given alone."""
    is_one = isinstance(items, str | Mapping) or not isinstance(items, Iterable)
    return [items] if is_one else [*items]


def listed(players: Players) -> list[PlayerLike]:
    """The players, of whom there is at least one."""
    if seated := several(players):
        return seated
    raise ValueError("a table has 1 to 7 seats, and these players hold 0")


def seat(
    players: Players, rules: Mapping[str, Any], unit: Money | None
) -> tuple[dict[str, Any], list[Own]]:
    """A table as the lab's questions have it, and what Python adds to each of its players."""
    seated = listed(players)
    *others, last = (described(player) | {"unit": money(unit)} for player in seated)
    own = [it._own(dumps(rules)) if isinstance(it, Player) else None for it in seated]
    return {"rules": rules, "others": others, "player": last}, own


def described(player: PlayerLike) -> dict[str, Any]:
    """A player's files, as the lab's questions have them."""
    match player:
        case Player():
            return described({"count": "hi-lo"} if player.base is None else player.base)
        case Chart():
            return {"chart": player.csv}
        case Mapping():
            keys = {key: value for key, value in player.items() if key != "chart"}
            return {"file": keys, "chart": chart_text(player.get("chart"))}
        case str() if "\n" in player:
            return {"file": player}
        case str() | os.PathLike():
            spec: dict[str, Any] = json.loads(native.read_player(os.fspath(player)))
            return spec
    kinds, given = "a name, a file, a mapping, a Player or a result's `player`", type(player)
    raise ValueError(f"a player is {kinds}, not {given.__name__}")
