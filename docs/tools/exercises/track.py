"""The track: its steps, our answer at each, and how far a learner's folder has come."""

import itertools
import re
import tomllib
from dataclasses import dataclass
from pathlib import Path

from .assignment import STEPS, TRACK_HEADER, fingerprint
from .files import Files, text_of, write
from .manifest import EXERCISES, TRACK, ExerciseError
from .patches import patched

SOURCE = EXERCISES / TRACK
REACHED = ".reached"  # The furthest step that has passed, and the code's fingerprint at the time.


@dataclass(frozen=True)
class Step:
    number: int
    stem: str  # Of its statement, its scenarios and our patch.
    word: str  # See steps.toml.


def steps_in(folder: Path = SOURCE) -> list[Step]:
    try:
        words = tomllib.loads(text_of(folder / STEPS))
    except tomllib.TOMLDecodeError as error:
        raise ExerciseError(f"{folder / STEPS}: {error}") from error
    return [Step(number, *entry) for number, entry in enumerate(words.items(), 1)]


def answer(step: int) -> Files:
    """Our header as of that step. At step 0, it is the starter."""
    files = {TRACK_HEADER: text_of(SOURCE / "starter.hpp")}
    for each in steps_in()[:step]:
        files = patched(files, SOURCE / "answers" / f"{each.stem}.patch")
    return files


def reached(folder: Path) -> int:
    found = re.match(r"\d+", text_of(folder / REACHED))
    return int(found[0]) if found else 0


def save_a_copy(folder: Path) -> Path | None:
    """Of the learner's header, if there is one, under a name that is not in use."""
    header = folder / TRACK_HEADER
    if not header.exists():
        return None
    names = (folder / "saved" / f"{header.stem}-{count}.hpp" for count in itertools.count(1))
    copy = next(name for name in names if not name.exists())
    copy.parent.mkdir(exist_ok=True)
    with copy.open("xb") as file:
        file.write(header.read_bytes())
    return copy


def take(folder: Path, step: int) -> Path | None:
    """Returns where the learner's own header has been saved."""
    if not 1 <= step <= len(steps_in()):
        raise ExerciseError(f"There is no step {step}. Choose from 1 to {len(steps_in())}.")
    ours = answer(step)
    copy = save_a_copy(folder)
    write(folder, ours)
    note_reached(folder, step)
    return copy


def note_reached(folder: Path, step: int) -> None:
    write(folder, {REACHED: f"{step} {fingerprint(folder)}"})


def is_edited_since_reached(folder: Path) -> bool:
    return not text_of(folder / REACHED).endswith(fingerprint(folder))
