"""mark.py on submissions as they really come."""

import codecs
import csv
import sys

from test_exercise import InAFolderWithSpaces, changed
from test_track import answer

from exercises import project
from exercises.capstones import capstone_named
from exercises.files import write
from exercises.manifest import ROOT
from exercises.submissions import Submission
from mark import as_text
from prove_capstones import answer as capstone_answer
from prove_capstones import mistakes


class Marking(InAFolderWithSpaces):
    def mark(self, name, status, pattern, **environment):
        command = [
            sys.executable,
            ROOT / "docs/tools/mark.py",
            name,
            self.home,
            self.home / "m.csv",
        ]
        self.expect(command, status, pattern, **environment)

    def rows(self):
        """Each student's marks, joined, and the note."""
        self.assertTrue((self.home / "m.csv").read_bytes().startswith(codecs.BOM_UTF8))
        with (self.home / "m.csv").open(encoding="utf-8-sig", newline="") as file:
            _, *rows = csv.reader(file)
        return {name: f"{''.join(marks)} {total} {note}" for name, *marks, total, note in rows}

    def expect_rows(self, expected):
        rows = self.rows()
        self.assertCountEqual(rows, expected)
        for name, pattern in expected.items():
            self.assertRegex(rows[name], f"^{pattern}", name)


class Reading(Marking):
    def test_nothing_is_overwritten_and_an_empty_folder_is_an_error(self):
        self.mark("my-pool", 3, "not a folder with submissions")
        write(self.home, {"m.csv": "last year", "ada.hpp": ""})
        self.mark("my-pool", 3, "left as it is")
        self.assertEqual((self.home / "m.csv").read_text(), "last year")

    def test_names_stay_text(self):
        for name in ["=1+1", "+44", "-x", "@home", "007", "1e5", " =A1", "True", "Mar 5", "sept2"]:
            self.assertEqual(as_text(name), f"'{name}")
        for name in ["\xc9mile", "May Lee", "O'Neil, Pat", "s007", ""]:
            self.assertEqual(as_text(name), name)

    def test_only_the_students_own_headers_are_taken(self):
        files = ["POOL.hpp", "task_queue.hpp", "gate.hpp", "detail/mine.hpp", "pause_test.cpp"]
        write(self.home, {f"src/{name}": name for name in files})
        ours = project.exercise_files(capstone_named("pause"))
        headers = Submission(self.home).headers("include/workerpool/pool.hpp", ours)
        self.assertEqual(
            {path.removeprefix("include/workerpool/"): text for path, text in headers.items()},
            {
                "pool.hpp": "POOL.hpp",
                "detail/task_queue.hpp": "task_queue.hpp",
                "detail/mine.hpp": "detail/mine.hpp",
            },
        )


class Track(Marking):
    def test_each_fault_costs_only_its_own_marks(self):
        def closing_with(code):
            text = changed(answer(3), "void close() {", f"void close() {{ {code}")
            return f"#include <cstdio>\n#include <cstdlib>\n{text}"

        no_limit = changed(answer(3), "items_.size() < capacity_", "items_.size() <= capacity_")
        submissions = {
            "Lee, Zoe\u0308/week 1/include/my_pool.hpp": answer(2),
            "Lee, Zoe\u0308/week 1/build/my_pool.hpp": "stale",
            "Lee, Zoe\u0308/__MACOSX/my_pool.hpp": "clutter",
            "__MACOSX/._x.hpp": "clutter",
            "=crash.hpp": closing_with("std::abort();"),
            "hang/my_pool (1).hpp": closing_with("for (volatile bool on = true; on;) {}"),
            "flood.hpp": closing_with('while (std::printf("%9999d", 1)) {}'),
            "overfull.hpp": no_limit,
            "no body.hpp": changed(answer(2), " private:", "void close();\n private:"),
            "typo.hpp": answer(3) + "oops;\n",
            "two/a/my_pool.hpp": answer(1),
            "two/b/my_pool.hpp": answer(2),
            "none/notes.txt": "",
            "packed.zip": "",
        }
        write(self.home, submissions)
        (self.home / "007.hpp").write_text(answer(1), encoding="utf-16", newline="\r\n")
        self.mark("my-pool", 0, "Wrote", WORKERPOOL_PATIENCE="2")
        self.expect_rows(
            {
                "Lee, Zo\xeb": "110{10} 2 not written: 03-close",
                "'007": "10{11} 1 fails 02-back-pressure: the scenario",
                "'=crash": "110{10} 2 fails 03-close",
                "hang": "110{10} 2 fails 03-close",
                "flood": "110{10} 2 fails 03-close: .* kept printing",
                "overfull": r"10\d0{9} . fails 02-back-pressure",
                "no body": "110{10} 2 fails 03-close: code does not compile",
                "typo": r"  Not marked: code does not compile \(my_pool.hpp:\d+\)",
                "two": "  Not marked: there are different copies",
                "none": "  Not marked: there is no my_pool.hpp",
                "packed": "  Not marked: packed.zip is neither",
            }
        )


class Capstone(Marking):
    def test_a_broken_rule_hides_no_other(self):
        slip = next(each for each in mistakes() if each.details["caught_by"].startswith("Pause7"))
        write(self.home / "slip", slip.apply(capstone_answer("pause")))
        self.mark("pause", 0, "Wrote")
        self.expect_rows({"slip": "1111110111 9 fails Pause7_"})
