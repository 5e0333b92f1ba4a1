"""Works out which of the repository's C++ files the build compiles."""

import json
import re
import shlex
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

from .files import files_ending, tree_of

# The test preset leaves these out, or needs an optional library for them. The bench preset and CI
# compile them, so here the word of their CMakeLists.txt is taken.
OPTIONAL_FOLDERS = {"benchmarks", "peers", "model"}

INCLUDE = re.compile(r'^\s*#\s*include\s*["<]([^">]+)[">]', re.MULTILINE)

Unit = tuple[Path, list[Path]]  # A source file, and the folders in which its includes are sought.


def cmake_names(folder: Path, name: str) -> bool:
    """Whether the CMake files in `folder` mention `name`, outside comments."""
    scripts = [*folder.glob("CMakeLists.txt"), *folder.glob("*.cmake")]
    text = "\n".join(script.read_text(encoding="utf-8") for script in scripts)
    return re.search(rf"\b{re.escape(name)}\b", re.sub(r"#.*", "", text)) is not None


def _declared_units(root: Path) -> Iterator[Unit]:
    for source in files_ending(root, ".cpp"):
        folders = [folder for folder in source.parents if folder.is_relative_to(root)]
        nearest = next((folder for folder in folders if (folder / "CMakeLists.txt").exists()), root)
        if cmake_names(nearest, source.stem):
            top = root / source.relative_to(root).parts[0]
            yield source, [tree_of(root, source) / "include", *top.rglob("support")]


def units_of(source: Path, words: list[str]) -> Iterator[Unit]:
    """The source, and each header that its command includes by force. CMake's paths are whole."""
    folders = [Path(word[2:]) for word in words if word.startswith("-I")]
    forced = [Path(word) for option, word in pairwise(words) if option == "-include"]
    return ((file.resolve(), folders) for file in [source, *forced])


def _built_units(build: Path) -> Iterator[Unit]:
    for entry in json.loads((build / "compile_commands.json").read_text(encoding="utf-8")):
        yield from units_of(Path(entry["file"]), shlex.split(entry["command"]))


def with_includes(source: Path, folders: list[Path]) -> set[Path]:
    found: set[Path] = set()
    pending = [source]
    while pending:
        file = pending.pop()
        if file in found or not file.is_file():
            continue
        found.add(file)
        for name in INCLUDE.findall(file.read_text(encoding="utf-8")):
            candidates = (folder / name for folder in [file.parent, *folders])
            if header := next(filter(Path.is_file, candidates), None):
                pending.append(header.resolve())
    return found


def compiled_files(root: Path, build: Path | None) -> list[Path]:
    """Sources and the headers that they reach. With no build folder, those that CMake names."""
    units = list(_declared_units(root))
    if build:
        units = [unit for unit in units if OPTIONAL_FOLDERS & set(unit[0].relative_to(root).parts)]
        units += _built_units(build)
    files = {file for unit in units for file in with_includes(*unit)}
    own = {*files_ending(root, ".cpp"), *files_ending(root, ".hpp")}
    return sorted(files & own)
