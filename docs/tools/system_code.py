"""Compiles, for another system, the files most likely to break there. It links nothing.

Takes build folders that were configured with a toolchain file from .ci/toolchains, for Ninja.
"""

import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from doc_checks.compiled import units_of, with_includes

ROOT = Path(__file__).resolve().parents[2]

SYSTEM_CODE = re.compile(
    r"^#(el)?if.*(_WIN32|_MSC_VER|__APPLE__|__linux__|__aarch64__)"
    r"|^#include <((sys/|mach/)?\w+\.h|filesystem)>",
    re.MULTILINE,
)
TEST_SUPPORT = ("tests/support/*", "explorer/*")

Command = tuple[str, ...]  # The compiler and its flags.


def sources_in(unit: Path) -> set[Path]:
    """A unity build's translation unit stands for the files that it includes."""
    if unit.suffix != ".cxx":
        return {unit}
    return {Path(name) for name in re.findall(r'#include "(.*)"', unit.read_text())}


def commands_in(build: Path) -> list[tuple[Path, Command]]:
    """Cross tests come last, so that a stage's tests are first met with its own headers."""
    commands = []
    for entry in json.loads((build / "compile_commands.json").read_text()):
        if entry["file"].endswith((".cpp", ".cxx")):
            words = shlex.split(entry["command"])
            commands.append((Path(entry["file"]), tuple(words[: words.index("-o")])))
    return sorted(commands, key=lambda command: "_on_" in str(command[0]))


def system_files(build: Path) -> dict[Path, tuple[Path, Command]]:
    """Maps files with system code, and the test support, to the first source that includes each.

    Of a file that is carried from stage to stage, only one copy is listed.
    """
    found: dict[str, tuple[Path, tuple[Path, Command]]] = {}
    for unit, command in commands_in(build):
        for source in sorted(sources_in(unit)):
            reached = (with_includes(*start) for start in units_of(source, list(command)))
            for file in sorted(set[Path]().union(*reached)):
                if file.suffix in (".cpp", ".hpp") and file.is_relative_to(ROOT):
                    text = file.read_text(encoding="utf-8")
                    if SYSTEM_CODE.search(text) or any(map(file.match, TEST_SUPPORT)):
                        found.setdefault(text, (file, (source, command)))
    return dict(found.values())


def compiles(command: Command, sources: set[Path]) -> bool:
    with tempfile.TemporaryDirectory() as scratch:
        unit = Path(scratch, "unit.cpp")
        unit.write_text("".join(f'#include "{source}"\n' for source in sorted(sources)))
        # zig has no -fsyntax-only.
        stop_early = ["-c", "-o", "unit.o"] if "zig" in command[0] else ["-fsyntax-only"]
        return subprocess.run([*command, *stop_early, unit], cwd=scratch).returncode == 0


def main() -> int:
    jobs: dict[tuple[Command, Path], set[Path]] = {}
    for build in map(Path, sys.argv[1:]):
        wanted = set(system_files(build).values())
        for unit, command in commands_in(build):
            if sources := {source for source in sources_in(unit) if (source, command) in wanted}:
                jobs[command, unit] = sources
    with ThreadPoolExecutor(os.cpu_count()) as executor:
        results = executor.map(compiles, [command for command, _ in jobs], jobs.values())
        failures = list(results).count(False)
    print(f"Other systems: {failures} of {len(jobs)} translation units do not compile")
    return int(failures > 0 or not jobs)


if __name__ == "__main__":
    sys.exit(main())
