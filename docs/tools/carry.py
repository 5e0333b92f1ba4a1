"""Keeps each stage's carried files identical to the previous stage's.

With no argument, copies them forward. With --check, lists those that have drifted and fails.
"""

import argparse
import sys
from collections.abc import Iterator
from pathlib import Path

# A file in one of these folders is carried into the next stage, unless that stage teaches it.
CARRIED_FOLDERS = ("cmake", "include", "tests/support", "pitfalls/support")

# For each stage in order, the headers that it changes. Headers that it adds need no entry.
TAUGHT = {
    "stage1_basic": set[str](),
    "stage2_nonblocking": {"channel.hpp", "pool.hpp"},
    "stage3_futures": {"errors.hpp", "pool.hpp", "task.hpp", "detail/task_queue.hpp"},
    "stage4_dynamic": {
        "channel.hpp",
        "errors.hpp",
        "pool.hpp",
        "detail/job.hpp",
        "detail/pool_id.hpp",
        "detail/task_queue.hpp",
    },
    "stage4_dynamic/tuned": {
        "task.hpp",
        "detail/event.hpp",
        "detail/task_queue.hpp",
        "detail/worker.hpp",
    },
}


def carried_files(root: Path) -> Iterator[tuple[Path, Path]]:
    """Yields (original, copy), stage by stage, so that a fix travels all the way."""
    stages = list(TAUGHT)
    for earlier, later in zip(stages, stages[1:], strict=False):
        taught = {Path("include/workerpool", name) for name in TAUGHT[later]}
        # A step that sits inside a stage uses that stage's CMake and support code in place.
        for folder in ("include",) if Path(later).is_relative_to(earlier) else CARRIED_FOLDERS:
            for original in sorted((root / earlier / folder).rglob("*")):
                relative = original.relative_to(root / earlier)
                if original.is_file() and relative not in taught:
                    yield original, root / later / relative


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="report drift and change nothing")
    parser.add_argument("--root", type=Path, default=Path(__file__).resolve().parents[2])
    arguments = parser.parse_args()

    drifted = False
    for original, copy in carried_files(arguments.root):
        if copy.is_file() and copy.read_bytes() == original.read_bytes():
            continue
        source, target = (p.relative_to(arguments.root).as_posix() for p in (original, copy))
        if arguments.check:
            print(f"{target} differs from {source}: edit the earliest, then run carry.py")
            drifted = True
        else:
            copy.parent.mkdir(parents=True, exist_ok=True)
            copy.write_bytes(original.read_bytes())
            print(f"{source} -> {target}")
    return int(drifted)


if __name__ == "__main__":
    sys.exit(main())
