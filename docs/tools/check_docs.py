"""Fails, naming file and line, where a Markdown page has drifted from the code.

docs/contributing.md describes what is checked and how to write a page that passes.
"""

import argparse
import sys
from collections.abc import Callable, Iterator
from pathlib import Path

from doc_checks.commands import Paths
from doc_checks.files import files_ending
from doc_checks.links import Links
from doc_checks.listings import Listings
from doc_checks.output import Output
from doc_checks.page import Page, Problem

KINDS = ("listings", "links", "paths", "output")


def existing_path(text: str) -> Path:
    if not Path(text).exists():
        raise argparse.ArgumentTypeError(f"{text} does not exist")
    return Path(text).resolve()


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pages", nargs="*", type=existing_path, help="default: every page")
    parser.add_argument("--build", type=existing_path, help="a build of the root, like build/test")
    parser.add_argument("--only", choices=KINDS, help="make one kind of check")
    parser.add_argument("--root", type=existing_path, default=Path(__file__).resolve().parents[2])
    arguments = parser.parse_args()

    for page in arguments.pages:
        if not page.is_file() or not page.is_relative_to(arguments.root):
            parser.error(f"{page} is not a file in {arguments.root}")
    if arguments.only == "output" and not arguments.build:
        parser.error("checking output needs --build")
    needs_sources = arguments.build and arguments.only in (None, "listings")
    if needs_sources and not (arguments.build / "compile_commands.json").exists():
        parser.error(f"{arguments.build} has no compile_commands.json: use the test preset")
    return arguments


def main() -> int:
    arguments = parse_arguments()
    root, build = arguments.root, arguments.build
    kinds = [arguments.only] if arguments.only else KINDS

    checks: dict[str, Callable[[Page], Iterator[Problem]]] = {}
    if "listings" in kinds:
        checks["listings"] = Listings(root, build).check
    if "links" in kinds:
        checks["links"] = Links(root).check
    if "paths" in kinds:
        checks["paths"] = Paths(root, build).check
    if "output" in kinds and build and sys.platform == "win32":
        print("The pages' commands need sh: not checking their output.")
    elif "output" in kinds and build:
        checks["output"] = Output(root, build).check

    pages = [Page(path) for path in arguments.pages or files_ending(root, ".md")]
    count = 0
    for page in pages:
        problems = [problem for check in checks.values() for problem in check(page)]
        for problem in sorted(problems, key=lambda problem: problem.line):
            print(f"{page.path.relative_to(root).as_posix()}:{problem.line}: {problem.message}")
        count += len(problems)
    print(f"Checked {', '.join(checks)}. Pages: {len(pages)}. Problems: {count}.")
    return int(count > 0)


if __name__ == "__main__":
    sys.exit(main())
