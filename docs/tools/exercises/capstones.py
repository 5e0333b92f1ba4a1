"""A capstone is an exercise in which nothing is blank, and any header may change."""

import re

from .assignment import all_headers
from .checker import Checker, Outcome, Verdict
from .files import Files, read, text_of
from .manifest import ROOT, Exercise, ExerciseError
from .running import Run

CAPSTONES = ROOT / "docs" / "workshop" / "capstones"
NAMES = ["pause", "priorities"]
STAGE = "stage4_dynamic"


def stage_headers() -> Files:
    return read(ROOT / STAGE, "include/**/*.hpp")


def _stage_tests() -> list[str]:
    """The files that stage 4 itself runs to test its promises."""
    script = text_of(ROOT / STAGE / "tests" / "CMakeLists.txt")
    listed = re.search(r"add_stage_tests\(PROMISES\s([^)]+)\)", script)
    if not listed:
        raise ExerciseError(f"{STAGE}/tests/CMakeLists.txt lists no PROMISES")
    return [f"{STAGE}/tests/{name}" for name in re.findall(r"\w+\.cpp", listed[1])]


def capstone_named(name: str) -> Exercise:
    """Its acceptance tests come first."""
    acceptance = (CAPSTONES / "tests" / f"{name}_test.cpp").relative_to(ROOT).as_posix()
    return Exercise(name, 240, STAGE, {}, tests=[acceptance, *_stage_tests()], home=CAPSTONES)


class CapstoneChecker(Checker):
    def judge(self, runs: list[Run]) -> Outcome:
        if unwritten := re.search(r"NOT WRITTEN: (.*)", runs[-1].output):
            passed = runs[-1].output.count("[       OK ]")
            message = f"{unwritten[1]} yet. Your set-up works. Tests passed before that: {passed}."
            return Outcome(Verdict.NOT_STARTED, message)
        return super().judge(runs)

    def _is_untouched(self) -> bool:
        return all_headers(self.folder) == stage_headers()
