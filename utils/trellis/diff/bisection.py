"""Finds the function that a selector gets wrong, by compiling the others with one that is right."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from ..cells import LEVELS, SELECTORS, Cell
from ..shell import LLVM, Command, Failure, capture
from .bridges import add_bridges
from .comparison import Result
from .machines import Machine, OpenCL
from .outcomes import Misfit, Outcome
from .subject import Subject

DEFINITION = re.compile(r'^define [^@]*@(?:"([^"]+)"|([\w.$-]+))\(', re.M)
PLAIN_VARIABLE = re.compile(r"^@\S+ = (?:\w+ )*(?:global|constant) ", re.M)
UNIMPORTABLE = re.compile(r"importing '(.*)', whose signature SPIR-V lacks")
Pair = tuple[Cell[Machine], Cell[Machine]]


def unescape(name: str) -> str:
    """A symbol's name, from the way that IR spells it."""
    raw = re.sub(rb"\\([0-9A-F]{2})", lambda m: bytes.fromhex(m[1].decode()), name.encode())
    return raw.decode(errors="surrogateescape")


def witnesses(subject: Subject, wrong: Result, ir: Path) -> Iterator[Cell[Machine]]:
    """The other cells of the machine that compile this same IR rightly."""
    bad = wrong.cell
    for level in sorted(LEVELS, key=lambda level: level != bad.level):
        for cell in [Cell(bad.machine, name, level) for name in SELECTORS]:
            outcome = subject.build_and_run((cell, ir)) if cell != bad else None
            if (
                outcome
                and wrong.wanted
                and not outcome.difference(wrong.wanted, subject.options.tolerance)
            ):
                yield cell


def find_function(subject: Subject, wrong: Result) -> str:
    bad, work = wrong.cell, subject.work
    ir = work / "named.ll"
    name_all: Command = [LLVM / "bin/opt", "-S", "-passes=name-anon-globals"]
    capture([*name_all, subject.ir(bad.machine, bad.level), "-o", ir])
    good = next(witnesses(subject, wrong, ir), None)
    if not good:
        raise Failure(f"no cell of {bad.machine.name} is right, so there is nothing to mix with")
    names = [unescape(quoted or bare) for quoted, bare in DEFINITION.findall(ir.read_text())]

    bridged: set[str] = set()
    # On SPIR-V, a variable in address space 0 changes the pointers of its whole module.
    is_flat = isinstance(bad.machine, OpenCL) and PLAIN_VARIABLE.search(ir.read_text())
    witness = "\n@isel.diff.flat = internal global i8 0\n" if is_flat else ""

    def run_mixture(cells: Pair, extract: Command) -> Outcome:
        suspects, rest = work / "suspects.ll", work / "rest.ll"
        suspects.write_text(add_bridges(capture(extract), bridged) + witness)
        rest.write_text(add_bridges(capture([*extract, "--delete"]), bridged) + witness)
        try:
            return subject.build_and_run((cells[0], suspects), (cells[1], rest))
        except Misfit as misfit:
            if not (lacking := set(UNIMPORTABLE.findall(str(misfit))) - bridged):
                raise
            bridged.update(lacking)
            return run_mixture(cells, extract)

    def goes_wrong(cells: Pair, count: int) -> bool:
        """With the first `count` functions from the first cell."""
        chosen = work / "chosen.args"
        escaped = (re.sub(r"(\W)", r"\\\1", name) for name in names[:count])
        chosen.write_text("\n".join(f"--func={name}" for name in escaped), errors="surrogateescape")
        outcome = run_mixture(cells, [LLVM / "bin/llvm-extract", "-S", f"@{chosen}", ir])
        if outcome.mishap.startswith("does not link") and outcome != wrong.outcome:
            raise Failure(f"a mixture of {cells[0]} and {cells[1]} {outcome.mishap}")
        return not wrong.wanted or bool(outcome.difference(wrong.wanted, subject.options.tolerance))

    first = bisect_left(range(1, len(names) + 1), True, key=partial(goes_wrong, (bad, good)))
    if first == len(names):
        raise Failure(f"{bad} is right once the functions are compiled apart from the data")
    if goes_wrong((good, good), first + 1):
        raise Failure(f"even {good} is wrong once the functions are parted after '{names[first]}'")
    return names[first]
