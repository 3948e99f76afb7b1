"""What all results share: a frame for pandas, and a table and a plot for people."""

import base64
import dataclasses
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from html import escape
from typing import TYPE_CHECKING, Any, TypeVar

if TYPE_CHECKING:
    import pandas as pd

T = TypeVar("T")

Record = dict[str, Any]


@dataclass(frozen=True)
class Shown:
    """An answer as the command line words it and draws it."""

    heading: str = ""
    #: Each column's heading, and its labels and figures.
    columns: Sequence[tuple[str, Sequence[tuple[str, str]]]] = ()
    svg: str | None = None


class Tabular:
    """Something that turns into a frame, and shows itself as a table."""

    def to_pandas(self) -> "pd.DataFrame":
        """The main table, as a pandas frame."""
        import pandas as pd

        return pd.DataFrame(self._records())

    def _records(self) -> list[Record]:
        raise NotImplementedError

    def _layout(self) -> Shown:
        return Shown()

    def _grids(self) -> list[list[list[str]]]:
        """The tables to show. Each has its headings as its first row."""
        columns = self._layout().columns
        if not columns:
            return [grid(self._records())]
        labels = [label for label, _ in columns[0][1]]
        rows = [[it, *(lines[row][1] for _, lines in columns)] for row, it in enumerate(labels)]
        return [[["", *(name for name, _ in columns)], *(row for row in rows if any(row[1:]))]]

    def __repr__(self) -> str:
        parts = [self._layout().heading, *map(_text, self._grids())]
        text = "\n\n".join(filter(None, parts))
        # A player's name is the user's own text, and a terminal would obey its control characters.
        return "".join(it if it.isprintable() or it == "\n" else "\ufffd" for it in text)

    def _repr_html_(self) -> str:
        shown = self._layout()
        heading = escape(shown.heading).replace("\n", "<br>")
        parts = [f"<p>{heading}</p>" if heading else "", *map(_html, self._grids())]
        parts.append(picture(shown.svg, "A plot of this result"))
        # Notebooks would typeset what lies between two dollar signs.
        return f'<div class="tex2jax_ignore mathjax_ignore">{"".join(parts)}</div>'


class Rows(Tabular, list[T]):
    """A list of records, which turns into a frame with a row for each."""

    def _records(self) -> list[Record]:
        return [scalars(item) for item in self]


@dataclass(frozen=True, repr=False)
class Result(Tabular):
    """An answer of the lab."""

    _shown: Shown = field(default=Shown(), kw_only=True, compare=False)

    @property
    def svg(self) -> str | None:
        """The plot or the chart that a notebook shows, if there is one."""
        return self._shown.svg

    def _records(self) -> list[Record]:
        return [scalars(self)]

    def _layout(self) -> Shown:
        return self._shown


def scalars(item: Any) -> Record:
    """A dataclass's numbers and words, without its tables."""
    names = (it.name for it in dataclasses.fields(item) if not it.name.startswith("_"))
    values = ((name.rstrip("_"), getattr(item, name)) for name in names)
    return {name: it for name, it in values if it is None or isinstance(it, int | float | str)}


def picture(svg: str | None, name: str) -> str:
    """An image that shrinks to a narrow page."""
    if not svg:
        return ""
    source = f"data:image/svg+xml;base64,{base64.b64encode(svg.encode()).decode()}"
    return f'<img alt="{name}" width="640" src="{source}">'


def percent(share: float) -> str:
    """A gain or a loss, in per cent."""
    return f"{share:+.4%}"


def grid(records: Sequence[Mapping[str, Any]], most: int | None = 50) -> list[list[str]]:
    """The first records, as a table for people."""
    if not records:
        return []
    columns = ([key, *_column([it[key] for it in records[:most]])] for key in records[0])
    rows = [list(row) for row in zip(*columns, strict=True)]
    if most and len(records) > most:
        rows.append([f"and {len(records) - most:,} more", *[""] * (len(records[0]) - 1)])
    return rows


def _column(values: list[object]) -> list[str]:
    """Floats share their decimals: two for money and for large figures, and otherwise six."""
    floats = [it for it in values if isinstance(it, float) and not math.isnan(it)]
    decimals = 2 if all(abs(it) >= 100 or round(it, 2) == it for it in floats) else 6
    return [_cell(it, decimals) for it in values]


def _cell(value: object, decimals: int) -> str:
    match value:
        case None:
            return "–"
        case float() if math.isnan(value):
            return "–"
        case float():
            return f"{round(value, decimals) + 0.0:,.{decimals}f}"
        case _:
            return str(value)


def _text(rows: list[list[str]]) -> str:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = ([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])] for row in rows)
    return "\n".join("  ".join(line).rstrip() for line in lines)


def _html(rows: list[list[str]]) -> str:
    def line(row: list[str], tag: str) -> str:
        first = f'<{tag} style="text-align: left">{escape(row[0])}</{tag}>'
        return f"<tr>{first}{''.join(f'<{tag}>{escape(it)}</{tag}>' for it in row[1:])}</tr>"

    if not rows:
        return ""
    body = "".join(line(row, "td") for row in rows[1:])
    return f"<table><thead>{line(rows[0], 'th')}</thead><tbody>{body}</tbody></table>"
