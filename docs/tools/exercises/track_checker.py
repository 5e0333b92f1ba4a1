"""Tests the steps of the track that a learner has begun, and says what comes next."""

import os
import re
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import takewhile
from pathlib import Path

from .assignment import SCENARIOS, all_headers
from .checker import Checker, Outcome, Verdict, passed
from .compile_errors import UNDEFINED, place_in
from .failure import explain
from .files import Files
from .functions import without_comments
from .manifest import title_of
from .track import Step, is_edited_since_reached, note_reached, reached, steps_in

Result = tuple[Step, str | None]  # With why the step fails, or None if it passes.


class HeaderError(Exception):
    """The header does not compile, whatever the step. The message shows where."""


def _passing(count: int) -> str:
    return {1: "step 1 passes", 2: "steps 1 and 2 pass"}.get(count, f"steps 1 to {count} pass")


class TrackChecker(Checker):
    def __init__(self, folder: Path, tsan: bool = False) -> None:
        super().__init__(folder, tsan)
        self.steps = steps_in(folder)

    def check(self) -> Outcome:
        self.set_up()
        best, steps = reached(self.folder), list(takewhile(self.is_begun, self.steps))
        try:
            count, failure = self.first_failure(steps)
        except HeaderError as error:
            return Outcome(Verdict.WRONG, str(error))
        if count > best:
            note_reached(self.folder, count)
        if count == len(self.steps):
            return Outcome(Verdict.PASSED, f"all {count} steps {self._how}. Your pool is finished.")

        step = self.steps[count]
        why = failure or f"your code has no `{step.word}`."
        if count < best:
            return self._wrong(step, f"step {step.number} passed before, and is broken", why)
        if failure and not self._only_seems_begun(step, steps):
            before = f"{_passing(count)}. Step" if count else "step"
            return self._wrong(step, f"{before} {step.number} does not pass yet", why)
        sign = "you have changed your code" if failure else f"your code has `{step.word}`"
        return self._next(step, f" It is tested once {sign}.")

    def is_begun(self, step: Step) -> bool:
        codes = map(without_comments, self._own_headers().values())
        return any(re.search(rf"\b{step.word}\b", code) for code in codes)

    def choose(self, steps: list[Step]) -> None:
        """The steps must be consecutive. They make one program, so the header is compiled once."""
        self.configure(f"FIRST_STEP={steps[0].number}", f"STEP={steps[-1].number}")

    def results(self, steps: list[Step]) -> Iterator[Result]:
        """In order. A step that fails, or does not compile, is no obstacle to the others."""
        if not steps:
            return
        self.choose(steps)
        if error := self.compile(SCENARIOS):
            yield from self._results_around(error, steps)
            return
        with ThreadPoolExecutor(os.cpu_count()) as threads:
            yield from threads.map(self._result, steps)

    def first_failure(self, steps: list[Step]) -> tuple[int, str | None]:
        """How many steps pass before it, and its story."""
        failures = ((count, why) for count, (_, why) in enumerate(self.results(steps)) if why)
        return next(failures, (len(steps), None))

    def _results_around(self, error: list[str], steps: list[Step]) -> Iterator[Result]:
        message = self.not_compiled(error).message
        sources = [f"scenarios/{step.stem}.cpp" for step in steps]
        if place := place_in(error, sources):
            at = sources.index(place[0])
            yield from self.results(steps[:at])
            yield steps[at], message
            yield from self.results(steps[at + 1 :])
        elif not UNDEFINED.search(error[0]):
            raise HeaderError(message)
        elif len(steps) == 1:
            yield steps[0], message
        else:  # A linker does not say which step calls the function that has no body.
            yield from self.results(steps[:-1])
            yield from self.results(steps[-1:])

    def _result(self, step: Step) -> Result:
        run = self.run(SCENARIOS, f"{step.stem}: ")
        return step, None if passed(run) else explain(run, self.folder)

    def _only_seems_begun(self, step: Step, begun: list[Step]) -> bool:
        """A step that brings no new word is begun by the first edit after the step before it."""
        has_old_word = any(step.word == earlier.word for earlier in begun[:-1])
        return step == begun[-1] and has_old_word and not is_edited_since_reached(self.folder)

    def _statement(self, step: Step) -> Path:
        return self.folder / "steps" / f"{step.stem}.md"

    def _wrong(self, step: Step, heading: str, why: str) -> Outcome:
        return Outcome(Verdict.WRONG, f"{heading}: {why}\nThe statement: {self._statement(step)}")

    def _next(self, step: Step, when: str) -> Outcome:
        statement = self._statement(step)
        advice = f'\n\nNext is "{title_of(statement)}".{when}\n  Read   {statement}'
        if step.number == 1:
            return Outcome(Verdict.NOT_STARTED, f"your set-up works.{advice}")
        return Outcome(Verdict.PASSED, f"{_passing(step.number - 1)} {self._how}.{advice}")

    def _own_headers(self) -> Files:
        return all_headers(self.folder)
