"""Turns the output of a failed test program into an explanation."""

import re
import signal
from dataclasses import dataclass
from pathlib import Path

from .manifest import ROOT

RUN = re.compile(r"\[ RUN      \] (\S+)\n")
END = re.compile(r"\[ +(OK|FAILED|SKIPPED) +\]")
LIBRARY_FRAME = re.compile(r"^ +#\d+ .*(include/\S*c\+\+/|/support/|testing::|\.so\b).*\n", re.M)


@dataclass(frozen=True)
class Run:
    status: int | None  # None if it had to be stopped.
    output: str


def excerpt(text: str, limit: int = 30) -> str:
    lines = [f"  {line[:200]}".rstrip() for line in text.strip().splitlines()]
    if len(lines) > limit:
        lines[limit:] = [f"  ({len(lines) - limit} more lines)"]
    return "\n".join(lines)


def failed_test(run: Run) -> tuple[str, str] | None:
    """The first test that did not pass, and what it printed."""
    parts = RUN.split(run.output)
    for test, printed in zip(parts[1::2], parts[2::2], strict=True):
        end = END.search(printed)
        if not end or end[1] == "FAILED":
            return test, printed[: end.start()] if end else printed
    return None


def _in_words(camel_case: str) -> str:
    return re.sub(r"(?<=.)(?=[A-Z])|(?<=[a-z])(?=\d)", " ", camel_case).lower()


def _promise(test: str) -> str:
    """Suites are named for their promise, as in Promise04_Close, or else for a class."""
    suite, name = test.split(".", 1)
    expected = f"Expected: {_in_words(name)}."
    numbered = re.match(r"Promise0?(\d+)_", suite)
    if not numbered:
        return f"{suite} breaks its contract.\n{expected}"
    promises = (ROOT / "docs" / "promises.md").read_text(encoding="utf-8")
    title = re.search(rf"^{numbered[1]}\. \*\*(.+?)\.?\*\*", promises, re.M)
    quoted = f', "{title[1]}",' if title else ""
    return f"promise {numbered[1]}{quoted} is broken (see docs/promises.md).\n{expected}"


def _place(test: str, folder: Path) -> str:
    definition = re.compile(r"\(\s*{},\s*{}\)".format(*map(re.escape, test.split(".", 1))))
    for source in sorted(folder.glob("tests/*.cpp")):
        text = source.read_text("utf-8", "replace")
        if found := definition.search(text):
            return f"{source}:{len(text[: found.end()].splitlines())}"
    return str(folder / "tests")


def _symptom(run: Run, printed: str) -> tuple[str, str]:
    """What happened, and the part of the output that shows it."""
    if (start := printed.find("WARNING: ThreadSanitizer")) >= 0:
        return "drew a report from ThreadSanitizer", LIBRARY_FRAME.sub("", printed[start:])
    if (start := printed.find("HANG:")) >= 0:
        return "hung", excerpt(printed[:start], 12) + "\n" + printed[start:]
    if run.status is None:
        return "kept busy without ending, and was stopped", printed
    if run.status < 0:
        return f"crashed ({signal.strsignal(-run.status)})", printed
    return "failed", printed


def explain(run: Run, folder: Path) -> str:
    test, printed = failed_test(run) or ("", run.output[-2000:])
    symptom, evidence = _symptom(run, printed)
    shown = excerpt(evidence.replace(f"{folder.resolve()}/", ""))
    if not test:
        return f"the program {symptom} outside any test.\n\n{shown}"
    story = [_promise(test), f"{test} {symptom}.", shown, f"The test: {_place(test, folder)}"]
    return "\n\n".join(filter(None, story))
