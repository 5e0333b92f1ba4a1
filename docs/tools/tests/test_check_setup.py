"""Breaks one tool at a time, and expects the set-up check to fail and to name the fix."""

import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

SCRIPT = Path(__file__).resolve().parents[1] / "check_setup.sh"
CMAKE = shutil.which("cmake")
COMPILER = os.getenv("CXX", "c++")


class SetUpCheck(unittest.TestCase):
    def setUp(self):
        self.tools = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.environment = os.environ | {"PATH": f"{self.tools}:{os.environ['PATH']}"}

    def replace(self, tool, script):
        (self.tools / tool).write_text(f"#!/bin/sh\n{script}\n")
        (self.tools / tool).chmod(0o755)

    def configure_with(self, options):
        script = f'[ "$1" = -S ] && set -- {options} "$@"\nexec "{CMAKE}" "$@"'
        self.replace("cmake", script)

    def replace_compiler(self, script):
        self.replace("broken++", script)
        self.environment["CXX"] = "broken++"

    def expect(self, checks, status, *texts):
        done = subprocess.run(
            ["sh", SCRIPT, *checks.split()], env=self.environment, capture_output=True, text=True
        )
        output = done.stdout + done.stderr
        self.assertEqual(done.returncode, status, output)
        for text in texts:
            self.assertIn(text, output)

    def test_a_working_compiler_is_ready(self):
        self.expect("compiler", 0, "ok       compiler", "Ready.")

    def test_no_compiler_is_one_failure_and_not_five(self):
        self.environment["CXX"] = "no-such-compiler"
        self.expect(
            "compiler cmake googletest benchmark tsan",
            1,
            "apt install g++",
            "skipped  tsan: fix compiler first",
            "Not ready: compiler.",
        )

    def test_a_compiler_without_cpp20(self):
        self.replace_compiler(f'exec {COMPILER} "$@" -std=c++17')
        self.expect("compiler", 1, "C++20", "apt install g++")

    def test_no_cmake(self):
        self.replace("cmake", "echo 'cmake: not found' >&2; exit 127")
        self.expect("cmake", 1, "| cmake: not found", "apt install cmake")

    def test_no_make(self):
        self.configure_with("-DCMAKE_MAKE_PROGRAM=/no/make")
        self.expect("cmake", 1, "apt install make")

    def test_no_libraries(self):
        hide = "-DCMAKE_FIND_ROOT_PATH=/nowhere " + " ".join(
            f"-DCMAKE_FIND_ROOT_PATH_MODE_{kind}=ONLY" for kind in ("PACKAGE", "LIBRARY")
        )
        self.configure_with(hide)
        self.expect("googletest", 1, "Could NOT find GTest", "apt install libgtest-dev")
        self.expect("benchmark", 1, "Findbenchmark", "apt install libbenchmark-dev")

    def test_no_sanitizer_library(self):
        self.replace_compiler("echo 'cannot find -ltsan'; exit 1")
        self.expect("tsan", 1, "apt install libtsan2")

    def test_a_sanitizer_that_builds_but_sees_nothing(self):
        self.replace_compiler(f'exec {COMPILER} "$@" -fno-sanitize=thread')
        self.expect("tsan", 1, "did not report", "vm.mmap_rnd_bits")

    def test_an_old_python(self):
        (self.tools / "sitecustomize.py").write_text("import sys; sys.version_info = (3, 10)")
        self.environment["PYTHONPATH"] = str(self.tools)
        self.expect("python", 1, "Python 3.11", "apt install python3")

    def test_an_unknown_check(self):
        self.expect("gtest", 2, "The checks are:")
