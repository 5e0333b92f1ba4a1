"""Cuts one thread's function out of a pitfall's source, as the race page shows it."""

import re
from collections.abc import Collection
from dataclasses import dataclass

METHOD_START = re.compile(r"  \w.*\) \{")
METHOD_END = "  }"


class ExportError(Exception):
    """A race that the page cannot show truthfully."""


@dataclass(frozen=True)
class Listing:
    lines: list[str]
    numbers: list[int]  # Each line's number in the source.

    def next_line(self, stop: int) -> int:
        """The index of the line that a thread runs next. It stopped at source line `stop`."""
        if stop == 0:  # It has not started.
            return 1
        index = next(index for index, number in enumerate(self.numbers) if number >= stop)
        if self.lines[index].strip() == "}":
            raise ExportError(f"the pause at line {stop} must come just before a statement")
        return index


def function_around(source: str, stops: Collection[int]) -> Listing:
    """The method in which a thread stops, less the stepper's calls and the MISTAKE comment."""
    lines = dict(enumerate(source.splitlines(), start=1))
    starts = [n for n in range(1, min(stops, default=0)) if METHOD_START.fullmatch(lines[n])]
    ends = [n for n in lines if starts and n > starts[-1] and lines[n] == METHOD_END]
    if not ends or max(stops) > ends[0]:
        raise ExportError(f"each thread must pause, in one method only, not at {sorted(stops)}")

    shown: list[int] = []
    in_call = in_mistake = False
    for number in range(starts[-1], ends[0] + 1):
        line = lines[number].strip()
        in_call = in_call or line.startswith("stepper.")
        in_mistake = line.startswith("// MISTAKE") or (in_mistake and line.startswith("//"))
        if not in_call and not in_mistake:
            shown.append(number)
        in_call = in_call and not line.split("  //")[0].endswith(";")
    return Listing([lines[number].removeprefix("  ") for number in shown], shown)
