"""The libraries' code beside upstream's and GCC's: work and cycles at -O2, and size."""

import hashlib
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from statistics import geometric_mean

from .. import install, libraries
from ..cells import ARM, CLANG, MAIN_PLATFORMS, PICOLIBC, SELECTORS, Platform
from ..libraries import LIBRARIES, Library
from ..shell import LLVM, Failure, capture, in_parallel
from . import profile
from .comparison import table

PEERS = ["clang-19", "clang-22"]
OURS = ["GlobalISel", "SelectionDAG"]
HEXAGON = MAIN_PLATFORMS[1]
# What lld cannot link, and so what no compiler may use.
NO_SMALL_DATA = "-G0"


@dataclass(frozen=True)
class Speed:
    platform: Platform
    # The core whose model weighs the code, and the instruction set.
    model: tuple[str, str] | None = None


def tuned(cpu: str, triple: str, *flags: str) -> Speed:
    platform = ARM(cpu, "arm-linux-gnueabihf", (f"-mcpu={cpu}", *flags))
    return Speed(platform, (cpu, triple))


SPEEDS = {
    "Cortex-A9, A32": tuned("cortex-a9", "armv7a"),
    "Cortex-A57, Thumb-2": tuned("cortex-a57", "thumbv8a", "-mthumb"),
    "Cortex-M7": tuned("cortex-m7", "thumbv7em"),
    "Hexagon": Speed(HEXAGON),
}
# GCC's defaults for firmware.
BARE = ["-fshort-enums", "-fomit-frame-pointer", f"-isystem{PICOLIBC}/include"]
# Without it, Mbed TLS has assembly for Thumb-1 that no clang takes.
NO_ASSEMBLY = "-U__OPTIMIZE__"
SIZES = {
    "Cortex-M4": [
        "--target=thumbv7em-none-eabi",
        "-Oz",
        "-mcpu=cortex-m4",
        "-mfloat-abi=soft",
        *BARE,
    ],
    "Cortex-M0": ["--target=thumbv6m-none-eabi", "-Oz", "-mcpu=cortex-m0", *BARE, NO_ASSEMBLY],
    "Hexagon": [*HEXAGON.driver_flags, "-Os", NO_SMALL_DATA],
}


def compile_all(command: Sequence[str], sources: Sequence[Path], folder: Path) -> None:
    def compile_one(source: Path) -> None:
        capture([*command, "-c", source, "-o", folder / f"{source.stem}.o"])

    list(in_parallel(Path(command[0]).name, compile_one, sources))


def build(compiler: str, flags: Sequence[str], sources: Sequence[Path], work: Path) -> list[Path]:
    """A peer's objects never change, and so are kept."""
    if compiler in OURS:
        folder = work / compiler
        folder.mkdir(exist_ok=True)
        choice = [f"-mllvm={flag}" for flag in SELECTORS[compiler]]
        compile_all([str(CLANG), *choice, *flags], sources, folder)
    else:
        texts = [capture([compiler, "--version"]), *flags, *map(Path.read_text, sources)]
        name = f"peer-{hashlib.sha256(repr(texts).encode()).hexdigest()[:12]}"
        folder = install.unpacked(name, partial(compile_all, [compiler, *flags], sources))
    return [folder / f"{source.stem}.o" for source in sources]


def measure_speed(
    speed: Speed, library: Library, compiler: str, work: Path
) -> tuple[str, list[float]]:
    """What the program prints, its steps and its cycles."""
    platform = speed.platform
    flags = [*platform.driver_flags, "-O2", *library.flags, *[NO_SMALL_DATA] * (not speed.model)]
    objects = build(compiler, flags, library.sources, work)
    program = work / f"{library.name}-{compiler}"
    driver = work / "driver.o"
    capture([CLANG, *flags, "-c", library.driver, "-o", driver])
    libraries.link(platform, [*objects, driver], program)
    runs = profile.find_runs(platform, program, objects)
    cycles = [profile.count_cycles(program, runs, *speed.model)] if speed.model else []
    return platform.execute(program), [sum(run.steps for run in runs), *cycles]


def compare_speed(speed: Speed, library: Library, expected: str, work: Path) -> list[float]:
    results = {name: measure_speed(speed, library, name, work) for name in [*PEERS, *OURS]}
    wrong = [name for name, (output, _) in results.items() if output != expected]
    peers = [name for name in PEERS if name not in wrong]
    fault = f"for {speed.platform.name}, {library.name} prints other things from {', '.join(wrong)}"
    if not peers or set(wrong) & set(OURS):
        raise Failure(fault)
    if wrong:
        print(f"Left out: {fault}", flush=True)
    best = [min(column) for column in zip(*(results[name][1] for name in peers), strict=True)]
    return [results[name][1][n] / least for n, least in enumerate(best) for name in OURS]


def code_bytes(objects: Sequence[Path]) -> int:
    sections = capture([LLVM / "bin/llvm-size", "--format=sysv", *objects])
    return sum(map(int, re.findall(r"^\.text\S* +(\d+)", sections, re.M)))


def compare_size(flags: Sequence[str], library: Library, work: Path) -> list[float]:
    flags = [*flags, *library.flags, *library.bare_settings]
    sizes = {n: code_bytes(build(n, flags, library.sources, work)) for n in [*PEERS, *OURS]}
    rivals = [sizes[name] for name in PEERS]
    if "-Oz" in flags:
        gcc = ["-mthumb", "-Os", *flags[2:]]
        rivals.append(code_bytes(build("arm-none-eabi-gcc", gcc, library.sources, work)))
    return [sizes[name] / min(rivals) for name in OURS]


def with_mean(title: str, ratios: dict[str, list[float]], width: int) -> Iterator[list[str]]:
    means = [geometric_mean(column) for column in zip(*ratios.values(), strict=True)]
    for name, row in [*ratios.items(), ("**Mean**", means)]:
        yield [title, name, *(f"{ratio:.3f}" for ratio in row), *["-"] * (width - len(row))]


def report(names: Sequence[str], work: Path) -> str:
    chosen = [LIBRARIES[name] for name in names]
    printed = {library.name: libraries.run_on_host(library, work) for library in chosen}
    fast: list[list[str]] = []
    small: list[list[str]] = []
    for title, speed in SPEEDS.items():
        ratios = {lib.name: compare_speed(speed, lib, printed[lib.name], work) for lib in chosen}
        fast += with_mean(title, ratios, 4)
    for title, flags in SIZES.items():
        small += with_mean(title, {lib.name: compare_size(flags, lib, work) for lib in chosen}, 2)
    columns = [f"{what}: {selector}" for what in ("Work", "Cycles") for selector in OURS]
    return "\n".join(
        [
            table("Ours over the better of upstream's", ["Core", "Library", *columns], fast),
            table("Our size over the least of the peers'", ["Core", "Library", *OURS], small),
        ]
    )
