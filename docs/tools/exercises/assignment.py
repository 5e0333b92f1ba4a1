"""Reads what a learner's folder asks for from the folder itself, since the course moves on.

Folders of every release must stay readable: tests/test_old_folders.py holds them to that.
"""

import hashlib
import os
import re
from dataclasses import dataclass
from pathlib import Path

from .files import Files, read, text_of
from .functions import without_comments
from .manifest import title_of

STARTER = ".starter"  # The digest of the headers to edit, as they were handed out.
UNRECORDED_STARTERS = Path(__file__).with_name("starters-0.1.0.txt")
STEPS = "steps.toml"  # Only the track's folder has it.
TRACK_HEADER = "include/my_pool.hpp"
HEADERS = ("include/**/*.hpp", "examples/*.hpp")

# The programs that a folder may have, in the order of a check. Beside each is a program of the same
# kind that has none of the learner's code.
SCENARIOS, TESTS = "exercise_scenarios", "exercise_tests"
EMPTY_PROGRAMS = {SCENARIOS: "no_scenarios", TESTS: "no_tests"}


@dataclass(frozen=True)
class Assignment:
    title: str
    blank: list[str]  # The headers to edit. Empty if the folder is not an exercise's.
    programs: list[str]
    filter: str


def is_track(folder: Path) -> bool:
    return (folder / STEPS).is_file()


def all_headers(folder: Path) -> Files:
    return {path: text for pattern in HEADERS for path, text in read(folder, pattern).items()}


def fingerprint(folder: Path, patterns: tuple[str, ...] = HEADERS) -> str:
    paths = [path for pattern in patterns for path in sorted(folder.glob(pattern))]
    return hashlib.sha256(b"".join(map(Path.read_bytes, filter(Path.is_file, paths)))).hexdigest()


def read_assignment(folder: Path) -> Assignment:
    """A header to edit is known in two ways, as the learner may change it or the README."""
    readme = text_of(folder / "README.md")
    sentence = re.search(r"^The functions to write call `not_written`, in (.*)", readme, re.M)
    named = re.findall(r"`([^`]+)`", sentence[1]) if sentence else []
    marked = [
        path for path, text in all_headers(folder).items() if "#include <not_written.hpp>" in text
    ]
    script = text_of(folder / "CMakeLists.txt")
    gtest_filter = re.search(r'"--gtest_filter=([^"]*)"', script)
    return Assignment(
        title=title_of(folder / "README.md"),
        blank=[TRACK_HEADER] if is_track(folder) else sorted({*named, *marked}),
        programs=[program for program in EMPTY_PROGRAMS if program in script],
        filter=gtest_filter[1] if gtest_filter else "*",
    )


def exercise_folders(home: Path) -> list[str]:
    """Their names. A capstone's folder has nothing blank, so it is not one of them."""
    folders = sorted(filter(os.path.isdir, home.glob("*")))
    readable = (folder for folder in folders if os.access(folder, os.R_OK | os.X_OK))
    return [folder.name for folder in readable if read_assignment(folder).blank]


def missing_files(folder: Path, headers: list[str]) -> list[Path]:
    needed = [folder / path for path in [*headers, "CMakeLists.txt"]]
    return [path for path in needed if not path.is_file()]


def read_headers(folder: Path, headers: list[str]) -> Files:
    return {path: text_of(folder / path) for path in headers}


def digest(headers: Files) -> str:
    return hashlib.sha256("".join(headers[path] for path in sorted(headers)).encode()).hexdigest()


def is_untouched(folder: Path, headers: Files) -> bool:
    return digest(headers) in (text_of(folder / STARTER) or text_of(UNRECORDED_STARTERS))


def still_blank(headers: Files) -> list[tuple[str, str]]:
    """The file and the name of each function that calls not_written."""
    return [
        (path, name)
        for path, source in headers.items()
        for name in re.findall(r'not_written\("([^"]+)"\)', without_comments(source))
    ]
