"""Applies a unified diff, since Windows has no `patch` program."""

import re
from pathlib import Path

from .files import Files, text_of
from .manifest import ExerciseError

FILE = re.compile(r"^--- a/.*\n\+\+\+ b/(\S+).*\n", re.M)
HUNK = re.compile(r"^@@ -\d+(?:,\d+)? \+(\d+).*\n((?:[-+ ].*\n|\n)*)", re.M)


def patched(files: Files, patch: Path) -> Files:
    """A hunk must match exactly. Of several matches, it takes the nearest to its line number."""
    result = dict(files)
    _, *parts = FILE.split(text_of(patch))
    if not parts:
        raise ExerciseError(f"{patch} is missing, or is not a patch")
    for path, hunks in zip(parts[::2], parts[1::2], strict=True):
        lines = result.get(path, "").split("\n")
        for number, hunk in HUNK.findall(hunks):
            old = [line[1:] for line in hunk.splitlines() if not line.startswith("+")]
            new = [line[1:] for line in hunk.splitlines() if not line.startswith("-")]
            starts = [at for at in range(len(lines)) if lines[at : at + len(old)] == old]
            if not starts:
                raise ExerciseError(f"{patch} does not apply to {path}, near line {number}")
            _, start = min((abs(at + 1 - int(number)), at) for at in starts)
            lines[start : start + len(old)] = new
        result[path] = "\n".join(lines)
    return result
