"""Checks that every alteration in the repository still applies. It compiles nothing."""

import shutil
import sys
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from alter import KEYS, headers_in
from alterations import Alteration, AlterationError, load
from capstone import STAGE
from check_pitfall_fixes import CheckError, corrected, pitfalls
from doc_checks.files import files_ending
from exercises import project
from exercises.manifest import ROOT, ExerciseError, find_exercise
from prove_capstones import apply_answer, mistakes
from prove_exercise import wrong_answers


def alter_folder(alteration: Alteration) -> None:
    alteration.apply(headers_in(ROOT / alteration.details["folder"]))


def alter_exercise(wrong: Alteration) -> None:
    wrong.apply(project.headers_with(find_exercise(wrong.details["exercise"]), {}))


def alter_capstone(slip: Alteration) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        shutil.copytree(ROOT / STAGE / "include", Path(scratch, "include"))
        apply_answer(slip.details["capstone"], Path(scratch))
        slip.apply(headers_in(Path(scratch)))


def attempts() -> Iterator[Callable[[], object]]:
    for name, kind in [("mutants.toml", "mutants"), ("techniques.toml", "variants")]:
        for path in files_ending(ROOT, name):
            yield from (partial(alter_folder, each) for each in load(path, *KEYS[kind]))
    yield from (partial(alter_exercise, wrong) for wrong in wrong_answers())
    yield from (partial(alter_capstone, slip) for slip in mistakes())
    yield from (partial(corrected, program) for program in pitfalls())


def main() -> int:
    try:
        everything = list(attempts())
    except AlterationError as error:
        print(error)
        return 1
    failures = 0
    for attempt in everything:
        try:
            attempt()
        except (AlterationError, CheckError, ExerciseError) as error:
            print(error)
            failures += 1
    print(f"{len(everything) - failures} of {len(everything)} alterations apply")
    return int(failures > 0)


if __name__ == "__main__":
    sys.exit(main())
