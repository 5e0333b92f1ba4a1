"""Finds a C++ function's body by name, and replaces it."""

import re
import textwrap

from .manifest import ExerciseError

COMMENT_OR_LITERAL = re.compile(
    r"""//[^\n]*|/\*.*?\*/|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\])'""", re.S
)


def without_comments(source: str) -> str:
    return COMMENT_OR_LITERAL.sub(lambda found: "" if found[0][0] == "/" else found[0], source)


def _depth(code: str) -> int:
    return code.count("{") - code.count("}")


def _closing_brace(code: str, opening: int) -> int:
    depth = 0
    for brace in re.finditer("[{}]", code[opening:]):
        depth += _depth(brace[0])
        if depth == 0:
            return opening + brace.start()
    raise ExerciseError("a brace is never closed")


def _find_body(source: str, name: str) -> tuple[int, int]:
    """The positions of the braces. `name` is `Scope::function`, or `Scope::function(First` to
    choose an overload by the start of its parameters. The scope is a class or a namespace."""
    code = COMMENT_OR_LITERAL.sub(lambda found: " " * len(found[0]), source)
    scope, function = name.split("::", 1)
    start = re.escape(function) + ("" if re.search(r"\([^)]", function) else r"\(")
    definition = re.compile(rf"(?<![\w~]){start}[^;{{}}]*\{{")
    bodies = []
    heads = rf"\b(?:class|struct|namespace) (?:\w+::)*{scope}(?: final)?\s*(?::[^;{{]*)?\{{"
    for head in re.finditer(heads, code):
        for found in definition.finditer(code, head.end(), _closing_brace(code, head.end() - 1)):
            if _depth(code[head.end() : found.start()]) == 0:
                bodies.append((found.end() - 1, _closing_brace(code, found.end() - 1)))
    if len(bodies) != 1:
        raise ExerciseError(f"expected one definition of {name}, and found {len(bodies)}")
    return bodies[0]


def body_of(source: str, name: str) -> str:
    opening, closing = _find_body(source, name)
    return source[opening + 1 : closing].strip()


def replace_body(source: str, name: str, body: str) -> str:
    opening, closing = _find_body(source, name)
    last_line = source[: closing + 1].rsplit("\n", 1)[-1]
    margin = last_line.removesuffix(last_line.lstrip())
    lines = textwrap.indent(body.strip(), margin + "  ")
    return f"{source[: opening + 1]}\n{lines}\n{margin}{source[closing:]}"
