"""These tests run the real mdBook, so it must be on PATH."""

import os
import shutil
from unittest import mock

from scratch_repository import TOOLS, ScratchRepository

from book.site import MERMAID

CHAPTER = "stage/README.md"


class Book(ScratchRepository):
    def setUp(self):
        super().setUp()
        shutil.copytree(TOOLS.parent / "book", self.root / "docs/book")
        self.write(MERMAID, "")
        self.write("docs/book/contents.txt", f"README.md\n\n# Part\n{CHAPTER}\n")
        self.write("README.md", "# Home\n")
        self.write("docs/play/index.html", '<a id="watch" href="../../README.md">Home</a>')
        self.level(CHAPTER)
        self.write("stage/old/pool.hpp", "int kept;\nFuture<T> gone;\n")
        self.write("stage/new/pool.hpp", "int kept;\n")

    def level(self, chapter):
        self.write(
            "docs/play/levels.js",
            f'{{"name":"lost",\n"source":"stage/old/pool.hpp",\n"chapter":"{chapter}",\n',
        )

    def make(self, text):
        self.write(CHAPTER, f"# Chapter\n\n{text}\n")
        return self.run_tool("make_book.py", "--build", self.root / "build")

    def built(self, address):
        return (self.root / "build/site" / address).read_text(encoding="utf-8")

    def chapter(self, text):
        run = self.make(text)
        self.assertEqual(run.returncode, 0, run.stdout)
        return self.built("stage/index.html")

    def fails(self, text, message):
        run = self.make(text)
        self.assertEqual(run.returncode, 1, run.stdout)
        self.assertRegex(run.stdout, message)
        self.assertNotIn("Traceback", run.stdout)
        return run.stdout


class Making(Book):
    def test_links_lead_to_the_books_own_pages(self):
        self.write("docs/workshop/slides.md", "# Slides\n\n## Last\n")
        self.write("stage/a chart.svg", "<svg/>")
        addresses = {
            "../README.md#home": "index.html#home",
            "..": "index.html",
            "/stage/": "stage/index.html",
            "old/pool.hpp#L1-L2": "source/stage/old/pool.hpp.html#L1",
            "new/": "source/stage/new.html",
            "a%20chart.svg": "stage/a%20chart.svg",
            "../docs/workshop/slides.md": "source/docs/workshop/slides.md.html",
            "../docs/workshop/slides.md#last": "source/docs/workshop/slides.md.html#L3",
            "../docs/play/index.html#lost/fixed": "docs/play/index.html#lost/fixed",
            "../docs/play/index.html#watch": "docs/play/index.html#watch",
        }
        html = self.chapter(" ".join(f"[{n}]({link})" for n, link in enumerate(addresses)))
        for n, address in enumerate(addresses.values()):
            self.assertIn(f'<a href="../{address}">{n}</a>', html)
        self.assertIn('"source/stage/new/pool.hpp.html"', self.built("source/stage/new.html"))
        self.assertIn("Future&lt;T&gt; gone;", self.built("source/stage/old/pool.hpp.html"))
        self.assertIn('"chapter":"stage/index.html"', self.built("docs/play/levels.js"))

    def test_code_is_left_as_it_is(self):
        html = self.chapter('```text\n<a href="old/">{{#include x}} \\1\n```')
        self.assertRegex(html, r"&lt;a href=.{1,6}old/.{1,6}&gt;{{#include x}} \\1")

    def test_front_matter_is_left_out(self):
        self.write("README.md", "---\nmarp: true\n---\n\n# Home\n\nKept.\n\n---\n")
        self.chapter("")
        self.assertNotIn("marp", self.built("index.html"))
        self.assertIn("Kept.", self.built("index.html"))

    def test_a_linked_patch_is_folded_under_its_paragraph(self):
        self.write("stage/step.patch", "+Future<T> added;\n")
        self.assertRegex(
            self.chapter("See [ours](step.patch).\n\nLater."),
            r'(?s)</p>\s*<details.*language-diff">\+Future&lt;T&gt; added;.*</details>\s*<p>Later',
        )

    def test_a_diff_command_is_followed_by_each_file_that_differs(self):
        self.write("stage/new/added.hpp", "int fresh;\n")
        for side in ("old", "new"):
            self.write(f"stage/{side}/same.hpp", "int same;\n")
        for command in ("diff -ruN", "git diff --no-index"):
            html = self.chapter(f"```sh\n{command} stage/old stage/new\n```")
            self.assertRegex(html, r"(?s)added.hpp \(\+1, .0\).*\n\+int fresh;")
            self.assertRegex(html, r"(?s)pool.hpp \(\+0, .1\).*\n-Future&lt;T&gt; gone;")
            self.assertNotIn("same.hpp", html)

    def test_files_saved_on_windows_make_the_same_book(self):
        self.chapter("")
        before = self.built("index.html")
        for name in ("README.md", "docs/book/contents.txt"):
            text = (self.root / name).read_text(encoding="utf-8")
            (self.root / name).write_text(text, encoding="utf-8-sig", newline="\r\n")
        self.chapter("")
        self.assertEqual(self.built("index.html"), before)

    def test_nothing_is_left_of_an_earlier_book(self):
        self.chapter("[a](new/)")
        self.chapter("")
        self.assertFalse((self.root / "build/site/source/stage/new.html").exists())


class Failing(Book):
    def test_each_broken_link_is_named(self):
        faults = {
            "[a](gone.hpp)": "gone.hpp`: no such file",
            "[a](gone.md)": "gone.html`: no such file",
            "![a](gone.svg)": "gone.svg`: no such file",
            "[a](../..)": "`../..`: no such file",
            "[a](#bottom)": "#bottom`: no such anchor",
            "[a](../README.md#away)": "#away`: no such anchor",
            "[a](old/pool.hpp#L3)": "#L3`: no such anchor",
            "[a](../docs/play/index.html#won)": "#won`: no such anchor",
            "![a](https://example.org/a.png)": "a.png` needs the network",
        }
        said = self.fails("\n".join(faults), "^stage/index.html: ")
        for message in faults.values():
            self.assertIn(message, said)
        self.assertEqual(len(said.splitlines()), len(faults))

    def test_a_levels_way_back_is_checked(self):
        self.level(f"{CHAPTER}#gone")
        self.fails("", "docs/play/index.html: .*#gone`: no such anchor")

    def test_a_page_must_be_in_the_contents(self):
        self.write("docs/new.md", "# New\n")
        self.fails("", "contents.txt: add docs/new.md")

    def test_a_page_in_the_contents_must_exist(self):
        (self.root / "README.md").unlink()
        self.fails("", "contents.txt: there is no page README.md")

    def test_a_page_needs_a_title(self):
        self.write("README.md", "```sh\n# A comment\n```\n")
        self.fails("", "README.md: it needs a title")

    def test_text_that_would_be_lost_fails(self):
        self.fails("A Future<T> outside code.", "unclosed HTML tag")

    def test_missing_mdbook_gets_one_line(self):
        with mock.patch.dict(os.environ, PATH=str(self.root)):
            self.fails("", r"\A.*mdBook.* install .*\n\Z")

    def test_missing_mermaid_gets_one_line(self):
        (self.root / MERMAID).unlink()
        self.fails("", r"\A.*npm ci.*\n\Z")
