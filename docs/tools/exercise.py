#!/usr/bin/env python3
"""Starts, checks, lists and exports the exercises. See docs/exercises/README.md."""

import argparse
import os
import shlex
import sys
from pathlib import Path

from exercises import progress, project
from exercises.checker import Checker, Outcome, Verdict
from exercises.manifest import ROOT, Exercise, ExerciseError, all_exercises, find_exercise

DEFAULT_HOME = Path(os.path.relpath(ROOT / "my-exercises"))


def command_line(verb: str, name: str, home: Path) -> str:
    folder = [] if home == DEFAULT_HOME else ["--folder", str(home)]
    return shlex.join(["python3", sys.argv[0], verb, name, *folder])


def list_all(home: Path) -> int:
    rows = [("EXERCISE", "STAGE", "MINUTES", "PROGRESS", "TITLE")]
    for exercise in all_exercises():
        state = progress.progress(exercise, home / exercise.id)
        rows.append((exercise.id, exercise.stage, str(exercise.minutes), state, exercise.title))
    for row in rows:
        print("{:<13}{:<20}{:<9}{:<15}{}".format(*row))
    passed = sum(row[3] == "passed" for row in rows)
    print(f"\n{passed} of {len(rows) - 1} passed. The puzzles are in docs/exercises/README.md.")
    return 0


def start(exercise: Exercise, home: Path) -> int:
    folder = home / exercise.id
    if folder.exists():
        print(f"{folder} exists, and is left as it is. To start again, move it away first.")
    else:
        project.create(exercise, folder)
        if home == DEFAULT_HOME:
            (home / ".gitignore").write_text("*\n", encoding="utf-8")
        print(f"Made {folder}: {exercise.title}, about {exercise.minutes} minutes.")
    print(f"  Read   {folder / 'README.md'}")
    for path in exercise.blank:
        print(f"  Edit   {folder / path}")
    print(f"  Check  {command_line('check', exercise.id, home)}")
    return 0


def check(exercise: Exercise, home: Path, tsan: bool) -> int:
    folder = home / exercise.id
    if folder.is_dir():
        print(f"Building and testing {folder} ...", flush=True)
        checked = progress.fingerprint(folder)
        outcome = Checker(exercise, folder, tsan).check()
        progress.record(folder, checked, outcome.verdict)
    else:
        advice = f"Make it with: {command_line('start', exercise.id, home)}"
        outcome = Outcome(Verdict.NOT_STARTED, f"there is no folder {folder}. {advice}")
    print(outcome)
    return outcome.verdict.value


def export(exercise: Exercise, destination: Path) -> int:
    archive = destination / f"{exercise.id}.tar.gz"
    if archive.exists():
        raise ExerciseError(f"{archive} exists, and is left as it is. Move it away first.")
    project.export(exercise, archive)
    print(f"Wrote {archive}: the starter, the tests and the statement.")
    return 0


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    verbs = parser.add_subparsers(dest="verb", required=True)
    for verb, purpose in {
        "list": "show every exercise and your progress",
        "start": "make your folder for an exercise; never overwrites",
        "check": "build and test your answer",
        "export": "pack an exercise as an archive that builds alone",
    }.items():
        command = verbs.add_parser(verb, help=purpose, description=purpose)
        if verb != "list":
            command.add_argument("exercise", help="a name that `list` shows")
        if verb == "check":
            command.add_argument("--tsan", action="store_true", help="add ThreadSanitizer")
        command.add_argument(
            "--folder",
            type=lambda typed: Path(os.path.expanduser(typed)),
            default=Path() if verb == "export" else DEFAULT_HOME,
            help="where the archive or the exercises' folders go (default: %(default)s)",
        )
    return parser.parse_args()


def main() -> int:
    arguments = parse_arguments()
    try:
        if arguments.verb == "list":
            return list_all(arguments.folder)
        exercise = find_exercise(arguments.exercise)
        if arguments.verb == "check":
            return check(exercise, arguments.folder, arguments.tsan)
        return (start if arguments.verb == "start" else export)(exercise, arguments.folder)
    except (ExerciseError, OSError) as error:
        print(error, file=sys.stderr)
        return Verdict.BROKEN_SET_UP.value


if __name__ == "__main__":
    sys.exit(main())
