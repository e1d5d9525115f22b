"""Real programs, from Debian's packages, in all six configurations."""

import re
import shutil
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from .cells import CORPUS_PLATFORMS, HOST_FLAGS, MAIN_PLATFORMS, THUMB, Cell, cells
from .shell import CACHE, LLVM, ROOT, Failure, capture, failure_of, in_parallel

INPUTS = ROOT / "test/Corpus"
# The headers of these libraries are the same for every target.
PROGRAM_FLAGS = ["-ffp-contract=off", "-w", "-I/usr/share/duktape", "-idirafter", "/usr/include"]
PROGRAMS = ["duktape", "stb_image", "xxhash"]
GOOGLETEST = Path("/usr/src/googletest/googletest")
GOOGLETEST_FLAGS = [f"-I{GOOGLETEST}", f"-I{GOOGLETEST}/include"]
TORTURE_FLAGS = [
    *("-w", "-Wno-int-conversion", "-Wno-incompatible-function-pointer-types"),
    *("-Wno-return-mismatch", "-std=gnu89"),
]


@dataclass(frozen=True)
class Case:
    name: str
    cell: Cell
    check: Callable[[], None]
    # The diagnostic with which the compiler is known to refuse it.
    refusal: str | None = None


def build_and_run(cell: Cell, source: Path, flags: list[str], work: Path, *args: Path) -> str:
    program = work / f"{source.stem}.{cell}"
    compiled = cell.compile(source, Path(f"{program}.o"), flags)
    cell.platform.link([compiled], program)
    try:
        return cell.platform.execute(program, *args)
    finally:
        program.unlink()


def program_cases(name: str, work: Path) -> list[Case]:
    source, script = INPUTS / f"{name}.c", INPUTS / "workload.js"
    capture(
        [LLVM / "bin/clang", *HOST_FLAGS, "-O1", *PROGRAM_FLAGS, source, "-lm", "-o", work / name]
    )
    expected = capture([work / name, script])

    def check(cell: Cell) -> None:
        output = build_and_run(cell, source, PROGRAM_FLAGS, work, script)
        if output != expected:
            raise Failure(f"printed\n{output}but the host's build printed\n{expected}")

    return [Case(name, cell, partial(check, cell)) for cell in cells(CORPUS_PLATFORMS)]


def check_googletest(cell: Cell, work: Path) -> None:
    def build(name: str) -> Path:
        source = GOOGLETEST / f"{name}.cc"
        return cell.compile(source, work / f"{source.stem}.{cell}.o", GOOGLETEST_FLAGS)

    library = [build(name) for name in ("src/gtest-all", *(f"samples/sample{n}" for n in "124"))]
    # The last two have a main of their own, and a test that is meant to fail.
    programs = [[f"samples/sample{n}_unittest" for n in range(1, 9)] + ["src/gtest_main"]]
    programs += [["samples/sample9_unittest"], ["samples/sample10_unittest"]]
    for sources, passes in zip(programs, (48, 2, 2), strict=True):
        program = work / f"googletest.{cell}"
        cell.platform.link([*library, *map(build, sources)], program, cxx=True)
        output = cell.platform.execute(program)
        if f"[  PASSED  ] {passes} tests" not in output:
            raise Failure(f"{passes} tests should pass:\n{output}")


def googletest_cases(work: Path) -> list[Case]:
    chosen = cells([MAIN_PLATFORMS[0], THUMB])
    return [Case("googletest", cell, partial(check_googletest, cell, work)) for cell in chosen]


def torture_folder() -> Path:
    folder = CACHE / "gcc-12-torture"
    if not folder.exists():
        unfinished = folder.with_suffix(".partial")
        shutil.rmtree(unfinished, ignore_errors=True)
        unfinished.mkdir(parents=True)
        (archive,) = Path("/usr/src/gcc-12").glob("gcc-12*.tar.xz")
        members = "*/gcc/testsuite/gcc.c-torture/execute"
        capture(["tar", "-xf", archive, "--wildcards", "--strip-components=5", members], unfinished)
        unfinished.rename(folder)
    return folder


def check_torture(cell: Cell, source: Path, work: Path) -> None:
    options = "".join(re.findall(r"dg-(?:additional-)?options.*", source.read_text("latin-1")))
    wrapping = re.findall(r"-fwrapv|-fno-strict-overflow", options)
    build_and_run(cell, source, [*TORTURE_FLAGS, *wrapping], work)


def torture_cases(work: Path, every: int) -> list[Case]:
    folder, cases = torture_folder(), []
    lines = (INPUTS / "torture.txt").read_text().splitlines()
    for line in [line for line in lines if not line.startswith("#")][::every]:
        test, _, refusal = line.partition(": ")
        name, *only = test.split()
        for cell in cells([p for p in CORPUS_PLATFORMS if not only or p.target in only]):
            check = partial(check_torture, cell, folder / f"{name}.c", work)
            cases.append(Case(name, cell, check, refusal or None))
    return cases


def find_fault(case: Case) -> str | None:
    message = failure_of(case.check)
    if not case.refusal:
        return message
    return None if case.refusal in (message or "") else f"not refused for '{case.refusal}'"


def run_cases(title: str, cases: list[Case]) -> int:
    """Prints each fault and a summary. Returns the number of faults."""
    faults = 0
    for case, fault in in_parallel(title, find_fault, cases):
        if fault:
            print(f"FAIL: {case.name} in {case.cell}: {fault}", flush=True)
            faults += 1
    refused = sum(case.refusal is not None for case in cases)
    print(f"{title}: {len(cases) - faults} of {len(cases)} as expected ({refused} are refusals)")
    return faults
