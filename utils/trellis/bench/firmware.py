"""Thumb-1 beside upstream 19: compile time at -O0, and size at -Oz."""

from pathlib import Path

from .. import corpora
from ..cells import ARM, SELECTORS
from ..shell import capture
from .comparison import table
from .targets import CPU, code_size
from .timing import best_costs

# The corpora need Linux's headers.
PLATFORM = ARM("m0", "thumbv6m-linux-gnueabi", ("-mcpu=cortex-m0",))
TARGET = CPU("Thumb-1", [], corpora.PROGRAMS, ["llc-19"], {"": ()}, PLATFORM)


def compare(corpus: str, repeats: int, work: Path) -> list[str]:
    peer, *ours = tools = TARGET.tools
    start = best_costs(tools, "-O0", TARGET.empty_module(work), 5 * repeats)
    (module,) = TARGET.modules(corpus, "-O0", work)
    costs = best_costs(tools, "-O0", module, repeats)
    seconds = {tool: costs[tool].seconds - start[tool].seconds for tool in tools}
    (module,) = TARGET.modules(corpus, "-Oz", work)
    for tool in tools:
        capture(tool.invocation("-O2", module))
    sizes = {tool: code_size([tool.output(module)]) for tool in tools}
    return [
        corpus,
        *(f"{seconds[peer] / seconds[tool]:.2f}" for tool in ours),
        *(f"{sizes[tool] / sizes[peer]:.3f}" for tool in ours),
    ]


def report(repeats: int, work: Path) -> str:
    header = [f"{what}: {tool}" for what in ("Speed", "Size") for tool in SELECTORS]
    rows = (compare(corpus, repeats, work) for corpus in TARGET.corpora)
    return table("Cortex-M0: speed at -O0, and size at -Oz", ["Corpus", *header], rows)
