"""What a run of a program or a kernel leaves behind."""

import math
import signal
import subprocess
from dataclasses import dataclass

from ..shell import Command, Failure

Values = tuple[float, ...]


class Misfit(Failure):
    """The file cannot be tried on a target, through no fault of a selector."""


@dataclass(frozen=True)
class Outcome:
    status: int = 0
    output: str = ""
    buffers: tuple[Values, ...] = ()
    # Why it did not come to an end, or was never started.
    mishap: str = ""

    def difference(self, wanted: "Outcome", tolerance: float = 0) -> str | None:
        """The first thing that is not as in `wanted`."""
        if self.mishap != wanted.mishap:
            return self.mishap or f"ends, but should not: {wanted.mishap}"
        ours, theirs = (
            outcome.output.splitlines(keepends=True) + [""] for outcome in (self, wanted)
        )
        for number, (line, right) in enumerate(zip(ours, theirs, strict=False), 1):
            if line != right:
                return f"line {number} of the output is {line!r}, not {right!r}"
        if self.status != wanted.status:
            return f"the status is {self.status}, not {wanted.status}"
        for number, pair in enumerate(zip(self.buffers, wanted.buffers, strict=True)):
            for index, (value, due) in enumerate(zip(*pair, strict=True)):
                if not is_close(value, due, tolerance):
                    return f"element {index} of buffer {number} is {value}, not {due}"
        return None


def is_close(value: float, due: float, tolerance: float) -> bool:
    if isinstance(due, int):
        return value == due
    both_nan = math.isnan(value) and math.isnan(due)
    return both_nan or math.isclose(value, due, rel_tol=tolerance, abs_tol=tolerance)


def observe(command: Command, seconds: float, host_program: bool = False) -> Outcome:
    """Runs a program. If it is one that hosts a kernel, any status but 0 is a mishap."""
    try:
        done = subprocess.run(
            ["prlimit", "--core=0", *command],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            errors="backslashreplace",
            timeout=seconds,
            check=False,
        )
    except subprocess.TimeoutExpired:
        return Outcome(mishap=f"still runs after {seconds:g} seconds")
    if done.returncode < 0:
        return Outcome(mishap=f"dies of {signal.Signals(-done.returncode).name}")
    if done.returncode == 127 and done.stderr.startswith("prlimit"):
        raise Failure(f"{command[0]} is not installed")
    if done.returncode and host_program:
        return Outcome(mishap=done.stderr.strip().partition("\n")[0])
    return Outcome(done.returncode, done.stdout)
