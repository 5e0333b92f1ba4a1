"""Each puzzle's commands give the evidence on its page, and its answer's diff cures the fault."""

import re
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from exercises.manifest import EXERCISES, ROOT


class Puzzle:
    def __init__(self, name):
        page = (EXERCISES / f"puzzle-{name}.md").read_text(encoding="utf-8")
        blocks = dict(re.findall(r"^```(\w+)\n(.*?)^```", page, re.M | re.S))
        self.commands, self.evidence, self.diff = blocks["sh"], blocks["text"], blocks["diff"]
        self.path = Path(re.search(r"docs/\S+\.cpp", self.commands)[0])
        self.source = (ROOT / self.path).read_text(encoding="utf-8")

    def cured_source(self):
        lines = self.diff.splitlines(keepends=True)
        before = "".join(line[1:] for line in lines if line[0] != "+")
        after = "".join(line[1:] for line in lines if line[0] != "-")
        return self.source.replace(before, after)

    def run(self, source):
        with tempfile.TemporaryDirectory() as scratch:
            Path(scratch, self.path.parent).mkdir(parents=True)
            Path(scratch, self.path).write_text(source, encoding="utf-8")
            Path(scratch, "stage3_futures").symlink_to(ROOT / "stage3_futures")
            return subprocess.run(
                ["sh", "-c", self.commands],
                cwd=scratch,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                text=True,
            ).stdout


@unittest.skipUnless(sys.platform == "linux", "the pages show the evidence that Linux gives")
@unittest.skipUnless(shutil.which("g++"), "the puzzles' commands use g++")
class Puzzles(unittest.TestCase):
    def check(self, name, symptom, health):
        """What the symptom's groups capture must be the same on the page as in a fresh run."""
        puzzle = Puzzle(name)
        shown = re.search(symptom, puzzle.evidence)
        self.assertTrue(shown, "the page does not show the symptom")
        broken = puzzle.run(puzzle.source)
        self.assertRegex(broken, symptom)
        self.assertEqual(re.search(symptom, broken).groups(), shown.groups())
        cured = puzzle.run(puzzle.cured_source())
        self.assertNotRegex(cured, symptom)
        self.assertRegex(cured, health)

    @unittest.skipUnless(shutil.which("gdb"), "needs gdb")
    def test_backtrace(self):
        frames = ["Pool::submit", "Upload::~Upload", "Pool::take"]
        symptom = "(?s)" + ".*?".join(rf"{frame}[^\n]*cpp:(\d+)" for frame in frames)
        self.check("backtrace", symptom, "got the receipt")

    def test_race_report(self):
        symptom = r"(?s)data race.*pthread_cond_signal.*?Reply::set[^\n]*cpp:(\d+)"
        self.check("race-report", symptom, r"\Athe sum is 5050\n\Z")

    def test_timeline(self):
        one_worker_throughout = r"burst 2.*\n.*\n(?: +\d+  #(?: .*)?\n)+\Z"
        self.check("timeline", one_worker_throughout, r"(?s)burst 2.*\d  ##")
