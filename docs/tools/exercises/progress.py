"""Remembers a folder's last verdict, for as long as the code stays as it was checked."""

from pathlib import Path

from .assignment import (
    HEADERS,
    fingerprint,
    is_track,
    is_untouched,
    missing_files,
    read_assignment,
    read_headers,
)
from .checker import Verdict
from .files import text_of
from .track import reached, steps_in

RECORD = ".last-check"


def record(folder: Path, checked: str, verdict: Verdict) -> None:
    if verdict in (Verdict.PASSED, Verdict.WRONG):
        (folder / RECORD).write_text(f"{checked} {verdict}", encoding="utf-8")


def progress(folder: Path) -> str:
    if not folder.is_dir():
        return "-"
    checked, _, verdict = text_of(folder / RECORD).partition(" ")
    # Release 0.2.0 left examples/ out of the fingerprint.
    is_current = checked in (fingerprint(folder), fingerprint(folder, HEADERS[:1]))
    if is_track(folder) and (step := reached(folder)):
        last = len(steps_in(folder))
        if (step, is_current, verdict) != (last, True, str(Verdict.PASSED)):
            return f"step {step} of {last}"
    if is_current:
        return verdict.lower()
    blank = read_assignment(folder).blank
    if missing_files(folder, blank):
        return "files missing"
    return "not started" if is_untouched(folder, read_headers(folder, blank)) else "in progress"
