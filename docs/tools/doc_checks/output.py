"""Runs each `console` block that is not labelled as varying, and compares what it prints."""

import os
import re
import signal
import subprocess
import tempfile
from collections.abc import Iterator
from itertools import zip_longest
from pathlib import Path

from .commands import Command, commands_in
from .page import Page, Problem

VARIES = re.compile(r"yours (will|may) differ", re.IGNORECASE)

# Besides the course's programs, only these are run: a check must not build or install anything.
TEXT_TOOLS = {"cat", "cut", "diff", "echo", "grep", "head", "sort", "tail", "uniq", "wc"}
PRESETS = ("test", "compare")


def _foreign_program(command: Command) -> str | None:
    try:
        words = command.words()
    except ValueError:
        return command.text
    ours = tuple(f"build/{preset}/" for preset in PRESETS)
    for previous, word in zip([";", *words], words, strict=False):
        starts_command = previous in {";", "|", "&&", "||", "&", "("}
        if starts_command and word not in TEXT_TOOLS and not word.startswith(ours):
            return word
    return None


def _lines(text: str) -> list[str]:
    """Editors strip spaces from the ends of lines, so those cannot count."""
    return [line.rstrip() for line in text.rstrip().splitlines()]


def _compare(command: Command, printed: str) -> Iterator[Problem]:
    first = command.line + command.text.count("\n") + 1
    pairs = zip_longest(_lines("\n".join(command.output)), _lines(printed))
    for number, pair in enumerate(pairs, start=first):
        if pair[0] != pair[1]:
            shown, real = ("nothing more" if line is None else f"`{line}`" for line in pair)
            yield Problem(number, f"the page shows {shown}, but the command prints {real}")
            return


class Output:
    def __init__(self, root: Path, build: Path, timeout: float = 15) -> None:
        self._root = root
        self._build = build
        self._timeout = timeout

    def check(self, page: Page) -> Iterator[Problem]:
        with tempfile.TemporaryDirectory() as scratch:
            self._imitate_checkout(Path(scratch))
            for block in page.blocks:
                if block.language == "console" and not VARIES.search(page.paragraph_before(block)):
                    yield from self._replay(commands_in(block), Path(scratch))

    def _imitate_checkout(self, scratch: Path) -> None:
        """Commands then run exactly as printed, and the files that they write are thrown away."""
        for entry in self._root.iterdir():
            if entry.name != "build":
                (scratch / entry.name).symlink_to(entry)
        (scratch / "build").mkdir()
        for preset in PRESETS:
            (scratch / "build" / preset).symlink_to(self._build)

    def _replay(self, commands: list[Command], scratch: Path) -> Iterator[Problem]:
        status = 0
        for command in commands:
            if program := _foreign_program(command):
                advice = 'use an sh block, or say "yours will differ" just before this one'
                yield Problem(command.line, f"`{program}` is not run by this check: {advice}")
                return
            try:
                # The prefix hands on the previous command's status, for `echo $?`.
                status, printed = self._run(f"(exit {status}); {command.text}", scratch)
            except subprocess.TimeoutExpired:
                yield Problem(command.line, f"still running after {self._timeout:g} s")
                return
            yield from _compare(command, printed)

    def _run(self, script: str, folder: Path) -> tuple[int, str]:
        with subprocess.Popen(
            ["sh", "-c", script],
            cwd=folder,
            env={**os.environ, "LC_ALL": "C"},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            start_new_session=True,
        ) as shell:
            try:
                printed, _ = shell.communicate(timeout=self._timeout)
            except subprocess.TimeoutExpired:
                os.killpg(shell.pid, signal.SIGKILL)
                raise
        return shell.returncode, printed.decode(errors="replace")
