#!/usr/bin/env python3
"""Starts, checks, lists and exports the exercises. See docs/exercises/README.md."""

import argparse
import os
import shlex
import sys
from pathlib import Path

from exercises import progress, project
from exercises.assignment import exercise_folders, read_assignment
from exercises.checker import Checker, Outcome, Verdict
from exercises.manifest import ROOT, Exercise, ExerciseError, all_exercises, find_exercise, id_from

DEFAULT_HOME = Path(os.path.relpath(ROOT / "my-exercises"))


def command_line(verb: str, name: str, home: Path) -> str:
    folder = [] if home == DEFAULT_HOME else ["--folder", str(home)]
    return shlex.join(["python3", sys.argv[0], verb, name, *folder])


def find_folder(typed: str, home: Path) -> Path:
    """A folder that the learner has, even if its exercise has left the course, or one to make."""
    theirs = exercise_folders(home)
    for name in (Path(typed).name, id_from(typed)):
        if name in theirs:
            return home / name
    return home / find_exercise(typed).id


def list_all(home: Path) -> int:
    course = {each.id: (each.stage, str(each.minutes), each.title) for each in all_exercises()}
    rows = [("EXERCISE", "STAGE", "MINUTES", "PROGRESS", "TITLE")]
    for name in dict.fromkeys([*course, *exercise_folders(home)]):
        stage, minutes, title = course.get(name, ("-", "-", ""))
        folder = home / name
        title = read_assignment(folder).title or title
        rows.append((name, stage, minutes, progress.progress(folder), title))
    width = max(len(row[0]) for row in rows)
    for name, stage, minutes, state, title in rows:
        print(f"{name:<{width}}  {stage:<22}{minutes:<9}{state:<15}{title}")
    passed = sum(row[3] == "passed" for row in rows)
    print(f"\n{passed} of {len(rows) - 1} passed. The puzzles are in docs/exercises/README.md.")
    return 0


def show_next_steps(folder: Path) -> int:
    print(f"  Read   {folder / 'README.md'}")
    for path in read_assignment(folder).blank:
        print(f"  Edit   {folder / path}")
    print(f"  Check  {command_line('check', folder.name, folder.parent)}")
    return 0


def resume(folder: Path) -> int:
    print(f"{folder} exists, and is left as it is. To start again, move it away first.")
    return show_next_steps(folder)


def start(exercise: Exercise, home: Path) -> int:
    folder = home / exercise.id
    if folder.exists():
        return resume(folder)
    project.create(exercise, folder)
    if home == DEFAULT_HOME:
        (home / ".gitignore").write_text("*\n", encoding="utf-8")
    print(f"Made {folder}: {exercise.title}, about {exercise.minutes} minutes.")
    return show_next_steps(folder)


def check(folder: Path, tsan: bool) -> int:
    if folder.is_dir():
        print(f"Building and testing {folder} ...", flush=True)
        checked = progress.fingerprint(folder)
        outcome = Checker(read_assignment(folder), folder, tsan).check()
        progress.record(folder, checked, outcome.verdict)
    else:
        advice = f"Make it with: {command_line('start', folder.name, folder.parent)}"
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
        if arguments.verb == "export":
            return export(find_exercise(arguments.exercise), arguments.folder)
        folder = find_folder(arguments.exercise, arguments.folder)
        if arguments.verb == "check":
            return check(folder, arguments.tsan)
        if folder.exists():
            return resume(folder)
        return start(find_exercise(arguments.exercise), arguments.folder)
    except (ExerciseError, OSError) as error:
        print(error, file=sys.stderr)
        return Verdict.BROKEN_SET_UP.value


if __name__ == "__main__":
    sys.exit(main())
