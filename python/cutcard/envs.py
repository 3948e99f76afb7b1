"""Gymnasium environments, played at one seat of the real table.

Actions are 0 stand, 1 hit, 2 double, 3 split and 4 surrender. `info["action_mask"]` marks the legal
ones, and an illegal one stands. `fields` names the numbers of an observation.
"""

from collections.abc import Iterable, Sequence
from typing import Any, SupportsIndex, TypeAlias

import gymnasium
import numpy as np
from gymnasium import spaces
from gymnasium.error import ResetNeeded
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from _cutcard import native

from ._analyser import count_text
from ._json import dumps, row
from ._rules import RulesLike
from ._rules import rules as read_rules

__all__ = ["BlackjackEnv", "BlackjackShoeEnv", "BlackjackShoeVectorEnv", "BlackjackVectorEnv"]

Observation: TypeAlias = tuple[Any, ...]
Info: TypeAlias = dict[str, Any]

_USUAL_BETS = (1, 2, 4, 8, 12)
_MOST_ENVS = 1_000_000
_SEEDS = 2**64


class _Setting:
    """What the single and the vector environments have alike."""

    metadata: dict[str, Any]
    render_mode: str | None

    def _set(
        self,
        *,
        rules: RulesLike = None,
        count: str | Iterable[float] | None = None,
        composition: bool = False,
        insurance: bool = False,
        bets: Iterable[float] | None = None,
        render_mode: str | None = None,
    ) -> tuple[spaces.Space[Any], spaces.Space[Any]]:
        if render_mode not in [None, *self.metadata["render_modes"]]:
            modes = " or ".join(self.metadata["render_modes"])
            raise ValueError(f"render_mode is {modes}, not {render_mode!r}")
        tags = None if count is None else count_text(count)
        settings = {"count": tags, "composition": composition, "insurance": insurance, "bets": bets}
        self.rules, self.render_mode = read_rules(rules), render_mode
        self._task = native.Task(dumps(self.rules), dumps(settings))
        fields, full = self._task.fields(), self._task.composition()
        parts: list[spaces.Space[Any]] = [
            spaces.Discrete(high - low + 1, start=low) for _, low, high in fields
        ]
        self.fields = tuple(name for name, _, _ in fields)
        if full:
            parts.append(spaces.Box(0, np.array(full), dtype=np.int32))
            self.fields += ("composition",)
        return spaces.Tuple(parts), spaces.Discrete(self._task.actions())


class BlackjackEnv(_Setting, gymnasium.Env[Observation, SupportsIndex]):
    """An episode is one round, and its last step's reward is the net in antes.

    The shoe carries on from one episode to the next, unless `reset` is given a seed.

    Args:
        rules: The keys that differ from the defaults, a preset's name, or a rules file.
        count: A count's name or its ten tags, to have that count in the observation.
        composition: Whether the observation ends with the unseen cards of each value.
        insurance: Whether insurance is offered, as action 5. If not, it is declined.
        render_mode: `"ansi"` for text, or `"human"` to print it at each step.
    """

    metadata = {"render_modes": ["ansi", "human"], "render_fps": 1}  # noqa: RUF012

    def __init__(
        self,
        *,
        rules: RulesLike = None,
        count: str | Iterable[float] | None = None,
        composition: bool = False,
        insurance: bool = False,
        render_mode: str | None = None,
    ) -> None:
        self._open(
            rules=rules,
            count=count,
            composition=composition,
            insurance=insurance,
            render_mode=render_mode,
        )

    def _open(self, **settings: Any) -> None:
        self.observation_space, self.action_space = self._set(**settings)
        self._env: native.Env | None = None

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, Info]:
        """Start the next episode. With a seed, it is the first of a new shoe."""
        if seed is None and self._env:
            seen = self._env.reset()
        else:
            super().reset(seed=seed)
            first = int(self.np_random.integers(2**63)) if seed is None else seed
            self._env = native.Env(self._task, first % _SEEDS)
            seen = self._env.observe()
        if self.render_mode == "human":
            self.render()
        return seen

    def step(self, action: SupportsIndex) -> tuple[Observation, float, bool, bool, Info]:
        """Take an action."""
        stepped = (self._env or self._started()).step(action)
        if self.render_mode == "human":
            self.render()
        return stepped

    def action_masks(self) -> NDArray[np.bool_]:
        """The legal actions, under the name that sb3-contrib's `MaskablePPO` asks for."""
        return np.asarray(self._started().observe()[1]["action_mask"], dtype=bool)

    def render(self) -> Any:
        """The table as text. In the `"human"` mode it is printed instead."""
        text = self._started().render()
        return print(text, end="\n\n") if self.render_mode == "human" else text

    def _started(self) -> native.Env:
        if self._env is None:
            raise ResetNeeded("call reset() first")
        return self._env


class BlackjackShoeEnv(BlackjackEnv):
    """An episode is one shoe. Each round starts with a choice of bet, and ends with its net.

    Args:
        bets: The bets to choose among, in antes, of which 0 plays a round for nothing. Their
            actions follow the moves'. By default they are 1, 2, 4, 8 and 12, up to `max_bet`.

    The rest is as for `BlackjackEnv`, but the count is Hi-Lo unless another or `None` is given.
    """

    def __init__(
        self,
        *,
        bets: Iterable[float] | None = None,
        rules: RulesLike = None,
        count: str | Iterable[float] | None = "hi-lo",
        composition: bool = False,
        insurance: bool = False,
        render_mode: str | None = None,
    ) -> None:
        self.bets = _bets(bets, rules)
        self._open(
            bets=self.bets,
            rules=rules,
            count=count,
            composition=composition,
            insurance=insurance,
            render_mode=render_mode,
        )


class BlackjackVectorEnv(_Setting, VectorEnv[Observation, ArrayLike, NDArray[Any]]):
    """Many of `BlackjackEnv`, with its arguments, stepped in one native call.

    An environment whose episode has ended starts the next at the following step, and ignores that
    step's action. With `reset(seed=n)` they play as single ones with the seeds n, n + 1 and so on.
    """

    metadata = {  # noqa: RUF012
        "render_modes": ["ansi"],
        "render_fps": 1,
        "autoreset_mode": AutoresetMode.NEXT_STEP,
    }

    def __init__(self, num_envs: int = 1, **settings: Any) -> None:
        if num_envs not in range(1, _MOST_ENVS + 1):
            raise ValueError(f"num_envs must be from 1 to {_MOST_ENVS:,}, not {num_envs!r}")
        if "max_episode_steps" in settings:
            raise ValueError(
                'episodes end by themselves; for a limit, use vectorization_mode="sync"'
            )
        self.num_envs = int(num_envs)
        self.single_observation_space, self.single_action_space = self._set(**settings)
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self._envs: native.Envs | None = None

    def reset(
        self,
        *,
        seed: int | Sequence[int | None] | None = None,
        options: dict[str, Any] | None = None,
    ) -> tuple[Observation, Info]:
        """Start the next episode of all, or of those in `options["reset_mask"]`."""
        seeds: Sequence[int | None] = [None] * self.num_envs
        if isinstance(seed, Iterable):
            seeds = [None if it is None else int(it) % _SEEDS for it in seed]
        elif seed is not None:
            super().reset(seed=seed)
            seeds = [(seed + place) % _SEEDS for place in range(self.num_envs)]
        wanted = np.asarray((options or {}).get("reset_mask", [True] * self.num_envs), dtype=bool)
        if self._envs is None:
            self._envs = native.Envs(
                self._task, self.np_random.integers(2**63, size=self.num_envs).tolist()
            )
        return self._seen(*self._envs.reset(seeds, wanted.tolist()))

    def step(
        self, actions: ArrayLike
    ) -> tuple[Observation, NDArray[Any], NDArray[Any], NDArray[Any], Info]:
        """Take an action in each environment."""
        given = np.asarray(actions)
        if given.dtype.kind not in "biu" or given.ndim != 1:
            raise ValueError(f"actions are a row of whole numbers, not {given.dtype}{given.shape}")
        seen, rewards, ended = self._started().step(np.ascontiguousarray(given, dtype=np.int64))
        observations, info = self._seen(*seen)
        return observations, rewards, ended, np.zeros(self.num_envs, bool), info

    def render(self) -> Any:
        """Each table as text."""
        return tuple(self._started().render())

    def _seen(
        self, numbers: NDArray[Any], compositions: NDArray[Any], masks: NDArray[Any]
    ) -> tuple[Observation, Info]:
        observations = (*numbers, compositions) if compositions.size else tuple(numbers)
        return observations, {"action_mask": masks, "_action_mask": np.ones(self.num_envs, bool)}

    def _started(self) -> native.Envs:
        if self._envs is None:
            raise ResetNeeded("call reset() first")
        return self._envs


class BlackjackShoeVectorEnv(BlackjackVectorEnv):
    """Many of `BlackjackShoeEnv`, with its arguments, stepped in one native call."""

    def __init__(self, num_envs: int = 1, **settings: Any) -> None:
        self.bets = _bets(settings.pop("bets", None), settings.get("rules"))
        super().__init__(num_envs, **{"count": "hi-lo", **settings}, bets=self.bets)


def _bets(bets: Iterable[float] | None, rules: RulesLike) -> tuple[float, ...]:
    if bets is not None:
        return tuple(row(bets, "bets"))
    game = read_rules(rules)
    spread = float(game["max_bet"]) / float(game["min_bet"])
    return tuple(it for it in _USUAL_BETS if it <= spread)


def _register() -> None:
    for name in ("Blackjack", "BlackjackShoe"):
        # The environments check the order of calls themselves, and each wrapper would slow a step.
        gymnasium.register(
            f"cutcard/{name}-v0",
            entry_point=f"{__name__}:{name}Env",
            vector_entry_point=f"{__name__}:{name}VectorEnv",
            order_enforce=False,
            disable_env_checker=True,
        )
