"""A Python player's speed, called at each turn and tabulated, and the memory of a run's rounds.

Install the wheel and `pyarrow`, and run `python python/benches/players.py`, on Linux.
"""

import resource
import tempfile
import time
from pathlib import Path

import cutcard


def move(turn: cutcard.Turn) -> str | None:
    """One index, which also looks at the number of cards."""
    is_sixteen = (turn.total, turn.soft, turn.upcard) == (16, False, 10) and turn.size > 2
    return "stand" if is_sixteen and turn.count >= 0 else None


def time_a_round(name: str, player: str | cutcard.Player, rounds: float) -> None:
    """A short run comes first, so that indices and tabulation are timed apart."""
    start = time.perf_counter()
    cutcard.simulate(players=player, rounds=1, threads=1)
    seated = time.perf_counter()
    cutcard.simulate(players=player, rounds=rounds, threads=1, progress=False)
    each = (time.perf_counter() - seated) / rounds
    print(f"{name}: {seated - start:.2f} s to seat, and {1e9 * each:,.1f} ns a round")


if __name__ == "__main__":
    me = cutcard.Player(move=move, bet=lambda shoe: max(1, min(2 * shoe.count, 12)))
    time_a_round("hi-lo", "hi-lo", 5e8)
    time_a_round("tabulated", me.tabulate(), 5e8)
    time_a_round("called at each turn", me, 2e6)
    with tempfile.TemporaryDirectory() as folder:
        for rounds in (2e6, 2e7):
            start = time.perf_counter()
            cutcard.rounds(rounds=rounds, progress=False).to_parquet(Path(folder, "rounds.parquet"))
            rate, peak = (
                rounds / (time.perf_counter() - start),
                resource.getrusage(resource.RUSAGE_SELF).ru_maxrss,
            )
            print(f"{rounds:,.0f} rounds to Parquet: {rate:,.0f} a second, in {peak / 1024:.0f} MB")
