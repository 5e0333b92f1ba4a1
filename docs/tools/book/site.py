"""Finishes the site that mdBook made: adds whatever its pages link to, and points them at it."""

import posixpath
import re
import shutil
from html import escape, unescape
from pathlib import Path
from urllib.parse import quote, unquote

from doc_checks.files import files_ending
from doc_checks.links import EXTERNAL

from .diffs import with_diffs
from .markup import line_of, numbered_source

MERMAID = "docs/node_modules/@mermaid-js/tiny/dist/mermaid.tiny.js"
SOURCES = "source/"
RACE_PAGE = "docs/play/index.html"
LEVELS = "docs/play/levels.js"
LEVEL_LINK = re.compile(r'^("(?:chapter|source)":")([^"]+)', re.MULTILINE)  # Paths from the root.

MAIN = re.compile(r"(?<=<main>).*(?=</main>)", re.DOTALL)
LINK = re.compile(r'(<(?:a|img)\s(?:[^>]*\s)?(?:href|src)=")([^"]*)')
DIAGRAM = re.compile(r'<pre><code class="language-mermaid">(.*?)</code></pre>', re.DOTALL)
PICTURES = (".svg", ".png", ".jpg")


class Site:
    def __init__(self, root: Path, folder: Path, pages: list[str]) -> None:
        self._root = root
        self._folder = folder
        self._pages = pages
        # Where the book shows each file or folder of the repository that it has so far.
        self._addresses = {RACE_PAGE: RACE_PAGE} | {
            page: re.sub(r"\bREADME\.md$", "index.md", page).removesuffix(".md") + ".html"
            for page in pages
        }
        # mdBook's error page has the menu and the contents, but no place in the order of the
        # pages. That makes it the frame for a source file.
        self._frame = (folder / "404.html").read_text(encoding="utf-8")

    def finish(self) -> None:
        (self._folder / "404.html").unlink()  # It works only at the top of a server.
        shutil.copy(self._root / MERMAID, self._folder / "mermaid.js")
        shutil.copy(self._root / "docs/book/diagrams.js", self._folder)
        for page in self._pages:
            self._finish_page(page)
        self._add_race_page()

    def _finish_page(self, page: str) -> None:
        address = self._addresses[page]
        html = (self._folder / address).read_text(encoding="utf-8")
        main = self._relink(with_diffs(MAIN.findall(html)[0], self._root, page), page)
        # The highlighter knows neither of these, and sh has the same comments and strings.
        main = re.sub(r'(?<=<code class="language-)(cmake|powershell)', "sh", main)
        main, diagrams = DIAGRAM.subn(r'<pre class="mermaid">\1</pre>', main)
        if diagrams:
            for script in ("mermaid.js", "diagrams.js"):
                main += f'<script defer src="{_way_up(address)}{script}"></script>'
        self._write(address, MAIN.sub(lambda _: main, html))

    def _add_race_page(self) -> None:
        for file in (self._root / RACE_PAGE).parent.iterdir():
            if file.suffix in (".js", ".css"):
                self._copy(file.relative_to(self._root).as_posix())
        html = (self._root / RACE_PAGE).read_text(encoding="utf-8")
        self._write(RACE_PAGE, self._relink(html, RACE_PAGE))
        levels = (self._root / LEVELS).read_text(encoding="utf-8")
        self._write(LEVELS, LEVEL_LINK.sub(lambda m: m[1] + self._link(m[2], "."), levels))

    def _relink(self, html: str, page: str) -> str:
        return LINK.sub(lambda m: m[1] + escape(self._link(unescape(m[2]), page)), html)

    def _link(self, target: str, page: str) -> str:
        """The book's form of a link on a page. A broken one stays as it is, for the check."""
        name, mark, anchor = target.partition("#")
        if not name or EXTERNAL.match(target):
            return target
        path = posixpath.join(posixpath.dirname(page), unquote(name))
        address = self._address(posixpath.normpath(path.lstrip("/")))
        if address is None:
            return target
        if address.startswith(SOURCES):
            anchor = line_of(
                self._root / address.removeprefix(SOURCES).removesuffix(".html"), anchor
            )
        return _way_up(page) + quote(address) + mark + anchor

    def _address(self, path: str) -> str | None:
        """Where the book shows this file or folder, which is added if it is not there yet."""
        if path.endswith(".html") and not (self._root / path).exists():
            path = path.removesuffix(".html") + ".md"  # mdBook has already renamed it.
        if (readme := posixpath.normpath(f"{path}/README.md")) in self._pages:
            path = readme
        if path not in self._addresses:
            if path.startswith("..") or not (self._root / path).exists():
                return None
            self._addresses[path] = self._add(path)
        return self._addresses[path]

    def _add(self, path: str) -> str:
        file = self._root / path
        if file.is_dir():
            return self._add_framed(path, self._list_files(file))
        if file.suffix in PICTURES:
            return self._copy(path)
        try:
            return self._add_framed(path, numbered_source(file, file.read_text("utf-8-sig")))
        except UnicodeDecodeError:
            return self._copy(path)

    def _list_files(self, folder: Path) -> str:
        items = ""
        for file in files_ending(folder, ""):
            if file.suffix != ".pyc":
                link = self._link(quote(file.relative_to(self._root).as_posix()), ".")
                name = escape(file.relative_to(folder).as_posix())
                items += f'<li><a href="{link}">{name}</a></li>'
        return f"<ul>{items}</ul>"

    def _add_framed(self, path: str, content: str) -> str:
        """Links in the content start from the top of the book."""
        address = f"{SOURCES}{path}.html"
        html = self._frame.replace('<base href="/">', f'<base href="{_way_up(address)}">')
        html = re.sub(r"(?<=<title>)[^<]*", lambda _: escape(path), html, count=1)
        heading = f"<h1>{escape(path).replace('/', '/<wbr>')}</h1>"
        self._write(address, MAIN.sub(lambda _: heading + content, html))
        return address

    def _copy(self, path: str) -> str:
        shutil.copy(self._root / path, self._place(path))
        return path

    def _write(self, address: str, text: str) -> None:
        self._place(address).write_text(text, encoding="utf-8")

    def _place(self, address: str) -> Path:
        (self._folder / address).parent.mkdir(parents=True, exist_ok=True)
        return self._folder / address


def _way_up(address: str) -> str:
    return "../" * address.count("/")
