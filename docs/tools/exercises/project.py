"""Generates an exercise's project: the stage's headers with some functions blank, and its tests."""

import re
import tarfile
import tempfile
from collections.abc import Mapping
from pathlib import Path

from .assignment import STARTER, digest
from .assignment import Files as Files
from .functions import replace_body
from .manifest import EXERCISES, ROOT, Exercise, ExerciseError

STAGE1 = ROOT / "stage1_basic"  # Its cmake/ and tests/support/ are carried into every stage.
HELPER = re.compile(r'#include "(\w+\.hpp)"')
RELATIVE_LINK = re.compile(r"\[([^\]]+)\]\((?!https?:)([^)#]+)[^)]*\)")


def _read(folder: Path, pattern: str) -> Files:
    return {
        path.relative_to(folder).as_posix(): path.read_text(encoding="utf-8")
        for path in sorted(folder.glob(pattern))
    }


def _template(name: str, **values: str) -> str:
    text = (EXERCISES / "template" / name).read_text(encoding="utf-8")
    return re.sub(r"@(\w+)@", lambda field: values[field[1]], text)


def headers_with(exercise: Exercise, bodies: Mapping[str, str]) -> Files:
    """The real headers that the learner edits, with these functions' bodies replaced."""
    files = {}
    for path, functions in exercise.blank.items():
        source = (ROOT / exercise.stage / path).read_text(encoding="utf-8")
        try:
            for name in functions:
                if name in bodies:
                    source = replace_body(source, name, bodies[name])
        except ExerciseError as error:
            where = f"{exercise.stage}/{path}"
            raise ExerciseError(f"manifest.toml does not match {where}: {error}") from error
        files[path] = source
    return files


def starter_headers(exercise: Exercise) -> Files:
    names = [name for functions in exercise.blank.values() for name in functions]
    labels = {name: re.sub(r"\([^)]+$", "", name) for name in names}
    blanked = headers_with(exercise, {name: f'not_written("{labels[name]}");' for name in names})
    return {
        path: source.replace("#include", "#include <not_written.hpp>\n\n#include", 1)
        for path, source in blanked.items()
    }


def _test_with_helpers(test: Path, stage: Path) -> Files:
    homes = [test.parent, stage / "tests", STAGE1 / "tests"]
    files: Files = {}
    wanted = [test.name]
    for name in wanted:
        source = next((home / name for home in homes if (home / name).is_file()), None)
        if source is None:
            raise ExerciseError(f"manifest.toml needs {name}, which is not in {test.parent}")
        text = files[f"tests/{name}"] = source.read_text(encoding="utf-8")
        wanted += [each for each in HELPER.findall(text) if each not in wanted]
    return files


def _tests(exercise: Exercise) -> Files:
    files = _read(STAGE1, "tests/support/*")
    for test in exercise.tests:
        stage = ROOT / Path(test).parts[0]  # For tuned/ this is stage 4, which it sits inside.
        files |= _read(stage, "tests/support/*") | _test_with_helpers(ROOT / test, stage)
    return files


def _statement(exercise: Exercise) -> str:
    def spell_out(link: re.Match[str]) -> str:
        path = (EXERCISES / link[2]).resolve().relative_to(ROOT)
        return f"{link[1]} (`{path}` in the repository)"

    files = " and ".join(f"`{path}`" for path in exercise.blank)
    return RELATIVE_LINK.sub(spell_out, exercise.statement) + _template("alone.txt", FILES=files)


def write(folder: Path, files: Files) -> None:
    for path, text in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_text(text, encoding="utf-8")


def create(exercise: Exercise, folder: Path) -> None:
    """Raises FileExistsError, having changed nothing, if the folder is there already."""
    tests = " ".join(f"tests/{Path(test).name}" for test in exercise.tests)
    starter = starter_headers(exercise)
    files = {
        **_read(ROOT / exercise.stage, "include/**/*.hpp"),
        **starter,
        **_tests(exercise),
        **_read(STAGE1, "cmake/dependencies.cmake"),
        "include/not_written.hpp": _template("not_written.hpp"),
        "README.md": _statement(exercise),
        "CMakeLists.txt": _template("CMakeLists.txt.in", TESTS=tests, FILTER=exercise.filter),
        STARTER: digest(starter),
    }
    folder.mkdir(parents=True)
    write(folder, files)


def export(exercise: Exercise, archive: Path) -> None:
    """Always packs a fresh starter, never anyone's work. Raises FileExistsError as create does."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch, exercise.id)
        create(exercise, folder)
        archive.parent.mkdir(parents=True, exist_ok=True)
        with tarfile.open(archive, "x:gz") as tar:
            tar.add(folder, exercise.id)
