"""Writes altered copies of a folder of headers for CMake, which calls it through alter.cmake.

Prints, as JSON, the files that it read and each alteration's name and details.
"""

import argparse
import json
import sys
from pathlib import Path

from alterations import AlterationError, Files, load
from mutants import behind_switches

KEYS = {"variants": ["folder"], "mutants": ["folder", "scenario", "reports"]}


def headers_in(folder: Path) -> Files:
    return {
        path.relative_to(folder).as_posix(): path.read_text(encoding="utf-8")
        for path in sorted(folder.rglob("*.hpp"))
    }


def write(folder: Path, files: Files) -> None:
    """A file that has not changed keeps its date, so that nothing is rebuilt for it."""
    for name, text in files.items() - headers_in(folder).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "kind",
        choices=KEYS,
        help="a copy for each variant, in DESTINATION/NAME, or one that holds all the mutants",
    )
    parser.add_argument("alterations", type=Path, help="a TOML file that sets `folder`")
    parser.add_argument("destination", type=Path)
    parser.add_argument("--root", type=Path, default=Path(__file__).resolve().parents[2])
    arguments = parser.parse_args()
    try:
        alterations = load(arguments.alterations, *KEYS[arguments.kind])
        folders = {arguments.root / each.details["folder"] for each in alterations}
        if len(folders) != 1:
            raise AlterationError(f"{arguments.alterations}: needs alterations of one folder")
        folder = folders.pop()
        headers = headers_in(folder)
        if arguments.kind == "mutants":
            write(arguments.destination, behind_switches(alterations, headers))
        else:
            for variant in alterations:
                write(arguments.destination / variant.name, variant.apply(headers))
    except AlterationError as error:
        print(error, file=sys.stderr)
        return 1
    inputs = ";".join((folder / name).as_posix() for name in headers)
    details = {each.name: each.details for each in alterations}
    print(json.dumps({"inputs": inputs, "names": ";".join(details), "details": details}))
    return 0


if __name__ == "__main__":
    sys.exit(main())
