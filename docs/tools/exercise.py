#!/usr/bin/env python3
"""Starts, checks, lists and exports the exercises. See docs/exercises/README.md."""

import argparse
import re
import sys
from pathlib import Path

import python_version  # noqa: F401
from exercises import progress, project, track
from exercises.assignment import (
    TRACK_HEADER,
    exercise_folders,
    fingerprint,
    is_track,
    read_assignment,
)
from exercises.checker import Checker, Outcome, Verdict
from exercises.console import DEFAULT_HOME, command_line, exit_status, typed_path
from exercises.files import Files, text_of, write
from exercises.manifest import (
    EXERCISES,
    TRACK,
    ExerciseError,
    all_exercises,
    find_exercise,
    id_from,
    title_of,
)
from exercises.track_checker import TrackChecker


def course_name(typed: str) -> str:
    return TRACK if id_from(typed) == TRACK else find_exercise(typed).id


def starter_files(name: str) -> Files:
    return project.track_files() if name == TRACK else project.exercise_files(find_exercise(name))


def find_folder(typed: str, home: Path) -> Path:
    """A folder that the learner has, even if its exercise has left the course, or one to make."""
    theirs = exercise_folders(home)
    for name in (Path(typed).name, id_from(typed)):
        if name in theirs:
            return home / name
    return home / course_name(typed)


def track_minutes() -> int:
    statements = (text_of(track.SOURCE / f"{step.stem}.md") for step in track.steps_in())
    return sum(int(re.findall(r"[Aa]bout (\d+) minutes", text)[0]) for text in statements)


def list_all(home: Path) -> int:
    course = {TRACK: ("all four stages", str(track_minutes()))}
    course |= {each.id: (each.stage, str(each.minutes)) for each in all_exercises()}
    rows = [("EXERCISE", "STAGE", "MINUTES", "PROGRESS", "TITLE")]
    for name in dict.fromkeys([*course, *exercise_folders(home)]):
        stage, minutes = course.get(name, ("-", "-"))
        title = read_assignment(home / name).title or title_of(EXERCISES / f"{name}.md")
        rows.append((name, stage, minutes, progress.progress(home / name), title))
    width = max(len(row[0]) for row in rows)
    for name, stage, minutes, state, title in rows:
        print(f"{name:<{width}}  {stage:<22}{minutes:<9}{state:<15}{title}")
    passed = sum(row[3] == "passed" for row in rows)
    print(f"\n{passed} of {len(rows) - 1} passed. The puzzles are in docs/exercises/README.md.")
    return 0


def show_next_steps(folder: Path) -> int:
    done = track.reached(folder)
    statements = [folder / "steps" / f"{step.stem}.md" for step in track.steps_in(folder)]
    for page in statements[done : done + 1] if done else [folder / "README.md", *statements[:1]]:
        print(f"  Read   {page}")
    for path in read_assignment(folder).blank:
        print(f"  Edit   {folder / path}")
    print(f"  Check  {command_line('check', folder)}")
    return 0


def start(folder: Path, files: Files) -> int:
    project.create(folder, files)
    if folder.parent == DEFAULT_HOME:
        write(DEFAULT_HOME, {".gitignore": "*\n"})
    print(f"Made {folder}: {read_assignment(folder).title}.")
    return show_next_steps(folder)


def resume(folder: Path) -> int:
    print(f"{folder} exists, and is left as it is. To start again, move it away first.")
    return show_next_steps(folder)


def not_made(folder: Path) -> int:
    advice = f"Make it with: {command_line('start', folder)}"
    print(Outcome(Verdict.NOT_STARTED, f"there is no folder {folder}. {advice}"))
    return Verdict.NOT_STARTED.value


def check(checker: Checker) -> int:
    print(f"Building and testing {checker.folder} ...", flush=True)
    checked = fingerprint(checker.folder)
    outcome = checker.check()
    progress.record(checker.folder, checked, outcome.verdict)
    print(outcome)
    return outcome.verdict.value


def take(folder: Path, step: int) -> int:
    if not is_track(folder):
        raise ExerciseError(f"Only {TRACK} has steps. Any other statement links to its answer.")
    copy = track.take(folder, step)
    if copy:
        print(f"Saved your header as {copy}")
    print(f"{folder / TRACK_HEADER} is our version, as it is at the end of step {step}.")
    return show_next_steps(folder)


def export(name: str, destination: Path) -> int:
    archive = destination / f"{name}.tar.gz"
    if archive.exists():
        raise ExerciseError(f"{archive} exists, and is left as it is. Move it away first.")
    project.export(name, starter_files(name), archive)
    print(f"Wrote {archive}: the starter, the tests and the statement.")
    return 0


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    verbs = parser.add_subparsers(dest="verb", required=True)
    for verb, purpose in {
        "list": "show every exercise and your progress",
        "start": "make your folder for an exercise; never overwrites",
        "check": "build and test your answer",
        "take": f"save your header for {TRACK}, and put ours in its place",
        "export": "pack an exercise as an archive that builds alone",
    }.items():
        command = verbs.add_parser(verb, help=purpose, description=purpose)
        if verb != "list":
            command.add_argument("exercise", help="a name that `list` shows")
        if verb == "check":
            command.add_argument("--tsan", action="store_true", help="add ThreadSanitizer")
        if verb == "take":
            command.add_argument("step", type=int, help="the last step that our version has")
        command.add_argument(
            "--folder",
            type=typed_path,
            default=Path() if verb == "export" else DEFAULT_HOME,
            help="where the archive or the exercises' folders go (default: %(default)s)",
        )
    return parser.parse_args()


def main() -> int:
    arguments = parse_arguments()
    if arguments.verb == "list":
        return list_all(arguments.folder)
    if arguments.verb == "export":
        return export(course_name(arguments.exercise), arguments.folder)
    folder = find_folder(arguments.exercise, arguments.folder)
    if arguments.verb == "start":
        return resume(folder) if folder.exists() else start(folder, starter_files(folder.name))
    if not folder.is_dir():
        return not_made(folder)
    if arguments.verb == "take":
        return take(folder, arguments.step)
    return check((TrackChecker if is_track(folder) else Checker)(folder, arguments.tsan))


if __name__ == "__main__":
    sys.exit(exit_status(main))
