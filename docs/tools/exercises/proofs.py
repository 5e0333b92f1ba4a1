"""What the proofs share. A proof yields each claim once it has shown it to be true."""

import re
import sys
import tempfile
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from fnmatch import fnmatchcase
from functools import partial
from pathlib import Path

from alterations import Alteration, AlterationError

from .assignment import SCENARIOS, TESTS
from .checker import Checker, Verdict
from .failure import failed_test, last_scenario
from .manifest import ExerciseError

RUNS = 5  # Of a test, which uses real threads. They overlap, since most spend their time hanging.

Proof = Callable[[Path], Iterable[str]]  # It is given a path at which to make its project.


def require(holds: object, claim: str, evidence: object) -> str:
    if not holds:
        raise ExerciseError(f"NOT TRUE: {claim}\n{evidence}")
    return claim


def require_verdict(checker: Checker, verdict: Verdict, claim: str) -> str:
    outcome = checker.check()
    return require(outcome.verdict == verdict, claim, outcome)


def _is_chosen(test: str, gtest_filter: str) -> bool:
    wanted, _, unwanted = gtest_filter.partition("-")
    matches = partial(fnmatchcase, test)
    return any(map(matches, (wanted or "*").split(":"))) and not any(
        map(matches, unwanted.split(":"))
    )


def reject(checker: Checker, wrong: Alteration) -> str:
    """The wrong answer must be in place. Builds and runs only what is to catch it."""
    caught_by = wrong.details["caught_by"]
    is_test = re.fullmatch(r"\w+\.\w+", caught_by)
    program, runs = (TESTS, RUNS) if is_test else (SCENARIOS, 1)
    if is_test:
        require(_is_chosen(caught_by, checker.asked.filter), f"a check runs {caught_by}", "")
    error = checker.compile(program)
    require(not error, f"'{wrong.name}' compiles", "\n".join(error))
    claim = f"'{caught_by}' rejects '{wrong.name}'"
    with ThreadPoolExecutor(runs) as threads:
        for run in threads.map(partial(checker.run, program), [caught_by] * runs):
            was_reached = failed_test(run) or last_scenario(run)
            require(
                was_reached and checker.judge([run]).verdict == Verdict.WRONG, claim, run.output
            )
    return claim


def report(proofs: Iterable[Proof]) -> int:
    try:
        for proof in proofs:
            with tempfile.TemporaryDirectory(prefix="a proof ") as scratch:
                for claim in proof(Path(scratch, "project")):
                    print(claim, flush=True)
    except (AlterationError, ExerciseError, OSError) as error:
        print(error, file=sys.stderr)
        return 1
    return 0
