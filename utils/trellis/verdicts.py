"""Tells apart what llc may do with any input, compile or refuse it, from what it must never do."""

import re
import subprocess
import tempfile
from dataclasses import dataclass
from enum import Enum
from pathlib import Path

from .shell import Command

SECONDS = 120
MEMORY = 4 << 30
# These end with status 1 too, but mean that the compiler went wrong.
INTERNAL = re.compile(
    r"^.*(?:LLVM ERROR|Bad machine code|Assertion |UNREACHABLE exec|[Cc]annot select"
    r"|unable to \w+ instr|ran out of registers|Broken (?:function|module)|is a bug).*",
    re.M,
)


class Kind(Enum):
    COMPILED = "compiled"
    REFUSED = "refused"
    FAULT = "fault"


@dataclass(frozen=True)
class Verdict:
    kind: Kind
    message: str = ""


def describe_crash(errors: str, status: int) -> str:
    internal = INTERNAL.search(errors)
    passes = re.findall(r"Running pass '(.*?)' on", errors)
    return (internal[0] if internal else f"status {status}") + "".join(
        f" (in {name})" for name in passes[-1:]
    )


def judge(llc: Command, seconds: float = SECONDS, memory: int = MEMORY) -> Verdict:
    """Runs llc, which is to make an object, under a cap on time and memory."""
    with tempfile.TemporaryDirectory() as scratch:
        output = Path(scratch) / "output"
        capped: Command = ["prlimit", f"--as={memory}", "--core=0", f"--cpu={int(seconds)}"]
        done = subprocess.run(
            [*capped, *llc, "-filetype=obj", "-o", output],
            env={"LLVM_DISABLE_SYMBOLIZATION": "1", "PATH": "/usr/bin:/bin"},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            errors="replace",
            check=False,
        )
        written = output.exists()
    error = re.search(r"error: (.*)", done.stderr)
    if done.returncode not in (0, 1) or INTERNAL.search(done.stderr):
        return Verdict(Kind.FAULT, describe_crash(done.stderr, done.returncode))
    if done.returncode == 0 and written and not error:
        return Verdict(Kind.COMPILED)
    if done.returncode == 1 and error and not written:
        return Verdict(Kind.REFUSED, error[1])
    return Verdict(Kind.FAULT, f"status {done.returncode}, with{'out' * (not written)} output")
