"""Runs clang-tidy once over every C++ source in the repository, with its build's own flags."""

import argparse
import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from system_code import ROOT, commands_in, sources_in, system_files

Job = tuple[Path, list[str]]  # A file, and the flags to read it with.

# For a source that no build lists, such as a scenario that only a learner's folder compiles.
PLAIN_FLAGS = [
    "-std=c++20",
    '-DEXPLORER_SUBJECT="workerpool/pool.hpp"',
    f"-I{ROOT}/stage4_dynamic/tuned/include",
    f"-I{ROOT}/stage4_dynamic/tests",
    f"-I{ROOT}/stage4_dynamic/pitfalls/support",
    f"-I{ROOT}/semaphore_vs_pool/include",
    f"-I{ROOT}/docs/foundations/include",
    f"-I{ROOT}/docs/exercises/explorer",
]
STAND_INS = ["-include", f"{ROOT}/stage4_dynamic/tests/support/stand_ins.hpp"]


def flags_in(command: tuple[str, ...]) -> list[str]:
    """Leaves out the warnings, which are the compiler's business, and a flag that only g++ has."""
    first = next(index for index, word in enumerate(command) if word.startswith("-"))
    return [word for word in command[first:] if not word.startswith(("-W", "-fno-keep-inline"))]


def native_jobs(builds: list[Path]) -> Iterator[Job]:
    """A source that is built many times is checked once."""
    tracked = subprocess.check_output(["git", "ls-files", "*.cpp"], cwd=ROOT, text=True)
    # What is in tests/compile is wrong on purpose, to see what the compiler says about it.
    unchecked = {ROOT / name for name in tracked.splitlines() if "/tests/compile/" not in name}
    for build in builds:
        for unit, command in commands_in(build):
            if unit.exists() and (sources := sources_in(unit)) & unchecked:
                unchecked -= sources
                yield unit, flags_in(command)
    for source in sorted(unchecked):
        yield source, PLAIN_FLAGS + (STAND_INS if source.match("*_test.cpp") else [])


def foreign_jobs(build: Path, macro: str, target: list[str]) -> Iterator[Job]:
    """Each file that asks about `macro`, read again as another system's compiler would read it."""
    for file, (_, command) in system_files(build).items():
        # A test file is slow to check, and all but one differ by only a line or two.
        is_worth_it = not file.match("*_test.cpp") or file.match("windows_test.cpp")
        if is_worth_it and macro in file.read_text(encoding="utf-8"):
            yield file, [*flags_in(command), *target, "-xc++"]


def macos_headers() -> list[str]:
    zig = Path(shutil.which("zig") or "zig").resolve().parents[1] / "lib/zig"
    cpp, c = "/usr/lib/llvm-19/include/c++/v1", zig / "libc/include/any-macos-any"
    return ["--target=arm64-apple-macos14", "-nostdlibinc", f"-isystem{cpp}", f"-idirafter{c}"]


def passes(unit: Path, flags: list[str]) -> bool:
    command = ["clang-tidy-19", "--quiet", f"--config-file={ROOT}/.clang-tidy", str(unit), "--"]
    result = subprocess.run(command + flags, capture_output=True, text=True)
    if result.returncode != 0:
        print(result.stdout, result.stderr, flush=True)
    return result.returncode == 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("builds", nargs="+", type=Path)
    parser.add_argument("--windows", type=Path, help="a folder that is configured for Windows")
    parser.add_argument("--macos", type=Path, help="a folder that is configured for macOS")
    arguments = parser.parse_args()

    jobs = list(native_jobs(arguments.builds))
    if arguments.windows:
        jobs += foreign_jobs(arguments.windows, "_WIN32", ["--target=x86_64-w64-mingw32"])
    if arguments.macos:
        jobs += foreign_jobs(arguments.macos, "__APPLE__", macos_headers())
    with ThreadPoolExecutor(os.cpu_count()) as executor:
        failures = list(executor.map(lambda job: passes(*job), jobs)).count(False)
    print(f"clang-tidy: {failures} of {len(jobs)} translation units have findings")
    return int(failures > 0)


if __name__ == "__main__":
    sys.exit(main())
