"""Folds a coloured diff under each piece of a page that links a patch or gives a diff command."""

import re
from difflib import unified_diff
from pathlib import Path
from urllib.parse import unquote

from doc_checks.files import files_ending

from .markup import folded, listing

PARAGRAPH_OR_BLOCK = re.compile(r"<(p|pre)>.*?</\1>", re.DOTALL)
PATCH_LINK = re.compile(r'<a href="([^":]+\.patch)"')
DIFF_COMMAND = re.compile(r"\b(?:git diff --no-index|diff -\w+)\s+([\w/.-]+)\s+([\w/.-]+)")


def with_diffs(html: str, root: Path, page: str) -> str:
    def extend(piece: re.Match[str]) -> str:
        added = ""
        for link in PATCH_LINK.findall(piece[0]):
            if (patch := (root / page).parent / unquote(link)).is_file():
                diff = listing(patch.read_text(encoding="utf-8"), "diff")
                added += folded(f"Show the changes in {patch.name}", diff)
        for old, new in DIFF_COMMAND.findall(piece[0]):
            if (root / old).exists() and (root / new).exists():
                diffs = _compare(root / old, root / new)
                added += folded(f"Show the changes from {old} to {new}", diffs)
        return piece[0] + added

    return PARAGRAPH_OR_BLOCK.sub(extend, html)


def _compare(old: Path, new: Path) -> str:
    """Two files' diff, or for two folders, a fold for each file that differs."""
    if not new.is_dir():
        return listing("".join(_changes(old, new)), "diff")
    names = {file.relative_to(top) for top in (old, new) for file in files_ending(top, "")}
    folds = ""
    for name in sorted(names):
        if lines := _changes(old / name, new / name):
            added, removed = (sum(line[0] == sign for line in lines) for sign in "+-")
            summary = f"{name.as_posix()} (+{added}, \N{MINUS SIGN}{removed})"
            folds += folded(summary, listing("".join(lines), "diff"))
    return folds


def _changes(old: Path, new: Path) -> list[str]:
    before, after = (
        file.read_text(encoding="utf-8").splitlines(keepends=True) if file.exists() else []
        for file in (old, new)
    )
    return list(unified_diff(before, after))[2:]  # The first two lines only name the files.
