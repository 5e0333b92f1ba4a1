import contextlib
import io
import tempfile
import unittest
from pathlib import Path
from unittest import mock

import export
from listing import ExportError, function_around

SOURCE = """\
struct Toy {
  void add() {
    // MISTAKE: a comment that gives the answer away,
    // on two lines.
    int seen = counter;  // Kept.
    stepper.say("a call on",
                "two lines");
    stepper.pause();  // Dropped.
    counter = seen + 1;
    stepper.pause();
  }

  void other() {
    stepper.pause();
    counter = 0;
  }
};
"""


class Listings(unittest.TestCase):
    def test_only_the_threads_own_code_is_shown(self):
        for source in (SOURCE, SOURCE.replace("\n", "\r\n")):
            self.assertEqual(
                function_around(source, {8}).lines,
                ["void add() {", "  int seen = counter;  // Kept.", "  counter = seen + 1;", "}"],
            )

    def test_a_thread_is_at_the_line_after_its_pause(self):
        listing = function_around(SOURCE, {8})
        self.assertEqual([listing.next_line(0), listing.next_line(8)], [1, 2])

    def test_a_pause_with_no_line_after_it_is_refused(self):
        with self.assertRaisesRegex(ExportError, "line 10"):
            function_around(SOURCE, {10}).next_line(10)

    def test_a_thread_must_pause_in_exactly_one_method(self):
        for stops in (set(), {8, 14}):
            with self.assertRaisesRegex(ExportError, "one method"):
                function_around(SOURCE, stops)


class Export(unittest.TestCase):
    def test_a_mistake_must_fail_and_a_fix_must_not(self):
        for failed in (False, True):
            runs = [{"version": name, "failed": failed} for name in ("mistake", "fix")]
            with self.assertRaisesRegex(ExportError, "some order must fail"):
                export.versions(runs, SOURCE)

    def test_check_fails_on_stale_data_and_changes_nothing(self):
        with (
            tempfile.TemporaryDirectory() as folder,
            mock.patch.object(export, "HERE", Path(folder)),
            mock.patch.object(export, "script", return_value="fresh\n"),
            contextlib.redirect_stderr(io.StringIO()) as errors,
        ):
            data = Path(folder, "levels.js")
            data.write_text("old\n")
            self.assertEqual(export.main(["race", "--check"]), 1)
            self.assertIn("export_races", errors.getvalue())
            self.assertEqual(data.read_text(), "old\n")
            self.assertEqual(export.main(["race"]), 0)
            self.assertEqual(export.main(["race", "--check"]), 0)
