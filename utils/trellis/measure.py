"""The cost of one compilation."""

import os
import subprocess
from dataclasses import dataclass
from pathlib import Path

# Upstream's GlobalISel gives up on much of this code, so it may fall back.
UPSTREAM_MODES: dict[str, list[str]] = {
    "default": [],
    "GlobalISel": ["-global-isel", "-global-isel-abort=0"],
}


@dataclass(frozen=True, order=True)
class Cost:
    seconds: float
    megabytes: float


def measure(command: list[str], level: str, module: Path) -> Cost | None:
    """CPU time and peak resident memory of one compilation, unless it fails."""
    options = [level, "-filetype=obj", "-disable-verify", str(module), "-o", os.devnull]
    with subprocess.Popen([*command, *options], stderr=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    return None if status else Cost(usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)
