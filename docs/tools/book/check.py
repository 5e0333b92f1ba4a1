"""Finds the broken links and anchors of the built site, and whatever would need the network."""

import posixpath
from collections.abc import Iterator
from html.parser import HTMLParser
from pathlib import Path
from urllib.parse import unquote

from doc_checks.links import EXTERNAL, race_addresses

from .site import LEVEL_LINK, LEVELS, RACE_PAGE


class BuiltPage(HTMLParser):
    def __init__(self, file: Path) -> None:
        super().__init__()
        self.base = ""
        self.anchors: set[str] = set()
        self.links: list[tuple[str, str]] = []  # Each is a tag and its target.
        self.feed(file.read_text(encoding="utf-8"))

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        for name, value in attrs:
            if tag == "base":
                self.base = value or ""
            elif name == "id" or (tag, name) == ("a", "name"):
                self.anchors.add(value or "")
            elif name in ("href", "src", "srcset"):
                self.links.append((tag, value or ""))


def broken_links(site: Path) -> Iterator[str]:
    # Names are compared as text, because a server minds their case even where this disk does not.
    files = {file.relative_to(site).as_posix() for file in site.rglob("*") if file.is_file()}
    pages = {name: BuiltPage(site / name) for name in sorted(files) if name.endswith(".html")}
    pages[RACE_PAGE].anchors |= race_addresses(site / RACE_PAGE)
    levels = (site / LEVELS).read_text(encoding="utf-8")
    pages[RACE_PAGE].links += [("a", f"../../{path}") for _, path in LEVEL_LINK.findall(levels)]

    for name, page in pages.items():
        for tag, target in page.links:
            if EXTERNAL.match(target):
                if tag != "a" and not target.startswith("data:"):
                    yield f"{name}: `{target}` needs the network"
                continue
            path, _, anchor = (unquote(part) for part in target.partition("#"))
            joined = posixpath.join(posixpath.dirname(name), page.base, path)
            file = posixpath.normpath(joined) if path else name
            if file not in files:
                yield f"{name}: broken link `{target}`: no such file in the book"
            elif anchor and (file not in pages or anchor not in pages[file].anchors):
                yield f"{name}: broken link `{target}`: no such anchor in the book"
