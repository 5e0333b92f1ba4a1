"""The plans agree with the exercises and the slides, and capstone.py keeps a student's work."""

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
STEPS = [f"my-pool/{step.stem}" for step in sorted(DOCS.glob("exercises/my-pool/[0-9]*.md"))]
EXERCISES = [*MANIFEST, *STEPS]
IN_ORDER = ["counter", "mailbox", *STEPS]


def text_of(page):
    return (DOCS / page).read_text(encoding="utf-8")


def table(page, heading):
    """The rows of the first table under the heading, by column name."""
    section = text_of(f"workshop/{page}").split(f"# {heading}\n")[1]
    lines = re.search(r"(^\|.*\n)+", section, re.M)[0].splitlines()
    names, _, *rows = ([cell.strip() for cell in line.split("|")[1:-1]] for line in lines)
    return [dict(zip(names, row, strict=True)) for row in rows]


def exercises_in(text):
    return [name for name in re.findall(r"exercises/([\w/-]+)\.md", text) if name in EXERCISES]


def statement(name):
    return text_of(f"exercises/{name}.md")


def minutes_of(text):
    stated = (re.search(r"about (\d+) minutes", statement(name)) for name in exercises_in(text))
    return sum(int(found[1]) for found in stated)


def terms_in(text):
    """The library's names, and the words that the foundations define, that the text uses."""
    defined = re.findall(r"(?<!\*)\*([a-z][a-z -]+)\*(?!\*)", text_of("foundations.md"))
    words = {word for word in defined if re.search(rf"\b{word}\b", text, re.I)}
    return words | set(re.findall(r"std::(?!size_t)\w+|notify_\w+", text))


def slides():
    """What the room sees of each slide, without the speaker's notes."""
    shown = re.sub(r"<!--.*?-->", "", text_of("workshop/slides.md"), flags=re.S)
    return re.split(r"^## ", shown, flags=re.M)[1:]


def anchor_of(slide):
    return re.sub(r"[^\w -]", "", slide.splitlines()[0].lower()).replace(" ", "-")


def exercise_set_by(slide):
    return exercises_in(slide)[0] if "You have **" in slide else None


class ThreeHours(unittest.TestCase):
    plan = table("three-hours.md", "The plan")
    exercises = exercises_in(" ".join(row["What"] for row in plan))

    def test_each_part_starts_as_the_last_ends_and_they_fill_three_hours(self):
        *starts, end = itertools.accumulate((int(row["Minutes"]) for row in self.plan), initial=0)
        clock = [f"{start // 60}:{start % 60:02}" for start in starts]
        self.assertEqual([row["Start"] for row in self.plan], clock)
        self.assertEqual(end, 180)

    def test_exercises_get_the_minutes_that_they_state(self):
        hands_on = [row for row in self.plan if row["Kind"] == "Write"]
        self.assertTrue(hands_on)
        for row in hands_on:
            self.assertEqual(int(row["Minutes"]), minutes_of(row["What"]), row)

    def test_there_is_slack_and_a_break_after_at_most_an_hour(self):
        spare = sum(int(row["Minutes"]) for row in self.plan if row["Kind"] == "Spare")
        self.assertGreaterEqual(spare, 15)
        for is_break, rows in itertools.groupby(self.plan, lambda row: row["Kind"] == "Break"):
            minutes = sum(int(row["Minutes"]) for row in rows)
            self.assertTrue(minutes >= 10 if is_break else minutes <= 60, minutes)

    def test_no_exercise_is_skipped_on_the_way(self):
        self.assertEqual(self.exercises, IN_ORDER[: len(self.exercises)])

    def test_nothing_needs_googletest(self):
        for name in self.exercises:
            self.assertNotIn("tests", MANIFEST.get(name, {}), name)
        commands = "".join(re.findall(r"```sh\n(.*?)```", "".join(slides()), re.S))
        self.assertEqual(set(re.findall(r"(?:build/|--preset )(\w+)", commands)), {"compare"})

    def test_the_slides_follow_the_plan(self):
        planned = []
        for row in self.plan:
            planned += re.findall(r"slides\.md#([\w-]+)", row["What"]) + exercises_in(row["What"])
            planned += ["break"] if row["Kind"] == "Break" else []
        shown = [exercise_set_by(slide) or anchor_of(slide) for slide in slides()]
        self.assertEqual([part for part in shown if part in planned], planned)
        for slide in filter(exercise_set_by, slides()):
            self.assertIn(f"You have **{minutes_of(slide)} minutes**", slide)

    def test_the_room_has_seen_each_term_before_an_exercise_uses_it(self):
        seen = set()
        for slide in slides():
            if name := exercise_set_by(slide):
                self.assertEqual(terms_in(statement(name)) - seen, set(), name)
            seen |= terms_in(slide)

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

    def test_the_foundations_and_every_step_are_set_once_and_in_order(self):
        cells = []
        for homework in table("unit.md", "Homework"):
            cells.append(homework["Exercises"])
            if homework["Due"].startswith("Meeting"):
                cells += [row["What"] for row in table("unit.md", homework["Due"])]
        self.assertEqual(exercises_in(" ".join(cells)), IN_ORDER)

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
