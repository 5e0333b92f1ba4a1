#!/usr/bin/env python3
"""Marks a folder of submissions into a CSV file: a row for each student, a column for each rule.

It runs the students' code unconfined, with all of your rights. Use a container or a spare account.
See "Marking" in docs/exercises/README.md.
"""

import argparse
import csv
import re
import sys
import tempfile
from pathlib import Path

import python_version  # noqa: F401
from exercises.capstones import NAMES
from exercises.console import exit_status, typed_path
from exercises.manifest import TRACK, ExerciseError, id_from
from exercises.markers import CapstoneMarker, Marker, TrackMarker
from exercises.submissions import Submission, SubmissionError, submissions_in

MONTHS = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
LIKE_A_VALUE = re.compile(rf"(true|false)$|({MONTHS})[a-z]*\W*\d", re.I)


def as_text(cell: str) -> str:
    """An apostrophe stops a spreadsheet from reading a formula, a number or a date."""
    is_plain = cell[:1].isalpha() and not LIKE_A_VALUE.match(cell)
    return cell if is_plain or not cell else f"'{cell}"


def row_for(submission: Submission, marker: Marker) -> list[object]:
    try:
        results = marker.mark(submission)
    except (SubmissionError, OSError) as error:
        blanks = [""] * (len(marker.columns) + 1)
        return [as_text(submission.student), *blanks, as_text(f"Not marked: {error}")]
    marks = [int(column in results and not results[column]) for column in marker.columns]
    notes = [f"fails {column}: {why}" for column, why in results.items() if why]
    missing = [column for column in marker.columns if column not in results]
    if missing:
        notes.append(f"not written: {', '.join(missing)}")
    return [as_text(submission.student), *marks, sum(marks), as_text("; ".join(notes))]


def mark_all(submissions: list[Submission], marker: Marker, output: Path) -> None:
    # Excel takes a file for UTF-8 only if it starts with a byte order mark.
    with output.open("x", encoding="utf-8-sig", errors="replace", newline="") as file:
        table = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC)
        table.writerow(["Student", *marker.columns, "Total", "Note"])
        for count, submission in enumerate(submissions, 1):
            *_, total, note = row = row_for(submission, marker)
            table.writerow(row)
            file.flush()
            result = note if total == "" else f"{total} of {len(marker.columns)}"
            print(f"[{count}/{len(submissions)}] {submission.student}: {result}", flush=True)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("assignment", choices=[TRACK, *NAMES], type=id_from)
    parser.add_argument("submissions", type=typed_path, help="has a folder or a header a student")
    parser.add_argument("csv", type=typed_path, help="the file to write; it must not exist")
    parser.add_argument("--tsan", action="store_true", help="a data race fails a rule too")
    arguments = parser.parse_args()
    name, output, tsan = arguments.assignment, arguments.csv, arguments.tsan

    if output.exists():
        raise ExerciseError(f"{output} exists, and is left as it is. Choose another name.")
    submissions = submissions_in(arguments.submissions) if arguments.submissions.is_dir() else []
    if not submissions:
        raise ExerciseError(f"{arguments.submissions} is not a folder with submissions in it.")
    output.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        folder = Path(scratch, name)
        marker = TrackMarker(folder, tsan) if name == TRACK else CapstoneMarker(folder, tsan, name)
        mark_all(submissions, marker, output)
    print(f"Wrote {output}")
    return 0


if __name__ == "__main__":
    sys.exit(exit_status(main))
