"""Runs test suites and keeps the score."""

import hashlib
import json
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, dataclass
from functools import partial
from pathlib import Path

from .known_faults import KnownFaults
from .shell import LLVM, ROOT, Failure, Item, capture, failure_of, in_parallel

LIT = [sys.executable, str(LLVM / "build/utils/lit/lit.py")]


@dataclass
class Tally:
    passed: int = 0
    failed: int = 0
    left_out: int = 0
    seconds: int = 0


def tally_step(step: Callable[[], object]) -> Tally:
    if (message := failure_of(step)) is None:
        return Tally(passed=1)
    print(message)
    return Tally(failed=1)


def tally_lit(command: Sequence[str | Path], suite: str) -> Tally:
    with tempfile.TemporaryDirectory() as scratch:
        report = Path(scratch) / "report.json"
        status = subprocess.run([*command, "-sv", "-o", report], check=False).returncode
        tests = json.loads(report.read_text())["tests"] if report.exists() else []
    names = [test["name"].partition(" :: ")[2] for test in tests]
    known, tally, faulty = KnownFaults(suite, names), Tally(), 0
    for name, test in zip(names, tests, strict=True):
        # Upstream's own tests may expect to fail.
        is_quiet = test["code"] in ("PASS", "UNSUPPORTED", "XFAIL")
        faults = [] if is_quiet else [f"{test['code']}\n{test.get('output', '')}"]
        surprises = known.surprises(name, "fork", faults)
        for surprise in surprises:
            print(f"FAIL: {name}: {surprise.splitlines()[0]}", flush=True)
        faulty += bool(faults)
        tally.failed += bool(surprises)
        tally.passed += test["code"] == "PASS" and not surprises
        tally.left_out += test["code"] != "PASS" and not surprises
    has_run = any(test["code"] == "PASS" for test in tests)
    tally.failed = max(tally.failed, not has_run, int(status != 0 and not faulty))
    return tally


def check_each(title: str, check: Callable[[Item], object], cases: Mapping[str, Item]) -> int:
    """Checks named cases on every core, and prints the score. Returns the exit status."""
    results = in_parallel(title, lambda name: failure_of(partial(check, cases[name])), list(cases))
    faults = [f"FAIL: {name}: {fault}" for name, fault in results if fault]
    print(*faults, f"{len(cases) - len(faults)} passed, {len(faults)} failed", sep="\n")
    return int(bool(faults))


def digest_checkout(root: Path = ROOT) -> str:
    """Changes with any file that git does not ignore, but for the manual's pages."""
    listing = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", ":!*.md"]
    digest = hashlib.sha256()
    for name in sorted(capture(listing, root).split("\0")):
        if (root / name).is_file():
            digest.update(
                f"{name}\0".encode() + hashlib.sha256((root / name).read_bytes()).digest()
            )
    return digest.hexdigest()


class Score:
    """With a journal, notes each step that passes, and takes those that it holds as done."""

    def __init__(self, journal: Path | None = None, only: str = "") -> None:
        self.journal, self.only = journal, only
        self.passed_over: list[str] = []
        self.steps: list[tuple[str, Tally]] = []
        lines = journal.read_text().splitlines() if journal and journal.exists() else []
        self.earlier = {name: Tally(**tally) for name, tally in map(json.loads, lines)}

    def count(self, name: str, work: Callable[[], Tally]) -> None:
        if not re.search(self.only, name):
            self.passed_over.append(name)
            return
        if tally := self.earlier.get(name):
            print(f"PASS: {name}, in an earlier run", flush=True)
        else:
            print(f"Checking: {name}", flush=True)
            start, tally = time.monotonic(), work()
            tally.seconds = round(time.monotonic() - start)
            print(f"{'FAIL' if tally.failed else 'PASS'}: {name} ({tally.seconds} s)", flush=True)
            if self.journal and not tally.failed:
                with self.journal.open("a") as journal:
                    print(json.dumps([name, asdict(tally)]), file=journal)
        self.steps.append((name, tally))

    def step(self, name: str, step: Callable[[], object]) -> None:
        """Counts one step as one test."""
        self.count(name, partial(tally_step, step))

    def lit(self, name: str, command: Sequence[str | Path], suite: str = "") -> None:
        """Counts each test that a lit command runs. `suite` names its known faults."""
        self.count(name, partial(tally_lit, command, suite))

    def finish(self) -> int:
        if not self.steps:
            raise Failure(f"no step matches '{self.only}', of: {'; '.join(self.passed_over)}")
        if self.passed_over:
            print(f"Steps that do not match, and have not run: {len(self.passed_over)}")
        tallies = [tally for _, tally in self.steps]
        if failed := [name for name, tally in self.steps if tally.failed]:
            print(f"Failed: {'; '.join(failed)}")
        if left_out := sum(tally.left_out for tally in tallies):
            print(f"Left out, as unsupported or known to fail: {left_out}")
        print(f"{sum(t.passed for t in tallies)} passed, {sum(t.failed for t in tallies)} failed")
        return int(bool(failed))
