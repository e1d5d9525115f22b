"""Real programs, from Debian's packages, in all six configurations."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from . import install
from .cells import (
    BOARDS,
    CORES,
    CORPUS_PLATFORMS,
    HOST_FLAGS,
    MAIN_PLATFORMS,
    THUMB,
    Cell,
    Platform,
    cells,
    is_wanted,
    newer_qemu,
)
from .known_faults import KnownFaults
from .shell import LLVM, ROOT, Failure, capture, failure_of, in_parallel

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
# It takes a bare `aligned` for the alignment of alloca, and on Hexagon would pass only by chance.
TORTURE_MENDS = {"alloca-1": ["-Daligned=aligned(__BIGGEST_ALIGNMENT__)"]}
LEAST_CORES = ["v5te", "board-m0"]


@dataclass(frozen=True)
class Case:
    name: str
    cell: Cell[Platform]
    check: Callable[[], None]


def is_early_product(bits: str) -> bool:
    """Upstream reads a product only from ARMv6, since which it may overwrite its first factor."""
    found = re.fullmatch(r"[0-e]0([0-389a-f])(.)(.).9(.)", bits)
    return bool(found and found[4] not in found[2] + found[3] * (found[1] >= "8"))


def check_instructions(platform: Platform, compiled: Path) -> None:
    """Upstream's disassembler must know every instruction, on that CPU."""
    cpu = next(flag for flag in platform.clang_flags if flag.startswith("-mcpu="))
    # It would believe the attributes, which might claim more than the CPU has.
    bare = compiled.with_suffix(".bare")
    capture([LLVM / "bin/llvm-objcopy", "--remove-section=.ARM.attributes", compiled, bare])
    listing = capture([LLVM / "bin/llvm-objdump", "--disassemble", f"-{cpu}", bare])
    bare.unlink()
    for bits in re.findall(r": ([0-9a-f ]+?) *\t<unknown>", listing):
        if not is_early_product(bits):
            raise Failure(f"the core lacks the instruction {bits}")


def build_and_run(
    cell: Cell[Platform], source: Path, flags: list[str], work: Path, *args: Path
) -> str:
    program = work / f"{source.stem}.{cell}"
    compiled = cell.machine.compile(cell, source, Path(f"{program}.o"), flags)
    if cell.machine in [*CORES, *BOARDS]:
        check_instructions(cell.machine, compiled)
    cell.machine.link([compiled], program)
    try:
        return cell.machine.execute(program, *args)
    finally:
        program.unlink()


def program_cases(name: str, work: Path) -> list[Case]:
    source, script = INPUTS / f"{name}.c", INPUTS / "workload.js"
    capture(
        [LLVM / "bin/clang", *HOST_FLAGS, "-O1", *PROGRAM_FLAGS, source, "-lm", "-o", work / name]
    )
    if not (expected := capture([work / name, script])):
        raise Failure(f"the host's build of {name} prints nothing")

    def check(cell: Cell[Platform]) -> None:
        output = build_and_run(cell, source, PROGRAM_FLAGS, work, script)
        if output != expected:
            raise Failure(f"printed\n{output}but the host's build printed\n{expected}")

    return [Case(name, cell, partial(check, cell)) for cell in cells(CORPUS_PLATFORMS)]


def check_googletest(cell: Cell[Platform], work: Path) -> None:
    def build(name: str) -> Path:
        source = GOOGLETEST / f"{name}.cc"
        return cell.machine.compile(
            cell, source, work / f"{source.stem}.{cell}.o", GOOGLETEST_FLAGS
        )

    library = [build(name) for name in ("src/gtest-all", *(f"samples/sample{n}" for n in "124"))]
    # The last two have a main of their own, and a test that is meant to fail.
    programs = [[f"samples/sample{n}_unittest" for n in range(1, 9)] + ["src/gtest_main"]]
    programs += [["samples/sample9_unittest"], ["samples/sample10_unittest"]]
    for sources, passes in zip(programs, (48, 2, 2), strict=True):
        program = work / f"googletest.{cell}"
        cell.machine.link([*library, *map(build, sources)], program, cxx=True)
        output = cell.machine.execute(program)
        if f"[  PASSED  ] {passes} tests" not in output:
            raise Failure(f"{passes} tests should pass:\n{output}")


def check_own_tests(cell: Cell[Platform], work: Path) -> None:
    """The tests that GoogleTest has of itself, which its authors gather in one file."""
    # One of them knows the program's name.
    program = work / f"own-tests.{cell}/gtest_all_test"
    program.parent.mkdir()
    objects = [
        cell.machine.compile(cell, GOOGLETEST / name, Path(f"{program}.{n}.o"), GOOGLETEST_FLAGS)
        for n, name in enumerate(
            ["test/gtest_all_test.cc", "src/gtest-all.cc", "src/gtest_main.cc"]
        )
    ]
    cell.machine.link(objects, program, cxx=True)
    # It counts a thread that it has already let finish.
    racing = "--gtest_filter=-GetThreadCountTest.ReturnsCorrectValue"
    output = capture([newer_qemu(), program, racing], cwd=program.parent, timeout=600)
    if not re.search(r"\[  PASSED  \] [7-9]\d\d tests", output):
        raise Failure(f"over 700 tests should pass:\n{output}")


def googletest_cases(work: Path) -> list[Case]:
    kinds = [
        ("googletest", check_googletest, [*MAIN_PLATFORMS, THUMB]),
        ("own-tests", check_own_tests, MAIN_PLATFORMS[1:]),
    ]
    return [
        Case(name, cell, partial(check, cell, work))
        for name, check, platforms in kinds
        for cell in cells(platforms)
    ]


def torture_folder() -> Path:
    def fill(folder: Path) -> None:
        (archive,) = Path("/usr/src/gcc-12").glob("gcc-12*.tar.xz")
        members = "*/gcc/testsuite/gcc.c-torture/execute"
        capture(["tar", "-xf", archive, "--wildcards", "--strip-components=5", members], folder)

    return install.unpacked("gcc-12-torture", fill)


def check_torture(cell: Cell[Platform], source: Path, work: Path) -> None:
    options = "".join(re.findall(r"dg-(?:additional-)?options.*", source.read_text("latin-1")))
    wrapping = re.findall(r"-fwrapv|-fno-strict-overflow", options)
    build_and_run(
        cell, source, [*TORTURE_FLAGS, *wrapping, *TORTURE_MENDS.get(source.stem, [])], work
    )


def torture_names() -> list[str]:
    return re.findall(r"^[^#\n].*", (INPUTS / "torture.txt").read_text(), re.M)


def torture_cases(work: Path, every: int) -> list[Case]:
    folder = torture_folder()
    return [
        Case(name, cell, partial(check_torture, cell, folder / f"{name}.c", work))
        for name in torture_names()[::every]
        for cell in cells(CORPUS_PLATFORMS)
    ]


def core_cases(work: Path, every: int) -> list[Case]:
    """The torture tests on the cores that lack most. The others take a sample of their own."""
    folder, names = torture_folder(), torture_names()
    platforms = [*CORES, *BOARDS]
    chosen = [
        (name, cell)
        for start, platform in enumerate(platforms)
        for name in names[start % every :: every * (1 if platform.name in LEAST_CORES else 10)]
        for cell in [*cells([platform]), Cell(platform, "SelectionDAG", "-Oz")]
    ]
    return [
        Case(name, cell, partial(check_torture, cell, folder / f"{name}.c", work))
        for name, cell in chosen
    ]


def run_cases(title: str, cases: list[Case]) -> int:
    """Prints each fault and a summary. Returns the number of faults that are not listed."""
    known = KnownFaults(title, torture_names() if title in ("torture", "cores") else [title])
    cases = [case for case in cases if is_wanted(case.cell)]
    passed = faults = listed = 0
    for case, fault in in_parallel(title, lambda case: failure_of(case.check), cases):
        surprises = known.surprises(case.name, str(case.cell), [fault] if fault else [])
        for surprise in surprises:
            print(f"FAIL: {case.name} in {case.cell}: {surprise}", flush=True)
        passed += not fault
        faults += bool(surprises)
        listed += bool(fault and not surprises)
    print(f"{title}: {passed} of {len(cases)} pass; {faults} faults, and {listed} that are listed")
    return faults
