"""Generates the projects that learners work in. Each builds alone, with CMake."""

import os
import re
import tarfile
import tempfile
from collections.abc import Mapping
from pathlib import Path

from . import track
from .assignment import STARTER, STEPS, digest
from .files import Files, read, text_of, write
from .functions import replace_body
from .manifest import EXERCISES, ROOT, TRACK, Exercise, ExerciseError

STAGE1 = ROOT / "stage1_basic"  # Its cmake/ and support code are carried into every stage.
HELPER = re.compile(r'#include "(\w+\.hpp)"')
RELATIVE_LINK = re.compile(r"\[([^\]]+)\]\((?!https?:)([^)#\s]+\.\w+)(#[^)]*)?\)")


def _template(name: str, **values: str) -> str:
    text = text_of(EXERCISES / "template" / name)
    return re.sub(r"@(\w+)@", lambda field: values[field[1]], text)


def _cmake(*names: str) -> Files:
    return {path: text_of(STAGE1 / path) for path in (f"cmake/{name}.cmake" for name in names)}


def _project(programs: str) -> Files:
    script = _template("project.cmake.in") + programs
    return {"CMakeLists.txt": script} | _cmake("compilers", "stop_token")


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


def _with_helpers(source: Path, destination: str, *other_homes: Path) -> Files:
    files: Files = {}
    wanted = [source.name]
    for name in wanted:
        places = (home / name for home in [source.parent, *other_homes])
        if not (found := next(filter(Path.is_file, places), None)):
            raise ExerciseError(f"An exercise needs {name}, which is not in {source.parent}")
        text = files[f"{destination}/{name}"] = text_of(found)
        wanted += [each for each in HELPER.findall(text) if each not in wanted]
    return files


def _tests(exercise: Exercise) -> Files:
    files = read(STAGE1, "tests/support/**/*") | _cmake("dependencies", "test_suites")
    for test in exercise.tests:
        # The tuned pool and the capstones have no support code of their own, and use stage 4's.
        stage = ROOT / Path(test if test.startswith("stage") else exercise.stage).parts[0]
        files |= read(stage, "tests/support/**/*")
        files |= _with_helpers(ROOT / test, "tests", stage / "tests", STAGE1 / "tests")
    return files


def _scenarios(stems: list[str]) -> Files:
    files = {
        path: text
        for path, text in read(EXERCISES, "explorer/**/*").items()
        if not re.match(r"explorer/(tests/|CMakeLists.txt|README.md)", path)
    }
    files["explorer/turns.hpp"] = text_of(STAGE1 / "pitfalls" / "support" / "turns.hpp")
    files["scenarios/none.cpp"] = _template("none.cpp")
    for stem in stems:
        files |= _with_helpers(EXERCISES / "scenarios" / f"{stem}.cpp", "scenarios")
    return files


def _pages(pages: Mapping[Path, str]) -> Files:
    """Takes each page's path in the folder. A link to any other file becomes words."""

    def moved(page: Path) -> str:
        def relink(link: re.Match[str]) -> str:
            target = (page.parent / link[2]).resolve()
            if target not in pages:
                return f"{link[1]} (`{target.relative_to(ROOT).as_posix()}` in the repository)"
            path = Path(os.path.relpath(pages[target], Path(pages[page]).parent))
            return f"[{link[1]}]({path.as_posix()}{link[3] or ''})"

        return RELATIVE_LINK.sub(relink, text_of(page))

    return {path: moved(page) for page, path in pages.items()}


def exercise_files(exercise: Exercise) -> Files:
    headers, starter = read(ROOT / exercise.stage, "include/**/*.hpp"), starter_headers(exercise)
    files = headers | starter | _pages({exercise.statement: "README.md"})
    if starter:
        files[STARTER] = digest(starter)
        edited = " and ".join(f"`{path}`" for path in starter)
        files["README.md"] += _template("alone.txt", FILES=edited)
        files["include/not_written.hpp"] = _template("not_written.hpp")
    script = ""
    if exercise.scenarios:
        sources = " ".join(f"scenarios/{stem}.cpp" for stem in exercise.scenarios)
        subject = f"SUBJECT {exercise.subject} " if exercise.subject else ""
        script += _template("scenarios.cmake.in", SUBJECT=subject, SCENARIOS=sources)
        files |= _scenarios(exercise.scenarios)
    if exercise.tests:
        sources = " ".join(f"tests/{Path(test).name}" for test in exercise.tests)
        script += _template("tests.cmake.in", TESTS=sources, FILTER=exercise.filter)
        files |= _tests(exercise)
    return files | _project(script)


def track_files() -> Files:
    stems = [step.stem for step in track.steps_in()]
    pages = {track.SOURCE / f"{stem}.md": f"steps/{stem}.md" for stem in stems}
    files = _pages(pages | {EXERCISES / f"{TRACK}.md": "README.md"})
    files["README.md"] += _template("track_alone.txt")
    files |= _project(
        _template("steps.cmake.in")
        + _template("scenarios.cmake.in", SUBJECT="SUBJECT my_pool.hpp ", SCENARIOS="${steps}")
    )
    starter = track.answer(0)
    files[STARTER] = digest(starter)
    return files | starter | read(track.SOURCE, STEPS) | _scenarios(stems)


def create(folder: Path, files: Files) -> None:
    """Raises FileExistsError, having changed nothing, if the folder is there already."""
    folder.mkdir(parents=True)
    write(folder, files)


def export(name: str, files: Files, archive: Path) -> None:
    """Raises FileExistsError as create does."""
    with tempfile.TemporaryDirectory() as scratch:
        create(Path(scratch, name), files)
        archive.parent.mkdir(parents=True, exist_ok=True)
        with tarfile.open(archive, "x:gz") as tar:
            tar.add(Path(scratch, name), name)
