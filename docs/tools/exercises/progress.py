"""Remembers a folder's last verdict, for as long as the code stays as it was checked."""

import hashlib
from pathlib import Path

from . import project
from .checker import Verdict
from .manifest import Exercise

RECORD = ".last-check"


def fingerprint(folder: Path) -> str:
    headers = sorted(folder.glob("include/**/*.hpp"))
    return hashlib.sha256(
        b"".join(path.read_bytes() for path in headers if path.is_file())
    ).hexdigest()


def record(folder: Path, checked: str, verdict: Verdict) -> None:
    if verdict in (Verdict.PASSED, Verdict.WRONG):
        (folder / RECORD).write_text(f"{checked} {verdict}", encoding="utf-8")


def progress(exercise: Exercise, folder: Path) -> str:
    if not folder.is_dir():
        return "-"
    if (folder / RECORD).is_file():
        checked, _, verdict = (folder / RECORD).read_text("utf-8", "replace").partition(" ")
        if checked == fingerprint(folder):
            return verdict.lower()
    try:
        untouched = project.learners_headers(exercise, folder) == project.starter_headers(exercise)
    except FileNotFoundError:
        return "files missing"
    return "not started" if untouched else "in progress"
