"""Finds each student's headers in a folder of submissions."""

import os
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from .files import Files, text_of

HEADER_SUFFIXES = (".hpp", ".h", ".hh", ".hxx")
CLUTTER = ("__macosx", "build", "cmakefiles", "thumbs.db", "desktop.ini")


class SubmissionError(Exception):
    """A submission that cannot be marked. The message is its row's note."""


def _is_clutter(name: str) -> bool:
    return name.lower().startswith((".", "cmake-build-")) or name.lower() in CLUTTER


def _headers_under(folder: Path) -> Iterator[Path]:
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(name for name in folders if not _is_clutter(name))
        for name in sorted(names):
            if name.lower().endswith(HEADER_SUFFIXES) and not _is_clutter(name):
                yield Path(parent, name)


@dataclass(frozen=True)
class Submission:
    path: Path  # A student's folder, or a lone file.

    @property
    def student(self) -> str:
        name = self.path.name if self.path.is_dir() else self.path.stem
        return unicodedata.normalize("NFC", name)  # A Mac stores an accent apart from its letter.

    def main_header(self, name: str) -> Path:
        """The file of that name or, if there is none, the only header."""
        if not self.path.is_dir():
            if self.path.suffix.lower() not in HEADER_SUFFIXES:
                raise SubmissionError(f"{self.path.name} is neither a folder nor a header")
            return self.path
        headers = list(_headers_under(self.path))
        named = [path for path in headers if path.name.lower() == name]
        if len({text_of(path) for path in named}) > 1:
            places = ", ".join(path.relative_to(self.path).as_posix() for path in named)
            raise SubmissionError(f"there are different copies of {name}: {places}")
        if not named and len(headers) != 1:
            raise SubmissionError(f"there is no {name}")
        return (named or headers)[0]

    def headers(self, main: str, project: Files) -> Files:
        """By their paths in the project, where the main header belongs at `main`."""
        home = PurePosixPath(main).parent
        found = self.main_header(PurePosixPath(main).name)
        ours = {PurePosixPath(path).name: path for path in project}
        headers = {}
        for path in _headers_under(found.parent) if self.path.is_dir() else []:
            place = str(home / path.relative_to(found.parent).as_posix())
            if path.parent == found.parent and place not in project:
                place = ours.get(path.name, place)  # It was handed in without its folder.
            if path != found and place.startswith("include/"):  # Never a header of the tests.
                headers[place] = text_of(path)
        return headers | {main: text_of(found)}


def submissions_in(folder: Path) -> list[Submission]:
    entries = (path for path in folder.iterdir() if not _is_clutter(path.name))
    submissions = (Submission(path) for path in entries if path.suffix.lower() != ".csv")
    return sorted(submissions, key=lambda each: (each.student.casefold(), each.path))
