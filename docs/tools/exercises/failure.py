"""Turns the output of a failed test program into an explanation."""

import re
import signal
from pathlib import Path

from .files import read, text_of
from .manifest import ROOT
from .running import MOST_OUTPUT, Run

RUN = re.compile(r"\[ RUN      \] (\S+)\n")
END = re.compile(r"\[ +(OK|FAILED|SKIPPED) +\]")
SCENARIO = re.compile(r"SCENARIO: ([\w-]+): (.*)\n")
LIBRARY_FRAME = re.compile(
    r"^ +#\d+ .*(include/\S*c\+\+/|/support/|/explorer/|testing::|\.so\b).*\n", re.M
)


def excerpt(text: str, limit: int = 30) -> str:
    lines = text.strip().splitlines()
    if len(lines) > limit:
        lines[limit:] = [f"({len(lines) - limit} more lines)"]
    return "\n".join(f"  {line[:200]}".rstrip() for line in lines)


def failed_test(run: Run) -> tuple[str, str] | None:
    """The first test that did not pass, and what it printed."""
    parts = RUN.split(run.output)
    for test, printed in zip(parts[1::2], parts[2::2], strict=True):
        end = END.search(printed)
        if not end or end[1] == "FAILED":
            return test, printed[: end.start()] if end else printed
    return None


def last_scenario(run: Run) -> tuple[str, str, str] | None:
    """Its file's stem, its name, and what it printed."""
    found = SCENARIO.match(run.output, max(run.output.rfind("SCENARIO: "), 0))
    return (found[1], found[2], run.output[found.end() :]) if found else None


def _in_words(camel_case: str) -> str:
    return re.sub(r"(?<=.)(?=[A-Z])|(?<=[a-z])(?=\d)", " ", camel_case).lower()


def _promise(test: str) -> str:
    """Suites are named for their promise, as in Promise04_Close, or else for a class."""
    suite, name = test.split(".", 1)
    expected = f"Expected ({_in_words(suite.rpartition('_')[2])}): {_in_words(name)}."
    numbered = re.match(r"Promise0?(\d+)_", suite)
    if not numbered:
        return f"{suite} breaks its contract.\n{expected}"
    promises = text_of(ROOT / "docs" / "promises.md")
    title = re.search(rf"^{numbered[1]}\. \*\*(.+?)\.?\*\*", promises, re.M)
    quoted = f', "{title[1]}",' if title else ""
    return f"promise {numbered[1]}{quoted} is broken (see docs/promises.md).\n{expected}"


def _place(folder: Path, sources: str, definition: str) -> str:
    for path, text in read(folder, sources).items():
        if found := re.search(definition, text):
            return f"{folder / path}:{len(text[: found.end()].splitlines())}"
    return str(folder / sources)


def _symptom(run: Run, printed: str, folder: Path) -> tuple[str, str]:
    """What happened, and the part of the output that shows it."""
    printed = printed.replace(f"{folder.resolve().as_posix()}/", "")
    if (start := printed.find("WARNING: ThreadSanitizer")) >= 0:
        return "drew a report from ThreadSanitizer", excerpt(LIBRARY_FRAME.sub("", printed[start:]))
    if (start := printed.find("HANG:")) >= 0:
        return "hung", f"{excerpt(printed[:start], 12)}\n{excerpt(printed[start:])}".lstrip("\n")
    if heading := re.search(r"FAILED: .*\n", printed):  # Of the explorer's own report.
        return "failed", printed[heading.end() :].partition("The scenario is at")[0].strip("\n")
    if run.status is None:
        what = "printing" if len(run.output) > MOST_OUTPUT / 2 else "busy"
        return f"kept {what} without ending, and was stopped", excerpt(printed)
    if run.status < 0:
        return f"crashed ({signal.strsignal(-run.status)})", excerpt(printed)
    if run.status > 1:  # Windows has no signals.
        return f"crashed (exit status {run.status:#x})", excerpt(printed)
    return "failed" if run.status else "exited early", excerpt(printed)


def explain(run: Run, folder: Path) -> str:
    if scenario := last_scenario(run):
        stem, name, printed = scenario
        symptom, shown = _symptom(run, printed, folder)
        place = _place(folder, f"scenarios/{stem}.cpp", re.escape(name[:60]))
        story = [f'the scenario "{name}" {symptom}.', shown, f"The scenario: {place}"]
    elif failure := failed_test(run):
        test, printed = failure
        symptom, shown = _symptom(run, printed, folder)
        definition = r"\(\s*{},\s*{}\)".format(*map(re.escape, test.split(".", 1)))
        place = _place(folder, "tests/*.cpp", definition)
        story = [_promise(test), f"{test} {symptom}.", shown, f"The test: {place}"]
    else:
        symptom, shown = _symptom(run, run.output[-2000:], folder)
        story = [f"the program {symptom} outside any test.", shown]
    return "\n\n".join(filter(None, story))
