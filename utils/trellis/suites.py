"""Runs test suites and keeps the score."""

import json
import subprocess
import sys
import tempfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from .shell import LLVM, failure_of

LIT = [sys.executable, str(LLVM / "build/utils/lit/lit.py")]


@dataclass
class Score:
    passed: int = 0
    failed: int = 0

    def step(self, name: str, step: Callable[[], object]) -> None:
        """Counts one step as one test."""
        message = failure_of(step)
        print(f"FAIL: {name}\n{message}" if message else f"PASS: {name}", flush=True)
        self.failed += bool(message)
        self.passed += not message

    def lit(self, command: Sequence[str | Path]) -> None:
        """Counts each test that a lit command runs."""
        with tempfile.TemporaryDirectory() as scratch:
            report = Path(scratch) / "report.json"
            status = subprocess.run([*command, "-sv", "-o", report], check=False).returncode
            tests = json.loads(report.read_text())["tests"] if report.exists() else []
        codes = [test["code"] for test in tests if test["code"] != "UNSUPPORTED"]
        good = sum(code in ("PASS", "XFAIL") for code in codes)
        self.passed += good
        self.failed += max(len(codes) - good, status != 0)

    def finish(self) -> int:
        print(f"{self.passed} passed, {self.failed} failed")
        return int(self.failed != 0)
