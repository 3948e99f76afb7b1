"""A run's rounds, as arrays."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from numpy.lib.recfunctions import unstructured_to_structured
from numpy.typing import NDArray

from _cutcard import native

from ._json import Money, PathLike, dumps
from ._lab import Bar, Progress, warn
from ._players import Players, seat
from ._rules import RulesLike
from ._rules import rules as read_rules
from ._simulator import chosen_seed

if TYPE_CHECKING:
    import pandas as pd

#: About the rows of one batch.
_BATCH = 1 << 16


def rounds(
    *,
    rounds: float,
    players: Players = "basic",
    rules: RulesLike = None,
    seed: int | None = None,
    unit: Money | None = None,
    progress: Progress = None,
) -> "Rounds":
    """The very rounds that `simulate` plays with the same arguments, with a row for each seat.

    They are played as they are taken, so memory does not grow with their number.
    """
    return Rounds(rounds, players, rules, chosen_seed(seed), unit, progress)


class Rounds:
    """A run, which is played afresh each time that it is read.

    A loop over it gets structured arrays of about 65,000 rows. Their columns are:

    - `shoe`, `round` and `player`, from 0, and `seat`, from 1;
    - `count` and `cards_left`, before the deal;
    - `bet`, `net` and its part `side_net`, in units, which are 0 in a round that is sat out;
    - `first_card`, `second_card` and `upcard`, with an ace as 1;
    - `hands`, the first hand's `total`, and `dealer_total`, at the end;
    - `natural`, `doubled`, `surrendered` and `insured`.
    """

    dtype: "np.dtype[np.void]" = np.dtype(native.Log.columns())

    def __init__(
        self,
        rounds: float,
        players: Players,
        rules: RulesLike,
        seed: int,
        unit: Money | None,
        progress: Progress,
    ) -> None:
        table, self._own = seat(players, read_rules(rules), unit)
        self._question = dumps({"table": table, "rounds": rounds, "seed": seed})
        # Bad input is refused now, and not at the first batch.
        native.Log(self._question, self._own, warn)
        self._rounds, self._progress = int(rounds), progress
        self.seed = seed

    def __iter__(self) -> Iterator[NDArray[np.void]]:
        log = native.Log(self._question, self._own, lambda _: None)
        with closing(Bar(self._progress)) as bar:
            while len(cells := log.take(_BATCH)):
                batch = unstructured_to_structured(cells, self.dtype)
                bar(min(int(batch["round"][-1]) + 1, self._rounds), self._rounds)
                yield batch

    def to_numpy(self) -> NDArray[np.void]:
        """Every row in one structured array, at 58 bytes a row."""
        return np.concatenate(list(self))

    def to_pandas(self) -> "pd.DataFrame":
        """Every row in one frame."""
        import pandas as pd

        return pd.DataFrame(self.to_numpy())

    def to_parquet(self, path: PathLike) -> None:
        """Write every row to a file, a batch at a time. If that fails, the old file is kept."""
        import pyarrow as pa
        import pyarrow.parquet as pq

        names, path = self.dtype.names or (), Path(path).resolve()
        schema = pa.schema([(name, pa.from_numpy_dtype(self.dtype[name])) for name in names])
        with tempfile.TemporaryDirectory(dir=path.parent) as folder:
            draft = Path(folder, path.name)
            with pq.ParquetWriter(draft, schema) as writer:
                for batch in self:
                    writer.write_table(pa.table([batch[name] for name in names], schema=schema))
            os.replace(draft, path)
