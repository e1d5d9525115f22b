"""Compiles a program or a kernel in every cell that fits, runs each, and compares with the host.

The status is 0 if they agree, 1 if any differs, and 2 if nothing could be compared.
"""

import argparse
import json
import re
import sys
import tempfile
from pathlib import Path
from typing import Any

from ..shell import Failure
from . import bisection, comparison, listing, machines, reduction
from .comparison import Result, Verdict
from .subject import Options, Subject


def sizes(text: str) -> str:
    if not re.fullmatch(r"[1-9]\d*(,[1-9]\d*){0,2}", text):
        raise ValueError(text)
    return text


def pattern(text: str) -> re.Pattern[str]:
    try:
        return re.compile(text)
    except re.error as error:
        raise ValueError(text) from error


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser("isel-diff", description=__doc__)
    add = parser.add_argument
    add("file", type=Path, help="a .c, .cl or .ll file")
    add("--bisect", action="store_true", help="find the function that the first wrong cell spoils")
    add("--reduce", action="store_true", help="shrink the file to a run test for that cell")
    add("-o", dest="output", type=Path, metavar="FILE", help="for --reduce; NAME.reduced.ll")
    add("--show", metavar="FUNCTION", help="print each selector's code for it")
    add("--json", action="store_true", help="print JSON")
    add("--on", action="append", choices=machines.offered(), metavar="MACHINE", help="%(choices)s")
    add("--cells", default="", type=pattern, metavar="PATTERN", help="only cells that match")
    for flag in ("-D", "-I"):
        add(
            flag,
            action="append",
            dest="flags",
            type=flag.__add__,
            default=[],
            metavar="TEXT",
            help="for clang",
        )
    add("--timeout", type=float, default=Options.seconds, metavar="SECONDS", help="for each run")
    add = parser.add_argument_group("kernels").add_argument
    add("--kernel", metavar="NAME", help="by default, the first")
    add("--global", dest="grid", type=sizes, default="64", metavar="X,Y,Z", help="64")
    add("--local", type=sizes, metavar="X,Y,Z", help="by default, all in one work-group")
    add("--arg", action="append", default=[], help="f32[256], i32:7, local:64 or bytes:00ff")
    add("--tolerance", type=float, default=Options.tolerance, help="for buffers of floats")
    return parser.parse_args()


def describe(result: Result) -> dict[str, Any]:
    cell, outcome = result.cell, result.outcome
    facts: dict[str, Any] = {
        "machine": cell.machine.name,
        "selector": cell.selector,
        "level": cell.level,
    }
    facts |= {"verdict": result.verdict.name.lower(), "detail": result.detail}
    if outcome:
        facts |= {"status": outcome.status, "output": outcome.output}
        facts["reference"] = "host" if result.from_host else "majority"
    return facts


def examine(args: argparse.Namespace, work: Path, report: dict[str, Any]) -> bool:
    """Returns whether any cell differs."""

    def say(text: str) -> None:
        if not args.json:
            print(text, flush=True)

    grid = (args.grid, args.local or args.grid)
    options = Options(args.flags, args.timeout, args.tolerance, True, args.kernel, grid, args.arg)
    subject = Subject(args.file.absolute(), options, work)
    offered = machines.offered()
    chosen = comparison.cells([offered[name] for name in args.on or machines.DEFAULT_NAMES])
    chosen = [cell for cell in chosen if args.cells.search(str(cell))]
    if not chosen:
        raise Failure(f"no cell matches '{args.cells.pattern}'")
    results = comparison.compare(subject, chosen)
    report["cells"] = list(map(describe, results))
    ran = any(result.outcome for result in results)
    if ran or not args.show:
        say(comparison.table(results))
    if args.show:
        found = listing.listings(subject, chosen, args.show)
        report["code"] = {
            str(c): {"instructions": listing.count(v), "lines": v} for c, v in found.items()
        }
        say("\n" * ran + listing.side_by_side(found))
    elif not ran:
        raise Failure(f"{args.file} fits no cell")

    wrong = next((result for result in results if result.verdict == Verdict.DIFFERS), None)
    report["agree"] = not wrong
    if wrong and args.bisect:
        report["function"] = bisection.find_function(subject, wrong)
        say(f"\n{wrong.cell} goes wrong in the function '{report['function']}'")
    if wrong and args.reduce:
        test = reduction.reduce(subject, wrong)
        output = args.output or Path(f"{args.file.stem}.reduced.ll")
        output.write_text(test)
        report["reduced"] = str(output)
        say(f"\n{output} has {len(test.splitlines())} lines:\n\n{test}")
    return bool(wrong)


def main() -> int:
    args = parse_arguments()
    report: dict[str, Any] = {"file": str(args.file)}
    try:
        with tempfile.TemporaryDirectory() as scratch:
            status = int(examine(args, Path(scratch), report))
    except (Failure, OSError) as error:
        print(f"isel-diff: error: {error}", file=sys.stderr)
        report["error"] = str(error)
        status = 1 if report.get("agree") is False else 2
    if args.json:
        print(json.dumps(report, indent=2))
    return status
