"""Compiles AMDGPU code objects, checks them with upstream's tools, and runs them on amdgpu-sim."""

import argparse
import os
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import zip_longest
from pathlib import Path

from . import install
from .cells import CLANG, LLC
from .gpu import Device, Words, run_with_buffers
from .shell import BUILD, LLVM, Command, Failure, capture

TRIPLE = "amdgcn-amd-amdhsa"
GFX9 = [
    f"gfx9{last}" for last in ("00", "02", "04", "06", "08", "09", "0a", "0c", "40", "41", "42")
]
RDNA = [
    f"gfx{series}{last}"
    for series, count in ((101, 4), (103, 7), (110, 4), (115, 3), (120, 2))
    for last in range(count)
]
GENERIC = [f"gfx{stem}-generic" for stem in ("9", "10-1", "10-3", "11", "12")]
CHIPS = [*GFX9, *RDNA, *GENERIC]
# The chips that differ the most, and both sizes of wave.
CPUS = [
    *("gfx900", "gfx908", "gfx90a", "gfx942", "gfx1010", "gfx1030", "gfx1100", "gfx1200"),
    *("gfx1030-wave64", "gfx1100-wave64", "gfx1200-wave64"),
]
# Takes the place of a selector's name.
UPSTREAM = "upstream"
DEVICE_LIBRARIES = ("rocm-device-libs", "6.4.3")
SIMULATOR = Path(os.environ.get("TRELLIS_SIM", BUILD / "bin/amdgpu-sim"))


@cache
def device_libraries() -> Path:
    return install.conda_prefix(*DEVICE_LIBRARIES) / "lib/amdgcn/bitcode"


def provide_device_libraries() -> None:
    """Puts them where clang looks, relative to itself."""
    folder, link = device_libraries(), BUILD / "amdgcn/bitcode"
    link.parent.mkdir(exist_ok=True)
    link.unlink(missing_ok=True)
    link.symlink_to(folder)


@cache
def is_built() -> bool:
    return LLC.exists() and "amdgcn" in capture([LLC, "--version"])


def contents(compiled: Path) -> list[str]:
    """An object's code, data, metadata and relocations, as text."""
    dump = capture([LLVM / "bin/llvm-objdump", "--full-contents", "--reloc", compiled])
    parts = re.split(r"^(?=Contents of|RELOCATION RECORDS)", dump, flags=re.M)[1:]
    loaded = [part for part in parts if re.match(r".*[ \[]\.(text|rodata|data|note)\b", part)]
    sections = [part.strip().splitlines() for part in sorted(loaded)]
    return [f"{title} {line}" for title, *lines in sections for line in lines]


def check_metadata(compiled: Path) -> None:
    """llvm-readelf must find valid metadata for each kernel that has a descriptor."""
    text = capture([LLVM / "bin/llvm-readelf", "--notes", "--symbols", "--wide", compiled])
    described = set(re.findall(r"^ +\.symbol: +'?([^'\s]+)", text, re.M))
    defined = set(re.findall(r" OBJECT .* (\S+\.kd)$", text, re.M))
    if "amdhsa.version" not in text or "Invalid" in text or described != defined:
        raise Failure(f"llvm-readelf finds no valid metadata for the kernels of {compiled}")


@dataclass(frozen=True)
class AMDGPU(Device):
    """The name is one of CHIPS or CPUS. Upstream's tools may stand in for ours."""

    upstream_clang: bool = False
    upstream_llc: bool = False
    # More of the simulator's options, and the arguments that follow the buffers.
    launch: tuple[str, ...] = ()

    @property
    def cpu(self) -> str:
        return self.name.removesuffix("-wave64")

    @property
    def wave_size(self) -> int:
        return 32 if self.generation > 9 and self.name == self.cpu else 64

    @property
    def generation(self) -> int:
        return 9 if self.cpu.startswith("gfx9") else int(self.cpu[3:5])

    @property
    def chip_flags(self) -> list[str]:
        """For clang, besides the chip's name."""
        versions = ["-mcode-object-version=6", "-w"] * (self.cpu in GENERIC)
        return ["-mwavefrontsize64"] * (self.name != self.cpu) + versions

    @property
    def target_flags(self) -> list[str]:
        """For llc and llvm-mc."""
        return [f"-mcpu={self.cpu}", *["-mattr=+wavefrontsize64"] * (self.name != self.cpu)]

    @property
    def driver(self) -> Command:
        if self.upstream_clang:
            return [LLVM / "bin/clang", f"--rocm-device-lib-path={device_libraries()}"]
        return [CLANG]

    @property
    def clang(self) -> Command:
        return [*self.driver, f"--target={self.triple}", f"-mcpu={self.cpu}", *self.chip_flags]

    @property
    def llc(self) -> Command:
        program = LLVM / "bin/llc" if self.upstream_llc else LLC
        return [program, f"-mtriple={self.triple}", *self.target_flags]

    @property
    def selectors(self) -> dict[str, list[str]]:
        return {UPSTREAM: []} if self.upstream_llc else super().selectors

    @property
    def simulator(self) -> Command:
        """Upstream 19 is older than the waits after writes to scalar registers."""
        return [SIMULATOR, *["--allow-scalar-hazards"] * self.upstream_llc]

    def ir_name(self, level: str) -> str:
        return super().ir_name(level) + ("-upstream" if self.upstream_clang else "")

    def emit_ir(self, source: Path, level: str, flags: Sequence[str], output: Path) -> Path:
        if source.suffix != ".hip":
            return super().emit_ir(source, level, flags, output)
        hip = [f"--offload-arch={self.cpu}", "--cuda-device-only", "-nogpuinc", *self.chip_flags]
        # The fork's clang would take ARM for the host.
        hip.append(f"--target={os.uname().machine}-linux-gnu")
        capture([*self.driver, *hip, level, *flags, "-emit-llvm", "-S", source, "-o", output])
        return output

    def check_assembly(self, llc: Command, compiled: Path) -> None:
        """Upstream's assembler and ours must make the same object of the assembly."""
        assembly, assembled = compiled.with_suffix(".s"), compiled.with_suffix(".s.o")
        capture([*llc, "-o", assembly], timeout=600)
        target = [f"-triple={self.triple}", *self.target_flags, "-filetype=obj"]
        expected = contents(compiled)
        if not any(".note" in line for line in expected):
            raise Failure(f"llvm-objdump shows nothing of {compiled} to compare")
        for assembler in (LLVM / "bin/llvm-mc", CLANG.with_name("llvm-mc")):
            capture([assembler, *target, assembly, "-o", assembled])
            for ours, theirs in zip_longest(expected, contents(assembled)):
                if ours != theirs:
                    raise Failure(f"{compiled} differs from {assembler}'s\n{ours}\n{theirs}")

    def make_module(self, llc: Command, stem: Path, thorough: bool) -> Path:
        compiled = Path(f"{stem}.o")
        capture([*llc, "-filetype=obj", "-o", compiled], timeout=600)
        if thorough:
            check_metadata(compiled)
            self.check_assembly(llc, compiled)
        return compiled

    def link(self, module: Path) -> Path:
        linked = module.with_suffix(".hsaco")
        capture([LLVM / "bin/ld.lld", "-shared", "--no-undefined", module, "-o", linked])
        return linked

    def run_kernel(self, module: Path, items: int, *buffers: Words) -> tuple[list[int], str]:
        command = [*self.simulator, module, "test", f"--global={items}", f"--local={items}"]
        return run_with_buffers(
            lambda files: [*command, *(f"buf:{file}" for file in files), *self.launch], buffers
        )


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--upstream", action="store_true", help="AMDGPU alone, with upstream's clang and llc"
    )
    parser.add_argument(
        "--upstream-ir", action="store_true", help="for AMDGPU, give our llc upstream clang's IR"
    )


def devices(args: argparse.Namespace, cpus: list[str]) -> list[Device]:
    """The devices that the options of `add_options` ask for, if they can be had."""
    if not args.upstream and not is_built():
        return []
    return [AMDGPU(cpu, TRIPLE, args.upstream or args.upstream_ir, args.upstream) for cpu in cpus]
