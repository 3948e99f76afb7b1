"""Putting a question to the lab, and showing how far it has come."""

import json
import os
import sys
import time
import warnings
from collections.abc import Callable, Mapping, Sequence
from contextlib import closing
from typing import Any, TypeAlias

from _cutcard import native

from ._json import dumps
from ._result import Shown

#: `True` for a bar, `False` for none, or a function of the steps done and the steps expected.
#: With `None` there is a bar in a notebook and in a terminal.
Progress: TypeAlias = bool | Callable[[int, int], object] | None

Own: TypeAlias = native.Functions | native.Tabulation | None

#: A call that takes fewer seconds than this shows no bar.
_PATIENCE = 0.5


def ask(
    name: str,
    question: Mapping[str, Any],
    own: Sequence[Own] = (),
    threads: int | None = None,
    progress: Progress = False,
) -> tuple[dict[str, Any], Shown]:
    """The answer to a question, and how to show it. `own` has an entry for each player."""
    if threads is not None and threads not in range(1, native.MAX_THREADS + 1):
        raise ValueError(f"threads must be from 1 to {native.MAX_THREADS}, not {threads!r}")
    with closing(Bar(progress)) as bar:
        answer, shown = json.loads(native.ask(name, dumps(question), own, threads, bar, warn))
    return answer, Shown(**shown)


def warn(message: str) -> None:
    """Warn from the line of the user's own that called cutcard."""
    package, frame, level = os.path.dirname(__file__), sys._getframe(), 1
    while frame.f_back and os.path.dirname(frame.f_code.co_filename) == package:
        frame, level = frame.f_back, level + 1
    warnings.warn(message, stacklevel=level)


class Bar:
    """Shows a call's progress as the user asked."""

    def __init__(self, progress: Progress) -> None:
        self._ipython: Any = sys.modules.get("IPython")
        self._in_notebook = hasattr(self._ipython and self._ipython.get_ipython(), "kernel")
        if progress is None:
            progress = self._in_notebook or bool(sys.stderr and sys.stderr.isatty())
        self._progress = progress
        self._start = time.monotonic()
        self._display: Any = None
        self._is_drawn = False

    def __call__(self, done: int, expected: int) -> None:
        seconds = time.monotonic() - self._start
        if callable(self._progress):
            self._progress(done, expected)
        elif self._progress and seconds > _PATIENCE and done:
            share = min(done / expected, 1)
            self._draw(share, f"{share:4.0%}, {seconds / share - seconds:,.0f} s left")

    def close(self) -> None:
        """Take the bar away."""
        if self._is_drawn:
            self._draw(None, "")

    def _draw(self, share: float | None, label: str) -> None:
        self._is_drawn = True
        if not self._in_notebook:
            bar = "" if share is None else f"[{'#' * round(30 * share):30}] {label}"
            print(f"\r{bar:60}\r", end="", file=sys.stderr, flush=True)
            return
        if self._display is None:
            self._display = self._ipython.display.DisplayHandle()
            self._display.display({"text/html": ""}, raw=True)
        bar = "" if share is None else f'<progress value="{share:.3f}"></progress> {label}'
        self._display.update({"text/html": bar}, raw=True)
