"""Every C++ listing is an exact excerpt of a file that the build compiles."""

import re
from collections.abc import Iterator
from pathlib import Path
from textwrap import dedent

from .compiled import compiled_files
from .files import tree_of
from .page import Block, Page, Problem

CPP = {"cpp", "c++", "cxx", "cc", "hpp", "h", "c"}
NOT_COMPILED = re.compile(r"not compiled", re.IGNORECASE)


def _matching_lines(listing: list[str], source: list[str]) -> int:
    """How many of the listing's first lines stand together in the source, equally indented."""
    best = 0
    first = listing[0].strip()
    for start in (index for index, line in enumerate(source) if line.strip() == first):
        while best < len(listing) and _same(listing[: best + 1], source[start : start + best + 1]):
            best += 1
    return best


def _same(left: list[str], right: list[str]) -> bool:
    return dedent("\n".join(left)) == dedent("\n".join(right))


class Listings:
    def __init__(self, root: Path, build: Path | None) -> None:
        self._root = root
        self._sources = {
            file.relative_to(root).as_posix(): file.read_text(encoding="utf-8").splitlines()
            for file in compiled_files(root, build)
        }
        self._trees = {name: self._tree(root / name) for name in self._sources}

    def _tree(self, file: Path) -> str:
        return tree_of(self._root, file).relative_to(self._root).as_posix()

    def check(self, page: Page) -> Iterator[Problem]:
        for block in page.blocks:
            if not block.closed:
                yield Problem(block.line, "this block is never closed")
            elif not block.language:
                yield Problem(block.line, "name this block's language (`text` if it has none)")
            elif block.language in CPP:
                yield from self._check_listing(page, block)

    def _check_listing(self, page: Page, block: Block) -> Iterator[Problem]:
        if not "".join(block.lines).strip():
            yield Problem(block.line, "this listing is empty")
            return
        home = self._tree(page.path)
        before = page.paragraph_before(block)
        if home == "docs" and NOT_COMPILED.search(f"{before} {block.lines[0]}"):
            return

        matched = {name: _matching_lines(block.lines, text) for name, text in self._sources.items()}
        origins = [name for name, count in matched.items() if count == len(block.lines)]
        if not origins:
            yield self._first_difference(block, matched, home)
        elif re.match(r"stage\d", home):
            around = f"{before} {page.paragraph_after(block)}"
            if not any(self._trees[name] == home or name in around for name in origins):
                message = f"this listing is not from {home}: name {origins[0]} just before or after"
                yield Problem(block.line, message)

    def _first_difference(self, block: Block, matched: dict[str, int], home: str) -> Problem:
        count = max(matched.values(), default=0)
        message = "not an excerpt of a compiled file: "
        if count == 0:
            message += "none has the line"
        else:
            closest = max(matched, key=lambda name: (matched[name], self._trees[name] == home))
            message += f"it follows {closest} until"
        return Problem(block.line + 1 + count, f"{message} `{block.lines[count].strip()}`")
