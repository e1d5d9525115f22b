"""MVE beside upstream 19, at -O2: the instructions that Cortex-M55 executes."""

from pathlib import Path
from statistics import geometric_mean

from .. import hvx, mve, spirv
from ..cells import M55, SELECTORS, Cell
from ..shell import Command, capture
from .comparison import table


def count_instructions(code: Path, driver: Path, names: list[str]) -> list[int]:
    program = code.with_suffix(".program")
    M55.link([driver, code], program)
    plugin = spirv.host("count-steps", "-shared", "-fPIC")

    def count(name: str, how: str) -> int:
        more: Command = ["-plugin", plugin, "-semihosting-config", f"arg={name},arg={how}"]
        return int(capture([*M55.emulator, program, *more]).split()[0])

    return [count(name, "work") - count(name, "idle") for name in names]


def compare(source: Path, title: str, work: Path, *flags: str) -> list[list[str]]:
    names = hvx.names_of(source, work)
    driver = hvx.make_driver(hvx.driver_of(source), work, M55)
    code = work / "code.o"
    capture([*M55.peer, "-O2", *flags, "-c", source, "-o", code])
    theirs = count_instructions(code, driver, names)
    ratios = []
    for selector in SELECTORS:
        M55.compile(Cell(M55, selector, "-O2"), source, code, flags)
        ours = count_instructions(code, driver, names)
        ratios.append([a / b for a, b in zip(ours, theirs, strict=True)])
    return [
        *([name, *(f"{own[n]:.2f}" for own in ratios)] for n, name in enumerate(names)),
        [f"**{title}**", *(f"{geometric_mean(own):.2f}" for own in ratios)],
    ]


def report(work: Path) -> str:
    rows = compare(mve.KERNELS, "Kernels", work)
    rows += compare(mve.KERNELS, "With `-ffast-math`", work, "-ffast-math")
    rows += compare(hvx.LOOPS, "Loops", work)
    return table("MVE: instructions, ours over upstream's", ["Code", *SELECTORS], rows)
