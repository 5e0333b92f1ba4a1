"""Proves that each pitfall reports what it observes: correcting its mistake changes its verdict.

Applies the correction that each MISTAKE comment describes to a temporary copy of the program,
compiles the copy and runs it. That the uncorrected programs say BROKEN is tested by CTest.
"""

import argparse
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]

# For each program, the exact (old, new) replacements that its MISTAKE comments ask for.
FIXES = {
    "task_under_lock": [("      task();\n", "lock.unlock(); task(); lock.lock();\n")],
    "if_instead_of_while": [("if (tasks.empty()) sleep(me);", "while (tasks.empty()) sleep(me);")],
    "lost_wakeup": [("void close() {", "void close() { const std::lock_guard lock(mutex);")],
    "quit_flag": [("while (!quit) {", "while (true) {")],
    "submit_against_close": [
        ("lock.unlock();\n    stepper.pause();\n    lock.lock();\n    enq", "stepper.pause(); enq")
    ],
    "throwing_task": [
        (": queue) task();", ': queue) try { task(); } catch (...) { say("worker", "caught"); }')
    ],
    "submit_to_own_queue": [
        ('stepper.wait_until("room', 'if (!in_own_task()) stepper.wait_until("room')
    ],
    "close_own_pool": [("closed = true;", "closed = true; if (in_own_task()) return;")],
    "abandoned_future": [
        ('stepper.say("catches', 'job.future->set(error.what()); stepper.say("catches'),
        (
            "queue.clear();",
            'for (Job& job : queue) { job.future->set("cancelled"); } queue.clear();',
        ),
    ],
    "nested_wait": [("void get(Job& job) {", "void get(Job& job) { try_run(job);")],
    "grow_only_when_full": [("if (status == Status::full) grow();", "if (has_backlog()) grow();")],
    "submit_against_retirement": [("leave();\n    // MIS", "leave(); ensure_worker(); // MIS")],
    "waking_in_turn": [("worker = idle.begin();", "worker = --idle.end();")],
    "permit_inside_thread": [
        ("take_permit(me);", ""),
        ("threads.emplace_back(", 'take_permit("producer"); threads.emplace_back('),
    ],
}


class CheckError(Exception):
    """A pitfall whose correction does not apply, or does not change its verdict."""


def corrected(source: str, fixes: list[tuple[str, str]]) -> str:
    if not fixes or "// MISTAKE" not in source:
        raise CheckError("needs a MISTAKE comment, and its correction in FIXES")
    for old, new in fixes:
        if source.count(old) != 1:
            raise CheckError(f"{old!r} must occur once, but occurs {source.count(old)} times")
        source = source.replace(old, new)
    return source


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
    home = program.parents[1]
    stage = home if home.name.startswith("stage") else ROOT / "stage4_dynamic"
    folders = [stage / "include", stage / "pitfalls/support", stage / "tests/support"]
    return [f"-I{folder}" for folder in (home / "include", *folders)]


def check(program: Path, compiler: str) -> str:
    """Returns the verdict of the corrected program. A race must be correct in every order."""
    source = corrected(program.read_text(), FIXES.get(program.stem, []))
    with tempfile.TemporaryDirectory() as folder:
        copy, binary = Path(folder, program.name), str(Path(folder, program.stem))
        copy.write_text(source)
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

    programs = {path.stem: path for path in sorted(ROOT.glob("*/pitfalls/*.cpp"))}
    if unknown := {*arguments.names, *FIXES} - programs.keys():
        parser.error(f"no pitfall is named {', '.join(sorted(unknown))}")

    failed = False
    for name in arguments.names or programs:
        try:
            print(f"ok    {name}: {check(programs[name], arguments.compiler)}", flush=True)
        except CheckError as error:
            print(f"FAIL  {programs[name].relative_to(ROOT)}: {error}", flush=True)
            failed = True
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
