"""HVX beside upstream 19, at -O2: packets executed, and compile time."""

from collections.abc import Sequence
from pathlib import Path
from statistics import geometric_mean

from .. import hvx, spirv
from ..cells import SELECTORS
from ..shell import capture
from .comparison import table
from .targets import CPU
from .timing import Tool, best_costs

PLATFORM = hvx.HALIDE_PLATFORM
FLAGS = [f"-mtriple={PLATFORM.triple}", *PLATFORM.llc_flags, "-hexagon-small-data-threshold=0"]
TARGET = CPU("HVX", FLAGS, [], ["llc-19"], {"": ()}, PLATFORM)


def count_packets(objects: Sequence[Path], driver: Path, names: Sequence[str]) -> list[int]:
    """When idle, the driver does all but the work that is measured."""
    program = driver.with_suffix(".program")
    PLATFORM.link([driver, *objects], program)
    counter = [*PLATFORM.emulator, "-plugin", spirv.host("count-steps", "-shared", "-fPIC")]

    def count(*arguments: str) -> int:
        return int(capture([*counter, program, *arguments]).split()[0])

    return [count(name, "work") - count(name, "idle") for name in names]


def vectorize(tool: Tool, work: Path) -> Path:
    """Each compiler's loops are vectorized by its own costs."""
    clang = TARGET.drivers(hvx.LOOPS)[-1 if tool.is_ours else 0].command
    module = work / f"loops-{'ours' if tool.is_ours else 'theirs'}.bc"
    capture([*clang, "-O2", "-fvectorize", "-c", "-emit-llvm", hvx.LOOPS, "-o", module])
    return module


def compare(
    modules: dict[Tool, list[Path]], driver: Path, names: Sequence[str], repeats: int
) -> list[list[str]]:
    peer, *ours = tools = list(modules)
    start = best_costs(tools, "-O2", TARGET.empty_module(driver.parent), 3 * repeats)
    seconds, packets = {}, {}
    for tool, own in modules.items():
        costs = [best_costs([tool], "-O2", module, repeats)[tool] for module in own]
        seconds[tool] = sum(cost.seconds - start[tool].seconds for cost in costs)
        packets[tool] = count_packets([tool.output(module) for module in own], driver, names)
    ratios = [[a / b for a, b in zip(packets[t], packets[peer], strict=True)] for t in ours]
    return [
        *([name, *(f"{own[n]:.2f}" for own in ratios)] for n, name in enumerate(names)),
        ["**Geometric mean**", *(f"{geometric_mean(own):.2f}" for own in ratios)],
        ["**Speed of `llc`**", *(f"{seconds[peer] / seconds[tool]:.1f}" for tool in ours)],
    ]


def report(repeats: int, work: Path) -> str:
    pipelines = dict.fromkeys(TARGET.tools, hvx.make_pipelines(work))
    loops = {tool: [vectorize(tool, work)] for tool in TARGET.tools}
    rows = compare(
        pipelines, hvx.make_driver(hvx.FOLDER / "halide.c", work), hvx.PIPELINES, repeats
    )
    rows += compare(
        loops,
        hvx.make_driver(hvx.driver_of(hvx.LOOPS), work),
        hvx.names_of(hvx.LOOPS, work),
        repeats,
    )
    return table("HVX: packets, ours over upstream's", ["Code", *SELECTORS], rows)
