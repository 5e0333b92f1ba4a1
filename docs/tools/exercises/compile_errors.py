"""Finds the learner's own line in the messages of g++, clang or MSVC."""

import re
from collections.abc import Iterable
from pathlib import Path

from .failure import excerpt
from .files import text_of

UNDEFINED = re.compile(r"[Uu]ndefined (reference|symbol)|unresolved external")  # From the linker.
ERROR = re.compile(rf"\berror( [A-Z]+\d+)?: |{UNDEFINED.pattern}")
NOISE = re.compile(r"(In file included| +) from |(\S*make|ninja)\b|FAILED: |\[\d+/\d+\] ")
NEW_CONTEXT = re.compile(r": (In|At) [a-z]")  # How g++ begins to tell of its next error.
COPIED = re.compile(r"deleted (function|(copy )?constructor)|call to .construct_at")


def first_error(output: str) -> list[str]:
    """Its line, and then the lines that say how the compiler came there, the nearest first."""
    lines = [line for line in output.splitlines() if not NOISE.match(line)]
    at = next((at for at, line in enumerate(lines) if ERROR.search(line)), None)
    if at is None:
        return lines[-20:]
    calls: list[str] = []  # g++ gives them before the error, and the others after it.
    for line in lines[:at]:
        if NEW_CONTEXT.search(line) or "warning:" in line:
            calls.clear()
        elif re.search(r":   (recursively )?required ", line):
            calls.append(line)
    notes: list[str] = []
    for line in lines[at + 1 :]:
        if ERROR.search(line) or NEW_CONTEXT.search(line):
            break
        notes.append(line)
    if any("the oldest one first" in line for line in notes):
        notes.reverse()
    return [lines[at], *calls, *notes]


def place_in(error: list[str], paths: Iterable[str]) -> tuple[str, int] | None:
    """The first of the error's places that is in one of these files."""
    known = {path.lower(): path for path in paths}
    place = re.compile(rf"(?:^|[/\s])({'|'.join(map(re.escape, known))})[:(](\d+)")
    found = place.search("\n".join(error).replace("\\", "/").lower())
    return (known[found[1]], int(found[2])) if known and found else None


def explain_error(error: list[str], folder: Path, headers: Iterable[str]) -> str:
    own = place_in(error, headers)
    tests = [path.relative_to(folder).as_posix() for path in folder.glob("*/*.cpp")]
    place = own or place_in(error, tests)
    said = "\n".join(error).replace(f"{folder.resolve().as_posix()}/", "")
    if not place:
        return excerpt(said, 20)
    path, number = place
    line = "".join(text_of(folder / path).split("\n")[number - 1 : number])
    story = [f"{folder / path}:{number}:\n{excerpt(line)}"]
    if not own:
        story.append("That line is in a test. Compare your declarations with the statement's.")
    elif COPIED.search(said):
        story.append(
            "It seems to copy or assign something that forbids it. Is a std::move missing?"
        )
    is_direct = place_in(error[:1], [*headers, *tests])
    shown = excerpt(said, 8) if is_direct else excerpt(said.partition("\n")[0])
    return "\n\n".join([*story, f"The compiler's first error:\n{shown}"])
