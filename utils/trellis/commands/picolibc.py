"""Builds picolibc and its own tests for Cortex-M0 and M4, and runs those beside GCC's build."""

import argparse
import json
import os
import re
import subprocess
import tempfile
from functools import partial
from pathlib import Path

from .. import install
from ..cells import BOARDS, CLANG, SELECTORS, Board
from ..shell import Command, Failure, capture
from ..suites import Score

NAMES = ["picolibc"]
CORES = [board for board in BOARDS if board.name in ("board-m0", "board-m4")]
# The library's own script picks the board that suits each program.
CROSS_FILE = """
[binaries]
c = {compiler}
ar = 'arm-none-eabi-ar'
strip = 'arm-none-eabi-strip'
exe_wrapper = ['sh', '-c', 'test -z "$PICOLIBC_TEST" || run-arm "$@"', 'run-arm']

[host_machine]
system = 'none'
cpu_family = 'arm'
cpu = 'arm'
endian = 'little'

[properties]
c_link_args = {link_flags}
skip_sanity_check = true
default_flash_addr = '0x00000000'
default_flash_size = '0x00400000'
default_ram_addr = '0x20000000'
default_ram_size = '0x00200000'
"""


def passing_tests(board: Board, compiler: list[str], work: Path) -> set[str]:
    # Debian 12's own version is too old to be linked by lld.
    source = install.upstream_source("picolibc", "trixie")
    work.mkdir(parents=True, exist_ok=True)
    flags = [*board.clang_flags, f"-mfloat-abi={'hard' if 'hf' in board.triple else 'soft'}"]
    libgcc = Path(capture(["arm-none-eabi-gcc", *flags, "-print-libgcc-file-name"]).strip())
    (work / "cross.txt").write_text(
        CROSS_FILE.format(
            compiler=[*compiler, *flags, "-fshort-enums", "-nostdlib"],
            link_flags=[f"-L{libgcc.parent}", "-Wl,-z,noexecstack"],
        )
    )
    options = ["-Dtests=true", "-Dmultilib=false", "-Dtests-enable-full-malloc-stress=false"]
    if not (work / "build.ninja").exists():
        capture(["meson", "setup", f"--cross-file={work}/cross.txt", *options, work, source])
    capture(["ninja", "-C", work])
    test: Command = ["meson", "test", "-C", work, "--no-rebuild", "--timeout-multiplier=10"]
    path = f"{source}/scripts:{os.environ['PATH']}"
    subprocess.run(test, env={**os.environ, "PATH": path}, capture_output=True, check=False)
    results = map(json.loads, (work / "meson-logs/testlog.json").read_text().splitlines())
    return {result["name"] for result in results if result["result"] in ("OK", "EXPECTEDFAIL")}


def check(board: Board, selector: str, expected: set[str], work: Path) -> None:
    flags = [f"-mllvm={option}" for option in SELECTORS[selector]]
    compiler = [str(CLANG), f"--target={board.triple}", "-Qunused-arguments", *flags]
    passed = passing_tests(board, compiler, work)
    print(f"{board.name}.{selector}: {len(passed)} tests pass, and with GCC {len(expected)}")
    if not expected or expected - passed:
        raise Failure(f"only GCC's build passes {', '.join(sorted(expected - passed))}")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", choices=NAMES)
    parser.add_argument("--only", default="", help="a pattern for such as board-m0.FastISel")
    parser.add_argument("--keep", type=Path, help="build in this folder, and leave the results")
    args = parser.parse_args()
    install.packages([*install.RUN_PACKAGES, "meson"])
    score = Score()
    with tempfile.TemporaryDirectory() as scratch:
        work = (args.keep or Path(scratch)).resolve()
        for board in CORES:
            chosen = [s for s in SELECTORS if re.search(args.only, f"{board.name}.{s}")]
            if chosen:
                expected = passing_tests(board, ["arm-none-eabi-gcc"], work / f"{board.name}.gcc")
            for selector in chosen:
                name = f"{board.name}.{selector}"
                score.step(name, partial(check, board, selector, expected, work / name))
    if not score.steps:
        raise Failure(f"no cell matches '{args.only}'")
    return score.finish()
