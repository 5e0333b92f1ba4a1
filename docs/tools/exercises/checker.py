"""Builds and tests a learner's folder, and gives a verdict."""

import re
from dataclasses import dataclass
from enum import Enum
from pathlib import Path

from .assignment import (
    EMPTY_PROGRAMS,
    SCENARIOS,
    all_headers,
    is_untouched,
    missing_files,
    read_assignment,
    read_headers,
    still_blank,
)
from .build import Build
from .compile_errors import explain_error, first_error
from .failure import excerpt, explain
from .files import Files, write
from .manifest import ExerciseError
from .running import Run

PASSED = re.compile(r"\[  PASSED  \] ([1-9]\d* tests?)|PASSED: (\d+ scenarios?, in \S+ orders?)")


class Verdict(Enum):
    """The values are the exit statuses."""

    PASSED = 0
    WRONG = 1
    NOT_STARTED = 2
    BROKEN_SET_UP = 3

    def __str__(self) -> str:
        return self.name.replace("_", " ", 1).replace("_", "-")


@dataclass(frozen=True)
class Outcome:
    verdict: Verdict
    message: str

    def __str__(self) -> str:
        return f"{self.verdict}: {self.message}"


def broken(failure: str, output: str) -> ExerciseError:
    advice = "Check again once it is put right. docs/workshop/setup.md has a check with fixes."
    message = f"{failure}. This is not a fault in your answer.\n\n{excerpt(output)}\n\n{advice}"
    return ExerciseError(Outcome(Verdict.BROKEN_SET_UP, message))


def passed(run: Run) -> str | None:
    """What the run says that it passed, such as "5 tests"."""
    found = PASSED.search(run.output) if run.status == 0 else None
    return (found[1] or found[2]) if found else None


class Checker:
    """Raises ExerciseError when the fault is in the tools, and not in the answer."""

    def __init__(self, folder: Path, tsan: bool = False) -> None:
        self.folder = folder
        self.asked = read_assignment(folder)
        self._build = Build(folder, tsan)
        self._how = "under ThreadSanitizer" if tsan else "(add --tsan to look for data races)"

    def check(self) -> Outcome:
        self.set_up()
        runs = []
        for program in self.asked.programs:
            if error := self.compile(program):
                return self.not_compiled(error)
            runs.append(self.run(program))
            if not passed(runs[-1]):
                break
        return self.judge(runs)

    def set_up(self) -> None:
        """Tries the tools on programs with none of the learner's code."""
        if missing := missing_files(self.folder, self.asked.blank):
            message = f"{missing[0]} is gone. Move the folder away and start the exercise again."
            raise ExerciseError(Outcome(Verdict.BROKEN_SET_UP, message))
        if not self.asked.programs:
            raise broken("CMakeLists.txt names none of the programs", ", ".join(EMPTY_PROGRAMS))
        self.configure()
        for empty in (EMPTY_PROGRAMS[program] for program in self.asked.programs):
            self._require(self._build.compile(empty), "an empty test program did not build")
            self._require(self._build.run(empty), "an empty test program did not run")

    def configure(self, *definitions: str) -> None:
        self._require(self._build.configure(*definitions), "CMake could not configure")

    def compile(self, program: str) -> list[str]:
        """The compiler's first error. Empty if the program is ready to run."""
        self._build.forget_if_edited(program)
        build = self._build.compile(program)
        write(self._build.folder, {"messages.txt": build.output})
        if build.status == 0:
            return []
        return first_error(build.output) or ["The compiler was stopped, or failed in silence."]

    def run(self, program: str, only: str = "") -> Run:
        """`only` is part of the scenarios' names, or a filter for GoogleTest."""
        if program == SCENARIOS:
            return self._build.run(program, only)
        chosen = only or self.asked.filter
        options = ["--gtest_fail_fast", "--gtest_color=no", f"--gtest_filter={chosen}"]
        return self._build.run(program, *options)

    def not_compiled(self, error: list[str]) -> Outcome:
        if self._is_untouched():
            raise broken("the untouched starter did not compile", "\n".join(error))
        story = explain_error(error, self.folder, self._own_headers())
        log = self.folder.joinpath(*self._build.folder.parts[-2:], "messages.txt")
        message = f"your code does not compile.\n\n{story}\n\nAll of its messages: {log}"
        return Outcome(Verdict.WRONG, message)

    def judge(self, runs: list[Run]) -> Outcome:
        """Only the last run may have failed."""
        last = runs[-1]
        blanks = still_blank(self._own_headers())
        if blanks and (last.status == 0 or "NOT WRITTEN" in last.output):
            places = "".join(f"\n  {name}, in {self.folder / path}" for path, name in blanks)
            advice = "Your set-up works. Replace the call of not_written in:"
            return Outcome(Verdict.NOT_STARTED, f"{len(blanks)} left to write. {advice}{places}")
        if passed(last):
            counts = ", and ".join(f"all {passed(run)}" for run in runs)
            return Outcome(Verdict.PASSED, f"{counts} {self._how}.")
        return Outcome(Verdict.WRONG, explain(last, self.folder))

    def _own_headers(self) -> Files:
        """A capstone has nothing blank, and any of its headers may change."""
        return read_headers(self.folder, self.asked.blank) or all_headers(self.folder)

    def _is_untouched(self) -> bool:
        return is_untouched(self.folder, self._own_headers())

    def _require(self, step: Run, failure: str) -> None:
        if step.status != 0:
            self._build.discard()  # Or CMake would remember the fault.
            raise broken(failure, "\n".join(step.output.splitlines()[-25:]))
