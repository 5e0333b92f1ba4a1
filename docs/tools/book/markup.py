"""The pieces of HTML that the book adds to mdBook's."""

import re
from html import escape
from pathlib import Path

from doc_checks.links import anchors
from doc_checks.page import Page

# The names by which mdBook's highlighter knows our files' languages. To it, CMake is nearest to sh.
LANGUAGES = {
    ".cpp": "cpp",
    ".hpp": "cpp",
    ".go": "go",
    ".py": "python",
    ".js": "js",
    ".mjs": "js",
    ".json": "json",
    ".toml": "toml",
    ".yml": "yaml",
    ".md": "markdown",
    ".patch": "diff",
    ".sh": "sh",
    ".cmake": "sh",
    "CMakeLists.txt": "sh",
}


def listing(text: str, language: str) -> str:
    return f'<pre><code class="language-{language}">{escape(text)}</code></pre>'


def folded(summary: str, inside: str) -> str:
    return f'\n<details class="changes"><summary>{escape(summary)}</summary>{inside}</details>'


def numbered_source(file: Path, text: str) -> str:
    """The whole file, with the anchors L1, L2 and so on."""
    language = LANGUAGES.get(file.suffix) or LANGUAGES.get(file.name, "text")
    lines = range(1, text.removesuffix("\n").count("\n") + 2)
    numbers = "\n".join(f'<span id="L{line}">{line}</span>' for line in lines)
    gutter = f'<pre class="line-numbers" aria-hidden="true">{numbers}</pre>'
    return f'<div class="source">{gutter}{listing(text, language)}</div>'


def line_of(file: Path, anchor: str) -> str:
    """Turns a range of lines, or a heading of a Markdown file, into its first line's anchor."""
    if file.suffix == ".md" and (line := anchors(Page(file)).get(anchor)):
        return f"L{line}"
    return re.sub(r"^(L\d+)-L\d+$", r"\1", anchor)
