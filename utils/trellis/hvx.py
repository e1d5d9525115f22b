"""Vector code for HVX: pipelines from Halide, and C loops for the vectorizer."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from . import install
from .cells import HOST_FLAGS, HVX_PLATFORMS, MAIN_PLATFORMS, Cell, Platform, cells
from .corpora import INPUTS, Case
from .shell import LLVM, Failure, capture

FOLDER = INPUTS / "Inputs/hvx"
LOOPS = FOLDER / "loops.c"
PIPELINES = ["blur", "convolution", "histogram", "multiply"]
# What Halide generates for.
HALIDE_PLATFORM = HVX_PLATFORMS[1]


def make_pipelines(work: Path) -> list[Path]:
    install.packages(["python3-halide"])
    capture(["/usr/bin/python3", FOLDER / "pipelines.py", work])
    return [work / f"{name}.ll" for name in PIPELINES]


def make_driver(name: str, work: Path) -> Path:
    """It is the same scalar code, whichever compiler made what it calls."""
    cell = Cell(MAIN_PLATFORMS[1], "SelectionDAG", "-O2")
    return cell.machine.compile(cell, FOLDER / f"{name}.c", work / f"{name}.o", ["-w"])


def check(cell: Cell[Platform], sources: Sequence[Path], driver: Path, expected: str) -> None:
    program = driver.with_suffix(f".{cell}")
    objects = [cell.machine.compile(cell, s, Path(f"{program}.{s.stem}.o")) for s in sources]
    cell.machine.link([driver, *objects], program)
    printed = cell.machine.execute(program)
    if printed != expected:
        wrong = set(printed.splitlines()) - set(expected.splitlines())
        raise Failure(f"these results are wrong: {sorted(wrong) or printed}")


def cases(work: Path) -> list[Case]:
    host = work / "loops"
    capture([LLVM / "bin/clang", *HOST_FLAGS, LOOPS, FOLDER / "loops-main.c", "-o", host])
    right = "".join(f"{name} 0\n" for name in PIPELINES)
    programs = [
        ("halide", [HALIDE_PLATFORM], make_pipelines(work), make_driver("halide", work), right),
        ("loops", HVX_PLATFORMS, [LOOPS], make_driver("loops-main", work), capture([host])),
    ]
    return [
        Case(name, cell, partial(check, cell, sources, driver, expected))
        for name, platforms, sources, driver, expected in programs
        for cell in cells(platforms)
    ]
