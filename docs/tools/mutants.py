"""Puts all the mutants into one copy of the headers, each behind a switch that is read at run time.

A test turns on exactly one, and all of them cost a single build.
"""

import re
from itertools import permutations
from typing import NamedTuple

from alterations import Alteration, AlterationError, Edit, Files


class Switch(NamedTuple):
    """Text to put around the original code, which stays, so that switches can nest."""

    edit: Edit
    start: int
    stop: int
    opening: str
    closing: str


def _switch(name: str, edit: Edit, files: Files) -> Switch:
    old, off = edit.locate(files), f'model::mutant != "{name}"'
    if edit.old.endswith(";"):
        new = edit.new.removesuffix(";")
        return Switch(edit, old.start, old.stop - 1, f"({off} ? void(", f") : void({new}))")
    # An atomic and the value loaded from it have no common type, so it is the order that switches.
    if load := re.fullmatch(rf"{re.escape(edit.old)}\.load\(([\w:]+)\)", edit.new):
        closing = f".load({off} ? std::memory_order_seq_cst : {load[1]})"
        return Switch(edit, old.start, old.stop, "", closing)
    return Switch(edit, old.start, old.stop, f"({off} ? (", f") : ({edit.new}))")


def _insert(text: str, switches: list[Switch]) -> str:
    for one, other in permutations(switches, 2):
        if one.start < other.start < one.stop < other.stop:
            raise AlterationError(f"{one.edit.origin}: partly overlaps {other.edit.origin}")
    pieces = list(text)
    for switch in sorted(switches, key=lambda switch: switch.stop - switch.start):  # Inner first.
        pieces[switch.start] = switch.opening + pieces[switch.start]
        pieces[switch.stop - 1] += switch.closing
    return "".join(pieces)


def behind_switches(mutants: list[Alteration], files: Files) -> Files:
    switches = [_switch(mutant.name, edit, files) for mutant in mutants for edit in mutant.edits]
    return {
        path: _insert(text, [switch for switch in switches if switch.edit.file == path])
        for path, text in files.items()
    }
