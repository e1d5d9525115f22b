"""Links duktape with its host program from bitcode, whole and thin, with each selector."""

import argparse
import re
import tempfile
from functools import partial
from itertools import product
from pathlib import Path

from ..cells import BOARDS, CLANG, HOST_FLAGS, MAIN_PLATFORMS, SELECTORS, Platform, is_wanted
from ..corpora import INPUTS, PROGRAM_FLAGS
from ..shell import LLVM, Command, Failure, capture
from ..suites import check_each

NAMES = ["lto"]
PLATFORMS = [*MAIN_PLATFORMS, *(board for board in BOARDS if board.name == "board-m4")]
MODES = ["-flto", "-flto=thin"]
SOURCES = [INPUTS / "Inputs/built-in-script.c", Path("/usr/share/duktape/duktape.c")]
FLAGS = [*PROGRAM_FLAGS, "-Os"]
# The pass that each selector alone runs.
PASSES = {
    "FastISel": "fast-instruction-select",
    "GlobalISel": "irtranslator",
    "SelectionDAG": "(arm|hexagon)-isel",
}
BOARD_MEMORY = ["-Wl,--defsym=__ram_size=4M", "-Wl,--defsym=__stack_size=1M"]

Case = tuple[Platform, str, str]


def describe(case: Case) -> str:
    return f"{case[0].name}.{case[1]} {case[2]}"


def check(expected: str, work: Path, case: Case) -> None:
    platform, selector, mode = case
    program = work / describe(case)
    options = [*SELECTORS[selector], "-debug-pass=Arguments"]
    command: Command = [CLANG, f"--target={platform.triple}", *platform.clang_flags, *FLAGS, mode]
    command = [*command, *(f"-mllvm={option}" for option in options), *SOURCES, "-lm"]
    memory = BOARD_MEMORY * (platform in BOARDS)
    passes = capture([*command, *memory, "-o", program], errors=True)
    ran = [name for name, own in PASSES.items() if re.search(rf" -{own}\b", passes)]
    if ran != [selector]:
        raise Failure(f"the linker ran these selectors: {ran}")
    if (printed := platform.execute(program)) != expected:
        raise Failure(f"printed\n{printed}but the host's build printed\n{expected}")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", choices=NAMES)
    parser.add_argument("--only", default="", help="a pattern for 'PLATFORM.SELECTOR FLAG'")
    args = parser.parse_args()
    offered = product(PLATFORMS, SELECTORS, MODES)
    if not (cases := [case for case in offered if re.search(args.only, describe(case))]):
        raise Failure(f"no case matches '{args.only}'")
    cases = [case for case in cases if is_wanted(describe(case))]
    with tempfile.TemporaryDirectory() as scratch:
        host = Path(scratch) / "host"
        capture([LLVM / "bin/clang", *HOST_FLAGS, *PROGRAM_FLAGS, *SOURCES, "-lm", "-o", host])
        step = partial(check, capture([host]), Path(scratch))
        return check_each("lto", step, {describe(case): case for case in cases})
