"""Checks that every alteration in the repository still applies. It compiles nothing."""

import sys
from collections.abc import Callable, Iterator
from functools import partial

from alter import KEYS, headers_in
from alterations import Alteration, AlterationError, load
from check_pitfall_fixes import CheckError, corrected, pitfalls
from doc_checks.files import files_ending
from exercises import project, track_proofs
from exercises.manifest import ROOT, ExerciseError, find_exercise
from prove_capstones import answer, mistakes
from prove_exercise import right_answers, wrong_answers


def alter_folder(alteration: Alteration) -> None:
    alteration.apply(headers_in(ROOT / alteration.details["folder"]))


def alter_exercise(alteration: Alteration) -> None:
    alteration.apply(project.headers_with(find_exercise(alteration.details["exercise"]), {}))


def alter_capstone(slip: Alteration) -> None:
    slip.apply(answer(slip.details["capstone"]))


def attempts() -> Iterator[Callable[[], object]]:
    for name, kind in [("mutants.toml", "mutants"), ("techniques.toml", "variants")]:
        for path in files_ending(ROOT, name):
            yield from (partial(alter_folder, each) for each in load(path, *KEYS[kind]))
    yield from (partial(alter_exercise, each) for each in wrong_answers() + right_answers())
    of_the_track = track_proofs.wrong_answers() + track_proofs.right_answers()
    yield from (partial(track_proofs.altered, each) for each in of_the_track)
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
