"""Builds and runs the programs in a learner's folder, with whatever CMake uses on this system."""

import os
import shutil
from pathlib import Path

from .assignment import fingerprint
from .files import text_of, write
from .manifest import ExerciseError
from .running import Run, run

PATIENCE_SECONDS = 3  # Without progress, before the tests' watchdog reports a hang.
BUILD_SECONDS = 900
ENGLISH = {"LC_ALL": "C", "VSLANG": "1033"}  # So that compile_errors.py can read the messages.
TOOL_VARIABLES = ["CXX", "CMAKE_GENERATOR", "CMAKE_TOOLCHAIN_FILE"]  # CMake reads them only once.


class Build:
    def __init__(self, source: Path, tsan: bool) -> None:
        self._source = source.resolve()
        self._tsan = tsan
        self.folder = self._source / "build" / ("check-tsan" if tsan else "check")

    def discard(self) -> None:
        shutil.rmtree(self.folder, ignore_errors=True)

    def configure(self, *definitions: str) -> Run:
        made_for = ascii([self.folder, *map(os.getenv, TOOL_VARIABLES)])
        if text_of(self.folder / "made-for.txt") != made_for:
            self.discard()  # It has moved, or the tools have changed.
            write(self.folder, {"made-for.txt": made_for})
        settings = [
            "CMAKE_BUILD_TYPE=Debug",
            "CMAKE_RULE_MESSAGES=OFF",
            f"CMAKE_PROJECT_exercise_INCLUDE={Path(__file__).with_name('check.cmake').as_posix()}",
            f"TSAN={self._tsan}",
            *definitions,
        ]
        done = self._cmake("-S", self._source, "-B", self.folder, *(f"-D{s}" for s in settings))
        if "NO_THREAD_SANITIZER" in done.output:
            self.discard()
            raise ExerciseError(
                "ThreadSanitizer does not exist for Windows. Check without --tsan, or use Linux"
                " (see docs/platforms.md)."
            )
        return done

    def compile(self, program: str) -> Run:
        return self._cmake("--build", self.folder, "--config", "Debug", "--target", program)

    def forget_if_edited(self, program: str) -> None:
        """Dates do not show every edit: a file that is copied into place may keep an old one."""
        stamp, headers = f"{program}-headers.txt", fingerprint(self._source)
        if text_of(self.folder / stamp) != headers:
            for path in self.folder.glob(f"**/{program}.dir/**/*"):
                if path.suffix in (".o", ".obj"):
                    path.unlink()
            Path(self._command(program)[-1]).unlink(missing_ok=True)
            write(self.folder, {stamp: headers})

    def run(self, program: str, *arguments: str) -> Run:
        patience = os.getenv("WORKERPOOL_PATIENCE") or str(PATIENCE_SECONDS * (1 + self._tsan))
        if not patience.isdecimal() or int(patience) == 0:
            raise ExerciseError(f"WORKERPOOL_PATIENCE must be a number of seconds, not {patience}")
        silence = 10 * int(patience)  # For a loop that looks like progress to the watchdog.
        variables = {"WORKERPOOL_PATIENCE": patience, "TSAN_OPTIONS": "halt_on_error=1"}
        return run([*self._command(program), *arguments], silence, variables, self.folder)

    def _command(self, program: str) -> list[str]:
        suffix, *emulator = text_of(self.folder / "how-to-run.txt").split(";")
        return [*filter(None, emulator), str(self.folder / (program + suffix))]

    def _cmake(self, *arguments: str | Path) -> Run:
        return run(["cmake", *arguments], BUILD_SECONDS, ENGLISH, has_children=True)
