"""exercise.py as a learner meets it. prove_exercise.py tests the exercises themselves."""

import os
import re
import shutil
import subprocess
import sys
import tarfile
import tempfile
import unittest
from dataclasses import replace
from pathlib import Path

from exercises import project, running
from exercises.assignment import SCENARIOS, TESTS, Assignment, read_assignment
from exercises.failure import explain
from exercises.functions import body_of, replace_body, without_comments
from exercises.manifest import (
    EXERCISES,
    IN_THE_TRACK,
    ROOT,
    ExerciseError,
    all_exercises,
    find_exercise,
    title_of,
)
from exercises.patches import patched
from exercises.running import Run

MAILBOX = (ROOT / "docs/foundations/include/mailbox.hpp").read_text(encoding="utf-8")
CHANNEL = "include/workerpool/channel.hpp"


def changed(text, old, new):
    assert old in text, old
    return text.replace(old, new)


class InAFolderWithSpaces(unittest.TestCase):
    repository = ROOT
    script = "exercise.py"

    def setUp(self):
        self.home = Path(self.enterContext(tempfile.TemporaryDirectory(prefix="my work ")))

    def expect(self, command, status, pattern, **environment):
        done = subprocess.run(
            command,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            env=os.environ | {"PYTHONIOENCODING": "utf-8"} | environment,
        )
        self.assertRegex(done.stdout.replace(os.sep, "/"), pattern)
        self.assertEqual(done.returncode, status, done.stdout)
        return done.stdout

    def tool(self, words, status, pattern, **environment):
        script = self.repository / "docs/tools" / self.script
        command = [sys.executable, script, *words.split(), "--folder", self.home]
        return self.expect(command, status, pattern, **environment)

    def unpack(self, name):
        """Returns the commands that configure, build and test the exported folder."""
        folder, build = self.home / name, self.home / name / "build"
        with tarfile.open(self.home / f"{name}.tar.gz") as archive:
            archive.extractall(self.home)
        for page in folder.rglob("*.md"):
            for link in re.findall(r"\]\(([^)#:]+\.\w+)", page.read_text(encoding="utf-8")):
                self.assertTrue((page.parent / link).is_file(), f"{page}: {link}")
        return (
            ["cmake", "-S", folder, "-B", build],
            ["cmake", "--build", build, "--config", "Debug"],
            ["ctest", "--test-dir", build, "-C", "Debug", "--output-on-failure"],
        )


class Commands(InAFolderWithSpaces):
    def test_start_never_overwrites(self):
        self.tool("start send", 0, "Made")
        (self.home / "send" / CHANNEL).write_text("my work")
        self.tool("start send", 0, "left as it is")
        self.assertEqual((self.home / "send" / CHANNEL).read_text(), "my work")

    def test_names_may_be_typed_loosely_and_an_unknown_one_lists_the_rest(self):
        self.tool("start Hand_Over", 0, "Made .*hand-over")
        self.tool("start my-exercises/send/", 0, "Made .*send")
        self.tool("start sned", 3, "no exercise 'sned'.*my-pool, counter")
        self.tool("start puzzle-timeline", 3, "read docs/exercises/puzzle-timeline.md")

    def test_an_exercise_that_the_track_replaced_names_its_step(self):
        for name, step in IN_THE_TRACK.items():
            self.tool(f"start {name}", 3, f"is step {step} of my-pool")

    def test_every_new_folder_says_what_the_manifest_asks(self):
        for exercise in all_exercises():
            folder, title = self.home / exercise.id, title_of(exercise.statement)
            project.create(folder, project.exercise_files(exercise))
            programs = [SCENARIOS] * bool(exercise.scenarios) + [TESTS] * bool(exercise.tests)
            asked = Assignment(title, sorted(exercise.blank), programs, exercise.filter)
            self.assertEqual(read_assignment(folder), asked)
            (folder / "README.md").write_text(f"# {title}\nMy notes.")
            self.assertEqual(read_assignment(folder), asked)
        self.tool("start my-pool", 0, "Made")
        self.tool("list", 0, r"TITLE\n(.* not started .*\n)+\n0 of")

    def test_a_tuned_test_gets_the_helpers_of_stage_4_and_those_that_they_include(self):
        tests = ["stage4_dynamic/tuned/tests/allocation_test.cpp"]
        files = project.exercise_files(replace(find_exercise("ring"), tests=tests))
        self.assertLessEqual({"tests/scaling_helpers.hpp", "tests/support/gate.hpp"}, files.keys())

    def test_check_before_start_says_how_to_start(self):
        self.tool("check send", 2, "NOT STARTED.*start send --folder ['\"]")

    def test_a_broken_set_up_is_not_blamed_on_the_answer(self):
        self.tool("start send", 0, "Made")
        self.tool("check send", 3, "(?s)BROKEN SET-UP.*cannot run cmake", PATH="")
        self.tool("check send", 3, "BROKEN SET-UP: CMake could not", CXX="no-such-compiler")
        self.assertFalse((self.home / "send/build/check").exists())
        (self.home / "send" / CHANNEL).unlink()
        self.tool("check send", 3, "BROKEN SET-UP.*channel.hpp is gone")
        self.tool("list", 0, "send .* files missing")

    def test_a_console_that_lacks_a_letter_does_no_harm(self):
        self.home /= "Zo\xeb"
        self.tool("start send", 0, r"Made .*Zo\?", PYTHONIOENCODING="ascii")

    def test_an_old_python_gets_one_line(self):
        pretend = "import runpy, sys; sys.version_info = (3, 9); sys.modules['tomllib'] = None"
        for script in ("exercise", "capstone", "mark"):
            code = f"{pretend}; runpy.run_module('{script}')"
            tools = str(ROOT / "docs/tools")
            self.expect([sys.executable, "-c", code], 3, r"\A.*3\.11.*\n\Z", PYTHONPATH=tools)


class Checking(InAFolderWithSpaces):
    def test_scenarios_alone_from_the_starter_through_mistakes_to_a_pass(self):
        header = self.home / "mailbox/include/mailbox.hpp"
        self.tool("list", 0, r"mailbox .* - ")
        self.tool("start mailbox", 0, "Made")
        self.tool("check mailbox", 2, "NOT STARTED.*\n  Mailbox::put, in")
        self.assertNotIn("GTest", (self.home / "mailbox/build/check/CMakeCache.txt").read_text())
        self.tool("list", 0, "mailbox .* not started")

        header.write_text(changed(MAILBOX, "letter_.reset();", "letter_.rest(;"))
        self.tool("list", 0, "mailbox .* in progress")
        self.tool("check mailbox", 1, r"not compile.\s+.*mailbox.hpp:\d+:\n  letter_.rest")

        header.write_text(changed(MAILBOX, "not_empty_.notify_one();", ""))
        self.tool("check mailbox", 1, r"(?s)WRONG: the scenario .*scenarios/mailbox.cpp:\d+")
        self.tool("list", 0, "mailbox .* wrong")

        # As a copy from another editor may be: with a byte order mark, CRLF and an old date.
        header.write_text(MAILBOX, encoding="utf-8-sig", newline="\r\n")
        os.utime(header, (1e9, 1e9))
        self.tool("check mailbox", 0, r"PASSED: all \d+ scenarios")
        self.tool("list", 0, r"(?s)mailbox [^\n]* passed.*\n1 of \d+ passed")

    def test_a_missing_move_is_shown_on_the_learners_line(self):
        self.tool("start send", 0, "Made")
        answer = (ROOT / "stage1_basic" / CHANNEL).read_text(encoding="utf-8")
        (self.home / "send" / CHANNEL).write_text(changed(answer, "std::move(value)", "value"))
        line = r"channel.hpp:\d+:\n  items_.push_back\(value\);\n\n.*std::move missing"
        self.tool("check send", 1, rf"WRONG: your code does not compile.\n\n.*{line}")


@unittest.skipIf(sys.platform == "win32", "Windows has no ThreadSanitizer")
class Sanitizing(InAFolderWithSpaces):
    def test_a_read_outside_the_lock_draws_a_report(self):
        header = self.home / "mailbox/include/mailbox.hpp"
        self.tool("start mailbox", 0, "Made")
        put = "bool put(T letter) {"
        header.write_text(changed(MAILBOX, put, put + " if (letter_.has_value()) return false;"))
        self.tool("check mailbox --tsan", 1, r"(?s)report from ThreadSanitizer.*mailbox.hpp:\d+")
        header.write_text(MAILBOX)
        self.tool("check mailbox --tsan", 0, "PASSED.*under ThreadSanitizer")


class Exporting(InAFolderWithSpaces):
    def test_the_archive_holds_a_starter_that_builds_alone(self):
        header = self.home / "send" / CHANNEL
        self.tool("start send", 0, "Made")
        shutil.copy(ROOT / "stage1_basic" / CHANNEL, header)
        self.tool("export send", 0, "Wrote")
        self.tool("export send", 3, "left as it is")
        shutil.rmtree(self.home / "send")

        configure, build, test = self.unpack("send")
        self.assertRegex((self.home / "send/README.md").read_text(), "(?s)^# Send.*builds alone")
        self.expect(configure, 0, "Generating done")
        self.expect(build, 0, "exercise_tests")
        self.expect(test, 8, "(?s)(NOT WRITTEN: Channel::send.*){2}")
        shutil.copy(ROOT / "stage1_basic" / CHANNEL, header)
        self.expect(build, 0, "exercise_tests")
        self.expect(test, 0, "100% tests passed, 0 tests failed out of 2")


class Running(unittest.TestCase):
    def python(self, code, silence):
        return running.run([sys.executable, "-u", "-c", code], silence, {})

    def test_a_program_that_hangs_is_stopped(self):
        self.assertIsNone(self.python("while True: pass", 0.2).status)

    def test_a_program_that_floods_is_stopped(self):
        run = self.python("while True: print('x' * 100_000)", 600)
        self.assertEqual((run.status, run.output[0]), (None, "x"))
        self.assertLessEqual(len(run.output), running.MOST_OUTPUT)
        self.assertIn("kept printing", explain(run, ROOT))


class Patching(InAFolderWithSpaces):
    def patch(self, hunk, text):
        (self.home / "p").write_text(f"--- a/f\n+++ b/f\n{hunk}", newline="\r\n")
        return patched({"f": text}, self.home / "p")["f"]

    def test_of_equal_places_the_nearest_is_changed(self):
        hunk = "@@ -4,2 +4,2 @@\n a\n-b\n+c\n"
        self.assertEqual(self.patch(hunk, "a\nb\na\nb\n"), "a\nb\na\nc\n")

    def test_a_hunk_that_does_not_match_is_refused(self):
        with self.assertRaisesRegex(ExerciseError, "does not apply to f, near line 1"):
            self.patch("@@ -1 +1 @@\n-b\n+c\n", "bb\n")


class Parts(unittest.TestCase):
    def test_only_the_named_definition_is_replaced(self):
        source = """template <class B> class A final : private Base<B> {
  ~A() { f(); }  // f() {
  A() : x_(1) { puts("}"); }
  void f() { if (x_) { f(); } }
  struct B { void f() { b(); } };
};"""
        self.assertEqual(body_of(source, "A::A"), 'puts("}");')
        self.assertEqual(body_of(source, "B::f"), "b();")
        expected = source.replace("{ if (x_) { f(); } }", "{\n    g();\n  }")
        self.assertEqual(replace_body(source, "A::f", "g();"), expected)

    def test_a_destructor_and_a_function_of_a_nested_namespace_are_found(self):
        source = "namespace outer::inner { void f() { a(); } struct B { B() {} ~B() { b(); } }; }"
        self.assertEqual(body_of(source, "inner::f"), "a();")
        self.assertEqual(body_of(source, "B::~B"), "b();")

    def test_a_name_that_has_gone_or_is_overloaded_is_an_error(self):
        for name, found in [("Task::gone", 0), ("Task::Task", 2)]:
            exercise = replace(find_exercise("task"), blank={"include/workerpool/task.hpp": [name]})
            with self.assertRaisesRegex(ExerciseError, f"task.hpp: .*{name}, and found {found}"):
                project.starter_headers(exercise)

    def test_a_failure_names_its_promise_and_symptom(self):
        output = "[ RUN      ] A.B\n[       OK ] A.B\n[ RUN      ] Promise03_Capacity.HoldsOne\n"
        symptoms = {1: "failed", -11: "crashed", 0xC0000005: "crashed", None: "kept busy"}
        for status, symptom in symptoms.items():
            self.assertRegex(
                explain(Run(status, output), ROOT),
                rf'(?s)^promise 3, "\w[^\n]+", is broken.*holds one.*HoldsOne {symptom}',
            )

    def test_every_exercise_is_short_hinted_and_in_the_index(self):
        index = (EXERCISES / "README.md").read_text(encoding="utf-8")
        for exercise in all_exercises():
            with self.subTest(exercise.id):
                title, statement = (
                    title_of(exercise.statement),
                    exercise.statement.read_text("utf-8"),
                )
                self.assertIn(f"({exercise.id}.md) | {title} | {exercise.minutes} |", index)
                self.assertIn(statement.count("<summary>Hint"), (2, 3))
                self.assertIn(exercise.minutes, range(10, 16))
                real = project.headers_with(exercise, {})
                bodies = [body_of(real[at], name) for at in real for name in exercise.blank[at]]
                code = without_comments("\n".join(bodies)).splitlines()
                self.assertLessEqual(len([line for line in code if line.strip()]), 30)
