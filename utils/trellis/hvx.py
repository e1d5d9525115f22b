"""Vector code for HVX: pipelines from Halide, and C loops for the vectorizer."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from . import install
from .cells import HOST_FLAGS, HVX_PLATFORMS, MAIN_PLATFORMS, Cell, Platform, cells
from .corpora import INPUTS, Case
from .shell import LLVM, Failure, capture

FOLDER = INPUTS / "Inputs/hvx"
LOOPS = INPUTS / "Inputs/loops/loops.c"
PIPELINES = ["blur", "convolution", "histogram", "multiply"]
# What Halide generates for.
HALIDE_PLATFORM = HVX_PLATFORMS[1]


def make_pipelines(work: Path) -> list[Path]:
    install.packages(["python3-halide"])
    capture(["/usr/bin/python3", FOLDER / "pipelines.py", work])
    return [work / f"{name}.ll" for name in PIPELINES]


def make_driver(source: Path, work: Path, platform: Platform = MAIN_PLATFORMS[1]) -> Path:
    """It is the same scalar code, whichever compiler made what it calls."""
    cell = Cell(platform, "SelectionDAG", "-O2")
    return cell.machine.compile(
        cell, source, work / f"{source.stem}.{platform.name}.o", ["-w", "-fno-vectorize"]
    )


def driver_of(source: Path) -> Path:
    return source.with_stem(f"{source.stem}-main")


def on_host(source: Path, work: Path) -> str:
    capture([LLVM / "bin/clang", *HOST_FLAGS, source, driver_of(source), "-o", work / source.stem])
    return capture([work / source.stem])


def names_of(source: Path, work: Path) -> list[str]:
    return on_host(source, work).split()[::2]


def check(cell: Cell[Platform], sources: Sequence[Path], driver: Path, expected: str) -> None:
    program = driver.with_suffix(f".{cell}")
    objects = [cell.machine.compile(cell, s, Path(f"{program}.{s.stem}.o")) for s in sources]
    cell.machine.link([driver, *objects], program)
    printed = cell.machine.execute(program)
    if printed != expected:
        wrong = set(printed.splitlines()) - set(expected.splitlines())
        raise Failure(f"these results are wrong: {sorted(wrong) or printed}")


def cases(work: Path) -> list[Case]:
    right = "".join(f"{name} 0\n" for name in PIPELINES)
    programs = [
        (
            "halide",
            [HALIDE_PLATFORM],
            make_pipelines(work),
            make_driver(FOLDER / "halide.c", work),
            right,
        ),
        (
            "loops",
            HVX_PLATFORMS,
            [LOOPS],
            make_driver(driver_of(LOOPS), work),
            on_host(LOOPS, work),
        ),
    ]
    return [
        Case(name, cell, partial(check, cell, sources, driver, expected))
        for name, platforms, sources, driver, expected in programs
        for cell in cells(platforms)
    ]
