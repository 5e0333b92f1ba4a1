"""Proves that each pitfall reports what it observes: correcting its mistake changes its verdict.

Applies the correction in its folder's fixes.toml to a temporary copy of the program, compiles the
copy and runs it. That the uncorrected programs say BROKEN is tested by CTest.
"""

import argparse
import subprocess
import sys
import tempfile
from pathlib import Path

import python_version  # noqa: F401
from alterations import AlterationError, load
from doc_checks.files import files_ending

ROOT = Path(__file__).resolve().parents[2]


class CheckError(Exception):
    """A pitfall that has no correction, or whose correction does not change its verdict."""


def pitfalls() -> list[Path]:
    return [path for path in files_ending(ROOT, ".cpp") if path.parent.name == "pitfalls"]


def corrected(program: Path) -> str:
    source = program.read_text(encoding="utf-8")
    fixes = {fix.name: fix for fix in load(program.with_name("fixes.toml"))}
    if strays := fixes.keys() - {path.stem for path in program.parent.glob("*.cpp")}:
        raise CheckError(
            f"{program.parent} has fixes but no program for {', '.join(sorted(strays))}"
        )
    if program.stem not in fixes or "// MISTAKE" not in source:
        raise CheckError(
            f"{program.name} needs a MISTAKE comment, and its correction in fixes.toml"
        )
    return fixes[program.stem].apply({program.name: source})[program.name]


def output_of(command: list[str]) -> str:
    try:
        result = subprocess.run(command, capture_output=True, text=True, timeout=300)
    except (OSError, subprocess.TimeoutExpired) as error:
        raise CheckError(str(error)) from error
    if result.returncode != 0:
        raise CheckError(
            f"{command[0]} ended with status {result.returncode}:\n{result.stdout}{result.stderr}"
        )
    return result.stdout


def include_options(program: Path) -> list[str]:
    """The program's own stage comes first. Stage 4 supplies what a folder does not have."""
    homes = [program.parents[1], ROOT / "stage4_dynamic"]
    folders = ["include", "pitfalls/support", "tests/support"]
    return [f"-I{home / folder}" for home in homes for folder in folders]


def check(program: Path, compiler: str) -> str:
    """Returns the verdict of the corrected program. A race must be correct in every order."""
    source = corrected(program)
    with tempfile.TemporaryDirectory() as folder:
        copy, binary = Path(folder, program.name), str(Path(folder, program.stem))
        copy.write_text(source, encoding="utf-8")
        options = ["-std=c++20", "-pthread", *include_options(program)]
        output_of([compiler, *options, str(copy), "-o", binary])
        for arguments in [[], ["--all"]] if "run_race" in source else [[]]:
            output = output_of([binary, *arguments])
            if "\nVerdict: CORRECT." not in output:
                raise CheckError(f"the correction does not change the verdict:\n{output}")
    return output.splitlines()[-1]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help="such as lost_wakeup; by default, every pitfall")
    parser.add_argument("--compiler", default="c++")
    arguments = parser.parse_args()

    programs = [path for path in pitfalls() if path.stem in arguments.names or not arguments.names]
    if unknown := set(arguments.names) - {program.stem for program in programs}:
        parser.error(f"no pitfall is named {', '.join(sorted(unknown))}")

    failed = False
    for program in programs:
        try:
            print(f"ok    {program.stem}: {check(program, arguments.compiler)}", flush=True)
        except (AlterationError, CheckError) as error:
            print(f"FAIL  {program.relative_to(ROOT)}: {error}", flush=True)
            failed = True
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
