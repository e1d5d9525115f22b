"""Gives llc IR that was not written for it. Each file must compile, or get a clear error."""

import argparse
import re
import tempfile
from collections import Counter, defaultdict
from pathlib import Path

from .. import foreign_ir
from ..cells import LEVELS, LLC, SELECTORS
from ..foreign_ir import Input
from ..known_faults import KnownFaults
from ..shell import Failure, in_parallel
from ..verdicts import Kind, Verdict, judge

CONFIGURATIONS = {
    f"{selector}{level}": [*flags, level]
    for selector, flags in SELECTORS.items()
    for level in LEVELS
}
# The percentage of each corpus's portable cases that must compile.
LEAST = {"upstream": 90, "stress": 100}
NAMES = list(LEAST)


def cause(refusal: Verdict) -> str:
    """The message, less the place, names and numbers that differ from file to file."""
    message = re.sub(r"^(.*in function .*?\): |.*in '.*?': |\S+:\d+:\d+: )", "", refusal.message)
    return re.sub(r"\d+", "N", re.sub(r"'.*?'", "'…'", message))[:100]


def report(group: str, results: dict[Input, list[Verdict]], show_causes: bool) -> None:
    def compiles(given: Input) -> bool:
        return all(verdict.kind == Kind.COMPILED for verdict in results[given])

    portable = [given for given in results if given.portable]
    print(
        f"{group}: {sum(map(compiles, results))} of {len(results)} compile; "
        f"{sum(map(compiles, portable))} of the {len(portable)} portable ones"
    )
    if possible := [given for given in results if given.possible]:
        print(f"  {sum(map(compiles, possible))} of the {len(possible)} that upstream compiles")
    causes: dict[str, list[str]] = defaultdict(list)
    for given in (possible or portable) if show_causes else []:
        for refusal in [verdict for verdict in results[given] if verdict.kind == Kind.REFUSED][:1]:
            causes[cause(refusal)].append(given.name)
    for message, names in sorted(causes.items(), key=lambda pair: -len(pair[1])):
        print(f"  {len(names):4} {message} (as in {names[0]})")


def check(inputs: list[Input], only: str, show_causes: bool, known: KnownFaults) -> Counter[str]:
    cases = [
        (i, name) for i in inputs for name in CONFIGURATIONS if re.search(only, f"{i.name} {name}")
    ]
    if not cases:
        raise Failure(f"no case matches '{only}'")
    for_gpu = list({given: None for given, _ in cases if given.group == "AMDGPU"})
    chosen = dict(in_parallel("upstream's llc", foreign_ir.choose_chip, for_gpu))
    cases = [(chosen.get(given, given), name) for given, name in cases]

    def try_case(case: tuple[Input, str]) -> Verdict:
        given, name = case
        return judge(
            [LLC, *given.flags, *CONFIGURATIONS[name], "-verify-machineinstrs", given.path]
        )

    groups: dict[str, dict[Input, list[Verdict]]] = defaultdict(lambda: defaultdict(list))
    totals: Counter[str] = Counter()
    for (given, name), verdict in in_parallel("llc", try_case, cases):
        groups[given.group][given].append(verdict)
        faults = [verdict.message] * (verdict.kind == Kind.FAULT)
        surprises = known.surprises(given.name, name, faults)
        totals["fault" if surprises else "known" if faults else verdict.kind.value] += 1
        if given.portable:
            totals["portable"] += 1
            totals["portable and compiled"] += verdict.kind == Kind.COMPILED
        for message in surprises:
            print(f"FAIL: {given.name} {name}: {message}", flush=True)
    for group, results in groups.items():
        report(group, results, show_causes)
        kinds = [verdict.kind for given in results if given.portable for verdict in results[given]]
        if kinds and Kind.COMPILED not in kinds:
            print(f"FAIL: nothing of {group} compiles")
            totals["groups refused"] += 1
    return totals


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", choices=NAMES)
    parser.add_argument("--every", type=int, default=1, help="take every Nth file")
    parser.add_argument("--only", default="", help="only cases whose 'NAME CELL' matches this")
    parser.add_argument("--causes", action="store_true", help="list why portable files are refused")
    parser.add_argument(
        "--least", type=int, help="the percentage of portable cases that must compile"
    )
    parser.add_argument("--keep", type=Path, help="keep the inputs in this folder")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        work = args.keep or Path(scratch)
        work.mkdir(parents=True, exist_ok=True)
        if args.corpus == "upstream":
            inputs = list(foreign_ir.upstream_inputs(work, args.every))
            names = foreign_ir.upstream_names()
        else:
            inputs = list(foreign_ir.stress_inputs(work, range(0, 1000, args.every)))
            names = [given.name for given in inputs]
        totals = check(inputs, args.only, args.causes, KnownFaults(args.corpus, names))
    print(", ".join(f"{totals[kind.value]} {kind.value}" for kind in Kind))
    if totals["known"]:
        print(f"{totals['known']} more are known faults")
    least = LEAST[args.corpus] if args.least is None else args.least
    if 100 * totals["portable and compiled"] < least * max(totals["portable"], 1):
        raise Failure(f"fewer than {least}% of the portable cases compile")
    return int(totals[Kind.FAULT.value] + totals["groups refused"] != 0)
