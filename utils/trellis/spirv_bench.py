"""SPIR-V's compile time on darktable's kernels beside llc-22, and how it grows with a module."""

import os
import re
from collections.abc import Sequence
from pathlib import Path

from . import kernels, spirv
from .cells import LLC, SELECTORS
from .measure import measure
from .shell import LLVM, Failure, capture

PEER = "llc-22"
TOOLS = {PEER: [PEER], **{name: [str(LLC), *flags] for name, flags in SELECTORS.items()}}
GROWTH = 10


def best_times(tools: Sequence[str], level: str, module: Path, repeats: int) -> dict[str, float]:
    """The tools take turns. The peer is left out if it fails."""
    times: dict[str, float] = {}
    for _ in range(repeats):
        for tool in tools:
            if cost := measure(TOOLS[tool], level, module):
                times[tool] = min(cost.seconds, times.get(tool, cost.seconds))
            elif tool != PEER:
                raise Failure(f"{tool} failed on {module.stem} at {level}")
    return times


def compare(level: str, modules: Sequence[Path], start: dict[str, float], repeats: int) -> None:
    """One process a file, over the files that the peer compiles."""
    rows = [best_times(list(TOOLS), level, module, repeats) for module in modules]
    rows = [row for row in rows if PEER in row]
    whole = {tool: sum(row[tool] for row in rows) for tool in TOOLS}
    net = {tool: whole[tool] - len(rows) * start[tool] for tool in TOOLS}
    print(f"\nspirv darktable {level}, {len(rows)} of {len(modules)} files")
    print(f"{'':<14}{'CPU s':>8}{'ratio':>7}{'less start-up':>15}{'ratio':>7}")
    for tool in TOOLS:
        with_start = f"{whole[tool]:8.3f}{whole[PEER] / whole[tool]:7.2f}"
        print(f"{tool:<14}{with_start}{net[tool]:15.3f}{net[PEER] / net[tool]:7.2f}", flush=True)


def multiply(module: Path, copies: int, output: Path) -> Path:
    """Links copies of a module, whose definitions get names of their own."""
    text = capture([LLVM / "bin/llvm-dis", module, "-o", "-"])
    defined = set(re.findall(r"^(?:define [^@\n]*)?(@[\w.]+)", text, re.M))
    files = [output.with_suffix(f".{copy}.ll") for copy in range(copies)]
    for copy, file in enumerate(files):
        names = {name: f"{name}.{copy}" for name in defined}
        file.write_text("".join(names.get(part, part) for part in re.split(r"(@[\w.]+)", text)))
    capture([LLVM / "bin/llvm-link", *files, "-o", output])
    return output


def compare_growth(module: Path, start: dict[str, float], repeats: int) -> None:
    small = best_times(list(SELECTORS), "-O0", module, repeats)
    large_module = multiply(module, GROWTH, module.with_name("large.bc"))
    large = best_times(list(SELECTORS), "-O0", large_module, repeats)
    print(f"\nspirv {module.stem} -O0, less start-up")
    print(f"{'':<14}{'once':>8}{f'x{GROWTH}':>8}{'ratio':>7}")
    for tool in SELECTORS:
        once, many = small[tool] - start[tool], large[tool] - start[tool]
        print(f"{tool:<14}{once:8.3f}{many:8.3f}{many / once:7.2f}", flush=True)


def bench(levels: Sequence[str], repeats: int, work: Path) -> None:
    empty = spirv.emit_ir(Path(os.devnull), "spirv64", "-O0", ["-xcl"], work / "empty.bc")
    start = best_times(list(TOOLS), "-O0", empty, 5 * repeats)
    for level in levels:
        modules = [
            kernels.darktable_ir(source, "spirv64", level, work / f"{source.stem}.bc")
            for source in kernels.darktable_sources()
        ]
        compare(level, modules, start, repeats)
        if level == "-O0":
            compare_growth(max(modules, key=os.path.getsize), start, repeats)
