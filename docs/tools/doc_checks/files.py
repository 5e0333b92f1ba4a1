"""Finds the repository's own files. It does not ask git, so that an unpacked archive works too."""

import os
from collections.abc import Iterator
from pathlib import Path


def _is_generated(folder: Path) -> bool:
    return (
        folder.name.startswith(".")
        or folder.name in ("build", "my-exercises", "node_modules")
        or (folder / "CMakeCache.txt").exists()
    )


def files_ending(root: Path, suffix: str) -> Iterator[Path]:
    for parent, folders, names in os.walk(root):
        folders[:] = sorted(name for name in folders if not _is_generated(Path(parent, name)))
        yield from (Path(parent, name) for name in sorted(names) if name.endswith(suffix))


def tree_of(root: Path, file: Path) -> Path:
    """The file's top folder, or a step inside it that has headers of its own, such as tuned/."""
    top = root / file.relative_to(root).parts[0]
    inside = (folder for folder in file.parents if folder.is_relative_to(top))
    return next((folder for folder in inside if (folder / "include/workerpool").is_dir()), top)
