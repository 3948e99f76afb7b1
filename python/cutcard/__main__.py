"""`python -m cutcard` is the `cutcard` command."""

import sys

from _cutcard import main

if __name__ == "__main__":
    sys.exit(main())
