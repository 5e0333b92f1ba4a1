"""Proves the track. The explorer is repeatable, so one run of each answer is enough."""

import shutil
import subprocess
from collections.abc import Iterator
from pathlib import Path

from alterations import Alteration, load

from . import project, track
from .assignment import TRACK_HEADER
from .checker import Verdict
from .files import Files, read, write
from .manifest import ROOT
from .proofs import reject, require, require_verdict
from .track_checker import TrackChecker

LAST_STEPS = {
    "stage1_basic": 4,
    "stage2_nonblocking": 8,
    "stage3_futures": 10,
    "stage4_dynamic": 12,
}


def wrong_answers() -> list[Alteration]:
    return load(track.SOURCE / "wrong_answers.toml", "step", "caught_by")


def right_answers() -> list[Alteration]:
    return load(track.SOURCE / "right_answers.toml", "step")


def altered(alteration: Alteration) -> Files:
    return alteration.apply(track.answer(alteration.details["step"]))


def _new_checker(folder: Path) -> TrackChecker:
    project.create(folder, project.track_files())
    return TrackChecker(folder)


def _require_passes(checker: TrackChecker, files: Files, last: int, who: str) -> str:
    write(checker.folder, files)
    _, failure = checker.first_failure(checker.steps[:last])
    claim = f"{who} passes steps 1 to {last}"
    return require(not failure, claim, failure)


def _require_credited(checker: TrackChecker, files: Files, last: int, who: str) -> str:
    claim = _require_passes(checker, files, last, who)
    lacking = [step.word for step in checker.steps[:last] if not checker.is_begun(step)]
    return require(not lacking, claim, f"It lacks these words of steps.toml: {lacking}")


def prove_steps(folder: Path) -> Iterator[str]:
    checker = _new_checker(folder)
    yield require_verdict(checker, Verdict.NOT_STARTED, "the starter is not started")
    for step in checker.steps:
        if step.number > 1:
            _, failure = checker.first_failure([step])
            yield require(failure, f"step {step.number} fails on the answer before it", "")
        write(folder, track.answer(step.number))
        claim = f"the answer to step {step.number} passes, and is sent on to the next"
        require_verdict(checker, Verdict.PASSED, claim)
        yield require(track.reached(folder) == step.number, claim, track.reached(folder))
        if shutil.which("clang-format-19"):
            style = f"--style=file:{ROOT / '.clang-format'}"
            command = ["clang-format-19", "--dry-run", "--Werror", style, TRACK_HEADER]
            done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
            yield require(done.returncode == 0, f"step {step.number} is formatted", done.stderr)


def prove_wrong(folder: Path) -> Iterator[str]:
    checker = _new_checker(folder)
    for step in checker.steps:
        mistakes = [wrong for wrong in wrong_answers() if wrong.details["step"] == step.number]
        require(mistakes, f"step {step.number} has a wrong answer", "")
        checker.choose([step])
        for wrong in mistakes:
            write(folder, altered(wrong))
            yield reject(checker, wrong)


def prove_right(folder: Path) -> Iterator[str]:
    checker = _new_checker(folder)
    for right in right_answers():
        yield _require_credited(checker, altered(right), right.details["step"], f"'{right.name}'")
    for path, text in read(track.SOURCE, "others/*.hpp").items():
        yield _require_credited(checker, {TRACK_HEADER: text}, len(checker.steps), path)


def prove_stages(folder: Path) -> Iterator[str]:
    checker = _new_checker(folder)
    for stage, last in LAST_STEPS.items():
        shutil.rmtree(folder / "include")
        files = read(ROOT / stage, "include/**/*.hpp")
        files[TRACK_HEADER] = "#include <workerpool/pool.hpp>\n"
        yield _require_passes(checker, files, last, stage)


PARTS = {"steps": prove_steps, "wrong": prove_wrong, "right": prove_right, "stages": prove_stages}
