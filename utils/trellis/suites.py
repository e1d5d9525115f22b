"""Runs test suites and keeps the score."""

import json
import subprocess
import sys
import tempfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from .known_faults import KnownFaults
from .shell import LLVM, failure_of

LIT = [sys.executable, str(LLVM / "build/utils/lit/lit.py")]


@dataclass
class Score:
    passed: int = 0
    failed: int = 0
    left_out: int = 0

    def step(self, name: str, step: Callable[[], object]) -> None:
        """Counts one step as one test."""
        print(f"Checking: {name}", flush=True)
        message = failure_of(step)
        print(f"FAIL: {name}\n{message}" if message is not None else f"PASS: {name}", flush=True)
        self.failed += message is not None
        self.passed += message is None

    def lit(self, command: Sequence[str | Path], suite: str = "") -> None:
        """Counts each test that a lit command runs. `suite` names its known faults."""
        with tempfile.TemporaryDirectory() as scratch:
            report = Path(scratch) / "report.json"
            status = subprocess.run([*command, "-sv", "-o", report], check=False).returncode
            tests = json.loads(report.read_text())["tests"] if report.exists() else []
        names = [test["name"].partition(" :: ")[2] for test in tests]
        known, failed, faulty = KnownFaults(suite, names), 0, 0
        for name, test in zip(names, tests, strict=True):
            # Upstream's own tests may expect to fail.
            is_quiet = test["code"] in ("PASS", "UNSUPPORTED", "XFAIL")
            faults = [] if is_quiet else [f"{test['code']}\n{test.get('output', '')}"]
            surprises = known.surprises(name, "fork", faults)
            for surprise in surprises:
                print(f"FAIL: {name}: {surprise.splitlines()[0]}", flush=True)
            failed += bool(surprises)
            faulty += bool(faults)
            self.passed += test["code"] == "PASS" and not surprises
            self.left_out += test["code"] != "PASS" and not surprises
        has_run = any(test["code"] == "PASS" for test in tests)
        self.failed += max(failed, not has_run, status != 0 and not faulty)

    def finish(self) -> int:
        if self.left_out:
            print(f"Left out, as unsupported or known to fail: {self.left_out}")
        print(f"{self.passed} passed, {self.failed} failed")
        return int(self.failed != 0)
