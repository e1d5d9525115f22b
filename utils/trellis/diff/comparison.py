"""Runs a file in every cell, and says which disagree."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum

from ..cells import LEVELS, SELECTORS, Cell
from ..shell import in_parallel
from .machines import Machine
from .outcomes import Misfit, Outcome
from .subject import Subject


class Verdict(Enum):
    AGREES = "agrees"
    DIFFERS = "DIFFERS"
    DOES_NOT_FIT = "-"


@dataclass(frozen=True)
class Result:
    cell: Cell[Machine]
    verdict: Verdict
    detail: str = ""
    outcome: Outcome | None = None
    wanted: Outcome | None = None
    # Whether `wanted` is the host's, and not what most of the machine's cells gave.
    from_host: bool = True


def cells(machines: Sequence[Machine]) -> list[Cell[Machine]]:
    return [Cell(m, name, level) for m in machines for level in LEVELS for name in SELECTORS]


def attempt(subject: Subject, cell: Cell[Machine]) -> Outcome | Misfit:
    try:
        return subject.run(cell)
    except Misfit as misfit:
        return misfit


def judge(subject: Subject, tried: dict[Cell[Machine], Outcome | Misfit]) -> list[Result]:
    """The cells are one machine's."""
    ran = [outcome for outcome in tried.values() if isinstance(outcome, Outcome)]
    machine = next(iter(tried)).machine
    host = subject.reference(machine) if ran else None
    if host is None and ran and all(o.mishap.startswith("does not link") for o in ran):
        tried = dict.fromkeys(tried, Misfit(ran[0].mishap))
    ended = Counter(outcome for outcome in ran if not outcome.mishap)
    wanted = host or (ended.most_common(1)[0][0] if ended else Outcome())
    results = []
    for cell, outcome in tried.items():
        if isinstance(outcome, Misfit):
            results.append(Result(cell, Verdict.DOES_NOT_FIT, str(outcome)))
            continue
        difference = outcome.difference(wanted, subject.options.tolerance)
        verdict = Verdict.DIFFERS if difference else Verdict.AGREES
        results.append(Result(cell, verdict, difference or "", outcome, wanted, bool(host)))
    return results


def compare(
    subject: Subject, chosen: Sequence[Cell[Machine]], parallel: bool = True
) -> list[Result]:
    def try_group(group: list[Cell[Machine]]) -> dict[Cell[Machine], Outcome | Misfit]:
        return {cell: attempt(subject, cell) for cell in group}

    # A machine's cells share their IR, so one thread takes them all.
    machines = dict.fromkeys(cell.machine for cell in chosen)
    groups = [[cell for cell in chosen if cell.machine is machine] for machine in machines]
    tried = (
        [outcomes for _, outcomes in in_parallel("cells", try_group, groups)]
        if parallel
        else map(try_group, groups)
    )
    return [result for outcomes in tried for result in judge(subject, outcomes)]


def table(results: Sequence[Result]) -> str:
    rows: dict[str, dict[str, str]] = {}
    for result in results:
        row = rows.setdefault(f"{result.cell.machine.name} {result.cell.level}", {})
        row[result.cell.selector] = result.verdict.value
    width = max(map(len, rows)) + 2
    lines = [" " * width + "".join(name.ljust(14) for name in SELECTORS)]
    for title, row in rows.items():
        lines.append(title.ljust(width) + "".join(row.get(n, "").ljust(14) for n in SELECTORS))
    notes: dict[str, None] = {}
    for result in results:
        name = result.cell.machine.name
        if result.verdict == Verdict.DIFFERS:
            notes[f"{result.cell}: {result.detail}"] = None
        elif result.verdict == Verdict.DOES_NOT_FIT:
            notes[f"{name} does not fit: {result.detail}"] = None
        if not result.from_host:
            notes[f"{name}: the host cannot run the file, so the majority of cells decides"] = None
    return "\n".join([*map(str.rstrip, lines), *[""] * bool(notes), *notes])
