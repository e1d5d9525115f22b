"""One way to compile, link and run IR, for a CPU and a GPU alike."""

import re
import tempfile
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from .. import amdgpu, amdgpu_programs, cells, expectations, spirv
from ..gpu import Device
from ..shell import LLVM, Command, capture
from .launch import Launch
from .outcomes import Misfit, Outcome, observe

DEFAULT_NAMES = ["armhf", "hexagon", "spirv64", "gfx900"]
# A program with EXPECT lines runs in items that fill part of each half of a wave.
EXPECTING_ITEMS = 37


@dataclass(frozen=True)
class Run:
    """How the result of linking is run."""

    seconds: float
    launch: Launch | None = None
    # Whether main checks EXPECT lines, and returns the number of one that fails.
    expecting: bool = False


class Machine(ABC):
    name: str
    triple: str
    clang: Command
    llc: Command
    # What gives the host's C the same data model.
    host_flags: Sequence[str]

    @abstractmethod
    def add_harness(self, program: str, output: Path) -> None:
        """Makes a program, with `main` or with EXPECT lines, one that can be run."""

    @abstractmethod
    def link(self, objects: Sequence[Path], output: Path) -> None: ...

    @abstractmethod
    def run(self, linked: Path, how: Run) -> Outcome: ...


class CPU(Machine):
    def __init__(self, platform: cells.Platform) -> None:
        self.platform, self.name, self.triple = platform, platform.name, platform.triple
        self.clang, self.llc = [cells.CLANG, *platform.driver_flags], platform.llc
        self.host_flags = [*cells.HOST_FLAGS, *["-fshort-enums"] * (platform.target == "hexagon")]

    def add_harness(self, program: str, output: Path) -> None:
        output.write_text(expectations.add_main(program))

    def link(self, objects: Sequence[Path], output: Path) -> None:
        self.platform.link(objects, output)

    def run(self, linked: Path, how: Run) -> Outcome:
        return observe([*self.platform.emulator, linked], how.seconds)


class GPU(Machine):
    host_flags = ()

    def __init__(self, device: Device) -> None:
        self.device, self.name, self.triple = device, device.name, device.triple
        self.clang, self.llc = device.clang, device.llc

    @abstractmethod
    def command(self, linked: Path, launch: Launch) -> Command: ...

    def items(self, how: Run) -> int:
        return 1

    def add_harness(self, program: str, output: Path) -> None:
        if needed := re.search(
            r"^(?:declare [^@]*@(?!llvm\.)|@(?=\S+ = external))([^( ]+)", program, re.M
        ):
            raise Misfit(f"a kernel has no '{needed[1]}'")
        if not re.search(r"^define .*i32 @main\(\)|^; EXPECT:", program, re.M):
            raise Misfit("a kernel can call only 'int main(void)'")
        self.make_kernel(program, output)

    @abstractmethod
    def make_kernel(self, program: str, output: Path) -> None: ...

    def run(self, linked: Path, how: Run) -> Outcome:
        if how.launch:
            return run_kernel(self.command(linked, how.launch), how.launch, how.seconds)
        items = self.items(how)
        launch = Launch("test", str(items), str(items), (f"i32[{items}]",))
        outcome = run_kernel(self.command(linked, launch), launch, how.seconds)
        if outcome.mishap:
            return outcome
        status = int(max(outcome.buffers[0]))
        if how.expecting and status:
            return Outcome(
                1, f"line {status % amdgpu_programs.UNIFORM}: {amdgpu_programs.describe(status)}\n"
            )
        return Outcome(status % 256)


def run_kernel(command: Command, launch: Launch, seconds: float) -> Outcome:
    with tempfile.TemporaryDirectory() as scratch:
        arguments = launch.write_arguments(Path(scratch))
        outcome = observe([*command, *arguments], seconds, host_program=True)
        if outcome.mishap:
            return outcome
        # Items print in any order.
        printed = "".join(sorted(outcome.output.splitlines(keepends=True)))
        return Outcome(0, printed, launch.read_buffers(Path(scratch)))


def opencl_command(module: Path, launch: Launch) -> Command:
    # Left on, the runtime's optimizer would be under test too.
    sizes = f"{launch.global_size}/{launch.local_size}"
    return spirv.opencl_command(module, launch.kernel, sizes, optimize=False)


class OpenCL(GPU):
    def make_kernel(self, program: str, output: Path) -> None:
        spirv.make_kernel(program, output)

    def link(self, objects: Sequence[Path], output: Path) -> None:
        if len(objects) == 1:
            output.write_bytes(objects[0].read_bytes())
        else:
            capture([spirv.tool("spirv-link"), "--use-highest-version", *objects, "-o", output])
        capture([spirv.tool("spirv-val"), output])

    def command(self, linked: Path, launch: Launch) -> Command:
        return opencl_command(linked, launch)


class Simulated(GPU):
    def items(self, how: Run) -> int:
        return EXPECTING_ITEMS if how.expecting else 1

    def make_kernel(self, program: str, output: Path) -> None:
        amdgpu_programs.make_kernel(program, self.triple, output)

    def link(self, objects: Sequence[Path], output: Path) -> None:
        capture([LLVM / "bin/ld.lld", "-shared", "--no-undefined", *objects, "-o", output])

    def command(self, linked: Path, launch: Launch) -> Command:
        sizes = [f"--global={launch.global_size}", f"--local={launch.local_size}"]
        return [amdgpu.SIMULATOR, linked, launch.kernel, *sizes, "--allow-poison"]


def offered() -> dict[str, Machine]:
    """The host is little-endian, so the big-endian platforms have no reference."""
    platforms = [*cells.PLATFORMS, *cells.HVX_PLATFORMS, *cells.SIMD_PLATFORMS]
    platforms = [p for p in platforms if not isinstance(p, cells.BigEndian)]
    machines: list[Machine] = [*map(CPU, platforms), OpenCL(spirv.SPIRV64)]
    machines += [Simulated(amdgpu.AMDGPU(cpu, amdgpu.TRIPLE)) for cpu in amdgpu.CPUS]
    return {machine.name: machine for machine in machines}
