"""The workshop's minutes add up and match the exercises, and capstone.py keeps a student's work."""

import itertools
import re
import subprocess
import sys
import tempfile
import tomllib
import unittest
from pathlib import Path

DOCS = Path(__file__).resolve().parents[2]
MANIFEST = tomllib.loads((DOCS / "exercises" / "manifest.toml").read_text(encoding="utf-8"))


def table(page, heading):
    """The rows of the first table under the heading, by column name."""
    section = (DOCS / "workshop" / page).read_text(encoding="utf-8").split(f"# {heading}\n")[1]
    lines = re.search(r"(^\|.*\n)+", section, re.M)[0].splitlines()
    names, _, *rows = ([cell.strip() for cell in line.split("|")[1:-1]] for line in lines)
    return [dict(zip(names, row, strict=True)) for row in rows]


def exercises_in(cell):
    return [name for name in re.findall(r"exercises/([\w-]+)\.md", cell) if name in MANIFEST]


def minutes_of(cell):
    return sum(MANIFEST[name]["minutes"] for name in exercises_in(cell))


class ThreeHours(unittest.TestCase):
    plan = table("three-hours.md", "The plan")

    def test_each_part_starts_as_the_last_ends_and_they_fill_three_hours(self):
        *starts, end = itertools.accumulate((int(row["Minutes"]) for row in self.plan), initial=0)
        clock = [f"{start // 60}:{start % 60:02}" for start in starts]
        self.assertEqual([row["Start"] for row in self.plan], clock)
        self.assertEqual(end, 180)

    def test_exercises_get_the_minutes_in_the_manifest(self):
        hands_on = [row for row in self.plan if row["Kind"] == "Write"]
        self.assertTrue(hands_on)
        for row in hands_on:
            self.assertEqual(int(row["Minutes"]), minutes_of(row["What"]), row)

    def test_each_cut_saves_what_it_says(self):
        minutes = {row["Start"]: int(row["Minutes"]) for row in self.plan}
        total = 180
        for cut in table("three-hours.md", "Cut points"):
            total -= sum(minutes.pop(start) for start in cut["Drop"].split(", "))
            self.assertEqual(int(cut["Minutes left"]), total, cut)


class TwoWeeks(unittest.TestCase):
    def test_each_meeting_lasts_75_minutes(self):
        for number in range(1, 5):
            rows = table("unit.md", f"Meeting {number}")
            self.assertEqual(sum(int(row["Minutes"]) for row in rows), 75, number)
            for row in rows:
                if exercises_in(row["What"]):
                    self.assertEqual(int(row["Minutes"]), minutes_of(row["What"]), row)

    def test_homework_adds_up(self):
        *rows, total = table("unit.md", "Homework")
        for row in rows:
            self.assertEqual(int(row["Exercise minutes"]), minutes_of(row["Exercises"]), row)
        for column in ("Exercise minutes", "Other minutes"):
            self.assertEqual(sum(int(row[column]) for row in rows), int(total[column]))

    def test_every_exercise_is_set_once(self):
        page = (DOCS / "workshop" / "unit.md").read_text(encoding="utf-8")
        self.assertCountEqual(exercises_in(page), MANIFEST)

    def test_the_rubric_is_out_of_100(self):
        self.assertEqual(sum(int(row["Points"]) for row in table("unit.md", "Rubric")), 100)


class CapstoneCommand(unittest.TestCase):
    def setUp(self):
        self.home = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def capstone(self, *words):
        command = [sys.executable, DOCS / "tools" / "capstone.py", *words, "--folder", self.home]
        return subprocess.run(command, capture_output=True, text=True)

    def test_starting_again_keeps_the_work(self):
        self.assertEqual(self.capstone("start", "pause").returncode, 0)
        header = self.home / "pause" / "include" / "workerpool" / "pool.hpp"
        header.write_text("mine")
        self.assertIn("left as it is", self.capstone("start", "pause").stdout)
        self.assertEqual(header.read_text(), "mine")

    def test_checking_first_says_how_to_start(self):
        done = self.capstone("check", "priorities")
        self.assertEqual(done.returncode, 2)
        self.assertIn("start priorities", done.stdout)
