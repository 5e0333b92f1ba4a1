#!/usr/bin/env python3
"""Starts and checks a capstone. See docs/workshop/unit.md."""

import argparse
import sys

import python_version  # noqa: F401
from exercise import check, not_made, resume, start
from exercises.capstones import NAMES, CapstoneChecker, capstone_named
from exercises.console import DEFAULT_HOME, exit_status, typed_path
from exercises.manifest import id_from
from exercises.project import exercise_files


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("verb", choices=["start", "check"], help="start never overwrites")
    parser.add_argument("capstone", choices=NAMES, type=id_from)
    parser.add_argument("--tsan", action="store_true", help="check under ThreadSanitizer")
    parser.add_argument(
        "--folder",
        type=typed_path,
        default=DEFAULT_HOME,
        help="where the capstone's folder goes (default: %(default)s)",
    )
    arguments = parser.parse_args()
    folder = arguments.folder / arguments.capstone
    if arguments.verb == "check":
        return (
            check(CapstoneChecker(folder, arguments.tsan)) if folder.is_dir() else not_made(folder)
        )
    if folder.exists():
        resume(folder)
    else:
        start(folder, exercise_files(capstone_named(arguments.capstone)))
    print(f"You may change any header in {folder / 'include' / 'workerpool'}.")
    return 0


if __name__ == "__main__":
    sys.exit(exit_status(main))
