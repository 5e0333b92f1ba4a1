#!/usr/bin/env python3
"""Starts and checks a capstone. See docs/workshop/unit.md."""

import argparse
import os
import re
import sys
from pathlib import Path

from exercise import DEFAULT_HOME, command_line
from exercise import start as start_exercise
from exercises import project
from exercises.checker import Checker, Outcome, Verdict
from exercises.failure import Run
from exercises.manifest import ROOT, Exercise, ExerciseError

CAPSTONES = ROOT / "docs" / "workshop" / "capstones"
NAMES = ["pause", "priorities"]
STAGE = "stage4_dynamic"
HELPERS = "tests/scaling_helpers.hpp"  # The acceptance tests use them too.
TEST_PROGRAM = "add_executable(exercise_tests"


class Capstone(Exercise):
    """An exercise in which nothing is blank, and any header may change."""

    @property
    def statement(self) -> str:
        return (CAPSTONES / f"{self.id}.md").read_text(encoding="utf-8")


def stage_tests() -> list[str]:
    """The files that stage 4 itself runs to test its promises."""
    script = (ROOT / STAGE / "tests" / "CMakeLists.txt").read_text(encoding="utf-8")
    listed = re.search(r"add_stage_tests\(PROMISES\s([^)]+)\)", script)
    if not listed:
        raise ExerciseError(f"{STAGE}/tests/CMakeLists.txt lists no PROMISES")
    return [f"{STAGE}/tests/{name}" for name in listed[1].split()]


def capstone_named(name: str) -> Capstone:
    return Capstone(id=name, minutes=240, stage=STAGE, blank={}, tests=stage_tests())


def adapt(capstone: Capstone, folder: Path) -> None:
    """Turns a new exercise's folder into a capstone's, whose acceptance tests run first."""
    (folder / "include" / "not_written.hpp").unlink()
    acceptance = f"tests/{capstone.id}_test.cpp"
    homes = {acceptance: CAPSTONES, "tests/missing.hpp": CAPSTONES, HELPERS: ROOT / STAGE}
    files = {path: (home / path).read_text(encoding="utf-8") for path, home in homes.items()}
    script = (folder / "CMakeLists.txt").read_text(encoding="utf-8")
    files["CMakeLists.txt"] = script.replace(TEST_PROGRAM, f"{TEST_PROGRAM} {acceptance}")
    project.write(folder, {**files, "README.md": capstone.statement})


def headers_in(folder: Path) -> project.Files:
    return {
        path.relative_to(folder).as_posix(): path.read_text("utf-8", "replace")
        for path in folder.glob("include/**/*.hpp")
    }


class CapstoneChecker(Checker):
    def judge(self, run: Run) -> Outcome:
        if unwritten := re.search(r"NOT WRITTEN: (.*)", run.output):
            passed = run.output.count("[       OK ]")
            message = f"{unwritten[1]} yet. Your set-up works. Tests passed before that: {passed}."
            return Outcome(Verdict.NOT_STARTED, message)
        return super().judge(run)

    def _headers(self) -> project.Files:
        """Those that differ from stage 4's, so that an untouched folder has none."""
        original = headers_in(ROOT / STAGE)
        mine = headers_in(self._folder)
        return {
            path: mine.get(path, "")
            for path in original | mine
            if mine.get(path) != original.get(path)
        }


def start(capstone: Capstone, home: Path) -> int:
    folder = home / capstone.id
    is_new = not folder.exists()
    status = start_exercise(capstone, home)
    if is_new:
        adapt(capstone, folder)
    print(f"You may change any header in {folder / 'include' / 'workerpool'}.")
    return status


def check(capstone: Capstone, home: Path, tsan: bool) -> int:
    folder = home / capstone.id
    if folder.is_dir():
        print(f"Building and testing {folder}, with stage 4's own tests ...", flush=True)
        outcome = CapstoneChecker(capstone, folder, tsan).check()
    else:
        advice = f"Make it with: {command_line('start', capstone.id, home)}"
        outcome = Outcome(Verdict.NOT_STARTED, f"there is no folder {folder}. {advice}")
    print(outcome)
    return outcome.verdict.value


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("verb", choices=["start", "check"], help="start never overwrites")
    parser.add_argument("capstone", choices=NAMES, type=lambda typed: Path(typed).stem.lower())
    parser.add_argument("--tsan", action="store_true", help="check under ThreadSanitizer")
    parser.add_argument(
        "--folder",
        type=lambda typed: Path(os.path.expanduser(typed)),
        default=DEFAULT_HOME,
        help="where the capstone's folder goes (default: %(default)s)",
    )
    arguments = parser.parse_args()
    try:
        capstone = capstone_named(arguments.capstone)
        if arguments.verb == "start":
            return start(capstone, arguments.folder)
        return check(capstone, arguments.folder, arguments.tsan)
    except (ExerciseError, OSError) as error:
        print(error, file=sys.stderr)
        return Verdict.BROKEN_SET_UP.value


if __name__ == "__main__":
    sys.exit(main())
