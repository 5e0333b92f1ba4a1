"""Reads docs/book/contents.txt, which puts every page in order.

A line is a page's path, indented if it belongs under the page before, or `# ` and a part's name.
"""

from pathlib import Path

from doc_checks.files import files_ending
from doc_checks.page import Page

from . import BookError

CONTENTS = "docs/book/contents.txt"
SLIDES = "docs/workshop/slides.md"  # A deck is no chapter, so the book shows it as a source file.


class Contents:
    def __init__(self, root: Path) -> None:
        self._root = root
        text = (root / CONTENTS).read_text(encoding="utf-8-sig")
        self._lines = [line.rstrip() for line in text.splitlines() if line.strip()]
        self.pages = [line.strip() for line in self._lines if not line.startswith("#")]

        written = {path.relative_to(root).as_posix() for path in files_ending(root, ".md")}
        faults = [f"add {page}" for page in sorted(written - {*self.pages, SLIDES})]
        faults += [f"there is no page {page}" for page in self.pages if page not in written]
        if faults:
            raise BookError("\n".join(f"{CONTENTS}: {fault}" for fault in faults))

    def summary(self) -> str:
        """The contents as mdBook's SUMMARY.md, with each page under its own title."""
        entries = (line if line.startswith("#") else self._entry(line) for line in self._lines)
        return "# Contents\n\n" + "\n".join(entries) + "\n"

    def _entry(self, line: str) -> str:
        page = line.lstrip()
        for text in Page(self._root / page).prose:
            if text and (text := text.removeprefix("\ufeff")).startswith("# "):
                return f"{line.removesuffix(page)}- [{text[2:]}](<{page}>)"
        raise BookError(f"{page}: it needs a title, on a line that starts with `# `")
