"""Reads docs/exercises/manifest.toml."""

import tomllib
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]
EXERCISES = ROOT / "docs" / "exercises"


class ExerciseError(Exception):
    """Something that the person at the keyboard can put right. The message says how."""


@dataclass(frozen=True)
class Exercise:
    id: str
    minutes: int
    stage: str
    blank: dict[str, list[str]]
    tests: list[str]
    filter: str = "*"

    @property
    def statement(self) -> str:
        return (EXERCISES / f"{self.id}.md").read_text(encoding="utf-8")

    @property
    def title(self) -> str:
        return self.statement.splitlines()[0].removeprefix("# ")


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
    if name.startswith("puzzle-") and (EXERCISES / f"{name}.md").exists():
        raise ExerciseError(f"A puzzle needs no folder or checker: read docs/exercises/{name}.md")
    raise ExerciseError(f"There is no exercise '{typed}'. Choose from: {', '.join(exercises)}")
