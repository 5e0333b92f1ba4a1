"""Reads the commands in `sh` and `console` blocks, and checks the paths that they name."""

import re
import shlex
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from .compiled import cmake_names
from .page import Block, Page, Problem

SHELL = {"sh", "bash", "shell"}
REPOSITORY_PATH = re.compile(r"(stage\d\w*|semaphore\w*|docs|\.ci)/[\w./*-]*")
PROGRAM_PATH = re.compile(r"build/(?P<preset>test|tsan|asan|compare|bench)/(?P<program>[\w/-]+)")


@dataclass
class Command:
    line: int
    text: str
    output: list[str] = field(default_factory=list)

    def words(self) -> list[str]:
        """Operators are words too. Raises ValueError if a quotation is left open."""
        lexer = shlex.shlex(self.text.replace("\\\n", ""), posix=True, punctuation_chars=True)
        lexer.whitespace_split = True
        return [word.removeprefix("./") for word in lexer]


def commands_in(block: Block) -> list[Command]:
    commands: list[Command] = []
    for number, line in enumerate(block.lines, start=block.line + 1):
        if commands and commands[-1].text.endswith("\\"):
            commands[-1].text += "\n" + line
        elif block.language in SHELL or line.startswith("$ "):
            commands.append(Command(number, line.removeprefix("$ ")))
        elif commands:
            commands[-1].output.append(line)
    return commands


class Paths:
    def __init__(self, root: Path, build: Path | None) -> None:
        self._root = root
        self._build = build

    def check(self, page: Page) -> Iterator[Problem]:
        for block in page.blocks:
            if block.language == "console" and not "\n".join(block.lines).startswith("$ "):
                yield Problem(block.line, "a console block starts with a `$ ` command")
            if block.language in {"console", *SHELL}:
                for command in commands_in(block):
                    yield from self._check_command(command)

    def _check_command(self, command: Command) -> Iterator[Problem]:
        try:
            words = command.words()
        except ValueError as error:
            yield Problem(command.line, f"cannot read this command: {error}")
            return
        for previous, word in zip(["", *words], words, strict=False):
            path = re.sub(r"^(-[IS]|[\w-]+=)", "", word)
            if previous not in {"-o", "-B", ">"} and not self._exists(path):
                yield Problem(command.line, f"`{path}` does not exist")

    def _exists(self, path: str) -> bool:
        """True also of a word that is not a path in the repository."""
        if built := PROGRAM_PATH.fullmatch(path):
            return self._is_built(built["preset"], Path(built["program"]))
        if REPOSITORY_PATH.fullmatch(path) and "build" not in Path(path).parts:
            return any(self._root.glob(path.rstrip("/")))
        return True

    def _is_built(self, preset: str, program: Path) -> bool:
        if preset == "compare" and program != Path("pool_compare"):
            return False
        if self._build and preset != "bench":
            return any((self._build / f"{program}{suffix}").exists() for suffix in ("", ".exe"))
        if program.parent.name in {"examples", "pitfalls", "benchmarks", "peers"}:
            return cmake_names(self._root / program.parent, program.name)
        return (self._root / program.parent).is_dir()
