"""One function's code from each selector, side by side."""

import re
from collections.abc import Sequence
from itertools import zip_longest

from ..cells import Cell
from ..shell import Failure
from .machines import Machine
from .subject import Subject

LABEL = re.compile(r"\S+:$|%\w+ = Op(Label|Function|FunctionParameter)\b|OpFunctionEnd")


def cut_function(assembly: str, name: str) -> list[str] | None:
    spelled = re.escape(name)
    pattern = rf'^"?{spelled}"?:.*?\n(.*?)^\.Lfunc_end'
    if named := re.search(rf'OpName (%\w+) "{spelled}"$', assembly, re.M):
        pattern = rf"^(\t{named[1]} = OpFunction .*?OpFunctionEnd)"
    found = re.search(pattern, assembly, re.M | re.S)
    if not found:
        return None
    lines = (" ".join(re.sub(r"(//|;|@ ).*", "", line).split()) for line in found[1].splitlines())
    return [line for line in lines if re.match(r"[^.]|\.LBB\S+:", line)]


def count(lines: Sequence[str]) -> int:
    return sum(not LABEL.match(line) for line in lines)


def listings(
    subject: Subject, chosen: Sequence[Cell[Machine]], name: str
) -> dict[Cell[Machine], list[str]]:
    found = {}
    for cell in chosen:
        try:
            assembly = subject.llc(cell, subject.ir(cell.machine, cell.level), "-o", "-")
        except Failure:
            # The table says what is amiss with this cell.
            continue
        if (lines := cut_function(assembly, name)) is not None:
            found[cell] = lines
    if not found:
        raise Failure(f"no cell has code for a function '{name}'")
    return found


def side_by_side(found: dict[Cell[Machine], list[str]]) -> str:
    groups: dict[str, list[list[str]]] = {}
    for cell, lines in found.items():
        column = [f"{cell.selector}: {count(lines)} instructions"]
        column += [line if LABEL.match(line) else f"  {line}" for line in lines]
        width = max(map(len, column))
        title = f"{cell.machine.name} {cell.level}"
        groups.setdefault(title, []).append([line.ljust(width) for line in column])
    parts = []
    for title, columns in groups.items():
        rows = [
            " | ".join(
                text or " " * len(column[0]) for text, column in zip(row, columns, strict=True)
            )
            for row in zip_longest(*columns)
        ]
        parts.append("\n".join([title, *map(str.rstrip, rows)]))
    return "\n\n".join(parts)
