"""Remembers a folder's last verdict, for as long as the code stays as it was checked."""

import hashlib
from pathlib import Path

from .assignment import is_untouched, missing_files, read_assignment, read_headers, text_of
from .checker import Verdict

RECORD = ".last-check"


def fingerprint(folder: Path) -> str:
    headers = sorted(folder.glob("include/**/*.hpp"))
    return hashlib.sha256(
        b"".join(path.read_bytes() for path in headers if path.is_file())
    ).hexdigest()


def record(folder: Path, checked: str, verdict: Verdict) -> None:
    if verdict in (Verdict.PASSED, Verdict.WRONG):
        (folder / RECORD).write_text(f"{checked} {verdict}", encoding="utf-8")


def progress(folder: Path) -> str:
    if not folder.is_dir():
        return "-"
    checked, _, verdict = text_of(folder / RECORD).partition(" ")
    if checked == fingerprint(folder):
        return verdict.lower()
    blank = read_assignment(folder).blank
    if missing_files(folder, blank):
        return "files missing"
    return "not started" if is_untouched(folder, read_headers(folder, blank)) else "in progress"
