#!/usr/bin/env python3
"""Proves that an exercise's starter fails, its answer passes and its wrong answers are rejected."""

import argparse
import sys
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from alterations import Alteration, AlterationError, load
from exercises import project
from exercises.checker import Checker, Outcome, Verdict
from exercises.failure import failed_test
from exercises.manifest import EXERCISES, Exercise, ExerciseError, find_exercise

RUNS = 5  # Of each wrong answer. They overlap, since most of them spend their time hanging.


def wrong_answers() -> list[Alteration]:
    return load(EXERCISES / "wrong_answers.toml", "exercise", "caught_by")


def require(holds: bool, claim: str, evidence: object) -> str:
    if not holds:
        raise ExerciseError(f"NOT TRUE: {claim}\n{evidence}")
    return claim


def prove(exercise: Exercise, folder: Path) -> Iterator[str]:
    """Yields each claim as it is proved."""
    mistakes = [wrong for wrong in wrong_answers() if wrong.details["exercise"] == exercise.id]
    if not mistakes:
        raise ExerciseError(f"wrong_answers.toml has nothing for {exercise.id}")
    real_headers = project.headers_with(exercise, {})
    checker = Checker(exercise, folder)

    def build(files: project.Files, what: str) -> None:
        project.write(folder, files)
        problem: Outcome | None = checker.compile()
        require(problem is None, f"{what} compiles", problem)

    project.create(exercise, folder)
    problem = checker.set_up()
    require(problem is None, "the tools work", problem)

    build({}, "the starter")
    run = checker.run_tests(exercise.filter)
    fails = run.status != 0 and checker.judge(run).verdict == Verdict.NOT_STARTED
    yield require(fails, "the starter compiles, and fails as not started", run.output)

    build(real_headers, "the answer")
    answer = checker.run_tests(exercise.filter)
    outcome = checker.judge(answer)
    yield require(outcome.verdict == Verdict.PASSED, "the answer passes", outcome)

    for wrong in mistakes:
        test = wrong.details["caught_by"]
        require(f"OK ] {test} (" in answer.output, f"the check runs {test}", answer.output)
        build(wrong.apply(real_headers), f"'{wrong.name}'")
        claim = f"{test} rejects '{wrong.name}' in {RUNS} runs of {RUNS}"
        with ThreadPoolExecutor(RUNS) as threads:
            for run in threads.map(checker.run_tests, [test] * RUNS):
                rejected = checker.judge(run).verdict == Verdict.WRONG and failed_test(run)
                require(bool(rejected), claim, run.output)
        yield claim


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("exercise")
    try:
        exercise = find_exercise(parser.parse_args().exercise)
        with tempfile.TemporaryDirectory(prefix="an exercise ") as scratch:
            for claim in prove(exercise, Path(scratch, exercise.id)):
                print(claim, flush=True)
    except (AlterationError, ExerciseError) as error:
        print(error, file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
