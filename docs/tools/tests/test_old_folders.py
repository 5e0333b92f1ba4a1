"""A learner's folder must open in every release after the one that made it.

folders-0.1.0.tar.xz holds four folders that exercise.py of 0.1.0 started and checked, without their
build/. Never make it again with a later tool. The states below are those that 0.1.0 listed.
folders-0.2.0.tar.xz holds three more, made in the same way by 0.2.0.
"""

import shutil
import tarfile
import tempfile
from pathlib import Path

import test_exercise

from exercises.manifest import ROOT

STATES = {"send": "not started", "wait-idle": "in progress", "receive": "wrong", "growth": "passed"}
STATES_0_2 = {"cancel": "not started", "close": "wrong", "reduce": "passed"}
IDLE_WATCH = "wait-idle/include/workerpool/idle_watch.hpp"
CREW = "growth/include/workerpool/crew.hpp"

# A course in which wait-idle is another exercise altogether, and the other three are gone.
LATER_MANIFEST = """[wait-idle]
minutes = 10
stage = "elsewhere"
blank."include/other.hpp" = ["Other::function"]
tests = ["elsewhere/tests/other_test.cpp"]
filter = "Other*"
"""


class WithOldFolders(test_exercise.InAFolderWithSpaces):
    def setUp(self):
        super().setUp()
        self.add_folders_of("0.1.0")

    def add_folders_of(self, release):
        with tarfile.open(Path(__file__).with_name(f"folders-{release}.tar.xz")) as archive:
            archive.extractall(self.home)

    def change_the_course(self):
        self.repository = Path(self.enterContext(tempfile.TemporaryDirectory()))
        docs = self.repository / "docs"
        shutil.copytree(ROOT / "docs/tools/exercises", docs / "tools/exercises")
        for script in ("exercise.py", "python_version.py"):
            shutil.copy(ROOT / "docs/tools" / script, docs / "tools")
        shutil.copy(ROOT / "docs/promises.md", docs)
        (docs / "exercises").mkdir()
        (docs / "exercises/manifest.toml").write_text(LATER_MANIFEST)
        (docs / "exercises/wait-idle.md").write_text("# Another title\n")

    def files(self):
        paths = (path.relative_to(self.home) for path in self.home.rglob("*") if path.is_file())
        return {
            path: (self.home / path).read_bytes() for path in paths if "build" not in path.parts
        }

    def edit(self, path, old, new):
        text = (self.home / path).read_text()
        self.assertIn(old, text)
        (self.home / path).write_text(text.replace(old, new))

    def expect_states(self, states):
        for name, state in states.items():
            self.tool("list", 0, rf"(?m)^{name} .* {state} ")


class Listing(WithOldFolders):
    def test_each_keeps_its_state_in_this_course(self):
        self.add_folders_of("0.2.0")
        self.expect_states(STATES | STATES_0_2)

    def test_each_keeps_its_state_and_title_in_a_changed_course(self):
        self.change_the_course()
        self.expect_states(STATES)
        self.tool("list", 0, r"(?s)Know when the pool is idle\n.*growth rule\n.*\n1 of 5 passed")

    def test_an_edit_ends_a_verdict_or_starts_the_work(self):
        self.change_the_course()
        self.edit(CREW, "#pragma once", "#pragma once  // Mine.")
        self.edit("send/include/workerpool/channel.hpp", "#pragma once", "#pragma once  // Mine.")
        self.expect_states({"growth": "in progress", "send": "in progress"})

    def test_start_names_the_folders_own_header_and_changes_nothing(self):
        self.change_the_course()
        before = self.files()
        self.tool("start wait-idle", 0, f"left as it is.*\n.*\n  Edit .*{IDLE_WATCH}\n  Check")
        self.tool("start Growth", 0, f"left as it is.*\n.*\n  Edit .*{CREW}\n  Check")
        self.tool("export growth", 3, "no exercise 'growth'")
        self.assertEqual(self.files(), before)

    def test_a_lost_header_is_named_and_a_lost_readme_does_no_harm(self):
        self.change_the_course()
        (self.home / CREW).unlink()
        (self.home / "send/README.md").unlink()
        self.expect_states({"growth": "files missing", "send": "not started"})
        self.tool("check growth", 3, f"BROKEN SET-UP.*{CREW} is gone")

    def test_a_renamed_folder_is_listed_and_other_things_are_not(self):
        self.change_the_course()
        (self.home / "growth").rename(self.home / "growth.first_try")
        (self.home / "notes").mkdir()
        (self.home / "notes.txt").touch()
        self.tool("list", 0, r"(?s)\ngrowth.first_try [^\n]* passed .*\n1 of 5 passed")
        self.tool("start growth.first_try", 0, "growth.first_try exists")
        self.tool("check notes", 3, "no exercise 'notes'")


class Checking(WithOldFolders):
    def setUp(self):
        super().setUp()
        self.change_the_course()

    def test_a_passed_folder_passes_the_same_tests_and_is_left_as_it_was(self):
        before = self.files()
        self.tool("check growth", 0, "PASSED: all 26 tests")
        self.assertEqual(self.files(), before)

    def test_a_failed_folder_fails_again_even_after_a_move(self):
        self.tool("check receive", 1, r"(?s)WRONG: Channel.* hung.*receive/tests/\w+.cpp:\d+")
        (self.home / "receive").rename(self.home / "moved")
        self.tool("check moved", 1, r"(?s)WRONG: Channel.* hung.*moved/tests/\w+.cpp:\d+")

    def test_an_untouched_folder_is_not_blamed_for_failing_to_compile(self):
        self.edit("send/tests/channel_test.cpp", "#include", "#error a poor compiler\n#include")
        self.tool("check send", 3, "BROKEN SET-UP: the untouched starter did not compile")

    def test_the_folders_of_0_2_0_get_the_same_verdicts(self):
        self.add_folders_of("0.2.0")
        self.tool("check close", 1, "(?s)WRONG: .*CloseWakesEveryReceiver hung")
        self.tool("check reduce", 0, "PASSED: all 6 tests")
        self.edit("reduce/examples/parallel_reduce.hpp", "#pragma once", "#pragma once  // Mine.")
        self.expect_states({"reduce": "in progress"})

    def test_a_half_done_folder_can_be_finished(self):
        self.tool("check wait-idle", 2, f"2 left.*\n  IdleWatch::count_finished, in .*{IDLE_WATCH}")
        answer = (self.home / "growth/include/workerpool/idle_watch.hpp").read_text()
        (self.home / IDLE_WATCH).write_text(answer)
        self.tool("check wait-idle", 0, "PASSED")
        self.expect_states({"wait-idle": "passed"})
