"""Breaks one tool at a time, and expects the set-up check to fail and to name the fix."""

import os
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

SCRIPT = Path(__file__).resolve().parents[1] / "check_setup.cmake"
CMAKE = shutil.which("cmake")
WINDOWS = sys.platform == "win32"


class SetUpCheck(unittest.TestCase):
    def setUp(self):
        self.tools = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.home = Path(self.enterContext(tempfile.TemporaryDirectory(prefix="my course ")))
        self.environment = dict(os.environ)
        self.variables = {}

    def expect(self, status, *texts):
        """Runs the check, with self.variables in place of what CMake knows about the machine."""
        lines = [f"set({name} [[{value}]])" for name, value in self.variables.items()]
        script = self.tools / "run.cmake"
        script.write_text("\n".join([*lines, f"include([[{SCRIPT.as_posix()}]])"]), "utf-8")
        done = subprocess.run(
            [CMAKE, "-P", script], cwd=self.home, env=self.environment, capture_output=True
        )
        output = done.stderr.decode(errors="replace")
        self.assertEqual(done.returncode, status, output)
        for text in texts:
            self.assertIn(text, output)
        self.assertEqual(list(self.home.iterdir()), [], "the check leaves nothing behind")

    def add_to_the_probe(self, cmake_code):
        (self.tools / "extra.cmake").write_text(cmake_code, "utf-8")
        toolchain = self.tools / "toolchain.cmake"
        toolchain.write_text(
            'set(CMAKE_PROJECT_probe_INCLUDE "${CMAKE_CURRENT_LIST_DIR}/extra.cmake")'
        )
        self.environment["CMAKE_TOOLCHAIN_FILE"] = str(toolchain)

    def make_every_python_old(self):
        (self.tools / "sitecustomize.py").write_text("import sys; sys.version_info = (3, 9)")
        self.environment["PYTHONPATH"] = str(self.tools)

    def test_a_machine_with_everything_is_ready(self):
        checks = (f"ok       {check}: " for check in ("cmake", "compiler", "git", "python"))
        self.expect(0, *checks, "Ready.")

    def test_an_old_cmake_is_one_failure_and_not_two(self):
        self.variables["CMAKE_VERSION"] = "3.22.1"
        self.expect(
            1, "FAILED   cmake: this is version 3.22.1", "skipped  compiler", "ready: cmake."
        )

    @unittest.skipIf(WINDOWS, "Visual Studio's generator ignores CXX")
    def test_no_compiler(self):
        self.environment["CXX"] = "no-such-compiler"
        self.expect(1, "no-such-compiler", "Not ready: compiler.")

    def test_a_compiler_without_cpp20(self):
        self.add_to_the_probe(
            'set(CMAKE_CXX20_STANDARD_COMPILE_OPTION "${CMAKE_CXX17_STANDARD_COMPILE_OPTION}")\n'
            'set(CMAKE_CXX20_EXTENSION_COMPILE_OPTION "${CMAKE_CXX17_EXTENSION_COMPILE_OPTION}")'
        )
        self.expect(1, "probe.cpp", "Not ready: compiler.")

    def test_a_program_that_builds_but_does_not_run(self):
        (self.tools / "dies.cpp").write_text("#include <cstdlib>\nint dies = (std::exit(3), 0);\n")
        self.add_to_the_probe(
            'add_library(dies OBJECT "${CMAKE_CURRENT_LIST_DIR}/dies.cpp")\nlink_libraries(dies)'
        )
        self.expect(1, "Not ready: compiler.")

    def test_an_old_python(self):
        self.make_every_python_old()
        self.expect(1, "is version 3.9", "Not ready: python.")

    @unittest.skipIf(WINDOWS, "making a symbolic link needs a privilege")
    def test_no_git_and_a_python_with_another_name(self):
        (self.tools / "py").symlink_to(sys.executable)
        self.environment["PATH"] = str(self.tools)
        self.variables["CMAKE_VERSION"] = "3.22.1"  # Leaves the compiler out of it.
        self.expect(1, "type py wherever the course says python3", "Not ready: cmake, git.")

    def test_each_system_is_told_its_own_fixes(self):
        self.make_every_python_old()
        self.environment["PATH"] = str(self.tools)
        self.environment["CMAKE_TOOLCHAIN_FILE"] = str(self.tools / "missing.cmake")
        systems = {
            "windows": ("Kitware.CMake", "BuildTools", "Git.Git", "winget install Python"),
            "macos": ("brew install cmake", "Software Update", "xcode-select", "install python"),
            "apt": ("pipx install cmake", "apt install g++", "apt install git", "python3.11"),
            "dnf": ("pipx install cmake", "dnf install gcc-c++", "dnf install git", "python3"),
            "pacman": ("pipx install cmake", "pacman -S gcc", "pacman -S git", "python3"),
            "other": ("pipx install cmake", "package manager, install g++", "install git"),
        }
        for system, (cmake_fix, *other_fixes) in systems.items():
            with self.subTest(system):
                self.variables = {
                    "CMAKE_HOST_WIN32": system == "windows",
                    "CMAKE_HOST_APPLE": system == "macos",
                    "installer": system,
                }
                self.expect(1, *other_fixes, "Not ready: compiler, git, python.")
                self.variables["CMAKE_VERSION"] = "3.22.1"
                self.expect(1, cmake_fix)
