"""Splits a Markdown page into its fenced blocks and its prose, keeping line numbers."""

import re
from dataclasses import dataclass
from itertools import dropwhile, takewhile
from pathlib import Path

# The margin is whatever a list or a quotation puts in front of each of the block's lines.
OPENING_FENCE = re.compile(
    r"(?P<margin>[ \t>]*)(?P<fence>`{3,}|~{3,})\s*(?P<language>[^\s`]*)[^`]*"
)


@dataclass(frozen=True)
class Problem:
    line: int
    message: str


@dataclass(frozen=True)
class Block:
    language: str
    line: int  # Of the opening fence, counted from 1.
    lines: list[str]
    closed: bool


class Page:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.blocks: list[Block] = []
        # One entry for each line of the file; None where the line belongs to a block.
        self.prose: list[str | None] = []

        lines = path.read_text(encoding="utf-8").splitlines()
        while (index := len(self.prose)) < len(lines):
            if opening := OPENING_FENCE.fullmatch(lines[index]):
                self._read_block(opening, lines[index + 1 :])
            else:
                self.prose.append(lines[index])

    def _read_block(self, opening: re.Match[str], rest: list[str]) -> None:
        closing = re.compile(rf"[ \t>]*{opening['fence']}+\s*")
        margin = re.compile(rf"^[ \t>]{{0,{len(opening['margin'])}}}")
        inside = takewhile(lambda line: not closing.fullmatch(line), rest)
        body = [margin.sub("", line) for line in inside]
        language = opening["language"].lower()
        self.blocks.append(Block(language, len(self.prose) + 1, body, len(body) < len(rest)))
        self.prose += [None] * (len(body) + 2)

    def paragraph_before(self, block: Block) -> str:
        return " ".join(_first_paragraph(self.prose[: block.line - 1][::-1])[::-1])

    def paragraph_after(self, block: Block) -> str:
        return " ".join(_first_paragraph(self.prose[block.line + len(block.lines) + 1 :]))


def _first_paragraph(prose: list[str | None]) -> list[str]:
    lines = [None if line is None else line.strip(" \t>") for line in prose]
    return [str(line) for line in takewhile(bool, dropwhile(lambda line: line == "", lines))]
