"""Each target's corpora, its peers, and how its code is run."""

import os
import re
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from .. import amdgpu, corpora, kernels, spirv
from ..cells import CLANG, MAIN_PLATFORMS, Platform
from ..gpu import Device
from ..shell import LLVM, Failure, capture
from . import simulated
from .timing import Tool, our_tools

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

    @abstractmethod
    def empty_module(self, work: Path) -> Path: ...

    @abstractmethod
    def modules(self, corpus: str, level: str, work: Path) -> list[Path]: ...

    @abstractmethod
    def count_work(self, corpus: str, objects: Objects) -> dict[Tool, int]:
        """What each tool's code executes. Empty where it cannot be counted."""


@dataclass(frozen=True)
class CPU(Target):
    platform: Platform

    def emit(self, output: Path, *arguments: str | Path) -> Path:
        capture([CLANG, *self.platform.driver_flags, "-c", "-emit-llvm", *arguments, "-o", output])
        return output

    def empty_module(self, work: Path) -> Path:
        return self.emit(work / "empty.bc", "-xc", os.devnull)

    def modules(self, corpus: str, level: str, work: Path) -> list[Path]:
        (source,) = corpora.INPUTS.glob(f"{corpus}.c*")
        flags = [*corpora.PROGRAM_FLAGS, *corpora.GOOGLETEST_FLAGS]
        return [self.emit(work / f"{corpus}.bc", level, *flags, source)]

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

    def empty_module(self, work: Path) -> Path:
        return self.device.emit_ir(Path(os.devnull), "-O0", ["-xcl"], work / "empty.bc")

    def modules(self, corpus: str, level: str, work: Path) -> list[Path]:
        return [
            kernels.darktable_ir(source, self.device, level, work / f"{source.stem}.bc")
            for source in kernels.darktable_sources()
        ]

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
