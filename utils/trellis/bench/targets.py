"""Each target's corpora, its peers, and how its code is run."""

import re
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from .. import amdgpu, corpora, kernels, spirv
from ..cells import CLANG, MAIN_PLATFORMS, Platform
from ..gpu import Device
from ..shell import LLVM, ROOT, Failure, capture
from . import simulated
from .timing import DEBUG, LEVELS, OURS, Driver, Tool, our_tools

# Upstream's GlobalISel gives up on some of this code, so it may fall back.
PEER_SELECTORS = {"": (), "GlobalISel": ("-global-isel", "-global-isel-abort=0")}
Objects = Mapping[Tool, Sequence[Path]]


@dataclass(frozen=True)
class Target(ABC):
    name: str
    flags: Sequence[str]
    corpora: Sequence[str]
    peer_programs: Sequence[str]
    peer_selectors: Mapping[str, Sequence[str]]

    @property
    def tools(self) -> list[Tool]:
        peers = [
            Tool(program, selector, (program, *self.flags, *flags))
            for program in self.peer_programs
            for selector, flags in self.peer_selectors.items()
        ]
        return peers + our_tools(self.flags)

    @property
    def levels(self) -> list[str]:
        """SPIR-V has no debug information."""
        return [level for level in LEVELS if level != DEBUG or self.name != "SPIRV"]

    def drivers(self, source: Path) -> list[Tool]:
        """The peers' clangs, and then ours."""
        flags = (*self.driver_flags, *self.source_flags(source))
        names = [program.replace("llc", "clang") for program in self.peer_programs]
        peers: list[Tool] = [Driver(name, "", (name, *flags)) for name in names]
        return [*peers, Driver(OURS, "clang", (str(CLANG), *flags))]

    def emit(self, source: Path, level: str, work: Path) -> Path:
        output = work / f"{source.stem}.bc"
        capture(
            [
                *self.drivers(source)[-1].command,
                *level.split(),
                "-c",
                "-emit-llvm",
                source,
                "-o",
                output,
            ]
        )
        return output

    def empty_module(self, work: Path) -> Path:
        source = (work / "empty").with_suffix(self.ten_lines.suffix)
        source.write_text("")
        return self.emit(source, "-O0", work)

    def modules(self, corpus: str, level: str, work: Path) -> list[Path]:
        return [self.emit(source, level, work) for source in self.sources(corpus)]

    @property
    @abstractmethod
    def driver_flags(self) -> list[str]: ...

    @property
    @abstractmethod
    def ten_lines(self) -> Path:
        """A file so short that start-up is most of its time."""

    @abstractmethod
    def sources(self, corpus: str) -> list[Path]: ...

    @abstractmethod
    def source_flags(self, source: Path) -> list[str]: ...

    @abstractmethod
    def count_work(self, corpus: str, objects: Objects) -> dict[Tool, int]:
        """What each tool's code executes. Empty where it cannot be counted."""


@dataclass(frozen=True)
class CPU(Target):
    platform: Platform

    @property
    def driver_flags(self) -> list[str]:
        return self.platform.driver_flags

    @property
    def ten_lines(self) -> Path:
        return corpora.INPUTS / "ten-lines.c"

    def sources(self, corpus: str) -> list[Path]:
        return list(corpora.INPUTS.glob(f"{corpus}.c*"))

    def source_flags(self, source: Path) -> list[str]:
        return [*corpora.PROGRAM_FLAGS, *corpora.GOOGLETEST_FLAGS]

    def count_work(self, corpus: str, objects: Objects) -> dict[Tool, int]:
        plugin = spirv.host("count-steps", "-shared", "-fPIC")
        is_cxx = corpus == "googletest"
        argument = "--gtest_print_time=0" if is_cxx else str(corpora.INPUTS / "workload.js")
        counts, printed = {}, {}
        for tool, files in objects.items():
            program = files[0].with_name("program")
            self.platform.link(files, program, cxx=is_cxx)
            output = capture([*self.platform.emulator, "-plugin", plugin, program, argument])
            printed[tool], count = re.findall(r"(?s)(.*?)(\d+) steps\n$", output)[0]
            counts[tool] = int(count)
        if len(set(printed.values())) != 1:
            raise Failure(f"the compilers' builds of {corpus} print different things: {printed}")
        return counts


@dataclass(frozen=True)
class GPU(Target):
    device: Device

    @property
    def driver_flags(self) -> list[str]:
        flags = [str(flag) for flag in self.device.clang[1:]]
        if self.device.triple != amdgpu.TRIPLE:
            return flags
        return [
            *flags,
            f"--rocm-device-lib-path={amdgpu.device_libraries()}",
            "-mcode-object-version=5",
        ]

    @property
    def ten_lines(self) -> Path:
        return ROOT / "docs/examples/primes.cl"

    def sources(self, corpus: str) -> list[Path]:
        return kernels.darktable_sources()

    def source_flags(self, source: Path) -> list[str]:
        return kernels.opencl_flags(source)

    def count_work(self, corpus: str, objects: Objects) -> dict[Tool, int]:
        return simulated.count_work(objects) if self.device.triple == amdgpu.TRIPLE else {}


def code_size(files: Sequence[Path]) -> int:
    """The bytes of all functions, without the padding between them."""
    table = capture([LLVM / "bin/llvm-readelf", "--symbols", "--wide", *files])
    return sum(int(size, 0) for size in re.findall(r" (\w+) FUNC ", table))


ARM, HEXAGON = MAIN_PLATFORMS
PEERS = ["llc-19", "llc-22"]
TARGETS: list[Target] = [
    CPU(
        "ARM",
        [f"-mtriple={ARM.triple}"],
        [*corpora.PROGRAMS, "googletest"],
        PEERS,
        PEER_SELECTORS,
        ARM,
    ),
    # lld cannot link data that is relative to gp.
    CPU(
        "Hexagon",
        [f"-mtriple={HEXAGON.triple}", *HEXAGON.llc_flags, "-hexagon-small-data-threshold=0"],
        corpora.PROGRAMS,
        PEERS,
        {"": ()},
        HEXAGON,
    ),
    GPU(
        "AMDGPU",
        [f"-mtriple={amdgpu.TRIPLE}", "-mcpu=gfx900"],
        ["darktable"],
        PEERS,
        PEER_SELECTORS,
        amdgpu.AMDGPU("gfx900", amdgpu.TRIPLE),
    ),
    # Debian's llc-19 has no SPIR-V, and upstream has only GlobalISel for it.
    GPU(
        "SPIRV", ["-mtriple=spirv64"], ["darktable"], ["llc-22"], {"GlobalISel": ()}, spirv.SPIRV64
    ),
]
