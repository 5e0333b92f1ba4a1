"""Writes levels.js, the race page's data, from levels.toml and the race programs themselves.

Run it through CMake, which builds the programs first:

    cmake --build --preset test --target export_races
"""

import argparse
import json
import subprocess
import sys
import tomllib
from pathlib import Path
from typing import Any

from listing import ExportError, Listing, function_around

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
COMMAND = "cmake --build --preset test --target export_races"
LETTERS = "ABC"

Json = dict[str, Any]


def status(place: Json, can_move: bool, locks: list[str]) -> str:
    if place["finished"]:
        return "finished"
    if place["waits_for"] == "its start":
        return "ready" if can_move else "unstarted"
    if place["waits_for"].removeprefix("the ") in locks:
        return "ready" if can_move else "blocked"
    if place["waits_for"]:
        return "woken" if can_move else "asleep"
    return "ready"


def listings(runs: list[Json], source: str) -> list[Listing]:
    places = [snapshot["places"] for run in runs for snapshot in run["snapshots"]]
    return [
        function_around(source, {place["line"] for place in one_thread} - {0})
        for one_thread in zip(*places, strict=True)
    ]


def version(runs: list[Json], source: str) -> Json:
    """Folds the runs into a tree, whose equal branches are stored once. Its root comes last."""
    code = listings(runs, source)
    snapshots = {
        run["order"][:steps]: snapshot
        for run in runs
        for steps, snapshot in enumerate(run["snapshots"])
    }
    outcomes = {run["order"]: {"failed": run["failed"], "what": run["what"]} for run in runs}
    shown = "".join(line for listing in code for line in listing.lines)
    locks = [name for name, _ in snapshots[""]["locks"] if name in shown]
    states: list[Json] = []

    def add(order: str) -> int:
        snapshot = snapshots[order]
        places = snapshot["places"]
        steps = {
            letter: [add(order + letter), "; ".join(snapshots[order + letter]["said"])]
            for letter in LETTERS
            if order + letter in snapshots
        }
        state = {
            "at": [
                None if place["finished"] else code[n].next_line(place["line"])
                for n, place in enumerate(places)
            ],
            "is": [status(place, LETTERS[n] in steps, locks) for n, place in enumerate(places)],
            "values": [value for _, value in snapshot["variables"]],
            "holders": [holder for name, holder in snapshot["locks"] if name in locks],
            "steps": steps,
            **({"outcome": outcomes[order]} if order in outcomes else {}),
        }
        if state not in states:
            states.append(state)
        return states.index(state)

    add("")
    return {
        "threads": [
            {"letter": LETTERS[n], "name": place["thread"], "code": code[n].lines}
            for n, place in enumerate(snapshots[""]["places"])
        ],
        "variables": [name for name, _ in snapshots[""]["variables"]],
        "locks": locks,
        "states": states,
    }


def versions(runs: list[Json], source: str) -> Json:
    mistake, fix = ([run for run in runs if run["version"] == v] for v in ("mistake", "fix"))
    if not any(run["failed"] for run in mistake) or any(run["failed"] for run in fix):
        raise ExportError("some order must fail with the mistake, and none with the fix")
    return {"mistake": version(mistake, source), "fix": version(fix, source)}


def level(words: Json, program: Path) -> Json:
    if not (ROOT / words["chapter"]).is_file():
        raise ExportError(f"there is no chapter {words['chapter']}")
    output = subprocess.check_output([program, "--json"], text=True)
    runs = [json.loads(line) for line in output.splitlines()]
    source = (ROOT / words["source"]).read_text(encoding="utf-8")
    return {"name": program.stem, **words, **versions(runs, source)}


def layout(value: Any, depth: int = 0) -> str:
    """JSON with a line for each state, so that a change makes a small diff."""
    if depth == 4 or not value or not isinstance(value, dict | list):
        return json.dumps(value, separators=(",", ":"))
    if isinstance(value, list):
        return "[\n" + ",\n".join(layout(item, depth + 1) for item in value) + "]"
    return "{" + ",\n".join(f'"{k}":{layout(item, depth + 1)}' for k, item in value.items()) + "}"


def script(programs: list[Path]) -> str:
    levels = []
    for words in tomllib.loads((HERE / "levels.toml").read_text(encoding="utf-8"))["level"]:
        name = Path(words["source"]).stem
        try:
            program = next((path for path in programs if path.stem == name), None)
            if program is None:
                raise ExportError("add its target to docs/play/CMakeLists.txt")
            levels.append(level(words, program))
        except (ExportError, OSError, subprocess.CalledProcessError) as error:
            raise ExportError(f"{name}: {error}") from error
    return (
        f"// Generated by `{COMMAND}`. Do not edit.\n"
        f"/* exported LEVELS */\n/** @type {{Level[]}} */\nconst LEVELS = {layout(levels)};\n"
    )


def main(argv: list[str]) -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("programs", nargs="+", type=Path)
    parser.add_argument("--check", action="store_true", help="fail if levels.js would change")
    arguments = parser.parse_args(argv)
    data = HERE / "levels.js"
    try:
        fresh = script(arguments.programs)
        if not arguments.check:
            data.write_text(fresh, encoding="utf-8", newline="\n")
        elif not data.is_file() or data.read_text(encoding="utf-8") != fresh:
            raise ExportError(f"docs/play/levels.js is stale. Run: {COMMAND}")
    except ExportError as error:
        print(f"error: {error}", file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
