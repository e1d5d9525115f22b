"""Compiles a corpus with every tool, and makes tables of the ratios."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from ..cells import SELECTORS
from . import simulated
from .targets import Target, code_size
from .timing import DEBUG, READER, Cost, Tool, best_costs, default_selector


@dataclass
class Result:
    target: str
    corpus: str
    level: str
    costs: dict[Tool, Cost]
    floor: float
    work: dict[Tool, int] = field(default_factory=dict)
    sizes: dict[Tool, int] = field(default_factory=dict)
    registers: dict[Tool, tuple[float, int]] = field(default_factory=dict)

    @property
    def ours(self) -> list[Tool]:
        return [tool for tool in self.costs if tool.is_ours]

    @property
    def peers(self) -> list[Tool]:
        return [tool for tool in self.costs if not tool.is_ours]

    @property
    def fastest_peer(self) -> Tool:
        return min(self.peers, key=lambda tool: self.costs[tool].seconds)

    def speed_up(self, tool: Tool, peer: Tool | None = None) -> float:
        return self.costs[peer or self.fastest_peer].seconds / self.costs[tool].seconds

    @property
    def default_speed_up(self) -> float:
        (tool,) = (tool for tool in self.ours if tool.selector == default_selector(self.level))
        return self.speed_up(tool)


def compare(target: Target, corpus: str, level: str, repeats: int, work: Path) -> Result:
    """Each module has a process of its own. One that a peer fails on is left out for all."""
    tools = [READER, *target.tools]
    start = best_costs(tools, level, target.empty_module(work), 5 * repeats)
    measured = {
        module: best_costs(tools, level, module, repeats)
        for module in target.modules(corpus, level, work)
    }
    tools = [tool for tool in tools if any(tool in costs for costs in measured.values())]
    complete = {module: costs for module, costs in measured.items() if len(costs) == len(tools)}
    print(f"{target.name} {corpus} {level}: {len(complete)} of {len(measured)} modules", flush=True)
    totals = {
        tool: Cost(
            sum(costs[tool].seconds - start[tool].seconds for costs in complete.values()),
            max(costs[tool].megabytes for costs in complete.values()),
        )
        for tool in tools
    }
    result = Result(target.name, corpus, level, totals, totals.pop(READER).seconds)
    if level == DEBUG:
        return result
    # Code is compared with that of upstream's default selectors, which is the better.
    judged = [tool for tool in totals if tool.is_ours or not tool.selector]
    objects = {tool: [tool.output(module) for module in complete] for tool in judged}
    result.work = target.count_work(corpus, objects)
    if result.work:
        result.sizes = {tool: code_size(files) for tool, files in objects.items()}
    if target.name == "AMDGPU" and level != "-O0":
        for tool in result.ours:
            peers = [files for peer, files in objects.items() if not peer.is_ours]
            against = [simulated.compare_registers(objects[tool], files) for files in peers]
            result.registers[tool] = max(r for r, _ in against), max(n for _, n in against)
    return result


def table(title: str, header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [f"| {' | '.join(row)} |" for row in [header, ["---"] * len(header), *rows]]
    return "\n".join([f"\n{title}\n", *lines]) if len(lines) > 2 else ""


def time_row(result: Result) -> list[str]:
    peer, (_, own_global, _) = result.fastest_peer, result.ours
    rivals = [tool for tool in result.peers if tool.selector == "GlobalISel"]
    against_rival = [f"{result.speed_up(own_global, tool):.1f}" for tool in rivals]
    return [
        f"{result.costs[peer].seconds:.2f} ({peer})",
        f"{max(result.floor, 0):.2f}",
        *(f"{result.speed_up(tool):.2f}" for tool in result.ours),
        min(against_rival, key=float, default="-"),
        f"{max(result.costs[tool].megabytes for tool in result.ours):.0f} / "
        f"{min(result.costs[tool].megabytes for tool in result.peers):.0f}",
    ]


def code_row(result: Result) -> list[str]:
    def ratios(figures: dict[Tool, int]) -> list[str]:
        best = min(figure for tool, figure in figures.items() if not tool.is_ours)
        return [f"{figures[tool] / best:.2f}" for tool in result.ours]

    return [*ratios(result.work), *ratios(result.sizes)]


def report(results: Sequence[Result]) -> str:
    def name(result: Result) -> list[str]:
        return [result.target, result.corpus, f"`{result.level}`"]

    first = ["Target", "Corpus", "Level"]
    return "\n".join(
        [
            table(
                "Upstream's time divided by ours",
                [
                    *first,
                    "Upstream, s",
                    "Floor, s",
                    *SELECTORS,
                    "GlobalISel against upstream's",
                    "Peak MB, ours / upstream's",
                ],
                (name(result) + time_row(result) for result in results),
            ),
            table(
                "Our code divided by upstream's",
                [*first, *(f"{what}: {tool}" for what in ("Work", "Size") for tool in SELECTORS)],
                (name(result) + code_row(result) for result in results if result.work),
            ),
            table(
                "AMDGPU's registers",
                ["Selector", "VGPRs divided by upstream's", "Kernels that only we spill in"],
                (
                    [str(tool), f"{ratio:.2f}", str(spilling)]
                    for result in results
                    for tool, (ratio, spilling) in result.registers.items()
                ),
            ),
        ]
    )
