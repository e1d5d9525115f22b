"""The time and memory that compilers take."""

import os
import subprocess
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from ..cells import LLC, SELECTORS
from ..shell import LLVM, Command, Failure

OURS = "Trellis"
# The flags that clang gets. llc gets the first, and the bitcode that clang made.
DEBUG = "-O0 -g"
LEVELS = ["-O0", DEBUG, "-O2"]
# A tool is not run on a module again once it has spent this long on it.
ENOUGH_SECONDS = 2.0


@dataclass(frozen=True)
class Tool:
    program: str
    selector: str
    command: tuple[str, ...]

    def __str__(self) -> str:
        return self.selector if self.is_ours else f"{self.program} {self.selector}".strip()

    @property
    def is_ours(self) -> bool:
        return self.program == OURS

    def output(self, module: Path) -> Path:
        return module.with_suffix(f".{self.program}-{self.selector}.o")

    def invocation(self, level: str, module: Path) -> Command:
        if self == READER:
            return [*self.command, module]
        flags = [level.split()[0], "-filetype=obj", "-disable-verify"]
        return [*self.command, *flags, module, "-o", self.output(module)]


class Driver(Tool):
    """A clang, whose modules are sources."""

    def invocation(self, level: str, module: Path) -> Command:
        return [*self.command, *level.split(), "-c", module, "-o", os.devnull]


READER = Tool("opt-19", "", (str(LLVM / "bin/opt"), "-disable-output", "-disable-verify"))


def default_selector(level: str) -> str:
    return "SelectionDAG" if level == "-O2" else "FastISel"


def our_tools(flags: Sequence[str]) -> list[Tool]:
    return [Tool(OURS, name, (str(LLC), *flags, *own)) for name, own in SELECTORS.items()]


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: float


def measure(command: Command) -> Cost | None:
    """CPU time and peak resident memory, unless the command fails."""
    # A child of this process would start with its peak.
    with tempfile.NamedTemporaryFile("r") as peak:
        timed: Command = ["/usr/bin/time", "--format=%M", f"--output={peak.name}", *command]
        with subprocess.Popen(timed, stderr=subprocess.DEVNULL) as process:
            _, status, usage = os.wait4(process.pid, 0)
        return None if status else Cost(usage.ru_utime + usage.ru_stime, int(peak.read()) / 1024)


def best_costs(tools: Sequence[Tool], level: str, module: Path, repeats: int) -> dict[Tool, Cost]:
    """The tools take turns. One of upstream's is left out if it fails.

    A turn is two runs, as in a build, where each finds the memory that the last gave back.
    """
    runs: dict[Tool, list[Cost]] = {tool: [] for tool in tools}
    for tool in [tool for _ in range(repeats) for tool in tools for _ in range(2)]:
        if tool not in runs or sum(cost.seconds for cost in runs[tool]) >= ENOUGH_SECONDS:
            continue
        if cost := measure(tool.invocation(level, module)):
            runs[tool].append(cost)
        elif tool.is_ours:
            raise Failure(f"{tool} failed on {module.name} at {level}")
        else:
            del runs[tool]
    return {tool: min(costs, key=lambda cost: cost.seconds) for tool, costs in runs.items()}
