"""Stops a Python that is too old, with one line. A command imports this before the other tools."""

import sys

if sys.version_info < (3, 11):  # noqa: UP036
    found = sys.version.split()[0]
    print(f"This needs Python 3.11 or later, not {found}: see docs/platforms.md.", file=sys.stderr)
    sys.exit(3)  # As for any broken set-up.
