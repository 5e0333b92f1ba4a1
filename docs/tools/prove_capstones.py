#!/usr/bin/env python3
"""Proves that each capstone's tests fail on stage 4, reject slips, and pass on the answer."""

import argparse
import sys
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

import python_version  # noqa: F401
from alterations import Alteration, load
from exercises import project
from exercises.capstones import CAPSTONES, NAMES, CapstoneChecker, capstone_named, stage_headers
from exercises.checker import Verdict
from exercises.files import Files, write
from exercises.patches import patched
from exercises.proofs import reject, report, require, require_verdict

ANSWERS = CAPSTONES / "answers"


def mistakes() -> list[Alteration]:
    return load(ANSWERS / "mistakes.toml", "capstone", "caught_by")


def answer(name: str) -> Files:
    return patched(stage_headers(), ANSWERS / f"{name}.patch")


def prove_the_tests_can_fail(name: str, folder: Path) -> Iterator[str]:
    """Leaves out stage 4's own tests, which take most of the time to compile."""
    capstone = capstone_named(name)
    project.create(folder, project.exercise_files(replace(capstone, tests=capstone.tests[:1])))
    checker = CapstoneChecker(folder)
    yield require_verdict(checker, Verdict.NOT_STARTED, f"{name}: the unmodified pool fails")

    slips = [slip for slip in mistakes() if slip.details["capstone"] == name]
    require(slips, f"mistakes.toml has something for {name}", "")
    for slip in slips:
        write(folder, slip.apply(answer(name)))
        yield reject(checker, slip)


def prove_the_answer_passes(name: str, folder: Path) -> Iterator[str]:
    project.create(folder, project.exercise_files(capstone_named(name)) | answer(name))
    claim = f"{name}: the answer passes the acceptance tests, and stage 4's own"
    yield require_verdict(CapstoneChecker(folder), Verdict.PASSED, claim)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("capstone", nargs="?", choices=NAMES, help="default: both")
    chosen = parser.parse_args().capstone
    proofs = (prove_the_tests_can_fail, prove_the_answer_passes)
    names = [chosen] if chosen else NAMES
    return report(partial(proof, name) for name in names for proof in proofs)


if __name__ == "__main__":
    sys.exit(main())
