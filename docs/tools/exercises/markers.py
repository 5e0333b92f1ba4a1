"""Judges one student's headers after another, each rule apart from the others."""

import re
import shutil
from abc import ABC, abstractmethod
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

from . import project
from .assignment import TESTS, TRACK_HEADER
from .capstones import CapstoneChecker, capstone_named
from .checker import passed
from .failure import failed_test
from .files import Files, text_of, write
from .manifest import ROOT
from .submissions import Submission, SubmissionError
from .track_checker import HeaderError, TrackChecker

Result = tuple[str, str | None]  # A column, and why it failed. None if it passed.


def _in_one_line(message: str) -> str:
    """The heading of a check's message, and the place that it gives first."""
    heading, _, rest = message.partition("\n")
    place = re.search(r"\w+\.hpp:\d+", rest) if "not compile" in heading else None
    return heading.removeprefix("your ").rstrip(".") + (f" ({place[0]})" if place else "")


class Marker(ABC):
    """All students share one project, so that only their own code is compiled for each."""

    columns: list[str]
    main_header: str

    def __init__(self, folder: Path, files: Files) -> None:
        self._folder, self._files = folder, files
        project.create(folder, files)

    def mark(self, submission: Submission) -> dict[str, str | None]:
        ours = {path: text for path, text in self._files.items() if path.startswith("include/")}
        theirs = submission.headers(self.main_header, self._files)
        shutil.rmtree(self._folder / "include", ignore_errors=True)
        write(self._folder, ours | theirs)
        return dict(self._results())

    @abstractmethod
    def _results(self) -> Iterator[Result]:
        """It may leave out the columns that the student has not begun."""


class TrackMarker(Marker):
    main_header = TRACK_HEADER

    def __init__(self, folder: Path, tsan: bool) -> None:
        super().__init__(folder, project.track_files())
        self._checker = TrackChecker(folder, tsan)
        self._checker.set_up()
        self.columns = [step.stem for step in self._checker.steps]

    def _results(self) -> Iterator[Result]:
        try:
            for is_begun, steps in groupby(self._checker.steps, self._checker.is_begun):
                for step, why in self._checker.results(list(steps) if is_begun else []):
                    yield step.stem, why and _in_one_line(why)
        except HeaderError as error:
            raise SubmissionError(_in_one_line(str(error))) from error


class CapstoneMarker(Marker):
    main_header = "include/workerpool/pool.hpp"

    def __init__(self, folder: Path, tsan: bool, name: str) -> None:
        capstone = capstone_named(name)
        super().__init__(folder, project.exercise_files(capstone))
        self._checker = CapstoneChecker(folder, tsan)
        self._checker.set_up()
        suites = dict.fromkeys(
            re.findall(r"^TEST\((\w+),", text_of(ROOT / capstone.tests[0]), re.M)
        )
        self._filters = {suite: f"{suite}.*" for suite in suites}
        self._filters["Stage 4"] = "-" + ":".join(self._filters.values())
        self.columns = list(self._filters)

    def _results(self) -> Iterator[Result]:
        if error := self._checker.compile(TESTS):
            raise SubmissionError(_in_one_line(self._checker.not_compiled(error).message))
        for column, gtest_filter in self._filters.items():
            run = self._checker.run(TESTS, gtest_filter)
            if passed(run):
                yield column, None
            elif "NOT WRITTEN" not in run.output:
                story = self._checker.judge([run]).message.split("\n\n")
                yield column, story[1 if failed_test(run) else 0].rstrip(".")
