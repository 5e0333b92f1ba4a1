#!/usr/bin/env python3
"""Proves that each capstone's tests fail on stage 4, reject slips, and pass on the answer."""

import argparse
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from alterations import Alteration, AlterationError, load
from capstone import CAPSTONES, NAMES, Capstone, CapstoneChecker, adapt, capstone_named, headers_in
from exercises import project
from exercises.checker import Verdict
from exercises.manifest import ExerciseError
from prove_exercise import require

ANSWERS = CAPSTONES / "answers"


def mistakes() -> list[Alteration]:
    return load(ANSWERS / "mistakes.toml", "capstone", "caught_by")


def create(capstone: Capstone, folder: Path) -> None:
    project.create(capstone, folder)
    adapt(capstone, folder)


def apply_answer(name: str, folder: Path) -> None:
    command = ["patch", "-p1", "--batch", "--forward", "--fuzz=0", "-i", f"{ANSWERS / name}.patch"]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    require(done.returncode == 0, f"{name}.patch applies to stage 4", done.stdout + done.stderr)


def prove_the_tests_can_fail(name: str, folder: Path) -> Iterator[str]:
    """Leaves out stage 4's own tests, which take most of the time to compile."""
    capstone = replace(capstone_named(name), tests=[])
    create(capstone, folder)
    checker = CapstoneChecker(capstone, folder)
    outcome = checker.check()
    yield require(outcome.verdict == Verdict.NOT_STARTED, "the unmodified pool fails", outcome)

    apply_answer(name, folder)
    answer = headers_in(folder)
    slips = [slip for slip in mistakes() if slip.details["capstone"] == name]
    if not slips:
        raise ExerciseError(f"mistakes.toml has nothing for {name}")
    for slip in slips:
        project.write(folder, slip.apply(answer))
        problem = checker.compile()
        require(problem is None, f"'{slip.name}' compiles", problem)
        test = slip.details["caught_by"]
        run = checker.run_tests(test)
        claim = f"{test} rejects '{slip.name}'"
        yield require(run.status != 0 and checker.judge(run).verdict == Verdict.WRONG, claim, run)


def prove_the_answer_passes(name: str, folder: Path) -> Iterator[str]:
    capstone = capstone_named(name)
    create(capstone, folder)
    apply_answer(name, folder)
    outcome = CapstoneChecker(capstone, folder).check()
    claim = "the answer passes the acceptance tests, and stage 4's own"
    yield require(outcome.verdict == Verdict.PASSED, claim, outcome)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("capstone", nargs="?", choices=NAMES, help="default: both")
    chosen = parser.parse_args().capstone
    try:
        for name in [chosen] if chosen else NAMES:
            for proof in (prove_the_tests_can_fail, prove_the_answer_passes):
                with tempfile.TemporaryDirectory(prefix="a capstone ") as scratch:
                    for claim in proof(name, Path(scratch, name)):
                        print(f"{name}: {claim}", flush=True)
    except (AlterationError, ExerciseError, OSError) as error:
        print(error, file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
