import json
import shlex
import sys
import unittest

from scratch_repository import ScratchRepository

from doc_checks.output import Output
from doc_checks.page import Page, Problem

CHAPTER = "stage1_basic/README.md"
HEADER = "stage1_basic/include/workerpool/pool.hpp"
PROGRAM = "build/test/stage1_basic/examples/bare"

needs_sh = unittest.skipIf(sys.platform == "win32", "output is checked with sh")


def fenced(language, *lines):
    return "\n".join([f"```{language}", *lines, "```", ""])


class Course(ScratchRepository):
    """One stage with one example, and a build folder that is not called build/test."""

    def setUp(self):
        super().setUp()
        self.write(HEADER, "void close() {\n  lock();\n\n  if (open)\n    wake();\n}\n")
        self.write("stage1_basic/examples/CMakeLists.txt", "add_demo(example bare)")
        source = self.write("stage1_basic/examples/bare.cpp", "#include <workerpool/pool.hpp>\n")
        program = self.write(
            "build/other/stage1_basic/examples/bare",
            '#!/bin/sh\necho "job $1"\necho done >&2\nexit 2\n',
        )
        program.chmod(0o755)
        self.build = self.root / "build/other"
        unity = self.write("build/other/unity.cxx", f'#include "{source}"\n')
        command = shlex.join(["c++", f"-I{self.root}/stage1_basic/include"])
        entry = {"directory": str(self.build), "file": str(unity), "command": command}
        self.write("build/other/compile_commands.json", json.dumps([entry]))

    def check(self, text, page=CHAPTER, built=True):
        options = ["--build", self.build] if built else []
        return self.run_tool("check_docs.py", self.write(page, text), *options)

    def passes(self, text, **how):
        run = self.check(text, **how)
        self.assertEqual(run.returncode, 0, run.stdout)

    def fails(self, text, line, message, page=CHAPTER, built=True):
        run = self.check(text, page, built)
        self.assertEqual(run.returncode, 1, run.stdout)
        self.assertRegex(run.stdout, f"(?m)^{page}:{line}: .*{message}")


class Listings(Course):
    def test_an_excerpt_may_be_indented_differently(self):
        for built in (True, False):
            self.passes(fenced("cpp", "lock();", "", "if (open)", "  wake();"), built=built)

    def test_a_changed_line_fails(self):
        self.fails(fenced("cpp", "void close() {", "  unlock();"), 3, "follows .*pool.hpp until")

    def test_an_elision_fails(self):
        self.fails(fenced("cpp", "lock();", "if (open)"), 3, "not an excerpt")

    def test_uneven_indentation_fails(self):
        self.fails(fenced("cpp", "if (open)", "wake();"), 3, "not an excerpt")

    def test_a_listing_inside_a_quotation_is_checked(self):
        self.passes("> ```cpp\n> lock();\n>\n> if (open)\n> ```\n")
        self.fails("> ```cpp\n> unlock();\n> ```\n", 2, "none has the line")

    def test_a_file_that_nothing_compiles_does_not_count(self):
        self.write("stage1_basic/examples/orphan.cpp", "int orphan;\n")
        self.write("stage1_basic/include/workerpool/unused.hpp", "int orphan;\n")
        for built in (True, False):
            self.fails(fenced("cpp", "int orphan;"), 2, "not an excerpt", built=built)

    def test_the_build_outranks_cmake_text(self):
        self.write("build/other/compile_commands.json", "[]")
        self.fails(fenced("cpp", "lock();"), 2, "not an excerpt")

    def test_a_forced_include_counts(self):
        header = self.write("stage1_basic/forced.hpp", "int forced;\n")
        self.fails(fenced("cpp", "int forced;"), 2, "not an excerpt")
        commands = self.build / "compile_commands.json"
        [entry] = json.loads(commands.read_text())
        entry["command"] += " " + shlex.join(["-include", str(header)])
        commands.write_text(json.dumps([entry]))
        self.passes(fenced("cpp", "int forced;"))

    def test_a_benchmark_counts_once_cmake_names_it(self):
        self.write("stage1_basic/benchmarks/speed.cpp", "int speed;\n")
        self.write("stage1_basic/benchmarks/CMakeLists.txt", "# add_benchmark(b speed.cpp)")
        self.fails(fenced("cpp", "int speed;"), 2, "not an excerpt")
        self.write("stage1_basic/benchmarks/CMakeLists.txt", "add_benchmark(b speed.cpp)")
        self.passes(fenced("cpp", "int speed;"))

    def test_a_chapter_must_name_another_stages_file(self):
        page, listing = "stage2_nonblocking/README.md", fenced("cpp", "lock();")
        self.fails(listing, 1, "not from stage2_nonblocking", page=page)
        self.passes(f"From [stage 1](../{HEADER}):\n\n{listing}", page=page)

    def test_a_step_inside_a_stage_is_a_tree_of_its_own(self):
        step = "stage1_basic/tuned"
        self.write(f"{step}/include/workerpool/pool.hpp", "spin();\n")
        self.write(f"{step}/examples/CMakeLists.txt", "add_demo(example quick)")
        self.write(f"{step}/examples/quick.cpp", "#include <workerpool/pool.hpp>\n")
        plain, tuned = fenced("cpp", "lock();"), fenced("cpp", "spin();")
        self.passes(tuned, page=f"{step}/ring.md", built=False)
        self.fails(plain, 1, f"not from {step}:", page=f"{step}/ring.md", built=False)
        self.fails(tuned, 1, "not from stage1_basic:", built=False)

    def test_only_reference_pages_may_hold_uncompiled_code(self):
        text = "A sketch (not compiled):\n\n" + fenced("cpp", "sketch();")
        self.passes(text, page="docs/api.md")
        self.fails(text, 4, "not an excerpt")
        self.fails(text + fenced("cpp", "next();"), 7, "not an excerpt", page="docs/api.md")

    def test_a_block_cannot_escape_by_being_malformed(self):
        self.fails(fenced("", "unlock();"), 1, "language")
        self.fails("```text\nwords\n", 1, "never closed")
        self.fails(fenced("cpp"), 1, "empty")


class Links(Course):
    def test_good_links_pass(self):
        self.write("docs/api.md", "# `Future<T>`: get, wait_for\n## Errors\n## Errors\n")
        self.passes(
            "# Top\n[a](../docs/api.md#futuret-get-wait_for) [b](../docs/api.md#errors-1)\n"
            f"[c](#top) [d](/{HEADER}#L2-L6) [e](https://example.org/x) `[&](int x)` [f][g]\n\n"
            "[g]: examples/\n"
        )

    def test_broken_links_fail(self):
        for link, message in (
            ("[a](gone.md)", "no such file"),
            ("![a](gone.svg)", "no such file"),
            ('<img src="gone.svg">', "no such file"),
            ("[a]: gone.md", "no such file"),
            ("[a](../..)", "no such file"),
            ("[a](#bottom)", "no such anchor"),
            (f"[a](../{HEADER}#L7)", "no such anchor"),
            ("[a][b]", "not defined"),
        ):
            with self.subTest(link):
                self.fails(f"# Top\n{link}\n", 2, message, built=False)

    def test_the_race_page_has_its_levels_and_its_ids_and_no_other_address(self):
        self.write("docs/play/index.html", '<section id="watch" class="view">\n')
        self.write("docs/play/levels.js", '{"name":"lost",\n{"letter":"A","name":"worker"}\n')
        link = "[a](../docs/play/index.html#{})\n".format
        self.passes(link("lost") + link("lost/fixed") + link("watch"), built=False)
        for address in ("los", "lost/mended", "watch/fixed", "worker", "view", "L1"):
            with self.subTest(address):
                self.fails(link(address), 1, "no such anchor", built=False)


class Commands(Course):
    def test_repository_paths_must_exist(self):
        self.passes(fenced("sh", "g++ -Istage1_basic/include \\", "  stage1_basic/examples/*.cpp"))
        self.fails(fenced("sh", "ls", "g++ -Istage1/include"), 3, "stage1/include. does not exist")

    @needs_sh
    def test_real_output_passes(self):
        self.passes(
            fenced("console", f"$ {PROGRAM} 1", "job 1", "done", "$ echo $?", "2")
            + fenced("console", f"$ ./{PROGRAM} 2>&1 | tail -n 1", "done")
        )

    @needs_sh
    def test_different_output_fails(self):
        command = f"$ {PROGRAM} 1"
        self.fails(fenced("console", command, "job 2", "done"), 3, "prints `job 1`")
        self.fails(fenced("console", command, "job 1"), 4, "prints `done`")
        self.fails(fenced("console", command, "job 1", "done", "more"), 5, "prints nothing more")

    def test_varying_output_needs_only_its_program(self):
        label = "One run; yours\nwill differ:\n\n"
        self.passes(label + fenced("console", f"$ {PROGRAM}", "anything"))
        for built in (True, False):
            self.fails(label + fenced("console", f"$ {PROGRAM}x"), 5, "not exist", built=built)

    def test_a_program_may_end_in_exe(self):
        self.write("build/other/stage1_basic/examples/other.exe", "")
        self.passes(fenced("sh", "build/test/stage1_basic/examples/other"))

    def test_output_needs_its_command(self):
        self.fails(fenced("console", "job 1"), 1, "starts with")

    def test_an_open_quotation_fails(self):
        self.fails(fenced("console", "$ echo 'job"), 2, "cannot read")

    @needs_sh
    def test_other_programs_are_not_run(self):
        self.fails(fenced("console", "$ echo && touch stage1_basic/made"), 2, "`touch` is not run")
        self.assertFalse((self.root / "stage1_basic/made").exists())

    @needs_sh
    def test_a_hang_is_reported(self):
        self.write("build/other/stage1_basic/examples/bare", "#!/bin/sh\nsleep 600\n")
        page = Page(self.write(CHAPTER, fenced("console", f"$ {PROGRAM}")))
        problems = list(Output(self.root, self.build, timeout=0.1).check(page))
        self.assertEqual(problems, [Problem(2, "still running after 0.1 s")])


class Selection(Course):
    def test_every_page_is_checked_unless_some_are_named(self):
        self.write("docs/new/page.md", "[a](gone.md)")
        self.write("build/other/README.md", "[a](gone.md)")
        self.passes("Fine.")
        run = self.run_tool("check_docs.py")
        self.assertEqual(run.returncode, 1)
        self.assertIn("docs/new/page.md:1:", run.stdout)
        self.assertIn("Pages: 2. Problems: 1.", run.stdout)

    def test_a_missing_page_is_refused(self):
        run = self.run_tool("check_docs.py", "gone.md")
        self.assertEqual(run.returncode, 2)
        self.assertIn("gone.md does not exist", run.stdout)
