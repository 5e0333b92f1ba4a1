"""Runs clang-tidy once over every C++ source in the repository, with its build's own flags."""

import json
import os
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]

# For a source that no build lists, such as the package's consumer.
PLAIN_FLAGS = [
    "-std=c++20",
    f"-I{ROOT}/stage4_dynamic/tuned/include",
    f"-I{ROOT}/stage4_dynamic/tests",
]


def sources_in(unit: Path) -> set[Path]:
    """A unity build's translation unit stands for the files that it includes."""
    if unit.suffix != ".cxx":
        return {unit}
    return {Path(name) for name in re.findall(r'#include "(.*)"', unit.read_text())}


def plan(builds: list[Path]) -> dict[Path, list[str]]:
    """Maps translation units to flags. A source that is built many times is checked once."""
    tracked = subprocess.check_output(["git", "ls-files", "*.cpp"], cwd=ROOT, text=True)
    # What is in tests/compile is wrong on purpose, to see what the compiler says about it.
    unchecked = {ROOT / name for name in tracked.splitlines() if "/tests/compile/" not in name}
    units = {}
    for build in builds:
        entries = json.loads((build / "compile_commands.json").read_text())
        # Cross tests last, so that a stage's tests are checked with its own headers.
        for entry in sorted(entries, key=lambda entry: "_on_" in entry["file"]):
            unit = Path(entry["file"])
            if unit.exists() and (sources := sources_in(unit)) & unchecked:
                unchecked -= sources
                words = shlex.split(entry["command"])
                # The warnings are the compiler's business, and some are known only to g++.
                units[unit] = [w for w in words[1 : words.index("-o")] if not w.startswith("-W")]
    return units | dict.fromkeys(unchecked, PLAIN_FLAGS)


def passes(unit: Path, flags: list[str]) -> bool:
    command = ["clang-tidy-19", "--quiet", f"--config-file={ROOT}/.clang-tidy", str(unit), "--"]
    result = subprocess.run(command + flags, capture_output=True, text=True)
    if result.returncode != 0:
        print(result.stdout, result.stderr, flush=True)
    return result.returncode == 0


def main() -> int:
    units = plan([Path(build) for build in sys.argv[1:]])
    with ThreadPoolExecutor(os.cpu_count()) as executor:
        failures = list(executor.map(passes, units, units.values())).count(False)
    print(f"clang-tidy: {failures} of {len(units)} translation units have findings")
    return int(failures > 0)


if __name__ == "__main__":
    sys.exit(main())
