"""Compile time on darktable's kernels beside upstream, and how it grows with a module."""

import os
import re
from collections.abc import Mapping, Sequence
from pathlib import Path

from . import amdgpu, kernels, spirv
from .cells import SELECTORS
from .gpu import Device
from .measure import UPSTREAM_MODES, measure
from .shell import LLVM, Failure, capture

Tools = Mapping[str, list[str]]

AMDGPU_PEERS = {
    f"{program} {mode}": [program, "-mcpu=gfx900", *flags]
    for program in ("llc-19", "llc-22")
    for mode, flags in UPSTREAM_MODES.items()
}
TARGETS: dict[str, tuple[Device, Tools]] = {
    "spirv": (spirv.SPIRV64, {"llc-22": ["llc-22"]}),
    "amdgpu": (amdgpu.AMDGPU("gfx900", amdgpu.TRIPLE), AMDGPU_PEERS),
}
GROWTH = 10


def best_times(tools: Tools, level: str, module: Path, repeats: int) -> dict[str, float]:
    """The tools take turns. A peer is left out if it fails."""
    times: dict[str, float] = {}
    for _ in range(repeats):
        for tool, command in tools.items():
            if cost := measure(command, level, module):
                times[tool] = min(cost.seconds, times.get(tool, cost.seconds))
            elif tool in SELECTORS:
                raise Failure(f"{tool} failed on {module.stem} at {level}")
    return times


def compare(title: str, rows: Sequence[dict[str, float]], start: dict[str, float]) -> None:
    """One process a file, over the files that every peer compiles, beside the fastest peer."""
    complete = [row for row in rows if row.keys() == start.keys()]
    whole = {tool: sum(row[tool] for row in complete) for tool in start}
    net = {tool: whole[tool] - len(complete) * start[tool] for tool in start}
    best, best_net = (min(t[tool] for tool in t if tool not in SELECTORS) for t in (whole, net))
    print(f"\n{title}, {len(complete)} of {len(rows)} files")
    print(f"{'':<18}{'CPU s':>8}{'ratio':>7}{'less start-up':>15}{'ratio':>7}")
    for tool in start:
        with_start = f"{whole[tool]:8.3f}{best / whole[tool]:7.2f}"
        print(f"{tool:<18}{with_start}{net[tool]:15.3f}{best_net / net[tool]:7.2f}", flush=True)


def multiply(module: Path, copies: int, output: Path) -> Path:
    """Links copies of a module, whose definitions get names of their own."""
    text = capture([LLVM / "bin/llvm-dis", module, "-o", "-"])
    defined = set(re.findall(r"^(?:define [^@\n]*)?(@(?!llvm\.)[\w.]+)", text, re.M))
    files = [output.with_suffix(f".{copy}.ll") for copy in range(copies)]
    for copy, file in enumerate(files):
        names = {name: f"@copy{copy}.{name[1:]}" for name in defined}
        file.write_text("".join(names.get(part, part) for part in re.split(r"(@[\w.]+)", text)))
    capture([LLVM / "bin/llvm-link", *files, "-o", output])
    return output


def compare_growth(ours: Tools, module: Path, start: dict[str, float], repeats: int) -> None:
    small = best_times(ours, "-O0", module, repeats)
    large_module = multiply(module, GROWTH, module.with_name("large.bc"))
    large = best_times(ours, "-O0", large_module, repeats)
    print(f"\n{module.stem} -O0, less start-up")
    print(f"{'':<18}{'once':>8}{f'x{GROWTH}':>8}{'ratio':>7}")
    for tool in ours:
        once, many = small[tool] - start[tool], large[tool] - start[tool]
        print(f"{tool:<18}{once:8.3f}{many:8.3f}{many / once:7.2f}", flush=True)


def bench(target: str, levels: Sequence[str], repeats: int, work: Path) -> None:
    device, peers = TARGETS[target]
    ours = {name: [*map(str, device.llc), *flags] for name, flags in SELECTORS.items()}
    tools = {**peers, **ours}
    empty = device.emit_ir(Path(os.devnull), "-O0", ["-xcl"], work / "empty.bc")
    start = best_times(tools, "-O0", empty, 5 * repeats)
    for level in levels:
        modules = [
            kernels.darktable_ir(source, device, level, work / f"{source.stem}.bc")
            for source in kernels.darktable_sources()
        ]
        rows = [best_times(tools, level, module, repeats) for module in modules]
        compare(f"{target} darktable {level}", rows, start)
        if level == "-O0":
            compare_growth(ours, max(modules, key=os.path.getsize), start, repeats)
