"""Steps a second with a random legal policy, on one thread, beside Gymnasium's and envpool's.

Install the wheel, `gymnasium` and `envpool`, and run `python python/benches/envs.py`.
"""

import itertools
import random
import statistics
import time
from collections.abc import Callable
from typing import Any

import envpool
import gymnasium
import numpy as np

import cutcard  # noqa: F401

ENVS = 4096
TURNS = 7
rng = np.random.default_rng(0)

#: The legal actions of each mask, by its bytes.
LEGAL = {bytes(it): np.flatnonzero(it).tolist() for it in itertools.product((0, 1), repeat=5)}


def single(name: str, steps: int) -> Callable[[], int]:
    """Resets take time, and do not count as steps."""
    env: gymnasium.Env[Any, Any] = gymnasium.make(name)

    def run() -> int:
        _, info = env.reset()
        for _ in range(steps):
            legal = LEGAL[info["action_mask"].tobytes()] if info else [0, 1]
            _, _, ended, _, info = env.step(random.choice(legal))
            if ended:
                _, info = env.reset()
        return steps

    return run


def vector(envs: Any, calls: int) -> Callable[[], int]:
    """In both libraries, the step after an episode's end is its reset."""

    def run() -> int:
        _, info = envs.reset()
        for _ in range(calls):
            mask = info.get("action_mask")
            if mask is None:
                actions = rng.integers(2, size=ENVS)
            else:
                actions = (rng.random(mask.shape, dtype=np.float32) * mask).argmax(axis=1)
            *_, info = envs.step(actions)
        return calls * ENVS

    return run


def race(ours: Callable[[], int], theirs: Callable[[], int], name: str) -> None:
    """Run the two by turns, and print the median of each."""
    rates: tuple[list[float], list[float]] = ([], [])
    for _, (run, found) in itertools.product(range(TURNS), zip((ours, theirs), rates, strict=True)):
        start = time.perf_counter()
        found.append(run() / (time.perf_counter() - start))
    own, other = map(statistics.median, rates)
    print(f"{own:12,.0f} steps a second, against {other:10,.0f} in {name}: {own / other:.1f} times")


if __name__ == "__main__":
    race(single("cutcard/Blackjack-v0", 400_000), single("Blackjack-v1", 20_000), "Gymnasium")
    pool = envpool.make_gymnasium("Blackjack-v1", num_envs=ENVS, num_threads=1)
    envs = gymnasium.make_vec("cutcard/Blackjack-v0", num_envs=ENVS)
    race(vector(envs, 1000), vector(pool, 200), "envpool")
