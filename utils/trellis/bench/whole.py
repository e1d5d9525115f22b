"""Times all of `clang -c`, start-up included, beside upstream's."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from ..shell import Failure
from .comparison import table
from .targets import Target
from .timing import best_costs

TEN_LINES = "ten lines"


@dataclass(frozen=True)
class Result:
    target: str
    corpus: str
    level: str
    peer: str
    peer_seconds: float
    seconds: float

    @property
    def default_speed_up(self) -> float:
        return self.peer_seconds / self.seconds


def compare(target: Target, corpus: str, level: str, repeats: int) -> Result:
    """A file that one peer fails on is left out for all, unless it fails on every file."""
    sources: list[Path] = [target.ten_lines] if corpus == TEN_LINES else target.sources(corpus)
    repeats *= 10 if corpus == TEN_LINES else 1
    measured = [
        {
            str(tool): cost.seconds
            for tool, cost in best_costs(target.drivers(source), level, source, repeats).items()
        }
        for source in sources
    ]
    names = {name for costs in measured for name in costs}
    complete = [costs for costs in measured if len(costs) == len(names)]
    print(
        f"clang, {target.name} {corpus} {level}: {len(complete)} of {len(measured)} files",
        flush=True,
    )
    totals = {name: sum(costs[name] for costs in complete) for name in names}
    ours = totals.pop("clang")
    if not totals:
        raise Failure(f"no clang of upstream's compiles {corpus} for {target.name} at {level}")
    peer = min(totals, key=lambda name: totals[name])
    return Result(target.name, corpus, level, peer, totals[peer], ours)


def report(results: Sequence[Result]) -> str:
    levels = list(dict.fromkeys(result.level for result in results))
    rows: dict[tuple[str, str], dict[str, str]] = {}
    for result in results:
        cell = f"{result.default_speed_up:.2f} ({result.peer_seconds:.2g} s, {result.peer})"
        rows.setdefault((result.target, result.corpus), {})[result.level] = cell
    return table(
        "Upstream's time divided by ours, for clang -c",
        ["Target", "Corpus", *(f"`{level}`" for level in levels)],
        ([*name, *(cells.get(level, "-") for level in levels)] for name, cells in rows.items()),
    )
