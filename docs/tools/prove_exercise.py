#!/usr/bin/env python3
"""Proves that an exercise's starter fails, its right answers pass and its wrong ones do not."""

import argparse
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import python_version  # noqa: F401
from alterations import Alteration, load
from exercises import project
from exercises.checker import Checker, Verdict
from exercises.files import write
from exercises.manifest import EXERCISES, TRACK, find_exercise, id_from
from exercises.proofs import reject, report, require, require_verdict
from exercises.track_proofs import PARTS


def wrong_answers() -> list[Alteration]:
    return load(EXERCISES / "wrong_answers.toml", "exercise", "caught_by")


def right_answers() -> list[Alteration]:
    return load(EXERCISES / "right_answers.toml", "exercise")


def prove(name: str, folder: Path) -> Iterator[str]:
    exercise = find_exercise(name)
    mistakes = [wrong for wrong in wrong_answers() if wrong.details["exercise"] == exercise.id]
    require(mistakes, f"wrong_answers.toml has something for {exercise.id}", "")
    project.create(folder, project.exercise_files(exercise))
    checker = Checker(folder)
    yield require_verdict(checker, Verdict.NOT_STARTED, "the starter compiles, and is not started")

    answer = project.headers_with(exercise, {})
    write(folder, answer)
    yield require_verdict(checker, Verdict.PASSED, "the answer passes")

    for right in right_answers():
        if right.details["exercise"] == exercise.id:
            write(folder, right.apply(answer))
            yield require_verdict(checker, Verdict.PASSED, f"'{right.name}' passes")
    for wrong in mistakes:
        write(folder, wrong.apply(answer))
        yield reject(checker, wrong)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("exercise", type=id_from)
    parser.add_argument("part", nargs="?", choices=PARTS, help=f"of {TRACK}; by default, all")
    arguments = parser.parse_args()
    if arguments.exercise == TRACK:
        return report([PARTS[arguments.part]] if arguments.part else PARTS.values())
    if arguments.part:
        parser.error(f"only {TRACK} has parts")
    return report([partial(prove, arguments.exercise)])


if __name__ == "__main__":
    sys.exit(main())
