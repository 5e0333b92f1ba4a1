"""exercise.py as a learner meets it. prove_exercise.py tests the exercises themselves."""

import os
import shutil
import subprocess
import sys
import tarfile
import tempfile
import unittest
from dataclasses import replace
from pathlib import Path

from exercises import project
from exercises.assignment import Assignment, read_assignment
from exercises.failure import Run, explain
from exercises.functions import body_of, replace_body, without_comments
from exercises.manifest import EXERCISES, ROOT, ExerciseError, all_exercises, find_exercise

CHANNEL = "include/workerpool/channel.hpp"
ANSWER = (ROOT / "stage1_basic" / CHANNEL).read_text(encoding="utf-8")


class InAFolderWithSpaces(unittest.TestCase):
    repository = ROOT

    def setUp(self):
        self.home = Path(self.enterContext(tempfile.TemporaryDirectory(prefix="my work ")))
        self.header = self.home / "receive" / CHANNEL

    def expect(self, command, status, pattern, **environment):
        done = subprocess.run(
            command,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            env=os.environ | environment,
        )
        self.assertRegex(done.stdout, pattern)
        self.assertEqual(done.returncode, status, done.stdout)

    def tool(self, words, status, pattern, **environment):
        script = self.repository / "docs/tools/exercise.py"
        command = [sys.executable, script, *words.split(), "--folder", self.home]
        self.expect(command, status, pattern, **environment)

    def answer_with(self, old, new):
        self.assertIn(old, ANSWER)
        self.header.write_text(ANSWER.replace(old, new))


class Commands(InAFolderWithSpaces):
    def test_start_never_overwrites(self):
        self.tool("start receive", 0, "Made")
        self.header.write_text("my work")
        self.tool("start receive", 0, "left as it is")
        self.assertEqual(self.header.read_text(), "my work")

    def test_names_may_be_typed_loosely_and_an_unknown_one_lists_the_rest(self):
        self.tool("start Worker_Loop", 0, "Made .*worker-loop")
        self.tool("start my-exercises/send/", 0, "Made .*send")
        self.tool("start recieve", 3, "no exercise 'recieve'.*receive, send")
        self.tool("start puzzle-timeline", 3, "read docs/exercises/puzzle-timeline.md")

    def test_every_new_folder_says_what_the_manifest_asks(self):
        for exercise in all_exercises():
            project.create(exercise, self.home / exercise.id)
            asked = Assignment(exercise.title, sorted(exercise.blank), exercise.filter)
            self.assertEqual(read_assignment(self.home / exercise.id), asked)
            (self.home / exercise.id / "README.md").write_text(f"# {exercise.title}\nMy notes.")
            self.assertEqual(read_assignment(self.home / exercise.id), asked)
        self.tool("list", 0, r"TITLE\n(.* not started .*\n)+\n0 of")

    def test_a_tuned_test_gets_the_helpers_of_stage_4_and_those_that_they_include(self):
        tests = ["stage4_dynamic/tuned/tests/allocation_test.cpp"]
        project.create(replace(find_exercise("ring"), tests=tests), self.home / "ring")
        self.assertTrue((self.home / "ring/tests/scaling_helpers.hpp").is_file())
        self.assertTrue((self.home / "ring/tests/support/gate.hpp").is_file())

    def test_check_before_start_says_how_to_start(self):
        self.tool("check receive", 2, "NOT STARTED.*start receive --folder '")

    def test_a_broken_set_up_is_not_blamed_on_the_answer(self):
        self.tool("start receive", 0, "Made")
        self.tool("check receive", 3, "(?s)BROKEN SET-UP.*cannot run cmake", PATH="")
        self.tool("check receive", 3, "BROKEN SET-UP: CMake could not", CXX="no-such-compiler")
        self.assertFalse((self.home / "receive/build/check").exists())
        self.header.unlink()
        self.tool("check receive", 3, "BROKEN SET-UP.*channel.hpp is gone")
        self.tool("list", 0, "receive .* files missing")


class Checking(InAFolderWithSpaces):
    def test_from_the_starter_through_mistakes_to_a_pass(self):
        self.tool("list", 0, r"receive .* - ")
        self.tool("start receive", 0, "Made")
        self.tool("check receive", 2, "NOT STARTED.*\n  Channel::receive, in")
        self.tool("list", 0, "receive .* not started")

        self.answer_with("items_.pop_front();", "items_.pop_front()")
        self.tool("list", 0, "receive .* in progress")
        self.tool("check receive", 1, r"WRONG: your code does not compile.\s+\S*channel.hpp:\d+")

        self.answer_with("not_full_.notify_one();", "")
        self.tool("check receive", 1, r"(?s)WRONG: Channel.* hung.*Still waiting.*_test.cpp:\d+")
        self.tool("list", 0, "receive .* wrong")

        self.header.write_text(ANSWER)
        self.tool("check receive", 0, "PASSED")
        self.tool("list", 0, r"(?s)receive [^\n]* passed.*\n1 of \d+ passed")


class Sanitizing(InAFolderWithSpaces):
    def test_a_flag_read_outside_the_lock_draws_a_report(self):
        self.tool("start receive", 0, "Made")
        receive = "std::optional<T> receive() {"
        self.answer_with(receive, receive + " if (closed_ && items_.empty()) return std::nullopt;")
        self.tool("check receive --tsan", 1, r"(?s)report from ThreadSanitizer.*channel.hpp:\d+")
        self.header.write_text(ANSWER)
        self.tool("check receive --tsan", 0, "PASSED.*under ThreadSanitizer")


class Exporting(InAFolderWithSpaces):
    def test_the_archive_holds_a_starter_that_builds_alone(self):
        self.tool("start receive", 0, "Made")
        self.header.write_text(ANSWER)
        self.tool("export receive", 0, "Wrote")
        self.tool("export receive", 3, "left as it is")
        folder = self.home / "receive"
        shutil.rmtree(folder)
        with tarfile.open(self.home / "receive.tar.gz") as archive:
            archive.extractall(self.home)

        self.assertRegex((folder / "README.md").read_text(), "(?s)^# Receive.*builds alone")
        for file in filter(Path.is_file, folder.rglob("*")):
            self.assertNotRegex(file.read_text(), r"\.\./", file)
        build = ["cmake", "--build", folder / "build"]
        test = ["ctest", "--test-dir", folder / "build", "--output-on-failure"]
        self.expect(["cmake", "-S", folder, "-B", folder / "build"], 0, "Generating done")
        self.expect(build, 0, "exercise_tests")
        self.expect(test, 8, "NOT WRITTEN: Channel::receive")
        self.header.write_text(ANSWER)
        self.expect(build, 0, "exercise_tests")
        self.expect(test, 0, "100% tests passed")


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
        for status, symptom in [(1, "failed"), (-11, "crashed"), (None, "kept busy")]:
            self.assertRegex(
                explain(Run(status, output), ROOT),
                rf'(?s)^promise 3, "\w[^\n]+", is broken.*holds one.*HoldsOne {symptom}',
            )

    def test_every_exercise_is_short_hinted_and_in_the_index(self):
        index = (EXERCISES / "README.md").read_text(encoding="utf-8")
        for exercise in all_exercises():
            with self.subTest(exercise.id):
                self.assertIn(
                    f"({exercise.id}.md) | {exercise.title} | {exercise.minutes} |", index
                )
                self.assertIn(exercise.statement.count("<summary>Hint"), (2, 3))
                self.assertIn(exercise.minutes, range(10, 16))
                real = project.headers_with(exercise, {})
                bodies = [body_of(real[at], name) for at in real for name in exercise.blank[at]]
                code = without_comments("\n".join(bodies)).splitlines()
                self.assertLessEqual(len([line for line in code if line.strip()]), 30)
