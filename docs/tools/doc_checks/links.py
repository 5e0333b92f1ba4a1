"""Every relative link, anchor and image leads somewhere. Nothing is fetched from the network."""

import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import unquote

from .page import Page, Problem

CODE_SPAN = re.compile(r"(`+).+?\1")
TARGETS = (
    re.compile(r"\]\(\s*<([^>]*)>"),
    re.compile(r"\]\(\s*(?!<)([^\s)]*)"),
    re.compile(r"^\s*\[(?!\^)[^\]]+\]:\s*(\S+)"),
    re.compile(r"""\b(?:href|src|srcset)=["']([^"']*)"""),
)
EXTERNAL = re.compile(r"[a-z][a-z0-9+.-]*:|//", re.IGNORECASE)


def anchors(page: Page) -> dict[str, int]:
    """The line of each anchor: those that git hosts give to headings, and those written as HTML."""
    found: dict[str, int] = {}
    seen: Counter[str] = Counter()
    for number, line in enumerate((line or "" for line in page.prose), start=1):
        found |= dict.fromkeys(re.findall(r"""<\w+ (?:id|name)=["']([^"']+)""", line), number)
        if heading := re.fullmatch(r"#{1,6} +(.*?)(?: +#+)? *", line):
            text = re.sub(r"\]\([^)]*\)", "", heading[1])
            slug = re.sub(r"[^\w -]", "", text.lower()).replace(" ", "-")
            found[f"{slug}-{seen[slug]}" if seen[slug] else slug] = number
            seen[slug] += 1
    return found


def race_addresses(page: Path) -> set[str]:
    """Each level of the race page, with and without its fix. No other page has any."""
    levels = page.with_name("levels.js")
    text = levels.read_text(encoding="utf-8") if levels.is_file() else ""
    names = re.findall(r'^\{"name":"(\w+)",$', text, re.MULTILINE)
    return {name + version for name in names for version in ("", "/fixed")}


def _has_anchor(file: Path, anchor: str) -> bool:
    if file.is_dir():
        file /= "README.md"
    if not file.is_file():
        return False
    if file.suffix == ".md":
        return anchor in anchors(Page(file))
    if file.suffix == ".html":
        ids = re.findall(r'\sid="([^"]+)"', file.read_text(encoding="utf-8"))
        return anchor in {*ids, *race_addresses(file)}
    lines = re.fullmatch(r"L(\d+)(?:-L(\d+))?", anchor)
    return lines is not None and int(lines[2] or lines[1]) <= len(file.read_bytes().splitlines())


class Links:
    def __init__(self, root: Path) -> None:
        self._root = root

    def check(self, page: Page) -> Iterator[Problem]:
        lines = [CODE_SPAN.sub("code", line or "") for line in page.prose]
        labels = re.findall(r"^\s*\[([^\]]+)\]:", "\n".join(lines).lower(), re.MULTILINE)
        for number, line in enumerate(lines, start=1):
            for target in (target for pattern in TARGETS for target in pattern.findall(line)):
                if not EXTERNAL.match(target) and (fault := self._fault(page, target)):
                    yield Problem(number, f"broken link `{target}`: {fault}")
            for label in re.findall(r"\]\[([^\]]+)\]", line):
                if label.lower() not in labels:
                    yield Problem(number, f"broken link: [{label}] is not defined")

    def _fault(self, page: Page, target: str) -> str | None:
        if not target:
            return "it is empty"
        name, _, anchor = (unquote(part) for part in target.partition("#"))
        base = self._root if name.startswith("/") else page.path.parent
        file = (base / name.lstrip("/")).resolve() if name else page.path
        if not file.is_relative_to(self._root) or not file.exists():
            return "no such file in the repository"
        if anchor and not _has_anchor(file, anchor):
            return "no such anchor"
        return None
