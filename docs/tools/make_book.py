"""Makes the book: a static site of the Markdown pages, the files they link to and the race page.

`cmake --workflow --preset book` runs this. The book's settings are in docs/book/.
"""

import argparse
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from book import BookError
from book.check import broken_links
from book.contents import Contents
from book.site import MERMAID, Site

# Settings for another tool, such as the handout's for Marp. mdBook would show them as text.
FRONT_MATTER = re.compile(r"\A---\n.*?\n---\n", re.DOTALL)


def require_tools(root: Path) -> None:
    missing = []
    if not shutil.which("mdbook"):
        missing.append(
            "The book needs mdBook 0.5 on PATH: run `conda install -c conda-forge mdbook`, "
            "`brew install mdbook` or `cargo install mdbook`."
        )
    if not (root / MERMAID).is_file():
        missing.append("The book needs Mermaid: install Node.js, and run `npm ci --prefix docs`.")
    if missing:
        raise BookError("\n".join(missing))


def stage(root: Path, contents: Contents, staging: Path) -> None:
    """Gathers the pages in one folder, because mdBook publishes every file that it finds."""
    shutil.rmtree(staging, ignore_errors=True)
    for page in contents.pages:
        (staging / "src" / page).parent.mkdir(parents=True, exist_ok=True)
        text = (root / page).read_text(encoding="utf-8-sig")
        (staging / "src" / page).write_text(FRONT_MATTER.sub("", text), encoding="utf-8")
    (staging / "src/SUMMARY.md").write_text(contents.summary(), encoding="utf-8")
    for name in ("book.toml", "book.css"):
        shutil.copy(root / "docs/book" / name, staging)
    # An empty list of fonts takes the place of mdBook's, so the reader's own are used.
    (staging / "theme/fonts").mkdir(parents=True)
    (staging / "theme/fonts/fonts.css").write_text("/* None. */", encoding="utf-8")


def run_mdbook(staging: Path, site: Path) -> None:
    """A warning is a failure too: it means that text was lost, as in `Future<T>` outside code."""
    run = subprocess.run(
        ["mdbook", "build", staging, "--dest-dir", site],
        env=os.environ | {"MDBOOK_LOG": "warn"},
        capture_output=True,
        encoding="utf-8",
    )
    if run.returncode != 0 or run.stderr:
        raise BookError(f"mdBook says:\n{run.stderr.rstrip()}")


def make_book(root: Path, staging: Path, site: Path) -> None:
    require_tools(root)
    contents = Contents(root)
    stage(root, contents, staging)
    run_mdbook(staging, site)
    shutil.rmtree(staging)
    Site(root, site, contents.pages).finish()
    if faults := list(broken_links(site)):
        raise BookError("\n".join(faults))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, required=True, help="its site/ folder is replaced")
    parser.add_argument("--root", type=Path, default=Path(__file__).parents[2])
    arguments = parser.parse_args()
    build = arguments.build.resolve()
    try:
        make_book(arguments.root.resolve(), build / "staging", build / "site")
    except BookError as error:
        print(error, file=sys.stderr)
        return 1
    print(f"The book is ready. Open {(build / 'site/index.html').as_uri()}")
    return 0


if __name__ == "__main__":
    sys.exit(main())
