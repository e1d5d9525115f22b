"""Where things are, and how commands are run and fail."""

import os
import shlex
import subprocess
import sys
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NoReturn, TypeVar

ROOT = Path(__file__).resolve().parents[2]
# An installed toolchain has the shape of the build folder.
BUILD = Path(os.environ.get("TRELLIS_BUILD", ROOT / "build"))
CACHE = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")) / "trellis"
LLVM = Path("/usr/lib/llvm-19")
JOBS = len(os.sched_getaffinity(0))

Command = Sequence[str | Path]
Item = TypeVar("Item")
Result = TypeVar("Result")


class Failure(Exception):
    """A step that went wrong, with a message for the user."""


def run(command: Command, cwd: Path | None = None) -> None:
    """Runs a command whose output the user sees."""
    if status := subprocess.run(command, cwd=cwd, check=False).returncode:
        raise Failure(f"{shlex.join(map(str, command))}: exit status {status}")


def capture(
    command: Command,
    cwd: Path | None = None,
    timeout: float | None = None,
    errors: bool = False,
    status: int = 0,
) -> str:
    """Runs a command and returns its standard output, or with `errors` its standard error.

    It has to end with `status`.
    """
    shown = shlex.join(map(str, command))
    try:
        done = subprocess.run(
            command,
            cwd=cwd,
            timeout=timeout,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            errors="replace",
            check=False,
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        raise Failure(f"{shown}: {error}") from error
    if done.returncode != status:
        output = (done.stdout + done.stderr).rstrip()
        raise Failure(f"{shown}: exit status {done.returncode}\n{output}")
    return done.stderr if errors else done.stdout


def in_parallel(
    title: str, work: Callable[[Item], Result], items: Sequence[Item]
) -> Iterator[tuple[Item, Result]]:
    """Does the work on every core, with a progress bar if anyone is watching."""
    width = 40
    with ThreadPoolExecutor(JOBS) as pool:
        for count, pair in enumerate(zip(items, pool.map(work, items), strict=True), 1):
            if sys.stderr.isatty():
                bar = ("#" * (width * count // len(items))).ljust(width)
                end = "\n" if count == len(items) else ""
                print(f"\r{title} [{bar}] {count}/{len(items)}", end=end, file=sys.stderr)
            yield pair


def failure_of(step: Callable[[], object]) -> str | None:
    """The message with which a step fails, if it does."""
    try:
        step()
    except Failure as failure:
        return str(failure)
    return None


def script(main: Callable[[], int | None]) -> NoReturn:
    """Runs a script's main function, turning a Failure into one message."""
    try:
        sys.exit(main())
    except Failure as failure:
        sys.exit(f"{Path(sys.argv[0]).name}: error: {failure}")
