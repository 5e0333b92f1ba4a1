"""Reads text as editors save it, and writes it alike on every system."""

import codecs
import os
from pathlib import Path

Files = dict[str, str]  # The text of each, by its path in a folder.


def text_of(path: Path) -> str:
    """Empty if the file is missing."""
    data = path.read_bytes() if os.path.isfile(path) else b""
    is_wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    return data.decode("utf-16" if is_wide else "utf-8-sig", "replace").replace("\r\n", "\n")


def read(folder: Path, pattern: str) -> Files:
    paths = filter(os.path.isfile, sorted(folder.glob(pattern)))
    return {path.relative_to(folder).as_posix(): text_of(path) for path in paths}


def write(folder: Path, files: Files) -> None:
    for path, text in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_text(text, encoding="utf-8", newline="\n")
