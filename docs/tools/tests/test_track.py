"""The track as a learner meets it. prove_exercise.py tests its steps and answers."""

from test_exercise import InAFolderWithSpaces, changed

from exercises import track
from exercises.assignment import TRACK_HEADER


def answer(step):
    return track.answer(step)[TRACK_HEADER]


class OnTheTrack(InAFolderWithSpaces):
    def setUp(self):
        super().setUp()
        self.header = self.home / "my-pool" / TRACK_HEADER
        self.tool("start my-pool", 0, "(?s)Made.*01-channel.md\n  Edit .*my_pool.hpp")

    def check(self, code, status, pattern):
        self.header.write_text(code)
        return self.tool("check my-pool", status, f"(?s){pattern}")


class Quickly(OnTheTrack):
    def test_a_step_passes_and_the_next_is_named(self):
        self.check(answer(1), 0, 'PASSED: step 1 passes.*Next is "Step 2.*02-back-pressure.md')
        self.tool("list", 0, "my-pool .* step 1 of 12 ")


class Taking(OnTheTrack):
    def test_every_version_of_the_learners_is_kept(self):
        versions = [b"\xef\xbb\xbfmine\r\n", b"mine again"]
        for count, version in enumerate(versions, 1):
            self.header.write_bytes(version)
            self.tool("take my-pool 4", 0, f"(?s)saved/my_pool-{count}.hpp.*05-refuse.md")
            self.assertEqual(self.header.read_text(), answer(4))
        saved = sorted((self.home / "my-pool/saved").iterdir())
        self.assertEqual([path.read_bytes() for path in saved], versions)
        self.tool("list", 0, "my-pool .* step 4 of 12 ")

    def test_a_lost_header_can_be_replaced(self):
        self.header.unlink()
        self.tool("take my-pool 12", 0, r"\A.*is our version")
        self.assertEqual(self.header.read_text(), answer(12))

    def test_a_bad_request_changes_nothing(self):
        for step in (0, 13):
            self.tool(f"take my-pool {step}", 3, "Choose from 1 to 12")
        self.assertEqual(self.header.read_text(), answer(0))
        self.tool("start send", 0, "Made")
        self.tool("take send 1", 3, "Only my-pool has steps")


class Checking(OnTheTrack):
    def test_a_step_with_no_new_word_is_begun_by_an_edit(self):
        self.check(answer(0), 2, "NOT STARTED.*01-channel.md")
        for _ in range(2):
            self.check(answer(1), 0, 'Next is "Step 2')
        wrong = changed(answer(2), "not_full_.notify_one();", "")
        self.check(wrong, 1, "step 1 passes. Step 2 does not pass yet: the scenario.*02-back")

    def test_running_ahead_and_then_breaking_an_earlier_step(self):
        printed = self.check(answer(3) + "// To do: Pool\n", 0, "1 to 3 pass.*04-workers.md")
        self.assertNotIn("error", printed)
        self.check(answer(3) + "class Pool;\n", 1, "1 to 3 pass. Step 4 .* does not compile")
        broken = changed(answer(3), "not_full_.notify_one();", "")
        self.check(broken, 1, "step 2 passed before, and is broken: the scenario")
        self.check(answer(2), 1, "step 3 passed before.*has no `close`")
        self.check(answer(3) + "oops;\n", 1, r"WRONG: your code does not compile.*:\n  oops;")
        self.tool("list", 0, "my-pool .* step 3 of 12 ")


class Exporting(InAFolderWithSpaces):
    def test_the_archive_builds_alone(self):
        self.tool("export my-pool", 0, "Wrote")
        configure, build, test = self.unpack("my-pool")
        for step, scenario in [(0, "none: "), (2, "02-back-pressure: ")]:
            (self.home / "my-pool" / TRACK_HEADER).write_text(answer(step))
            self.expect([*configure, f"-DSTEP={step}"], 0, "Generating done")
            self.expect(build, 0, "exercise_scenarios")
            self.expect([*test, "--verbose"], 0, f"(?s){scenario}.*100% tests passed")
