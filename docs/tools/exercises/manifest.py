"""Reads docs/exercises/manifest.toml."""

import tomllib
from dataclasses import dataclass, field
from pathlib import Path

from .files import text_of

ROOT = Path(__file__).resolve().parents[3]
EXERCISES = ROOT / "docs" / "exercises"
TRACK = "my-pool"

# These were exercises of their own. The track teaches each at this step.
IN_THE_TRACK = {
    "receive": 1,
    "close": 3,
    "worker-loop": 4,
    "try-submit": 5,
    "exceptions": 6,
    "wait-idle": 7,
    "drain": 8,
    "cancel": 10,
    "retirement": 12,
}


class ExerciseError(Exception):
    """Something that the person at the keyboard can put right. The message says how."""


@dataclass(frozen=True)
class Exercise:
    id: str
    minutes: int
    stage: str
    blank: dict[str, list[str]]
    scenarios: list[str] = field(default_factory=list)
    subject: str = ""
    tests: list[str] = field(default_factory=list)
    filter: str = "*"
    home: Path = EXERCISES

    @property
    def statement(self) -> Path:
        return self.home / f"{self.id}.md"


def title_of(statement: Path) -> str:
    return text_of(statement).partition("\n")[0].removeprefix("# ")


def all_exercises() -> list[Exercise]:
    manifest = tomllib.loads((EXERCISES / "manifest.toml").read_text(encoding="utf-8"))
    return [Exercise(id, **entry) for id, entry in manifest.items()]


def id_from(typed: str) -> str:
    """Also takes the path of an exercise's folder or statement, as a shell completes it."""
    return Path(typed).stem.lower().replace("_", "-")


def find_exercise(typed: str) -> Exercise:
    name = id_from(typed)
    exercises = {exercise.id: exercise for exercise in all_exercises()}
    if name in exercises:
        return exercises[name]
    if name in IN_THE_TRACK:
        raise ExerciseError(
            f"'{name}' is step {IN_THE_TRACK[name]} of {TRACK}, in which you build your own pool."
            f" Start {TRACK} instead, and see docs/exercises/{TRACK}.md"
        )
    if name.startswith("puzzle-") and (EXERCISES / f"{name}.md").exists():
        raise ExerciseError(f"A puzzle needs no folder or checker: read docs/exercises/{name}.md")
    choices = ", ".join([TRACK, *exercises])
    raise ExerciseError(f"There is no exercise '{typed}'. Choose from: {choices}")
