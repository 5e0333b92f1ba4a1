"""Builds and tests a learner's folder, and gives a verdict."""

import os
import re
import shutil
import subprocess
from dataclasses import dataclass
from enum import Enum
from pathlib import Path

from .assignment import (
    Assignment,
    Files,
    is_untouched,
    missing_files,
    read_headers,
    still_blank,
    text_of,
)
from .failure import Run, excerpt, explain
from .manifest import Exercise

PATIENCE_SECONDS = 3  # Without progress, before the tests' watchdog reports a hang.
LIMIT_SECONDS = 10 * PATIENCE_SECONDS  # For a loop that looks like progress to the watchdog.


class Verdict(Enum):
    """The values are the exit statuses."""

    PASSED = 0
    WRONG = 1
    NOT_STARTED = 2
    BROKEN_SET_UP = 3

    def __str__(self) -> str:
        return self.name.replace("_", " ", 1).replace("_", "-")


@dataclass(frozen=True)
class Outcome:
    verdict: Verdict
    message: str

    def __str__(self) -> str:
        return f"{self.verdict}: {self.message}"


def _run(*command: str | Path, limit: int | None = None, **environment: str) -> Run:
    try:
        done = subprocess.run(
            command,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            env=os.environ | environment,
            timeout=limit,
        )
        return Run(done.returncode, done.stdout.decode(errors="replace"))
    except subprocess.TimeoutExpired as stopped:
        return Run(None, (stopped.stdout or b"").decode(errors="replace"))
    except OSError as error:
        return Run(127, f"cannot run {command[0]}: {error.strerror}")


class Checker:
    def __init__(self, asked: Assignment | Exercise, folder: Path, tsan: bool = False) -> None:
        self._blank = list(asked.blank)
        self._filter = asked.filter
        self._folder = folder
        self._tsan = tsan
        self._build = folder.resolve() / "build" / ("check-tsan" if tsan else "check")
        self._cache = self._build / "CMakeCache.txt"

    def check(self) -> Outcome:
        return self.set_up() or self.compile() or self.judge(self.run_tests(self._filter))

    def set_up(self) -> Outcome | None:
        """Tries the tools on a program with none of the learner's code. None if they work."""
        if missing := missing_files(self._folder, self._blank):
            advice = "Move the folder away and start the exercise again"
            return Outcome(Verdict.BROKEN_SET_UP, f"{missing[0]} is gone. {advice}.")
        if f"CMAKE_CACHEFILE_DIR:INTERNAL={self._build}\n" not in text_of(self._cache):
            shutil.rmtree(self._build, ignore_errors=True)  # CMake refuses a build that has moved.
        flags = f"-DCMAKE_CXX_FLAGS_DEBUG=-O0 {'-g1 -fsanitize=thread' if self._tsan else ''}"
        configure = ["cmake", "-DCMAKE_BUILD_TYPE=Debug", flags, "-DCMAKE_RULE_MESSAGES=OFF"]
        steps: dict[str, list[str | Path]] = {
            "CMake could not configure": [*configure, "-S", self._folder, "-B", self._build],
            "an empty test program did not build": self._build_command("no_tests"),
            "an empty test program did not run": [self._build / "no_tests"],
        }
        for failure, command in steps.items():
            if (step := _run(*command)).status != 0:
                shutil.rmtree(self._build, ignore_errors=True)  # Or CMake would remember the fault.
                return self._broken(failure, "\n".join(step.output.splitlines()[-25:]))
        return None

    def compile(self) -> Outcome | None:
        """None if the tests are ready to run."""
        build = _run(*self._build_command("exercise_tests"), LC_ALL="C")
        if build.status == 0:
            return None
        output = build.output.replace(f"{self._folder.resolve()}/", "")
        output = re.sub(r"^(g?make|ninja)\b.*\n", "", output, flags=re.M)
        first_error = re.search(r"^.*(error:|undefined reference)", output, re.M)
        errors = output[first_error.start() :] if first_error else output
        if is_untouched(self._folder, self._headers()):
            return self._broken("the untouched starter did not compile", errors)
        return Outcome(Verdict.WRONG, f"your code does not compile.\n\n{excerpt(errors, 20)}")

    def run_tests(self, gtest_filter: str) -> Run:
        slowdown = 2 if self._tsan else 1
        return _run(
            self._build / "exercise_tests",
            "--gtest_fail_fast",
            "--gtest_color=no",
            f"--gtest_filter={gtest_filter}",
            limit=LIMIT_SECONDS * slowdown,
            WORKERPOOL_PATIENCE=os.getenv("WORKERPOOL_PATIENCE", str(PATIENCE_SECONDS * slowdown)),
            TSAN_OPTIONS="halt_on_error=1",
        )

    def judge(self, run: Run) -> Outcome:
        blanks = still_blank(self._headers())
        if blanks and (run.status == 0 or "NOT WRITTEN" in run.output):
            places = "".join(f"\n  {name}, in {self._folder / path}" for path, name in blanks)
            advice = "Your set-up works. Replace the call of not_written in:"
            return Outcome(Verdict.NOT_STARTED, f"{len(blanks)} left to write. {advice}{places}")
        passed = re.search(r"\[  PASSED  \] ([1-9]\d*) test", run.output)
        if run.status == 0 and passed:
            how = "under ThreadSanitizer" if self._tsan else "(add --tsan to look for data races)"
            return Outcome(Verdict.PASSED, f"all {passed[1]} tests {how}.")
        return Outcome(Verdict.WRONG, explain(run, self._folder))

    def _headers(self) -> Files:
        return read_headers(self._folder, self._blank)

    def _build_command(self, target: str) -> list[str | Path]:
        return ["cmake", "--build", self._build, "--target", target]

    def _broken(self, failure: str, output: str) -> Outcome:
        advice = "Check again once it is put right. docs/workshop/ has a set-up check with fixes."
        message = f"{failure}. This is not a fault in your answer.\n\n{excerpt(output)}\n\n{advice}"
        return Outcome(Verdict.BROKEN_SET_UP, message)
