"""A strategy chart, as a user may give one."""

import os
from collections.abc import Sequence
from typing import TypeAlias

from _cutcard import native

from ._analyses import Chart
from ._json import PathLike

#: `"basic"`, a chart's text, its file, its folder, its files, or what `chart` returned.
ChartLike: TypeAlias = Chart | PathLike | Sequence[PathLike]


def chart_text(chart: ChartLike | None) -> str | None:
    """The text of a chart, or `None` for basic strategy."""
    match chart:
        case None | "basic":
            return None
        case Chart():
            return chart.csv
        case str() if "\n" in chart:
            return chart
        case str() | os.PathLike():
            return native.read_chart([chart])
        case _:
            return native.read_chart(chart)
