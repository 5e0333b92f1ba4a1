"""Reads a file of alterations, and applies one to a copy of the source.

docs/contributing.md describes the format, under "Altering a copy of the source".
"""

import re
import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

Files = dict[str, str]  # The text of each, by its path.


class AlterationError(Exception):
    """An alteration that is badly written, or does not match the source. The message says which."""


@dataclass(frozen=True)
class Edit:
    origin: str  # The TOML file and the alteration's name, for messages.
    file: str
    old: str
    new: str
    inside: str = ""

    def locate(self, files: Files) -> slice:
        """The one place in the file where `old` is."""
        if self.file not in files:
            raise AlterationError(f"{self.origin}: {self.file} is not among the files to alter")
        text = files[self.file]
        block, place = slice(0, len(text)), self.file
        if self.inside:
            block = _block(text, self._only_match(self.inside, text, block, place))
            place += f" inside {self.inside!r}"
        return self._only_match(self.old, text, block, place)

    def _only_match(self, wanted: str, text: str, block: slice, place: str) -> slice:
        starts = [
            at for at in range(block.start, block.stop) if text.startswith(wanted, at, block.stop)
        ]
        if not starts:
            raise AlterationError(f"{self.origin}: {wanted!r} is missing from {place}")
        if len(starts) > 1:
            lines = ", ".join(str(text.count("\n", 0, start) + 1) for start in starts)
            raise AlterationError(
                f"{self.origin}: {wanted!r} is ambiguous in {place}: it is on lines {lines}"
            )
        return slice(starts[0], starts[0] + len(wanted))


@dataclass(frozen=True)
class Alteration:
    name: str
    edits: list[Edit]
    details: dict[str, Any]  # The keys that the file's user asked for.

    def apply(self, files: Files) -> Files:
        """A copy of `files`, with the edits made in order."""
        altered = dict(files)
        for edit in self.edits:
            old = edit.locate(altered)
            text = altered[edit.file]
            altered[edit.file] = text[: old.start] + edit.new + text[old.stop :]
        return altered


def _block(text: str, heading: slice) -> slice:
    """From the heading to the next line that is indented no more than the heading's first."""
    line = text[text.rfind("\n", 0, heading.start) + 1 :]
    margin = len(line) - len(line.lstrip(" "))
    end = re.compile(rf"^ {{0,{margin}}}\S", re.M).search(text, heading.stop)
    return slice(heading.start, end.start() if end else len(text))


def _edit(origin: str, table: dict[str, Any]) -> Edit:
    if missing := {"file", "old", "new"} - table.keys():
        raise AlterationError(f"{origin}: needs {', '.join(sorted(missing))}")
    if unknown := table.keys() - {"file", "old", "new", "inside"}:
        raise AlterationError(f"{origin}: has no use for {', '.join(sorted(unknown))}")
    if not table["old"] or table["old"] == table["new"]:
        raise AlterationError(f"{origin}: old must be some text, and differ from new")
    return Edit(origin, **table)


def load(path: Path, *detail_keys: str) -> list[Alteration]:
    """Each alteration must have `detail_keys`, and no others besides those of its edits."""
    try:
        document = tomllib.loads(path.read_text(encoding="utf-8"))
    except (OSError, tomllib.TOMLDecodeError) as error:
        raise AlterationError(f"{path}: {error}") from error
    tables = {name: value for name, value in document.items() if isinstance(value, dict)}
    shared = {key: value for key, value in document.items() if key not in tables}

    alterations = []
    for name, own_keys in tables.items():
        origin, table = f"{path}, [{name}]", shared | own_keys
        if missing := set(detail_keys) - table.keys():
            raise AlterationError(f"{origin}: needs {', '.join(sorted(missing))}")
        details = {key: table.pop(key) for key in detail_keys}
        others = table.pop("also", [])
        first = _edit(origin, table)
        edits = [first, *(_edit(origin, {"file": first.file} | other) for other in others)]
        alterations.append(Alteration(name, edits, details))
    return alterations
