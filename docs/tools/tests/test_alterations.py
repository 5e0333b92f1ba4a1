"""The applier, the mutants' switches, and the command that CMake runs."""

import json
import os
import sys

from scratch_repository import TOOLS, ScratchRepository

sys.path.insert(0, str(TOOLS))
from alterations import AlterationError, load  # noqa: E402
from mutants import behind_switches  # noqa: E402

DOOR = """\
struct Door {
  void open() {
    lock();

    ring();
  }
  void shut() { lock(); }
};
"""


class Alterations(ScratchRepository):
    def load(self, toml, *keys):
        return load(self.write("changes.toml", 'file = "a.hpp"\n' + toml), *keys)

    def altered(self, keys, text=DOOR):
        (alteration,) = self.load("[change]\n" + keys)
        return alteration.apply({"a.hpp": text})["a.hpp"]

    def refusal(self, message):
        return self.assertRaisesRegex(AlterationError, message)


class Applying(Alterations):
    def test_edits_are_made_in_order_and_on_a_copy(self):
        (alteration,) = self.load("""[change]
            old = "1"
            new = "2"
            also = [{ old = "2", new = "3" }, { file = "b.hpp", old = "1", new = "" }]""")
        files = {"a.hpp": "a1", "b.hpp": "b1", "c.hpp": "c1"}
        self.assertEqual(alteration.apply(files), {"a.hpp": "a3", "b.hpp": "b", "c.hpp": "c1"})
        self.assertEqual(files["a.hpp"], "a1")

    def test_missing_text_is_refused(self):
        with self.refusal(r"changes.toml, \[change\]: 'knock' is missing from a.hpp"):
            self.altered('old = "knock"\nnew = ""')

    def test_ambiguous_text_is_refused(self):
        with self.refusal("'lock' is ambiguous in a.hpp: it is on lines 3, 7"):
            self.altered('old = "lock"\nnew = ""')

    def test_matches_that_overlap_are_ambiguous(self):
        with self.refusal("ambiguous"):
            self.altered('old = "))"\nnew = ""', "f(g(h()))")

    def test_a_missing_file_is_refused(self):
        with self.refusal("b.hpp is not among"):
            self.altered('file = "b.hpp"\nold = "ring"\nnew = ""')

    def test_inside_chooses_a_function(self):
        for heading, line in [("void open(", "    lock"), ("void shut(", "{ lock")]:
            text = self.altered(f'inside = "{heading}"\nold = "lock"\nnew = "bolt"')
            self.assertEqual(text, DOOR.replace(line, line.replace("lock", "bolt")))

    def test_inside_passes_a_blank_line_and_ends_with_the_function(self):
        self.assertNotIn("ring", self.altered('inside = "open"\nold = "ring"\nnew = ""'))
        with self.refusal("'shut' is missing from a.hpp inside 'open'"):
            self.altered('inside = "open"\nold = "shut"\nnew = ""')

    def test_an_ambiguous_inside_is_refused(self):
        with self.refusal("'void' is ambiguous"):
            self.altered('inside = "void"\nold = "ring"\nnew = ""')


class Loading(Alterations):
    def test_an_alteration_overrides_a_shared_key(self):
        toml = 'old = "x"\nnew = "y"\ntest = "shared"\n[one]\n[two]\ntest = "own"'
        details = [(each.name, each.details["test"]) for each in self.load(toml, "test")]
        self.assertEqual(details, [("one", "shared"), ("two", "own")])

    def test_a_badly_written_alteration_is_refused(self):
        for keys, message in [
            ('old = "x"\nnew = "y"', "needs test"),
            ('test = "t"\nold = "x"', "needs new"),
            ('test = "t"\nold = "x"\nnew = "y"\ninsde = "z"', "has no use for insde"),
            ('test = "t"\nold = "x"\nnew = "x"', "differ from new"),
            ('test = "t"\nold = ""\nnew = "x"', "must be some text"),
            ("old = x", "changes.toml: .*line 3"),
        ]:
            with self.subTest(message), self.refusal(message):
                self.load("[change]\n" + keys, "test")


class Switching(Alterations):
    def switched(self, text, **edits):
        toml = "".join(
            f'[{name}]\nold = "{old}"\nnew = "{new}"\n' for name, (old, new) in edits.items()
        )
        switched = behind_switches(self.load(toml), {"a.hpp": text})["a.hpp"]
        return switched.replace("model::mutant != ", "").replace('"', "")

    def test_an_expression(self):
        self.assertEqual(self.switched("f(x);", m=("x", "y")), "f((m ? (x) : (y)));")

    def test_a_statement(self):
        self.assertEqual(self.switched("f();", m=("f();", "g();")), "(m ? void(f()) : void(g()));")
        self.assertEqual(self.switched("f();", m=("f();", "")), "(m ? void(f()) : void());")

    def test_an_implicit_load(self):
        text = self.switched("n > 0", m=("n", "n.load(weak)"))
        self.assertEqual(text, "n.load(m ? std::memory_order_seq_cst : weak) > 0")

    def test_switches_nest(self):
        text = self.switched("x + y", a=("x + y", "x"), b=("x", "1"), c=("x", "2"))
        self.assertEqual(text, "(a ? ((c ? ((b ? (x) : (1))) : (2)) + y) : (x))")

    def test_a_partial_overlap_is_refused(self):
        with self.refusal(r"\[a\]: partly overlaps .*\[b\]"):
            self.switched("x + y + z", a=("x + y", "0"), b=("y + z", "0"))


class CommandLine(ScratchRepository):
    def setUp(self):
        super().setUp()
        self.header = self.write("include/a.hpp", "x")
        self.other = self.write("include/detail/b.hpp", "b")
        self.keys = '[one]\nfolder = "include"\nfile = "a.hpp"\nold = "x"\nnew = "y"\n'

    def alter(self, kind, more_keys=""):
        toml = self.write("changes.toml", self.keys + more_keys)
        return self.run_tool("alter.py", kind, toml, self.root / "out")

    def test_a_variant_is_a_whole_copy(self):
        printed = json.loads(self.alter("variants").stdout)
        self.assertEqual(printed["inputs"], f"{self.header.as_posix()};{self.other.as_posix()}")
        self.assertEqual((self.root / "out/one/a.hpp").read_text(), "y")
        self.assertEqual((self.root / "out/one/detail/b.hpp").read_text(), "b")
        self.assertEqual(self.header.read_text(), "x")

    def test_mutants_come_with_their_details(self):
        printed = json.loads(self.alter("mutants", 'scenario = "s"\nreports = "r"').stdout)
        self.assertEqual((printed["names"], printed["details"]["one"]["scenario"]), ("one", "s"))
        self.assertIn('model::mutant != "one"', (self.root / "out/a.hpp").read_text())

    def test_only_a_changed_file_is_written_again(self):
        self.alter("variants")
        os.utime(self.root / "out/one/a.hpp", (0, 0))
        self.other.write_text("changed")
        self.alter("variants")
        self.assertEqual((self.root / "out/one/a.hpp").stat().st_mtime, 0)
        self.assertEqual((self.root / "out/one/detail/b.hpp").read_text(), "changed")

    def test_a_refusal_is_one_line_and_a_failure(self):
        self.header.write_text("gone")
        run = self.alter("variants")
        message = f"{self.root / 'changes.toml'}, [one]: 'x' is missing from a.hpp\n"
        self.assertEqual((run.returncode, run.stdout), (1, message))
