"""The native part of cutcard, and the `cutcard` command.

It stands apart from the `cutcard` package so that the command starts without importing NumPy.
"""

import signal
import sys

from _cutcard import native


def main() -> int:
    """Run the `cutcard` command, and return its exit status."""
    # Python's own handler would only take note of Ctrl-C until the command had ended.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    return native.run_command(["cutcard", *sys.argv[1:]])
