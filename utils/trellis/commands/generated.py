"""Generates programs from seeds, and checks that every cell agrees with the host."""

import argparse
import re
import shutil
import tempfile
from collections import Counter
from pathlib import Path

from ..cells import HVX_PLATFORMS, M55, is_wanted
from ..diff import comparison, machines
from ..diff.comparison import Verdict
from ..diff.subject import Options, Subject
from ..generator import modules
from ..shell import Failure, capture, in_parallel

MACHINES = {
    "ir": machines.DEFAULT_NAMES,
    "wide-ir": [platform.name for platform in HVX_PLATFORMS],
    "short-ir": [M55.name, "simd"],
    "csmith": ["armhf", "thumb", "hexagon"],
}
NAMES = list(MACHINES)
# Hexagon faults on the misaligned accesses that pointers into packed structures make.
CSMITH = ["csmith", "--no-packed-struct", "--max-funcs", "6"]
CSMITH_FLAGS = ["-I/usr/include/csmith"]


def seed_range(text: str) -> range:
    first, _, last = text.partition("-")
    return range(int(first), int(last or first) + 1)


def write_csmith(seed: int, source: Path) -> bool:
    """Returns whether the program ends soon. Some never do."""
    source.write_text(capture([*CSMITH, "--seed", str(seed)], cwd=source.parent))
    quick = Subject(source, Options(CSMITH_FLAGS, seconds=0.5), source.parent)
    outcome = quick.on_host(())
    if not outcome:
        raise Failure(f"the host cannot compile the program of seed {seed}")
    return not outcome.mishap


def check(seeds: range, args: argparse.Namespace) -> list[str] | None:
    """The faults, or None if the seed gives no program."""
    offered = machines.offered()
    cells = comparison.cells([offered[name] for name in args.on or MACHINES[args.kind]])
    with tempfile.TemporaryDirectory() as scratch:
        source = Path(scratch) / f"{args.kind}-{seeds[0]}.{'c' if args.kind == 'csmith' else 'll'}"
        if args.kind != "csmith":
            source.write_text(modules.make_test(seeds, args.kind))
        elif not write_csmith(seeds[0], source):
            return None
        flags = [*CSMITH_FLAGS, *["-Oz"] * args.small]
        subject = Subject(source, Options(flags, 120, verify=args.verify), source.parent)
        chosen = [cell for cell in cells if re.search(args.cells, str(cell)) and is_wanted(cell)]
        faults = [
            f"{source.name} in {result.cell}: {result.detail or 'the host cannot run it'}"
            for result in comparison.compare(subject, chosen, parallel=False)
            if result.verdict != Verdict.AGREES or not result.from_host
        ]
        if args.keep and faults:
            args.keep.mkdir(parents=True, exist_ok=True)
            shutil.copy(source, args.keep)
        return faults if chosen else [f"no cell matches '{args.cells}'"]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add(
        "kind",
        choices=MACHINES,
        help="our generator's functions, those on HVX's or MVE's types, or csmith's programs",
    )
    add("seeds", type=seed_range, help="FIRST-LAST; each gives one function or program")
    add("--batch", type=int, default=50, help="functions in a module")
    add("--on", action="append", choices=machines.offered(), metavar="MACHINE", help="%(choices)s")
    add("--cells", default="", help="only cells that match this pattern")
    add("--small", action="store_true", help="compile csmith's programs with -Oz")
    add("--no-verify", action="store_false", dest="verify", help="skip the machine verifier")
    add("--keep", type=Path, help="keep the files that fail here, for isel-diff")
    add("--print", action="store_true", help="print the functions as one run test, and stop")
    args = parser.parse_args()
    if args.print:
        print(modules.make_test(args.seeds, args.kind), end="")
        return 0
    size = 1 if args.kind == "csmith" else args.batch
    batches = [args.seeds[first : first + size] for first in range(0, len(args.seeds), size)]
    totals: Counter[str] = Counter()

    def attempt(seeds: range) -> list[str] | None:
        try:
            return check(seeds, args)
        except Failure as failure:
            return [f"seeds {seeds[0]}-{seeds[-1]}: {failure}"]

    for seeds, faults in in_parallel(args.kind, attempt, batches):
        totals["endless" if faults is None else "failed" if faults else "agreed"] += len(seeds)
        for fault in faults or []:
            print(f"FAIL: {fault}", flush=True)
    print(", ".join(f"{totals[kind]} {kind}" for kind in ("agreed", "failed", "endless")))
    return int(bool(totals["failed"] or not totals["agreed"]))
