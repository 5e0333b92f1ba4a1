"""Reads what a learner's folder asks for from the folder itself, since the course moves on.

Folders of every release must stay readable: tests/test_old_folders.py holds them to that.
"""

import hashlib
import os
import re
from dataclasses import dataclass
from pathlib import Path

from .functions import without_comments

Files = dict[str, str]  # The text of each, by its path in the folder.

STARTER = ".starter"  # The digest of the headers to edit, as they were handed out.
UNRECORDED_STARTERS = Path(__file__).with_name("starters-0.1.0.txt")


@dataclass(frozen=True)
class Assignment:
    title: str
    blank: list[str]  # The headers to edit. Empty if the folder is not an exercise's.
    filter: str


def text_of(path: Path) -> str:
    """Empty if the file is missing."""
    return path.read_text("utf-8", "replace") if os.path.isfile(path) else ""


def read_assignment(folder: Path) -> Assignment:
    """A header to edit is known in two ways, as the learner may change it or the README."""
    readme = text_of(folder / "README.md")
    sentence = re.search(r"^The functions to write call `not_written`, in (.*)", readme, re.M)
    named = re.findall(r"`([^`]+)`", sentence[1]) if sentence else []
    marked = [
        header.relative_to(folder).as_posix()
        for pattern in ("include/**/*.hpp", "examples/*.hpp")
        for header in folder.glob(pattern)
        if "#include <not_written.hpp>" in text_of(header)
    ]
    gtest_filter = re.search(r'"--gtest_filter=([^"]*)"', text_of(folder / "CMakeLists.txt"))
    return Assignment(
        title=readme.partition("\n")[0].removeprefix("# "),
        blank=sorted({*named, *marked}),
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
